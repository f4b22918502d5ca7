#include "host/disk.hpp"

#include <re2/re2.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/statvfs.h>

#include "base/error.hpp"
#include "base/process.hpp"

namespace lt {
namespace {

constexpr long k_lustre_magic = 0x0BD00BD0;

fs::path nearest_existing(const fs::path& folder) {
  fs::path path = fs::absolute(folder);
  std::error_code ignored;
  while (!fs::exists(path, ignored) && path.has_relative_path()) path = path.parent_path();
  return path;
}

dev_t device_of(const fs::path& path) {
  struct stat facts{};
  return stat(path.c_str(), &facts) == 0 ? facts.st_dev : 0;
}

fs::path mount_point(const fs::path& folder) {
  fs::path path = fs::canonical(folder);
  while (path.has_relative_path() && device_of(path.parent_path()) == device_of(path)) path = path.parent_path();
  return path;
}

/// NFS quotas are served over RPC and Lustre's by its own tool, so the site's programs know and the kernel does not.
std::optional<Bytes> quota_left(const fs::path& folder, const Environment& environment) {
  struct statfs facts{};
  const bool lustre = statfs(folder.c_str(), &facts) == 0 && facts.f_type == k_lustre_magic;
  const Strings argv = lustre ? Strings{"lfs", "quota", "-q", "-u", std::to_string(getuid()), folder}
                              : Strings{"quota", "-w", "-f", mount_point(folder)};
  if (!find_program(argv[0], environment)) return std::nullopt;
  // Its exit status only says whether the user is over the limit.
  return parse_quota(capture({.argv = argv, .environment = environment, .time_limit = Seconds(3)}).output);
}

}  // namespace

Disk inspect_disk(const fs::path& folder, const Environment& environment) {
  const fs::path existing = nearest_existing(folder);
  struct statvfs facts{};
  if (statvfs(existing.c_str(), &facts) != 0) throw Error::from_errno("examine " + existing.string());
  Disk disk{.free = facts.f_bavail * facts.f_frsize,
            .writable = fs::is_directory(existing) && access(existing.c_str(), W_OK | X_OK) == 0,
            .allows_execution = (facts.f_flag & ST_NOEXEC) == 0};
  if (const auto left = quota_left(existing, environment); left && *left < disk.free) {
    disk.free = *left;
    disk.limited_by_quota = true;
  }
  return disk;
}

std::optional<Bytes> parse_quota(std::string_view report) {
  static const RE2 row(R"((?m)^\s*\S*/\S*\s+(\d+)\*?\s+(\d+)\s+(\d+)\s)");
  Bytes used = 0;
  Bytes soft = 0;
  Bytes hard = 0;
  if (!RE2::PartialMatch(std::string(report), row, &used, &soft, &hard)) return std::nullopt;
  const Bytes limit = soft != 0 ? soft : hard;
  if (limit == 0) return std::nullopt;
  return (limit - std::min(used, limit)) * 1024;
}

std::optional<fs::path> find_scratch_folder(Bytes needed, const fs::path& avoid, const Environment& environment) {
  const std::string user = value_of(environment, "USER");
  const dev_t full = device_of(nearest_existing(avoid));
  for (const auto& folder : Strings{value_of(environment, "SCRATCH"), value_of(environment, "WORK"), "/scratch/" + user,
                                    "/scratch", value_of(environment, "TMPDIR"), "/var/tmp", "/tmp"}) {
    if (!present(folder) || device_of(folder) == full) continue;
    const Disk disk = inspect_disk(folder, environment);
    if (disk.writable && disk.allows_execution && disk.free >= needed) return folder;
  }
  return std::nullopt;
}

}  // namespace lt
