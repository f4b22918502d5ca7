#include "toolchain/prove.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace lt {
namespace {

void require_same(const SiteTool& planned, const std::optional<SiteTool>& found, const std::string& path) {
  if (found && found->fingerprint == planned.fingerprint) return;
  throw Error::failed(fmt::format("{} {} since this build was planned", path, found ? "has changed" : "has gone"),
                      "Resume on a node that has it as it was, or run the `build` command again to plan afresh.");
}

}  // namespace

Strings nvcc_for(const Plan& plan, const PlanPaths& paths, const Strings& arguments) {
  Strings nvcc{paths["cuda"] / "bin/nvcc", "-ccbin", paths["cxx"], "-std=c++14", "-Wno-deprecated-gpu-targets"};
  for (const auto& code : plan.archs.codes()) {
    nvcc.insert(nvcc.end(), {"-gencode", fmt::format("arch=compute{},code={}", code.substr(code.find('_')), code)});
  }
  nvcc.insert(nvcc.end(), arguments.begin(), arguments.end());
  return nvcc;
}

std::vector<Command> toolchain_proof(const Plan& plan, const PlanPaths& paths, const fs::path& folder) {
  const Catalogue built_in;
  write_atomically(folder / "proof.cu", built_in.get("kernels/toolchain_proof.cu").text);
  write_atomically(folder / "python_proof.py", built_in.get("data/python/compile_against_headers.py").text);

  const Strings nvcc = nvcc_for(plan, paths, {"proof.cu", "-o", "proof"});
  const Environment environment = paths.environment(plan);
  return {{.argv = nvcc, .environment = environment, .folder = folder},
          {.argv = {paths["python"], "python_proof.py"}, .environment = environment, .folder = folder}};
}

void check_site_tools(const Plan& plan, const Environment& environment) {
  if (const auto& cuda = plan.cuda.site) {
    const fs::path root = cuda->paths.at("root");
    require_same(*cuda, probe_cuda(cuda->debian_layout ? root / "usr" : root, environment), root);
  }
  if (const auto& gcc = plan.gcc.site)
    require_same(*gcc, probe_gcc(gcc->paths.at("cxx"), environment), gcc->paths.at("cxx"));
  if (const auto& python = plan.python.site) {
    const std::string& path = python->paths.at("python");
    require_same(*python, probe_python(path, {}, environment), path);
  }
}

}  // namespace lt
