#pragma once

#include <map>
#include <string>

#include "wheel/manifest.hpp"

namespace lt {

/// The packages in a site-packages folder that were made for another build of the manifest's package, each with the
/// version that it asks for. pip leaves them in place, and they then fail with errors that do not name the cause.
[[nodiscard]] std::map<std::string, std::string> stranded_dependents(const fs::path& packages,
                                                                     const Manifest& manifest);

}  // namespace lt
