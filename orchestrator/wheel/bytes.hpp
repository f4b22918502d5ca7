#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

#include "base/error.hpp"

namespace lt {

/// Part of a binary file whose own offsets and sizes cannot be trusted.
[[nodiscard]] inline std::string_view slice(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) throw Error::invalid("the file is truncated or corrupt");
  return bytes.substr(offset, size);
}

/// A little-endian number or a structure at any alignment.
template <typename Record>
[[nodiscard]] Record record_at(std::string_view bytes, std::uint64_t offset) {
  const std::string_view part = slice(bytes, offset, sizeof(Record));
  Record record{};
  std::memcpy(&record, part.data(), part.size());
  return record;
}

}  // namespace lt
