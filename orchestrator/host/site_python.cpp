#include <fmt/format.h>

#include "base/catalogue.hpp"
#include "base/hash.hpp"
#include "base/process.hpp"
#include "host/site_tools.hpp"

namespace lt {
namespace {

/// The interpreter behind a pyenv shim, whose shell scripts take longer than all the rest of a plan. Anything that is
/// not plainly an installed version is left to the shim.
fs::path without_shim(const fs::path& program, const Environment& environment) {
  const fs::path root = program.parent_path().parent_path();
  if (program.parent_path().filename() != "shims" || root != value_of(environment, "PYENV_ROOT")) return program;
  std::string chosen = value_of(environment, "PYENV_VERSION");
  for (fs::path folder = fs::current_path(); chosen.empty() && folder.has_relative_path();
       folder = folder.parent_path()) {
    chosen = try_read_file(folder / ".python-version").value_or("");
  }
  const Strings names = split(chosen.empty() ? try_read_file(root / "version").value_or("") : chosen, ": \r\n");
  if (names.empty()) return program;
  return find_program(root / "versions" / names.front() / "bin" / program.filename(), environment).value_or(program);
}

}  // namespace

std::optional<fs::path> find_python(const fs::path& path, const Environment& environment) {
  std::error_code ignored;
  return find_program(fs::is_directory(path, ignored) ? path / "bin/python3" : path, environment);
}

std::optional<SiteTool> probe_python(const fs::path& path, const Strings& modules, const Environment& environment) {
  const auto program = find_python(path, environment);
  if (!program) return std::nullopt;

  // -I, since the build will not see the user's own packages either. Version managers need the whole environment.
  Strings argv{without_shim(*program, environment), "-I", "-c",
               Catalogue().get("data/python/describe_interpreter.py").text};
  argv.insert(argv.end(), modules.begin(), modules.end());
  const auto [exit, output] = capture({.argv = argv, .environment = environment, .time_limit = Seconds(30)});
  std::map<std::string, std::string> facts;
  for (const auto& line : split(output, "\n")) {
    if (const auto equals = line.find('='); equals != std::string::npos)
      facts[line.substr(0, equals)] = line.substr(equals + 1);
  }
  const auto version = Version::parse(facts["version"]);
  if (!exit.ok() || !version) return std::nullopt;

  SiteTool tool{
      .version = *version,
      .paths = {{"python", facts["executable"]}, {"prefix", facts["prefix"]}, {"packages", facts["packages"]}},
      .library_path = used_library_path(facts["executable"], environment),
      .fingerprint = sha256(facts["version"] + " " + facts["executable"] + " " + facts["headers"])};
  if (present(facts["multiarch_headers"])) tool.paths["multiarch_headers"] = facts["multiarch_headers"];
  if (facts["implementation"] != "cpython") {
    tool.defect = "it is not CPython";
  } else if (!present(fs::path(facts["headers"]) / "Python.h")) {
    tool.defect = fmt::format("it lacks {}/Python.h", facts["headers"]);
  }
  for (const auto& name : modules) {
    if (const auto found = Version::parse(facts["module " + name])) tool.modules[name] = *found;
  }
  return tool;
}

std::optional<fs::path> active_python(const Environment& environment) {
  for (const auto& name : {value_of(environment, "VIRTUAL_ENV"), value_of(environment, "CONDA_PREFIX")}) {
    if (!name.empty() && present(name + "/bin/python3")) return name + "/bin/python3";
  }
  const auto found = find_program("python3", environment);
  return found ? found : find_program("python", environment);
}

}  // namespace lt
