#pragma once

#include <optional>
#include <string_view>

#include "base/environment.hpp"
#include "base/quantity.hpp"

namespace lt {

/// The file system that holds a folder, or would hold it once it is made.
struct Disk {
  Bytes free = 0;
  bool limited_by_quota = false;
  bool writable = false;
  bool allows_execution = false;
};

[[nodiscard]] Disk inspect_disk(const fs::path& folder, const Environment& environment);

/// The room left under the soft limit, or else the hard one, in the output of `quota -w` or `lfs quota -q`.
[[nodiscard]] std::optional<Bytes> parse_quota(std::string_view report);

/// A writable folder outside `avoid`'s file system with `needed` bytes free, from those that clusters usually have.
[[nodiscard]] std::optional<fs::path> find_scratch_folder(Bytes needed, const fs::path& avoid,
                                                          const Environment& environment);

}  // namespace lt
