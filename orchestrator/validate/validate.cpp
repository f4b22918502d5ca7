#include "validate/validate.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/archive.hpp"
#include "base/process.hpp"
#include "validate/static_checks.hpp"

namespace lt {
namespace {

constexpr Seconds k_check_time_limit{900};

Check run_script(const NamedText& script, Command command, Reporter& reporter) {
  const fs::path file = command.folder.parent_path() / "scripts/check.py";
  write_atomically(file, script.text);
  make_empty_folder(command.folder);
  command.argv.insert(command.argv.begin() + 1, file);
  std::string last;
  const Exit exit = run(command, [&](std::string_view line) {
    reporter.output(line);
    if (!trim(line).empty()) last = trim(line);
  });
  return {.name = fs::path(script.name).replace_extension(),
          .result = exit.ok() ? Check::Result::passed : Check::Result::failed,
          .detail = exit.ok() ? last : fmt::format("{} (Python {})", last, exit.str())};
}

}  // namespace

Report validate(const fs::path& wheel, const std::string& device_library, const ImportSetting& setting,
                const fs::path& scratch, Reporter& reporter) {
  const Manifest manifest = read_manifest(wheel);
  const fs::path site = scratch / "site";
  make_empty_folder(site);
  ArchiveReader(wheel).extract(site);
  Report report{.wheel = wheel.filename(),
                .sha256 = sha256_of_file(wheel),
                .checked_at = timestamp(),
                .checks = run_static_checks(site, manifest, device_library)};

  write_atomically(site / manifest.runtime_file_name(), manifest.runtime_file(setting.runtime_folders));
  Command command{.argv = {setting.python, site / manifest.dist_info() / Manifest::k_file_name},
                  .environment = setting.environment,
                  .folder = scratch / "empty",
                  .time_limit = k_check_time_limit};
  std::string& modules = command.environment["PYTHONPATH"];
  modules = site.string() + (modules.empty() ? "" : ":") + modules;
  command.environment.insert({{"PATH", "/usr/bin:/bin"},
                              {"HOME", command.folder},
                              {"PYTHONNOUSERSITE", "1"},
                              {"PYTHONDONTWRITEBYTECODE", "1"}});
  for (const auto& script : setting.checks) {
    reporter.progress({.text = "checking " + script.name});
    report.checks.push_back(run_script(script, command, reporter));
  }

  const bool passed =
      std::ranges::all_of(report.checks, [](const Check& check) { return check.result == Check::Result::passed; });
  report.evidence = passed ? Evidence::built : Evidence::rehearsed;
  report.checks.push_back(
      {.name = "device", .result = Check::Result::not_run, .detail = "nothing was launched on a GPU"});
  return report;
}

}  // namespace lt
