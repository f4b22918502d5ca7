#include "base/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/embedded.hpp"
#include "base/text.hpp"

namespace lt {
namespace {

constexpr Bytes k_largest_document = 16 * k_mebibyte;

}  // namespace

Document Document::read(const fs::path& path) {
  std::error_code error;
  const Bytes size = fs::file_size(path, error);
  if (error) throw Error::invalid("cannot read it: " + error.message(), {}, {path});
  if (size > k_largest_document) {
    throw Error::invalid(fmt::format("it is larger than {}", format_size(k_largest_document)), {}, {path});
  }
  return {.name = fs::absolute(path).lexically_normal(), .text = read_file(path)};
}

std::vector<Document> Catalogue::layers(const std::string& name) const {
  std::vector<Document> found;
  for (const auto& folder : m_folders) {
    if (present(folder / name)) found.push_back(Document::read(folder / name));
  }
  for (const auto& file : embedded_files()) {
    if (file.name == name) found.push_back({.name = "built-in:" + name, .text = std::string(file.content)});
  }
  return found;
}

std::optional<Document> Catalogue::find(const std::string& name) const {
  auto found = layers(name);
  if (found.empty()) return std::nullopt;
  return std::move(found.front());
}

Document Catalogue::get(const std::string& name) const {
  if (auto found = find(name)) return *std::move(found);
  throw Error::invalid(fmt::format("the catalogue has no {}", name));
}

Document Catalogue::follow(const Location& mention, const std::string& section, const std::string& name) const {
  const fs::path origin = mention.file;
  const fs::path beside = (origin.parent_path() / name).lexically_normal();
  if (origin.is_absolute() && beside != origin && present(beside)) return Document::read(beside);

  auto found = layers(section + "/" + name);
  const auto self = std::ranges::find(found, mention.file, &Document::name);
  const auto next = self == found.end() ? found.begin() : self + 1;
  if (next != found.end()) return std::move(*next);

  const fs::path wanted = name;
  const auto folder = (section / wanted).parent_path();
  const Strings siblings = list(folder, wanted.extension());
  throw Error::invalid(fmt::format("there is no {} beside this file or in the catalogue's {}/", name, section),
                       did_you_mean(wanted.stem().string(), siblings), mention);
}

Strings Catalogue::list(const std::string& section, const std::string& extension) const {
  std::set<std::string> names;
  const auto add = [&](const fs::path& path) {
    if (path.extension() == extension) names.insert(path.stem());
  };
  for (const auto& folder : m_folders) std::ranges::for_each(list_folder(folder / section), add);
  for (const auto& file : embedded_files()) {
    if (fs::path(file.name).parent_path() == section) add(file.name);
  }
  return {names.begin(), names.end()};
}

}  // namespace lt
