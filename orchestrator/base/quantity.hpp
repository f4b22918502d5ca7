#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace lt {

using Bytes = std::uint64_t;
using Seconds = std::chrono::duration<double>;

inline constexpr Bytes k_mebibyte = Bytes{1} << 20U;
inline constexpr Bytes k_gibibyte = Bytes{1} << 30U;

/// Takes 16G, 1.5GiB and 800mb, in powers of 1024 as Slurm does. A bare number is refused: 16 could mean anything.
[[nodiscard]] std::optional<Bytes> parse_size(std::string_view text);

[[nodiscard]] std::string format_size(Bytes size);
[[nodiscard]] std::string format_duration(Seconds duration);

/// The present moment as 2026-12-25T05:00:00Z.
[[nodiscard]] std::string timestamp();

class Stopwatch {
 public:
  [[nodiscard]] Seconds elapsed() const { return std::chrono::steady_clock::now() - m_start; }

 private:
  std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
};

}  // namespace lt
