#include "base/mapped_file.hpp"

#include <fcntl.h>
#include <sys/mman.h>

#include "base/error.hpp"

namespace lt {

MappedFile::MappedFile(const fs::path& path) : m_size(fs::file_size(path)) {
  if (m_size == 0) return;
  m_start = mmap(nullptr, m_size, PROT_READ, MAP_PRIVATE, open_file(path, O_RDONLY).get(), 0);
  if (m_start == MAP_FAILED) throw Error::from_errno("read " + path.string());
}

MappedFile::~MappedFile() {
  if (m_start != nullptr) munmap(m_start, m_size);
}

}  // namespace lt
