#include "base/glob.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "base/text.hpp"

namespace lt {
namespace {

Strings expand_braces(const std::string& pattern) {
  const auto close = pattern.find('}');
  const auto open = pattern.rfind('{', close);
  if (close == std::string::npos || open == std::string::npos) return {pattern};
  Strings patterns;
  for (const auto& choice : split(pattern.substr(open + 1, close - open - 1), ",")) {
    std::ranges::move(expand_braces(pattern.substr(0, open) + choice + pattern.substr(close + 1)),
                      std::back_inserter(patterns));
  }
  return patterns;
}

Strings components_of(std::string_view path) {
  Strings components = split(path, "/");
  std::erase(components, ".");
  return components;
}

bool matches(const std::string& pattern, const std::string& name) {
  return fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
}

}  // namespace

Glob::Glob(std::string_view pattern) {
  for (const auto& alternative : expand_braces(std::string(pattern))) {
    m_alternatives.push_back(components_of(alternative));
  }
}

bool Glob::covers(std::string_view path) const {
  const Strings names = components_of(path);
  return std::ranges::any_of(m_alternatives, [&](const Components& pattern) {
    return pattern.size() <= names.size() && std::equal(pattern.begin(), pattern.end(), names.begin(), matches);
  });
}

std::vector<fs::path> Glob::expand(const fs::path& root) const {
  std::set<fs::path> all;
  for (const auto& pattern : m_alternatives) {
    std::vector<fs::path> found{root};
    for (const auto& component : pattern) {
      for (const auto& folder : std::exchange(found, {})) {
        std::ranges::copy_if(list_folder(folder), std::back_inserter(found),
                             [&](const fs::path& entry) { return matches(component, entry.filename()); });
      }
    }
    all.insert(found.begin(), found.end());
  }
  return {all.begin(), all.end()};
}

}  // namespace lt
