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

/// A binary file of which a parser needs only small parts, be it in memory or inside a zip file.
class ByteSource {
 public:
  ByteSource() = default;
  ByteSource(const ByteSource&) = delete;
  ByteSource& operator=(const ByteSource&) = delete;
  virtual ~ByteSource() = default;

  [[nodiscard]] virtual std::uint64_t size() const = 0;
  /// Valid until the next call. Throws if the file has no such part.
  [[nodiscard]] virtual std::string_view read(std::uint64_t offset, std::uint64_t count) = 0;

  template <typename Record>
  [[nodiscard]] Record record(std::uint64_t offset) {
    return record_at<Record>(read(offset, sizeof(Record)), 0);
  }
};

class MemorySource : public ByteSource {
 public:
  explicit MemorySource(std::string_view bytes) : m_bytes(bytes) {}
  [[nodiscard]] std::uint64_t size() const override { return m_bytes.size(); }
  [[nodiscard]] std::string_view read(std::uint64_t offset, std::uint64_t count) override {
    return slice(m_bytes, offset, count);
  }

 private:
  std::string_view m_bytes;
};

}  // namespace lt
