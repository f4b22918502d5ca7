#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lt {

/// A dotted number such as 3.10 or 470.82.01. It keeps its spelling; missing parts compare as zero.
class Version {
 public:
  Version() = default;
  [[nodiscard]] static std::optional<Version> parse(std::string_view text);

  [[nodiscard]] const std::string& str() const { return m_text; }
  [[nodiscard]] bool empty() const { return m_parts.empty(); }
  [[nodiscard]] unsigned part(std::size_t index) const { return index < m_parts.size() ? m_parts[index] : 0; }

  /// The first `count` parts: 11.2 of 11.2.152.
  [[nodiscard]] Version first(std::size_t count) const;
  /// Whether this is `series` or a release in it: 9.5.0 is in 9 and in 9.5.
  [[nodiscard]] bool is_in(const Version& series) const;

  [[nodiscard]] std::weak_ordering operator<=>(const Version& other) const;
  [[nodiscard]] bool operator==(const Version& other) const { return std::is_eq(*this <=> other); }

 private:
  std::string m_text;
  std::vector<unsigned> m_parts;
};

/// Both ends are included and may be empty. A `max` of 10 admits 10.4.
struct VersionRange {
  Version min;
  Version max;

  [[nodiscard]] bool admits(const Version& version) const;
  [[nodiscard]] std::string str() const;
};

}  // namespace lt
