#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/catalogue.hpp"
#include "recipe/source.hpp"

namespace lt {

/// How the files of packages, or of a site's installation, are arranged in a prefix.
struct Arrangement {
  std::vector<TakeRule> take;
  std::map<std::string, std::string> files;  ///< Path to content.
  std::map<std::string, std::string> links;  ///< Path to target, both from the top of the prefix.
};

/// Something that can be provisioned without root: toolchains/NAME.yaml and its lock file.
struct Toolchain {
  enum class Kind : std::uint8_t { cuda, gcc, python, tools, library };
  static constexpr std::array<std::string_view, 5> k_kind_names{"cuda", "gcc", "python", "tools", "library"};

  enum class Install : std::uint8_t { unpack, conda };
  static constexpr std::array<std::string_view, 2> k_install_names{"unpack", "conda"};

  /// What becomes of its shared libraries when a wheel needs them.
  enum class Libraries : std::uint8_t {
    none,
    bundled,      ///< Copied into the wheel under a private name.
    runtime_set,  ///< NVIDIA's: left unmodified, outside the wheel.
    fallback,     ///< Carried in the wheel and loaded only where the system's own is too old.
  };
  static constexpr std::array<std::string_view, 4> k_libraries_names{"none", "bundled", "runtime-set", "fallback"};

  std::string name;
  Kind kind = Kind::library;
  Version version;
  Install install = Install::unpack;
  Libraries libraries = Libraries::none;
  Bytes disk = 0;
  VersionRange archs;  ///< The architectures that its libraries have code for.
  VersionRange cuda;   ///< The CUDA versions that they work with.
  std::map<std::string, std::string> programs;
  Arrangement arrangement;
  Strings licences;
  std::vector<Source> packages;

  [[nodiscard]] std::string fingerprint() const;
  /// The name of its folder. A changed lock gets another, so running builds keep theirs.
  [[nodiscard]] std::string folder_name() const { return name + "-" + fingerprint().substr(0, 8); }
};

/// `mention` is where the name was read, for the error and for files beside a user's recipe.
[[nodiscard]] Toolchain load_toolchain(const Catalogue& catalogue, const std::string& name,
                                       const Location& mention = {});

/// Every definition named KIND-VERSION, oldest first, as version and name.
[[nodiscard]] std::map<Version, std::string> list_toolchains(const Catalogue& catalogue, Toolchain::Kind kind);

[[nodiscard]] Arrangement load_arrangement(const Catalogue& catalogue, const std::string& name);

[[nodiscard]] std::vector<Source> read_lock(const Document& document);

}  // namespace lt
