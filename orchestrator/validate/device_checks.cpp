#include "validate/device_checks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>

#include "validate/smoke.hpp"

namespace lt {
namespace {

using Result = Check::Result;

std::vector<Check> run_smoke_kernels(const DeviceSetting& setting, const fs::path& fatbin, std::size_t gpu,
                                     Reporter& reporter) {
  std::vector<Check> checks;
  bool hung = false;
  for (const auto& kernel : smoke_kernel_names()) {
    Check& check = checks.emplace_back(
        Check{.name = fmt::format("gpu{}/smoke/{}", gpu, kernel), .detail = "an earlier kernel hung"});
    if (hung) continue;
    reporter.progress({.text = check.name});
    Command command = setting.self;
    command.argv.insert(command.argv.end(), {"launch", fatbin, std::to_string(gpu), kernel});
    const auto [exit, output] = capture(command);
    hung = exit.timed_out;
    check.result = exit.ok() ? Result::passed : Result::failed;
    check.detail = hung || exit.signal != 0 ? "the launch " + exit.str() : std::string(trim(output));
  }
  return checks;
}

std::vector<Check> run_comparisons(Command script, std::size_t gpu, Reporter& reporter) {
  static const RE2 event(R"((begin|passed|failed|not-run) ([\w-]+) ?(.*))");
  const auto name_of = [gpu](const std::string& comparison) { return fmt::format("gpu{}/wheel/{}", gpu, comparison); };
  script.argv.push_back(fmt::format("cuda:{}", gpu));
  std::vector<Check> checks;
  std::string running = "start";
  std::string last;
  const Exit exit = run(script, [&](std::string_view line) {
    reporter.output(line);
    std::string word;
    std::string comparison;
    std::string detail;
    if (!RE2::FullMatch({line.data(), line.size()}, event, &word, &comparison, &detail)) {
      last = trim(line);
    } else if (word == "begin") {
      running = comparison;
      reporter.progress({.text = name_of(comparison)});
    } else {
      running = "end";
      const auto index = std::ranges::find(Check::k_result_names, word) - Check::k_result_names.begin();
      checks.push_back({.name = name_of(comparison), .result = static_cast<Result>(index), .detail = detail});
    }
  });
  if (!exit.ok() || checks.empty()) {
    checks.push_back(
        {.name = name_of(running), .result = Result::failed, .detail = fmt::format("Python {}: {}", exit.str(), last)});
  }
  return checks;
}

bool any_is(Result result, const std::vector<Check>& checks) {
  return std::ranges::count(checks, result, &Check::result) > 0;
}

std::string verdict_of(const std::vector<Check>& smoke, const std::vector<Check>& own) {
  if (any_is(Result::failed, smoke)) {
    const auto lacks_code = [](const Check& check) {
      return contains(check.detail, "no kernel image") || contains(check.detail, "PTX is too new");
    };
    if (std::ranges::any_of(smoke, lacks_code)) return "the wheel was not built for this GPU and driver";
    return "plain kernels fail, which points at the driver or the card, not at the wheel";
  }
  if (!any_is(Result::failed, own)) return {};
  return smoke.empty() ? "its kernels fail; with no smoke kernels to compare, the cause may be torch or the driver"
                       : "plain kernels pass and the wheel's own fail, which points at the wheel";
}

}  // namespace

void run_device_checks(const DeviceSetting& setting, const fs::path& fatbin, const Command& script, Report& report,
                       Reporter& reporter) {
  const GpuSurvey& survey = setting.survey;
  report.driver = survey.driver ? survey.driver->str() : "";
  if (!survey.usable) {
    report.checks.push_back(
        {.name = "device", .detail = fmt::format("no usable GPU: {}", fmt::join(survey.problems, "; "))});
    return;
  }
  for (std::size_t index = 0; index < survey.gpus.size(); ++index) {
    const auto smoke = fatbin.empty() ? std::vector<Check>() : run_smoke_kernels(setting, fatbin, index, reporter);
    const auto own = script.argv.empty() ? std::vector<Check>() : run_comparisons(script, index, reporter);
    for (const auto* checks : {&smoke, &own}) std::ranges::copy(*checks, std::back_inserter(report.checks));
    const Gpu& gpu = survey.gpus[index];
    const std::string verdict = verdict_of(smoke, own);
    report.gpus.push_back(
        {.name = gpu.name,
         .arch = gpu.arch ? gpu.arch->str() : "",
         .passed = verdict.empty() && (any_is(Result::passed, own) || (own.empty() && !smoke.empty())),
         .verdict = verdict});
  }
}

}  // namespace lt
