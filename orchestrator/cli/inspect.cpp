#include "validate/inspect.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/session.hpp"
#include "plan/compat.hpp"

namespace lt {
namespace {

struct InspectOptions {
  std::string path;
  GpuOptions gpu;
};

/// `doctor` and `validate` take an interpreter for its environment, so people give one here too.
fs::path subject_of(const fs::path& path) {
  const fs::path folder = fs::absolute(path).parent_path();
  if (folder.filename() != "bin" || !path.filename().string().starts_with("python") || !present(path)) return path;
  if (has_torch(folder.parent_path())) return folder.parent_path();
  throw Error::invalid("this Python's environment has no torch", "If it is elsewhere, name its folder.", {path});
}

/// The worst judgement among the target's architectures.
Judgement judge_for_all(const GpuLibrary& library, const Target& target, const Compat& compat) {
  Judgement worst{.loadable = library.containers.size(), .runs = true};
  for (const auto& [arch, ptx] : target.archs.targets()) {
    const Judgement one = judge(library, arch, compat.newest_ptx(arch, target.driver));
    worst = {.loadable = std::min(worst.loadable, one.loadable), .runs = worst.runs && one.runs};
  }
  return worst;
}

std::string warning_about(const GpuLibrary& library, const Target& target) {
  const bool cudnn = contains(fs::path(library.path).filename().string(), "cudnn");
  return fmt::format("{} has no code for {}{}", library.path, target.archs.str(),
                     cudnn ? "; use an older cuDNN, or set torch.backends.cudnn.enabled = False" : "");
}

int inspect(Session& session, const fs::path& path, const GpuOptions& options) {
  const Target target = session.target(options.arch, options.driver);
  const Compat compat(session.catalogue);
  const auto libraries = find_gpu_libraries(path);
  if (libraries.empty() && fs::is_regular_file(path) && GpuLibrary{.path = path}.is_nvidias())
    throw Error::invalid("this library of NVIDIA's has no GPU code that can be read", {}, {path});
  const bool only_nvidias = std::ranges::all_of(libraries, &GpuLibrary::is_nvidias);
  // A CPU build of torch can have NVIDIA's libraries beside it; only what was named directly speaks for itself.
  const bool cpu_only = libraries.empty() || (only_nvidias && has_torch(path));

  bool runs = !cpu_only;
  Json listed = Json::array();
  Strings warnings;
  std::vector<Strings> rows;
  for (const auto& library : libraries) {
    const Judgement worst = judge_for_all(library, target, compat);
    if (only_nvidias || !library.is_nvidias()) runs = runs && worst.runs;
    if (library.is_nvidias() && !worst.runs) warnings.push_back(warning_about(library, target));
    listed.push_back({{"path", library.path},
                      {"containers", library.containers.size()},
                      {"loadable", worst.loadable},
                      {"runs", worst.runs},
                      {"nvidia", library.is_nvidias()},
                      {"codes", library.codes()}});
    rows.push_back({worst.runs ? "yes" : "no", fmt::format("{} of {}", worst.loadable, library.containers.size()),
                    fs::path(library.path).filename(), join(library.codes(), " ")});
  }
  if (!rows.empty()) rows.insert(rows.begin(), {"RUNS", "LOADABLE", "LIBRARY", "CODE"});
  for (const auto& warning : warnings) session.console.warning(warning);
  const std::string verdict =
      cpu_only ? "It is CPU-only: it has no GPU code of its own."
               : fmt::format("It {} the code that {} needs.", runs ? "has" : "lacks", target.archs.str());
  session.result(
      {{"runs", runs}, {"arch", target.archs}, {"cpu_only", cpu_only}, {"libraries", listed}, {"warnings", warnings}},
      table(rows) + verdict + "\n");
  return runs ? 0 : 1;
}

}  // namespace

Subcommand inspect_command() {
  const auto options = std::make_shared<InspectOptions>();
  Subcommand command{
      .name = "inspect",
      .summary = "Say whether a wheel, library or environment has code for a GPU",
      .example = "inspect ~/envs/gpt --arch 3.5",
      .run = [options](Session& session) { return inspect(session, subject_of(options->path), options->gpu); }};
  command.required("path", options->path, "PATH", "A wheel, a shared library, a folder or an environment's Python");
  options->gpu.add_to(command);
  return command;
}

}  // namespace lt
