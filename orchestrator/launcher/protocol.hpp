#pragma once

#include <sys/socket.h>
#include <sys/un.h>

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace lt {

// What the program and its compiler launcher agree on. Each part is off while its variable is unset, as it is while
// CMake runs its tests. None of this is on the command line, where any change would make Ninja compile everything.

/// The ccache to run compilers through.
inline constexpr const char* k_ccache_variable = "LEGACY_TORCH_UNIT_CCACHE";

/// The file to which each step appends a line of tab-separated fields: output, CPU seconds, wall seconds, peak KiB of
/// its largest process, and one of "compiled", "cached", "linked" and "failed".
inline constexpr const char* k_units_variable = "LEGACY_TORCH_UNIT_LOG";

/// The abstract socket that admits steps. A step sends its output's name and a newline, starts when a byte comes
/// back, and holds its place until the connection closes, so a killed step cannot keep it.
inline constexpr const char* k_admission_variable = "LEGACY_TORCH_UNIT_ADMISSION";

/// Abstract, because a path in a deep home would not fit, and some cluster file systems hold no sockets.
class AdmissionAddress {
 public:
  explicit AdmissionAddress(std::string_view name) {
    name = name.substr(0, sizeof m_address.sun_path - 1);
    std::ranges::copy(name, &m_address.sun_path[1]);
    m_size = static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + 1 + name.size());
  }
  [[nodiscard]] const sockaddr* get() const { return reinterpret_cast<const sockaddr*>(&m_address); }
  [[nodiscard]] socklen_t size() const { return m_size; }

 private:
  sockaddr_un m_address{.sun_family = AF_UNIX, .sun_path = {}};
  socklen_t m_size = 0;
};

}  // namespace lt
