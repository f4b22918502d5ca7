#pragma once

#include <cstdint>
#include <string>

#include "base/environment.hpp"
#include "base/quantity.hpp"

namespace lt {

template <typename Value>
struct Limit {
  Value value{};
  std::string origin;  ///< "the cgroup", "SLURM_CPUS_PER_TASK"
};

/// What this process may use: the least of what the machine, its cgroups, its affinity and Slurm allow.
struct Limits {
  Limit<unsigned> cpus;
  Limit<Bytes> memory;
};

/// `root` stands for /, so that tests can lay out /proc and /sys.
[[nodiscard]] Limits read_limits(const Environment& environment, const fs::path& root = "/");

/// How many processes the kernel has killed for memory in our cgroups, or else on the whole machine.
[[nodiscard]] std::uint64_t count_oom_kills(const fs::path& root = "/");

}  // namespace lt
