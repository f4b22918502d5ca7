#include "cache/pins.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "source/cache_address.hpp"

namespace lt {
namespace {

/// A comment after each constraint names the package that it came with.
constexpr const char* k_tag = "  # ";
constexpr const char* k_section = "[install]";
constexpr const char* k_key = "constraint =";

/// pip also reads a file whose lines end in a bare CR. Of CRLF, the CR stays with its line.
std::string line_end_of(const std::string& text) {
  return contains(text, "\r") && !contains(text, "\n") ? "\r" : "\n";
}

Strings lines_of(const std::string& text) {
  Strings lines;
  std::istringstream stream(text);
  const char end = line_end_of(text).front();
  for (std::string line; std::getline(stream, line, end);) lines.push_back(line);
  return lines;
}

bool continues_a_value(const std::string& line, const std::string& key) {
  return !trim(line).empty() && line.find_first_not_of(" \t") > key.find_first_not_of(" \t");
}

/// Also takes away the key and the section, if our line was all that they held.
void remove_our_line(Strings& lines) {
  // By its end, since the environment may have been moved.
  static const RE2 ours(R"(\s+file://\S*/lib/legacy-torch/pins\.txt\s*)");
  auto at = std::ranges::find_if(lines, [](const std::string& line) { return RE2::FullMatch(line, ours); });
  if (at == lines.end()) return;
  at = lines.erase(at);
  const auto follows = [&](const char* text) { return at != lines.begin() && trim(*std::prev(at)) == text; };
  if (!follows(k_key) || (at != lines.end() && continues_a_value(*at, *std::prev(at)))) return;
  at = lines.erase(std::prev(at));
  if (follows(k_section) && at == lines.end()) lines.pop_back();
}

/// pip refuses a file with a repeated section or key, and a key in [install] hides the one in [global].
void add_our_line(Strings& lines, const std::string& url) {
  static const RE2 key(R"((?i)(\s*)constraint\s*[=:].*)");
  std::map<std::string, std::pair<Strings::iterator, std::string>> keys;
  const std::string value = "    " + url;
  std::string section;
  auto header = lines.end();
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (RE2::PartialMatch(*line, R"(^\s*(\[.+\]))", &section) && section == k_section) header = line;
    if (std::string indent; RE2::FullMatch(*line, key, &indent)) keys[section] = {line, indent};
  }
  for (const char* name : {k_section, "[global]"}) {
    if (!keys.contains(name)) continue;
    const auto& [line, indent] = keys.at(name);
    lines.insert(std::next(line), indent + value);
    return;
  }
  if (header == lines.end()) header = lines.insert(header, k_section);
  // With the indentation of the section's other keys, which would otherwise count as more of our value.
  const auto is_text = [](const std::string& line) { return RE2::PartialMatch(line, R"(^\s*[^\s#;])"); };
  const auto next = std::find_if(std::next(header), lines.end(), is_text);
  const std::string indent = next == lines.end() ? "" : next->substr(0, next->find_first_not_of(" \t"));
  lines.insert(std::next(header), {indent + k_key, indent + value});
}

}  // namespace

void Pins::configure_pip(bool pinned) const {
  const fs::path configuration = m_prefix / "pip.conf";
  const std::string text = present(configuration) ? read_file(configuration) : "";
  const Strings before = lines_of(text);
  Strings lines = before;
  remove_our_line(lines);
  // A URL, since pip splits the value at spaces.
  if (pinned) add_our_line(lines, "file://" + url_path(file()));
  if (lines == before) return;
  if (lines.empty()) {
    fs::remove(configuration);
    return;
  }
  // It may hold a password, and be readable by its owner alone.
  const fs::file_status status = fs::status(configuration);
  const std::string end = line_end_of(text);
  write_atomically(configuration, join(lines, end) + end);
  if (fs::exists(status)) fs::permissions(configuration, status.permissions());
}

Strings Pins::of(const std::string& package) const {
  const std::string tag = k_tag + package;
  Strings constraints;
  for (const auto& line : read_lines(file())) {
    if (line.ends_with(tag)) constraints.push_back(line.substr(0, line.size() - tag.size()));
  }
  return constraints;
}

void Pins::replace(const std::string& package, const Strings& constraints) const {
  const std::string tag = k_tag + package;
  Strings lines = read_lines(file());
  std::erase_if(lines, [&](const std::string& line) { return line.starts_with('#') || line.ends_with(tag); });
  for (const auto& constraint : constraints) lines.push_back(constraint + tag);
  if (lines.empty()) return remove();
  write_atomically(file(), "# `legacy-torch install --unpin` removes these.\n" + join(lines, "\n") + "\n");
  configure_pip(true);
}

void Pins::remove() const {
  // In this order, since pip will not run while its configuration names a missing file.
  configure_pip(false);
  fs::remove(file());
}

}  // namespace lt
