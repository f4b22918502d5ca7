#pragma once

#include "base/quantity.hpp"

namespace lt {

/// The resident memory of this process and everything below it, summed. Shared pages count once for each process.
[[nodiscard]] Bytes memory_of_descendants();

}  // namespace lt
