#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "plan/build_environment.hpp"
#include "recipe/toolchain.hpp"
#include "wheel/elf.hpp"
#include "wheel/manifest.hpp"

namespace lt {

/// A folder in which a wheel's libraries are looked for.
struct LibraryFolder {
  fs::path path;
  Toolchain::Libraries use;
  std::string toolchain;  ///< Empty for one of the site's.
};

[[nodiscard]] std::vector<LibraryFolder> library_folders(const Plan& plan, const PlanPaths& paths);

/// Throws if `file` is a shared library that a wheel could not have at run time, as packaging would after a link to it.
void check_linked_library(const fs::path& file, const std::vector<LibraryFolder>& folders);

/// Makes an unpacked wheel independent of the machine that built it.
///
/// Libraries that are not NVIDIA's are copied in under private names, since the loader would otherwise take any older
/// one of the same name that the process already has. NVIDIA's must stay unmodified, so they are only listed. Every
/// search path becomes relative to $ORIGIN.
class LibraryResolver {
 public:
  /// Below the bundle folder. Libraries get what is in it through Python; programs have it in their search path.
  static constexpr const char* k_fallback_folder = "fallback";

  /// Runs patchelf with these arguments.
  using PatchElf = std::function<void(const Strings&)>;

  /// `private_names` are those of the libraries that the wheel's dependencies carry, by their own names.
  LibraryResolver(fs::path wheel_root, fs::path bundle_folder, std::vector<LibraryFolder> folders,
                  std::map<std::string, std::string> private_names, PatchElf patchelf);

  /// `opened_by_name` are patterns of further libraries for the runtime set. Fills in the manifest's libraries and
  /// floors, and leaves alone what the manifest lists as borrowed. Throws if something is needed that no folder has.
  void resolve(const Strings& opened_by_name, Manifest& manifest);

 private:
  void relink(const fs::path& file, const DynamicFacts& facts, Manifest& manifest);
  void bundle(const std::string& name, const fs::path& original, Manifest& manifest);
  void add_to_runtime_set(const fs::path& file, const LibraryFolder& folder, Manifest& manifest);

  fs::path m_root;
  fs::path m_bundle_folder;
  std::vector<LibraryFolder> m_folders;
  std::map<std::string, std::string> m_private_names;
  PatchElf m_patchelf;
  std::map<std::string, fs::path> m_inside;  ///< The wheel's libraries, by the name that asks for them.
  std::set<std::string> m_in_runtime_set;
};

}  // namespace lt
