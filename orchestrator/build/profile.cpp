#include "build/profile.hpp"

#include "base/text.hpp"

namespace lt {

void Profile::add(std::string_view lines) {
  for (const auto& line : split(lines, "\r\n")) {
    const Strings fields = split(line, "\t");
    if (fields.size() != 5 || (fields[4] != "compiled" && fields[4] != "linked")) continue;
    const auto cpu = parse_number<double>(fields[1]);
    const auto kibibytes = parse_number<Bytes>(fields[3]);
    if (cpu && kibibytes) m_steps[fields[0]] = {.cpu_seconds = *cpu, .peak_memory = *kibibytes * 1024};
  }
}

const Profile::Step* Profile::find(const std::string& output) const {
  const auto found = m_steps.find(output);
  return found == m_steps.end() ? nullptr : &found->second;
}

}  // namespace lt
