#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"

namespace lt {

/// A path pattern with the shell's `*`, `?`, `[...]` and `{a,b}`. No wildcard crosses a slash.
class Glob {
 public:
  explicit Glob(std::string_view pattern);

  /// Whether `path` matches, or lies in a folder that does.
  [[nodiscard]] bool covers(std::string_view path) const;
  /// What matches below `root`, sorted.
  [[nodiscard]] std::vector<fs::path> expand(const fs::path& root) const;

 private:
  using Components = std::vector<std::string>;
  std::vector<Components> m_alternatives;
};

}  // namespace lt
