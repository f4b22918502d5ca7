#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/catalogue.hpp"
#include "base/error.hpp"
#include "base/quantity.hpp"
#include "base/text.hpp"
#include "base/version.hpp"

namespace lt {

/// A YAML value that knows its file, line and key, also after files are merged, so that every complaint is located.
///
/// Scalars stay text until a caller asks for a type: 3.10 is never 3.1. A missing key gives an absent value, which
/// reads as an empty list or mapping, and throws when asked for anything else.
class Yaml {
 public:
  [[nodiscard]] static Yaml parse(const Document& document);
  /// Checks `format`, follows `extends` through the catalogue's `section`, and merges the chain.
  [[nodiscard]] static Yaml load(const Document& document, const Catalogue& catalogue, const std::string& section);
  /// Checks `format`, and merges the documents so that the first wins.
  [[nodiscard]] static Yaml merge_layers(const std::vector<Document>& layers);

  explicit operator bool() const { return m_type != Type::absent; }
  [[nodiscard]] bool is_scalar() const { return m_type == Type::scalar; }
  [[nodiscard]] bool is_list() const { return m_type == Type::list; }
  [[nodiscard]] const Location& location() const { return m_location; }
  /// The key that this value has in its mapping.
  [[nodiscard]] const std::string& key() const { return m_key; }

  [[nodiscard]] Yaml operator[](std::string_view key) const;
  /// A mapping's values in order, each with its key().
  [[nodiscard]] std::vector<Yaml> entries() const;
  /// A list's items. One value counts as a list of one.
  [[nodiscard]] std::vector<Yaml> items() const;
  /// Throws at the first key that is not listed, naming the nearest that is.
  void allow_keys(const Strings& keys) const;
  void require_format(unsigned newest) const;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string text_or(const std::string& fallback) const { return *this ? text() : fallback; }
  [[nodiscard]] Strings texts() const;
  [[nodiscard]] bool flag_or(bool fallback) const;
  [[nodiscard]] std::uint64_t count() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] Bytes size() const;
  [[nodiscard]] Version version() const;
  /// {min: A, max: B}, either optional.
  [[nodiscard]] VersionRange range() const;
  /// Text that the regular expression must match whole; `expected` describes it to the user.
  [[nodiscard]] std::string matching(const std::string& pattern, std::string_view expected) const;
  /// Text that is itself a valid regular expression.
  [[nodiscard]] std::string regex() const;
  /// A relative path without "..".
  [[nodiscard]] std::string inner_path() const;

  /// The enumerator whose name, in `names`, this is.
  template <typename Enum>
  [[nodiscard]] Enum choice(std::span<const std::string_view> names) const {
    return static_cast<Enum>(index_in(names));
  }

  [[nodiscard]] Error error(std::string message, std::string remedy = {}) const;

  /// The value written out again as YAML.
  [[nodiscard]] std::string dump() const;

 private:
  enum class Type : std::uint8_t { absent, scalar, list, mapping };
  friend class YamlConverter;

  /// Mappings merge and lists grow, unless `over` is tagged !replace. Anything else is replaced; null removes.
  void merge(const Yaml& over);
  [[nodiscard]] Error wrong_type(std::string_view expected) const;
  [[nodiscard]] std::size_t index_in(std::span<const std::string_view> names) const;

  Type m_type = Type::absent;
  bool m_replaces = false;
  std::string m_key;
  std::string m_text;
  std::vector<Yaml> m_children;
  Location m_location;
  Location m_key_location;
};

}  // namespace lt
