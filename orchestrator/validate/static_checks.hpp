#pragma once

#include <vector>

#include "validate/report.hpp"
#include "wheel/manifest.hpp"

namespace lt {

/// What can be told from the files of the wheel that is unpacked in `root`, without running any.
[[nodiscard]] std::vector<Check> run_static_checks(const fs::path& root, const Manifest& manifest,
                                                   const std::string& file_name);

}  // namespace lt
