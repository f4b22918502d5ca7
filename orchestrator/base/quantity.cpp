#include "base/quantity.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <array>
#include <cmath>
#include <ctime>

#include "base/text.hpp"

namespace lt {

std::optional<Bytes> parse_size(std::string_view text) {
  static const RE2 spelling(R"((\d{1,7}(?:\.\d+)?) ?([kmgt])(?:i?b)?)");
  double number = 0;
  std::string unit;
  if (!RE2::FullMatch(lower(trim(text)), spelling, &number, &unit)) return std::nullopt;
  const auto power = static_cast<int>(std::string_view("kmgt").find(unit)) + 1;
  return static_cast<Bytes>(std::ldexp(number, 10 * power));
}

std::string format_size(Bytes size) {
  const auto in = [size](Bytes unit) { return static_cast<double>(size) / static_cast<double>(unit); };
  if (size >= k_gibibyte) return fmt::format("{:.1f} GiB", in(k_gibibyte));
  if (size >= k_mebibyte) return fmt::format("{:.0f} MiB", in(k_mebibyte));
  return fmt::format("{:.0f} KiB", std::ceil(in(1024)));
}

std::string format_duration(Seconds duration) {
  const long seconds = std::lround(duration.count());
  if (seconds < 90) return fmt::format("{} s", seconds);
  const long minutes = (seconds + 30) / 60;
  return minutes < 60 ? fmt::format("{} min", minutes) : fmt::format("{} h {:02} min", minutes / 60, minutes % 60);
}

std::string timestamp() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  gmtime_r(&now, &parts);
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", &parts)};
}

}  // namespace lt
