#pragma once

#include <cstdint>
#include <vector>

#include "base/arch.hpp"
#include "wheel/byte_source.hpp"

namespace lt {

/// One compiled form of a container's kernels.
struct DeviceImage {
  enum class Kind : std::uint8_t { ptx, machine_code };
  Kind kind;
  Arch arch;
  Version ptx_version;
};

/// The images of one .cu unit, of which the driver loads one.
using FatbinContainer = std::vector<DeviceImage>;

/// Walks the headers of the containers in `size` bytes from `offset`, leaving out any without images. Throws if they
/// are damaged.
[[nodiscard]] std::vector<FatbinContainer> parse_fatbin(ByteSource& file, std::uint64_t offset, std::uint64_t size);

/// Those in an ELF file's .nv_fatbin section; none for any other file.
[[nodiscard]] std::vector<FatbinContainer> read_device_code(ByteSource& file);

/// Machine code for X.y runs on X.z if z is at least y. PTX runs on its own and any later architecture, if the driver
/// knows its version; an empty `newest_ptx` stands for a driver that knows all.
[[nodiscard]] bool can_load(const FatbinContainer& container, Arch gpu, const Version& newest_ptx);

}  // namespace lt
