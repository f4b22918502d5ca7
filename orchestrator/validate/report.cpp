#include "validate/report.hpp"

#include <algorithm>

#include "base/json.hpp"

namespace lt {

LT_JSON_ENUM(Check::Result, Check::k_result_names)
LT_JSON_FIELDS(Check, name, result, detail)
LT_JSON_FIELDS(Report::Gpu, name, arch, passed, verdict)
LT_JSON_FIELDS(Report, wheel, sha256, checked_at, evidence, checks, gpus, driver)

bool Report::failed() const {
  return std::ranges::count(checks, Check::Result::failed, &Check::result) > 0;
}

std::string serialise(const Report& report) {
  Json json = report;
  json["format"] = 1U;
  return to_text(json);
}

Report load_report(const fs::path& wheel) {
  const std::string file = wheel.string() + ".report.json";
  try {
    return parse_stored_as<Report>(try_read_file(file).value_or(""), file, 1);
  } catch (const Error& error) {
    if (error.kind() != Error::Kind::invalid) throw;
    return {};
  }
}

void save_report(const Report& report, const fs::path& wheel) {
  const Report earlier = load_report(wheel);
  const bool shows_less = report.evidence < earlier.evidence || (report.gpus.empty() && !earlier.gpus.empty());
  if (!report.failed() && earlier.sha256 == report.sha256 && shows_less) return;
  write_atomically(wheel.string() + ".report.json", serialise(report));
}

}  // namespace lt
