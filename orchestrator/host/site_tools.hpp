#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/environment.hpp"
#include "base/text.hpp"
#include "base/version.hpp"

namespace lt {

/// A CUDA toolkit, GCC or Python that the site provides.
struct SiteTool {
  Version version;
  /// CUDA: "root". GCC: "cc" and "cxx". Python: "python", "prefix", "packages", and
  /// "multiarch_headers" where pyconfig.h lives apart.
  std::map<std::string, std::string> paths;
  /// The folders that its programs, and what they build, load libraries from: a module's LD_LIBRARY_PATH, thinned.
  Strings library_path;
  /// Changes when the tool is replaced in place.
  std::string fingerprint;
  /// Why it cannot be used for a build; empty if it can.
  std::string defect;

  bool debian_layout = false;              ///< CUDA only; "root" is then the folder that holds usr/.
  std::map<std::string, Version> modules;  ///< Python only.
};

// Each gives nothing if `path` is not such a tool at all.

/// `path` is the toolkit's folder, its nvcc or a wrapper of that.
[[nodiscard]] std::optional<SiteTool> probe_cuda(const fs::path& path, const Environment& environment);
/// `path` is gcc, g++ or the prefix of both.
[[nodiscard]] std::optional<SiteTool> probe_gcc(const fs::path& path, const Environment& environment);
/// `path` is the interpreter or its environment.
[[nodiscard]] std::optional<fs::path> find_python(const fs::path& path, const Environment& environment);
/// Likewise, and asks for the versions of `modules`.
[[nodiscard]] std::optional<SiteTool> probe_python(const fs::path& path, const Strings& modules,
                                                   const Environment& environment);

// Where to look, most likely first.

[[nodiscard]] std::vector<fs::path> cuda_candidates(const Environment& environment);
[[nodiscard]] std::vector<fs::path> gcc_candidates(const Version& wanted, const Environment& environment);
[[nodiscard]] std::optional<fs::path> active_python(const Environment& environment);

/// The folder of an nvcc's toolkit. A site's wrapper script lies outside it, but the real nvcc says where it is.
[[nodiscard]] fs::path toolkit_of(const fs::path& nvcc, const Environment& environment);

/// The folders of LD_LIBRARY_PATH from which `program` loads something, directly or not.
[[nodiscard]] Strings used_library_path(const fs::path& program, const Environment& environment);

}  // namespace lt
