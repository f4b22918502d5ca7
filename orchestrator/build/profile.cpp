#include "build/profile.hpp"

#include "base/text.hpp"
#include "build/unit_log.hpp"

namespace lt {

void Profile::add(std::string_view lines, double device_factor) {
  for (const auto& line : split(lines, "\r\n")) {
    using enum UnitRecord::Result;
    const auto record = UnitRecord::parse(line);
    if (!record || record->result == cached || record->result == failed) continue;
    const double factor = record->output.ends_with(".cu.o") ? device_factor : 1;
    m_steps[record->output] = {.cpu_seconds = record->cpu_seconds * factor, .peak_memory = record->peak_memory};
  }
}

const Profile::Step* Profile::find(const std::string& output) const {
  const auto found = m_steps.find(output);
  return found == m_steps.end() ? nullptr : &found->second;
}

}  // namespace lt
