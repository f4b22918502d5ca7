#include "wheel/zip_member.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lt {
namespace {

constexpr std::size_t k_most_members = 200'000;
constexpr Bytes k_most_content = 32 * k_gibibyte;
constexpr Bytes k_largest_read = 16 * k_mebibyte;
/// An ELF file's section names lie just before the table that says where they are.
constexpr Bytes k_kept_behind = k_mebibyte;

}  // namespace

std::map<std::string, Bytes> list_members(const fs::path& zip) {
  std::map<std::string, Bytes> members;
  std::size_t count = 0;
  Bytes content = 0;
  for (ArchiveReader reader(zip); reader.next();) {
    members[reader.name()] = reader.size();
    content += std::min(reader.size(), k_most_content + 1);
    if (++count > k_most_members || content > k_most_content) {
      throw Error::invalid(
          fmt::format("it has more than {} members or {} of content", k_most_members, format_size(k_most_content)), {},
          {zip});
    }
  }
  return members;
}

void ZipMember::rewind() {
  m_reader = std::make_unique<ArchiveReader>(m_zip);
  m_window.clear();
  m_window_start = 0;
  while (m_reader->next()) {
    if (m_reader->name() == m_name) return;
  }
  throw Error::invalid("it has changed while being read", {}, {m_zip});
}

std::string_view ZipMember::read(std::uint64_t offset, std::uint64_t count) {
  if (offset > m_size || count > std::min(m_size - offset, k_largest_read))
    throw Error::invalid("the file is truncated or corrupt");
  if (!m_reader || offset < m_window_start) rewind();
  while (m_window_start + m_window.size() < offset + count) {
    const Bytes behind = std::min<Bytes>(offset - m_window_start, m_window.size());
    if (behind > 8 * k_kept_behind) {
      m_window.erase(0, behind - k_kept_behind);
      m_window_start += behind - k_kept_behind;
    }
    const std::string_view piece = m_reader->read_piece();
    if (piece.empty()) break;
    m_window += piece;
  }
  return slice(m_window, offset - m_window_start, count);
}

}  // namespace lt
