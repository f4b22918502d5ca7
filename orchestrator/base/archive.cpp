#include "base/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <cerrno>
#include <system_error>

#include "base/error.hpp"
#include "base/signals.hpp"

namespace lt {
namespace {

/// The earliest date that a zip file can hold in every time zone.
constexpr time_t k_zip_epoch = 315'532'800 + 86'400;

std::string complaint_of(archive* handle) {
  const char* text = archive_error_string(handle);
  return text != nullptr ? text : "it is damaged";
}

/// libarchive's own text often leaves out why a write failed.
void throw_if_disk_trouble(archive* handle, const std::string& action) {
  errno = archive_errno(handle);
  if (errno == ENOSPC || errno == EDQUOT || errno == EACCES || errno == EROFS || errno == ESTALE || errno == EFBIG) {
    throw Error::from_errno(action);
  }
}

}  // namespace

ArchiveReader::ArchiveReader(std::string name, std::nullptr_t /*unopened*/)
    : m_name(std::move(name)), m_archive(archive_read_new(), archive_read_free) {
  archive_read_support_filter_all(m_archive.get());
  archive_read_support_format_ar(m_archive.get());
  archive_read_support_format_tar(m_archive.get());
  // By its directory alone: read from the front, a zip file that is cut short can look whole.
  archive_read_support_format_zip_seekable(m_archive.get());
}

ArchiveReader::ArchiveReader(const fs::path& file) : ArchiveReader(file, nullptr) {
  check(archive_read_open_filename(m_archive.get(), file.c_str(), m_buffer.size()), m_archive.get());
}

ArchiveReader::ArchiveReader(ArchiveReader* outer) : ArchiveReader(outer->m_name, nullptr) {
  const auto supply = [](archive*, void* context, const void** bytes) -> la_ssize_t {
    auto& from = *static_cast<ArchiveReader*>(context);
    *bytes = from.m_buffer.data();
    return archive_read_data(from.m_archive.get(), from.m_buffer.data(), from.m_buffer.size());
  };
  check(archive_read_open(m_archive.get(), outer, nullptr, supply, nullptr), m_archive.get());
}

void ArchiveReader::check(long result, archive* culprit) const {
  if (result >= 0) return;
  throw_if_disk_trouble(culprit, "unpack " + m_name);
  throw Error::invalid(fmt::format("cannot unpack {}: {}", m_name, complaint_of(culprit)));
}

bool ArchiveReader::next() {
  throw_if_interrupted();
  const int result = archive_read_next_header(m_archive.get(), &m_entry);
  // A warning here is about a name that the locale cannot show; its bytes are kept.
  if (result != ARCHIVE_WARN) check(result, m_archive.get());
  return result != ARCHIVE_EOF;
}

std::string ArchiveReader::name() const {
  const char* name = archive_entry_pathname(m_entry);
  if (name == nullptr) name = archive_entry_pathname_utf8(m_entry);
  if (name == nullptr) throw Error::invalid(fmt::format("cannot unpack {}: an entry's name cannot be read", m_name));
  return name;
}

Bytes ArchiveReader::size() const {
  return static_cast<Bytes>(archive_entry_size(m_entry));
}

std::string_view ArchiveReader::read_piece() {
  throw_if_interrupted();
  const la_ssize_t count = archive_read_data(m_archive.get(), m_buffer.data(), m_buffer.size());
  check(count, m_archive.get());
  return {m_buffer.data(), static_cast<std::size_t>(count)};
}

void ArchiveReader::read(const std::function<void(std::string_view)>& take) {
  for (auto piece = read_piece(); !piece.empty(); piece = read_piece()) take(piece);
}

void ArchiveReader::extract(const fs::path& folder, const std::function<bool(const std::string&)>& wanted) {
  fs::create_directories(folder);
  // The check for links looks at the whole path, so the part that is ours must have none.
  const fs::path root = fs::canonical(folder);
  const auto inside = [&](const std::string& relative) {
    if (!stays_inside(relative)) {
      throw Error::invalid(fmt::format("refusing {}: its entry '{}' would land outside its folder", m_name, relative));
    }
    return root / relative;
  };
  const std::unique_ptr<archive, int (*)(archive*)> disk(archive_write_disk_new(), archive_write_free);
  archive_write_disk_set_options(disk.get(), ARCHIVE_EXTRACT_TIME | ARCHIVE_EXTRACT_SECURE_SYMLINKS);
  while (next()) {
    const std::string entry = name();
    const fs::path path = inside(entry);
    const auto type = archive_entry_filetype(m_entry);
    const char* original = archive_entry_hardlink(m_entry);
    const bool ordinary = type == AE_IFREG || type == AE_IFDIR || type == AE_IFLNK || original != nullptr;
    if (!ordinary || (wanted && !wanted(entry))) continue;
    if (original != nullptr) archive_entry_copy_hardlink(m_entry, inside(original).c_str());
    archive_entry_copy_pathname(m_entry, path.c_str());
    // We must be able to replace and remove what we unpack.
    archive_entry_set_perm(m_entry, (archive_entry_perm(m_entry) & 0777U) | (type == AE_IFDIR ? 0700U : 0600U));
    check(archive_write_header(disk.get(), m_entry), disk.get());
    if (type == AE_IFREG) {
      read([&](std::string_view piece) {
        check(archive_write_data(disk.get(), piece.data(), piece.size()), disk.get());
      });
    }
    check(archive_write_finish_entry(disk.get()), disk.get());
  }
  check(archive_write_close(disk.get()), disk.get());
}

ZipWriter::ZipWriter(const fs::path& file) : m_name(file), m_archive(archive_write_new(), archive_write_free) {
  check(archive_write_set_format_zip(m_archive.get()));
  check(archive_write_set_bytes_in_last_block(m_archive.get(), 1));
  check(archive_write_open_filename(m_archive.get(), file.c_str()));
}

void ZipWriter::check(long result) const {
  if (result >= 0) return;
  throw_if_disk_trouble(m_archive.get(), "write " + m_name);
  throw Error::failed(fmt::format("cannot write {}: {}", m_name, complaint_of(m_archive.get())));
}

void ZipWriter::add(const std::string& name, const fs::path& file) {
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
  const bool executable = (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
  archive_entry_copy_pathname(entry.get(), name.c_str());
  archive_entry_set_mode(entry.get(), AE_IFREG | (executable ? 0755U : 0644U));
  archive_entry_set_size(entry.get(), static_cast<la_int64_t>(fs::file_size(file)));
  archive_entry_set_mtime(entry.get(), k_zip_epoch, 0);
  check(archive_write_header(m_archive.get(), entry.get()));
  read_in_pieces(file, [&](std::string_view piece) {
    throw_if_interrupted();
    check(archive_write_data(m_archive.get(), piece.data(), piece.size()));
  });
}

void ZipWriter::finish() {
  check(archive_write_close(m_archive.get()));
}

}  // namespace lt
