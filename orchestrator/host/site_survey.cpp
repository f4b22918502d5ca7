#include "host/site_survey.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "base/glob.hpp"
#include "base/process.hpp"
#include "host/site_tools.hpp"

namespace lt {
namespace {

/// Where there are no headers to read, as with conda's cuda-nvcc, nvcc is asked.
std::optional<FoundTool> toolkit_at(const fs::path& folder, const std::string& origin, const Environment& environment) {
  FoundTool tool{.place = folder, .origin = origin};
  const auto nvcc = find_program(folder / "bin/nvcc", environment);
  if (const auto site = probe_cuda(folder, environment)) {
    tool.version = site->version;
    tool.remark = site->defect;
    tool.compiles = nvcc || site->debian_layout;
    return tool;
  }
  if (nvcc) {
    static const RE2 banner(R"(release (\d+\.\d+))");
    std::string number;
    const Command command{.argv = {*nvcc, "--version"}, .environment = environment, .time_limit = Seconds(20)};
    if (!RE2::PartialMatch(capture(command).output, banner, &number)) return std::nullopt;
    tool.version = Version::parse(number).value_or(Version());
    if (Glob("targets/*/include/cuda_runtime_api.h").expand(folder).empty()) tool.remark = "nvcc without headers";
    return tool;
  }
  const auto runtime = conda_package_version(folder, "cudatoolkit");
  if (!runtime) return std::nullopt;
  return FoundTool{.version = runtime->first(2),
                   .place = folder,
                   .origin = origin,
                   .remark = "only libraries, without nvcc",
                   .compiles = false};
}

std::optional<FoundTool> compiler_at(const fs::path& path, const std::string& origin, const Environment& environment) {
  // People have dozens of conda environments, and running each one's compiler would take longer than all the rest.
  if (const auto packaged = conda_package_version(path.parent_path().parent_path(), "gxx_impl_linux-64");
      packaged && origin == "conda") {
    return FoundTool{.version = *packaged,
                     .place = path,
                     .origin = origin,
                     .c_compiler = path.parent_path() / replace_all(path.filename(), "g++", "gcc")};
  }
  const auto site = probe_gcc(path, environment);
  if (!site) return std::nullopt;
  return FoundTool{.version = site->version,
                   .place = site->paths.at("cxx"),
                   .origin = origin,
                   .remark = site->defect,
                   .compiles = site->defect.empty(),
                   .c_compiler = site->paths.at("cc")};
}

std::vector<fs::path> conda_environments(const Environment& environment) {
  std::vector<fs::path> prefixes;
  if (const auto active = value_of(environment, "CONDA_PREFIX"); !active.empty()) prefixes.emplace_back(active);
  for (const auto& line : read_lines(value_of(environment, "HOME") + "/.conda/environments.txt"))
    prefixes.emplace_back(line);
  return prefixes;
}

/// Collects the tools of one kind, each once however many links lead to it.
class Collector {
 public:
  using Probe = std::optional<FoundTool> (*)(const fs::path&, const std::string&, const Environment&);

  Collector(Probe probe, const Environment& environment, const std::optional<FoundTool>& active)
      : m_probe(probe), m_environment(environment) {
    if (active && is_new(active->place)) m_tools.push_back(*active);
  }

  void look_at(const std::vector<fs::path>& paths, const std::string& origin) {
    for (const auto& path : paths) {
      if (!is_new(path)) continue;
      if (auto tool = m_probe(path, origin, m_environment)) m_tools.push_back(*std::move(tool));
    }
  }

  [[nodiscard]] std::vector<FoundTool> with_modules(const std::optional<ModuleSystem>& modules,
                                                    const std::string& package) const {
    std::vector<FoundTool> tools = m_tools;
    for (const auto& one : modules ? modules->offering(package) : std::vector<SiteModule>()) {
      tools.push_back({.version = one.version, .place = one.name, .origin = "module", .loaded = one.loaded});
    }
    return tools;
  }

 private:
  bool is_new(const fs::path& path) {
    std::error_code missing;
    const fs::path real = fs::canonical(path, missing);
    return !missing && m_seen.insert(real).second;
  }

  Probe m_probe;
  const Environment& m_environment;
  std::set<fs::path> m_seen;
  std::vector<FoundTool> m_tools;
};

void find_toolkits(const Environment& environment, const fs::path& root, SiteSurvey& survey) {
  survey.active_toolkit = active_toolkit(environment, root);
  Collector toolkits(toolkit_at, environment, survey.active_toolkit);
  for (const char* name : {"CUDA_HOME", "CUDA_PATH", "CUDA_ROOT"})
    toolkits.look_at({value_of(environment, name)}, name);
  for (const auto& folder : split(value_of(environment, "PATH"), ":")) {
    if (const auto nvcc = find_program(folder + "/nvcc", environment))
      toolkits.look_at({toolkit_of(*nvcc, environment)}, "PATH");
  }
  toolkits.look_at(conda_environments(environment), "conda");
  toolkits.look_at(Glob("{usr/local/cuda*,opt/cuda*,opt/cuda/*,opt/nvidia/hpc_sdk/*/*/cuda/[0-9]*}").expand(root),
                   "folder");
  survey.toolkits = toolkits.with_modules(survey.modules, "cuda");
}

void find_compilers(const Environment& environment, const fs::path& root, SiteSurvey& survey) {
  const std::string chosen = value_of(environment, "CXX");
  survey.active_compiler = compiler_at(chosen.empty() ? "g++" : chosen, chosen.empty() ? "PATH" : "CXX", environment);
  Collector compilers(compiler_at, environment, survey.active_compiler);
  for (const auto& folder : split(value_of(environment, "PATH"), ":"))
    compilers.look_at(Glob("{g++,g++-[0-9]*}").expand(folder), "PATH");
  for (const auto& prefix : conda_environments(environment))
    compilers.look_at({prefix / "bin/x86_64-conda-linux-gnu-g++"}, "conda");
  compilers.look_at(Glob("opt/rh/{devtoolset,gcc-toolset}-*/root/usr/bin/g++").expand(root), "folder");
  survey.compilers = compilers.with_modules(survey.modules, "gcc");
}

}  // namespace

SiteSurvey survey_site(const Environment& environment, const fs::path& root) {
  SiteSurvey survey{.modules = ModuleSystem::find(environment, root)};
  find_toolkits(environment, root, survey);
  find_compilers(environment, root, survey);
  return survey;
}

std::optional<FoundTool> active_toolkit(const Environment& environment, const fs::path& root) {
  for (const char* name : {"CUDA_HOME", "CUDA_PATH"}) {
    if (const auto folder = value_of(environment, name); !folder.empty()) return toolkit_at(folder, name, environment);
  }
  if (const auto nvcc = find_program("nvcc", environment))
    return toolkit_at(toolkit_of(*nvcc, environment), "PATH", environment);
  return toolkit_at(root / "usr/local/cuda", "folder", environment);
}

std::optional<Version> conda_package_version(const fs::path& prefix, const std::string& package) {
  for (const auto& record : Glob("conda-meta/" + package + "-[0-9]*.json").expand(prefix)) {
    if (auto version = Version::parse(split(record.stem().string().substr(package.size()), "-").front()))
      return version;
  }
  return std::nullopt;
}

}  // namespace lt
