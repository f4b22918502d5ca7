#pragma once

#include <vector>

#include "base/environment.hpp"
#include "base/reporter.hpp"
#include "recipe/recipe.hpp"
#include "validate/report.hpp"

namespace lt {

/// Where the import checks run.
struct ImportSetting {
  fs::path python;
  Environment environment;  ///< What that interpreter needs to start.
  Strings runtime_folders;
  /// Scripts. Each gets the manifest's path, and passes by exiting with 0.
  std::vector<NamedText> checks;
};

/// Unpacks the wheel in `scratch`, runs the static checks, and then each script in a clean environment and an empty
/// folder. Nothing here uses a GPU, so the evidence is at most `built`.
[[nodiscard]] Report validate(const fs::path& wheel, const std::string& device_library, const ImportSetting& setting,
                              const fs::path& scratch, Reporter& reporter);

}  // namespace lt
