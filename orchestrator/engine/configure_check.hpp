#pragma once

#include <set>
#include <string>

#include "plan/plan.hpp"

namespace lt {

/// PyTorch's configure succeeds when it finds no CUDA, ignores an architecture or drops a feature. These throw.

/// `build_file` is the text of build.ninja: what will really be run.
void check_gencode(const std::string& build_file, const ArchList& archs);

/// What the link commands of a build name, each once.
struct LinkInputs {
  std::set<std::string> flags;  ///< -L and -l.
  std::set<fs::path> files;     ///< Those given by an absolute path.
};
[[nodiscard]] LinkInputs link_inputs(const std::string& build_file);

/// The enabled features whose `confirm` does not match the output of configuring.
[[nodiscard]] Strings unconfirmed_features(const std::string& output, const Recipe& recipe);

}  // namespace lt
