#pragma once

#include <cstdint>
#include <vector>

#include "base/files.hpp"
#include "recipe/source.hpp"

namespace lt {

/// root / relative. Throws if writing there would leave `root`, by ".." or through a symbolic link.
[[nodiscard]] fs::path safe_path(const fs::path& root, const fs::path& relative);

enum class Placement : std::uint8_t {
  hard_link,      ///< For files that were just unpacked and will be deleted.
  symbolic_link,  ///< For files that belong to the site.
};

/// Puts what the rules match below `from` into `to`. A later file replaces an earlier one.
/// Returns the patterns that matched something.
Strings place(const std::vector<TakeRule>& rules, const fs::path& from, const fs::path& to, Placement placement);

/// Rules that gather the matches of `patterns` into one folder.
[[nodiscard]] std::vector<TakeRule> rules_into(const Strings& patterns, const std::string& folder);

/// Copies the files that `patterns` match below `from` into `to`, under names made of their paths, since nearly all
/// are called LICENSE. Returns the patterns that matched something.
Strings gather_licences(const Strings& patterns, const fs::path& from, const fs::path& to);

/// Throws if a rule is not among `matched`: a package that has changed its layout must not pass unnoticed.
void require_matched(const std::vector<TakeRule>& rules, const Strings& matched, std::string_view subject);

}  // namespace lt
