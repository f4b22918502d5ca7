#include "build/profile.hpp"

#include "base/text.hpp"

namespace lt {

void Profile::add(std::string_view lines, double device_factor) {
  for (const auto& line : split(lines, "\r\n")) {
    const Strings fields = split(line, "\t");
    if (fields.size() != 5 || (fields[4] != "compiled" && fields[4] != "linked")) continue;
    const auto cpu = parse_number<double>(fields[1]);
    const auto kibibytes = parse_number<Bytes>(fields[3]);
    const double factor = fields[0].ends_with(".cu.o") ? device_factor : 1;
    if (cpu && kibibytes) m_steps[fields[0]] = {.cpu_seconds = *cpu * factor, .peak_memory = *kibibytes * 1024};
  }
}

const Profile::Step* Profile::find(const std::string& output) const {
  const auto found = m_steps.find(output);
  return found == m_steps.end() ? nullptr : &found->second;
}

}  // namespace lt
