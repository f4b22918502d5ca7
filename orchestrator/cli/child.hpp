#pragma once

#include "base/text.hpp"

namespace lt {

/// The first argument with which the program starts itself for work that loads NVIDIA's driver. It is no part of the
/// command line that users may rely on.
inline constexpr const char* k_child_argument = "--child";

/// `task` is "list", or "launch", a fatbin, a GPU's number and a kernel. Prints the result or the bare error.
int run_child(const Strings& task);

}  // namespace lt
