#include <fmt/format.h>
#include <re2/re2.h>

#include "base/hash.hpp"
#include "base/process.hpp"
#include "host/site_tools.hpp"

namespace lt {
namespace {

/// g++-9 for gcc-9, and the reverse; x86_64-linux-gnu-g++ for x86_64-linux-gnu-c++.
fs::path sibling(const fs::path& driver, const std::string& wanted) {
  static const RE2 driver_name(R"((^|-)(?:gcc|g\+\+|cc|c\+\+)((?:-?[\d.]+)?)$)");
  std::string name = driver.filename();
  RE2::Replace(&name, driver_name, R"(\1)" + wanted + R"(\2)");
  return driver.parent_path() / name;
}

}  // namespace

std::optional<SiteTool> probe_gcc(const fs::path& path, const Environment& environment) {
  std::error_code ignored;
  auto driver = find_program(fs::is_directory(path, ignored) ? path / "bin/gcc" : path, environment);
  if (!driver) return std::nullopt;

  const Environment quiet{{"PATH", value_of(environment, "PATH")},
                          {"LD_LIBRARY_PATH", value_of(environment, "LD_LIBRARY_PATH")}};
  const auto ask = [&](const char* question) {
    return std::string(
        trim(capture({.argv = {*driver, question}, .environment = quiet, .time_limit = Seconds(20)}).output));
  };
  static const RE2 banner(R"((?m)^gcc version (\d+(?:\.\d+)*))");
  const std::string description = ask("-v");
  std::string number;
  if (!RE2::PartialMatch(description, banner, &number)) return std::nullopt;

  // The driver says where it really is, which sees through ccache's links and a site's wrapper scripts.
  static const RE2 own_path(R"((?m)^COLLECT_GCC=(/.+)$)");
  if (std::string real; RE2::PartialMatch(description, own_path, &real)) driver = real;

  SiteTool tool{.version = Version::parse(number).value_or(Version()),
                .paths = {{"cc", sibling(*driver, "gcc")}, {"cxx", sibling(*driver, "g++")}},
                .library_path = used_library_path(ask("-print-prog-name=cc1plus"), environment),
                .fingerprint = sha256(description.substr(description.find("Target:") + 1))};
  for (const auto& [role, program] : tool.paths) {
    if (!find_program(program, environment)) tool.defect = fmt::format("there is no {}", program);
  }
  // The build runs programs that it has just compiled, and they need this compiler's libstdc++.
  const fs::path runtime = fs::canonical(ask("-print-file-name=libstdc++.so.6"), ignored).parent_path();
  if (!runtime.empty() && !runtime.string().starts_with("/usr/lib") && !runtime.string().starts_with("/lib")) {
    tool.library_path.push_back(runtime);
  }
  return tool;
}

std::vector<fs::path> gcc_candidates(const Version& wanted, const Environment& environment) {
  std::vector<fs::path> candidates;
  for (const auto& name : {value_of(environment, "CXX"), std::string("g++"), fmt::format("g++-{}", wanted.part(0))}) {
    if (const auto found = find_program(name, environment)) candidates.push_back(*found);
  }
  return candidates;
}

}  // namespace lt
