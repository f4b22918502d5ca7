#pragma once

#include <vector>

#include "base/process.hpp"
#include "plan/build_environment.hpp"

namespace lt {

/// The plan's nvcc, compiling for the plan's targets.
[[nodiscard]] Strings nvcc_for(const Plan& plan, const PlanPaths& paths, const Strings& arguments);

/// Commands that show in seconds that the plan's nvcc, GCC and Python work together: they compile and link a kernel
/// for every target, with the C++ headers that nvcc stumbles over, and compile against Python.h. Their sources are
/// written into `folder`.
[[nodiscard]] std::vector<Command> toolchain_proof(const Plan& plan, const PlanPaths& paths, const fs::path& folder);

/// Throws if a site's tool is no longer the one that the plan recorded, as can happen on another node.
void check_site_tools(const Plan& plan, const Environment& environment);

}  // namespace lt
