#pragma once

#include <map>
#include <string>

#include "source/downloads.hpp"
#include "wheel/manifest.hpp"

namespace lt {

/// Where `install` puts it in an environment.
[[nodiscard]] inline fs::path runtime_set_folder(const fs::path& prefix, const Manifest& manifest) {
  return prefix / "lib/legacy-torch" / manifest.package;
}

/// Finds a file with the recorded hash for each library of the runtime set that does not belong to the site, by name.
/// It looks in `installed`, then in the home's toolchains, and provisions a toolchain that is not there.
[[nodiscard]] std::map<std::string, fs::path> locate_runtime_set(const Manifest& manifest, const fs::path& installed,
                                                                 const Catalogue& catalogue, Downloads& downloads,
                                                                 Reporter& reporter);

}  // namespace lt
