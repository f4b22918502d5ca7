#include "base/version.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.hpp"

namespace lt {

std::optional<Version> Version::parse(std::string_view text) {
  if (text.empty() || text.starts_with('.') || text.ends_with('.') || contains(text, "..")) return std::nullopt;
  Version version;
  version.m_text = text;
  for (const auto& piece : split(text, ".")) {
    const auto number = parse_number<unsigned>(piece);
    if (!number) return std::nullopt;
    version.m_parts.push_back(*number);
  }
  return version;
}

Version Version::first(std::size_t count) const {
  if (count >= m_parts.size()) return *this;
  Version shorter = *this;
  shorter.m_parts.resize(count);
  shorter.m_text = fmt::format("{}", fmt::join(shorter.m_parts, "."));
  return shorter;
}

bool Version::is_in(const Version& series) const {
  return first(series.m_parts.size()) == series;
}

std::weak_ordering Version::operator<=>(const Version& other) const {
  for (std::size_t i = 0; i < std::max(m_parts.size(), other.m_parts.size()); ++i) {
    if (part(i) != other.part(i)) return part(i) <=> other.part(i);
  }
  return std::weak_ordering::equivalent;
}

bool VersionRange::admits(const Version& version) const {
  return version >= min && (max.empty() || version <= max || version.is_in(max));
}

std::string VersionRange::str() const {
  if (max.empty()) return min.empty() ? "of any version" : min.str() + " or newer";
  if (min.empty()) return max.str() + " or older";
  return min == max ? min.str() : min.str() + " to " + max.str();
}

}  // namespace lt
