#include <fmt/format.h>

#include "base/catalogue.hpp"
#include "base/hash.hpp"
#include "base/process.hpp"
#include "host/site_tools.hpp"

namespace lt {

std::optional<SiteTool> probe_python(const fs::path& path, const Strings& modules, const Environment& environment) {
  std::error_code ignored;
  const auto program = find_program(fs::is_directory(path, ignored) ? path / "bin/python3" : path, environment);
  if (!program) return std::nullopt;

  // -I, since the build will not see the user's own packages either. Version managers need the whole environment.
  Strings argv{*program, "-I", "-c", Catalogue().get("data/python/describe_interpreter.py").text};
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
      .fingerprint = digest(facts)};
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
