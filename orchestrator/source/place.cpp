#include "source/place.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/glob.hpp"

namespace lt {
namespace {

void place_entry(const fs::path& from, const fs::path& root, const fs::path& relative, Placement placement) {
  if (placement == Placement::hard_link && fs::is_directory(fs::symlink_status(from))) {
    fs::create_directories(safe_path(root, relative / "."));
    for (const auto& child : list_folder(from)) place_entry(child, root, relative / child.filename(), placement);
    return;
  }
  const fs::path to = safe_path(root, relative);
  fs::create_directories(to.parent_path());
  fs::remove(to);
  std::error_code cannot_link;
  if (placement == Placement::symbolic_link) {
    fs::create_symlink(from, to);
  } else if (fs::is_symlink(from)) {
    fs::copy_symlink(from, to);
  } else if (fs::create_hard_link(from, to, cannot_link); cannot_link) {
    fs::copy_file(from, to);
    fs::last_write_time(to, fs::last_write_time(from));
  }
}

}  // namespace

fs::path safe_path(const fs::path& root, const fs::path& relative) {
  bool escapes = !stays_inside(relative);
  fs::path folder = root;
  for (const auto& part : relative.parent_path()) {
    folder /= part;
    escapes = escapes || fs::is_symlink(folder);
  }
  if (escapes)
    throw Error::invalid(fmt::format("refusing '{}', which would land outside its folder", relative.string()));
  return (root / relative).lexically_normal();
}

Strings place(const std::vector<TakeRule>& rules, const fs::path& from, const fs::path& to, Placement placement) {
  Strings matched;
  for (const auto& [pattern, into] : rules) {
    const auto found = Glob(pattern).expand(from);
    if (!found.empty()) matched.push_back(pattern);
    for (const auto& match : found) {
      for (const auto& entry : pattern.ends_with('/') ? list_folder(match) : std::vector{match}) {
        place_entry(entry, to, fs::path(into) / entry.filename(), placement);
      }
    }
  }
  return matched;
}

std::vector<TakeRule> rules_into(const Strings& patterns, const std::string& folder) {
  std::vector<TakeRule> rules;
  for (const auto& pattern : patterns) rules.push_back({.pattern = pattern, .into = folder});
  return rules;
}

Strings gather_licences(const Strings& patterns, const fs::path& from, const fs::path& to) {
  Strings matched;
  for (const auto& pattern : patterns) {
    for (const auto& match : Glob(pattern).expand(from)) {
      matched.push_back(pattern);
      for (const auto& inner : fs::is_directory(match) ? list_tree(match) : Strings{""}) {
        const fs::path file = inner.empty() ? match : match / inner;
        if (fs::is_symlink(file)) continue;
        const fs::path name = inner.empty() ? match.lexically_relative(from) : fs::path(inner);
        write_atomically(to / replace_all(name, "/", "-"), read_file(file));
      }
    }
  }
  return matched;
}

void require_matched(const std::vector<TakeRule>& rules, const Strings& matched, std::string_view subject) {
  for (const auto& rule : rules) {
    if (std::ranges::count(matched, rule.pattern) == 0) {
      throw Error::invalid(fmt::format("nothing in {} matches '{}'", subject, rule.pattern),
                           "Correct the pattern under `take` or `licences`.");
    }
  }
}

}  // namespace lt
