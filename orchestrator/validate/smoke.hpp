#pragma once

#include <string>

#include "base/text.hpp"

namespace lt {

/// The kernels in kernels/smoke.cu.
[[nodiscard]] Strings smoke_kernel_names();

/// Launches one kernel of the compiled `fatbin` on a visible GPU and compares its result with the host's. Throws on a
/// driver error or a wrong value. It loads the driver, so it belongs in a child process.
void launch_smoke_kernel(const std::string& fatbin, int gpu, const std::string& name);

}  // namespace lt
