#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "cache/validation_setting.hpp"
#include "cli/commands.hpp"

namespace lt {
namespace {

Report validate_wheel(Session& session, const ValidateOptions& options) {
  Downloads downloads(session.home(), session.network(options.offline), session.console);
  ValidationSetting setting =
      prepare_validation(read_manifest(options.wheel), options.python, session.catalogue, downloads, session.console);
  setting.devices = session.devices();
  // In the home, since an unpacked torch is too large for some nodes' /tmp.
  const TemporaryFolder scratch(session.home().root());
  Report report = validate(fs::absolute(options.wheel), setting, scratch.path(), session.console);
  try {
    save_report(report, options.wheel);
  } catch (const std::exception& problem) {
    session.console.warning(fmt::format("the report is not saved: {}", Error::from(problem).what()));
  }
  return report;
}

Report validate_environment(Session& session, const std::string& path) {
  const auto python = find_python(path, session.environment);
  if (!python) throw Error::invalid(fmt::format("there is no Python at {}", path));
  return validate_installed(*python, session.devices(), session.catalogue, session.console);
}

}  // namespace

std::string describe_evidence(const Report& report, const Strings& command) {
  std::string text;
  for (const auto& gpu : report.gpus) {
    const std::string outcome = gpu.passed ? "passed" : "nothing could be compared";
    text +=
        fmt::format("{} ({}), driver {}: {}\n", gpu.name, gpu.arch, report.driver.empty() ? "unknown" : report.driver,
                    gpu.passed || gpu.verdict.empty() ? outcome : gpu.verdict);
  }
  text += fmt::format("Evidence: {}.\n", name_of(report.evidence));
  if (report.evidence == Evidence::built && !report.failed()) {
    text += fmt::format("It has not run on {}. On a node that has one:\n  {} --require-gpu\n",
                        report.gpus.empty() ? "a GPU" : "a GPU of each of its architectures", shell_line(command));
  }
  return text;
}

int validate_command(Session& session, const ValidateOptions& options) {
  if (options.wheel.empty() && options.python.empty()) {
    throw Error::invalid("there is nothing to validate",
                         "Name a wheel, or an installed torch's environment with --python.");
  }
  const bool installed = options.wheel.empty();
  const Report report = installed ? validate_environment(session, options.python) : validate_wheel(session, options);
  std::vector<Strings> rows;
  rows.reserve(report.checks.size());
  for (const auto& check : report.checks)
    rows.push_back({std::string(name_of(check.result)), check.name, check.detail});
  const Strings again = installed ? Strings{"legacy-torch", "validate", "--python", fs::absolute(options.python)}
                                  : Strings{"legacy-torch", "validate", fs::absolute(options.wheel)};
  session.result(Json::parse(serialise(report)), table(rows) + describe_evidence(report, again));
  const bool ran_on_gpu = std::ranges::any_of(report.gpus, &Report::Gpu::passed);
  return report.failed() || (options.require_gpu && !ran_on_gpu) ? 1 : 0;
}

}  // namespace lt
