#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/arch.hpp"

namespace lt {

/// One compiled form of a container's kernels.
struct DeviceImage {
  enum class Kind : std::uint8_t { ptx, machine_code };
  Kind kind;
  Arch arch;
};

/// The images of one .cu unit, of which the driver loads one.
using FatbinContainer = std::vector<DeviceImage>;

/// Walks the headers in the content of a .nv_fatbin section. Throws if they are damaged.
[[nodiscard]] std::vector<FatbinContainer> parse_fatbin(std::string_view section);

}  // namespace lt
