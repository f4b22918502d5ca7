#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace lt {

/// Whether every GPU node has this library: glibc, GCC's runtime, zlib and NVIDIA's driver. A wheel may ask the
/// loader for these; anything else must be in the wheel or in its runtime set.
[[nodiscard]] constexpr bool is_system_library(std::string_view name) {
  constexpr std::array<std::string_view, 13> names{
      "ld-linux-x86-64.so.2", "libc.so.6",    "libdl.so.2",    "libm.so.6",      "libmvec.so.1", "libpthread.so.0",
      "librt.so.1",           "libutil.so.1", "libgcc_s.so.1", "libstdc++.so.6", "libz.so.1",    "libcuda.so.1",
      "libnvidia-ml.so.1"};
  return std::ranges::find(names, name) != names.end();
}

}  // namespace lt
