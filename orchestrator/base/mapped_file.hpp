#pragma once

#include <string_view>

#include "base/files.hpp"

namespace lt {

/// A file's bytes, read only where they are looked at.
class MappedFile {
 public:
  explicit MappedFile(const fs::path& path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  [[nodiscard]] std::string_view bytes() const { return {static_cast<const char*>(m_start), m_size}; }

 private:
  void* m_start = nullptr;
  std::size_t m_size;
};

}  // namespace lt
