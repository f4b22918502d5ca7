#include "validate/report.hpp"

#include "base/json.hpp"

namespace lt {

LT_JSON_ENUM(Check::Result, Check::k_result_names)
LT_JSON_FIELDS(Check, name, result, detail)
LT_JSON_FIELDS(Report, wheel, sha256, checked_at, evidence, checks)

std::string serialise(const Report& report) {
  Json json = report;
  json["format"] = 1U;
  return to_text(json);
}

}  // namespace lt
