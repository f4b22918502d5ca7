#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/files.hpp"

namespace lt {

struct Document {
  std::string name;  ///< An absolute path, or "built-in:" and the name in the catalogue.
  std::string text;

  /// A file that the user named.
  [[nodiscard]] static Document read(const fs::path& path);
};

/// Recipes, patches, toolchains, checks and tables, by names such as "recipes/sm35-torch-1.13.1.yaml".
/// They are embedded in the program; a user's or site's folder of the same shape takes precedence.
class Catalogue {
 public:
  /// Earlier folders win.
  explicit Catalogue(std::vector<fs::path> folders = {}) : m_folders(std::move(folders)) {}

  [[nodiscard]] std::optional<Document> find(const std::string& name) const;
  [[nodiscard]] Document get(const std::string& name) const;
  /// Every layer's version of a file, the winning one first.
  [[nodiscard]] std::vector<Document> layers(const std::string& name) const;

  /// The file that a document refers to at `mention`: beside that document if it is there, else in `section`.
  /// A document never finds itself, so a site's file can extend the built-in one that it hides.
  [[nodiscard]] Document follow(const Location& mention, const std::string& section, const std::string& name) const;

  /// The sorted names, without `extension`, of the files directly in `section`.
  [[nodiscard]] std::vector<std::string> list(const std::string& section, const std::string& extension) const;

 private:
  std::vector<fs::path> m_folders;
};

}  // namespace lt
