#pragma once

#include <map>
#include <memory>
#include <string>

#include "base/archive.hpp"
#include "wheel/byte_source.hpp"

namespace lt {

/// The sizes of a zip file's members by name. Refuses one with more than 200,000 members or 32 GiB of content before
/// reading any.
[[nodiscard]] std::map<std::string, Bytes> list_members(const fs::path& zip);

/// One member, read without unpacking it to disk. Going back further than a few megabytes starts again from its
/// beginning.
class ZipMember : public ByteSource {
 public:
  ZipMember(fs::path zip, std::string name, Bytes size)
      : m_zip(std::move(zip)), m_name(std::move(name)), m_size(size) {}

  [[nodiscard]] std::uint64_t size() const override { return m_size; }
  [[nodiscard]] std::string_view read(std::uint64_t offset, std::uint64_t count) override;

 private:
  void rewind();

  fs::path m_zip;
  std::string m_name;
  Bytes m_size;
  std::unique_ptr<ArchiveReader> m_reader;
  std::string m_window;
  std::uint64_t m_window_start = 0;
};

}  // namespace lt
