#pragma once

#include "base/catalogue.hpp"
#include "source/downloads.hpp"
#include "wheel/manifest.hpp"

namespace lt {

struct InstallRequest {
  fs::path wheel;
  /// The interpreter or its environment; empty for the active one.
  fs::path python;
  /// Also install the recipe's companion pins.
  bool companions = false;
};

struct Installed {
  Manifest manifest;
  fs::path python;
  Strings runtime_folders;
};

/// Installs the wheel, its Python requirements and its runtime set into a venv or conda environment, and imports it.
/// Whatever can be refused is refused before the environment is changed.
[[nodiscard]] Installed install(const InstallRequest& request, const Catalogue& catalogue, Downloads& downloads,
                                Reporter& reporter);

}  // namespace lt
