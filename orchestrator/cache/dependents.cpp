#include "cache/dependents.hpp"

#include <re2/re2.h>

#include "base/glob.hpp"
#include "wheel/metadata.hpp"

namespace lt {

std::map<std::string, std::string> stranded_dependents(const fs::path& packages, const Manifest& manifest) {
  // A requirement with a marker may not apply here, so it does not match.
  const RE2 exact("(?i)" + RE2::QuoteMeta(manifest.package) + R"(\s*\(?\s*==\s*([\w.+]+)\s*\)?)");
  const auto release = release_of(manifest.version);
  std::map<std::string, std::string> stranded;
  for (const auto& folder : Glob("*.dist-info").expand(packages)) {
    const Metadata metadata{.text = try_read_file(folder / "METADATA").value_or("")};
    for (const auto& requirement : metadata.values("Requires-Dist")) {
      std::string wanted;
      if (!RE2::FullMatch(requirement, exact, &wanted) || wanted == manifest.version) continue;
      // To pip our build is that release, but code compiled against PyTorch's own has another CUDA or C++ ABI.
      const Metadata wheel{.text = try_read_file(folder / "WHEEL").value_or("")};
      if (Version::parse(wanted) != release || wheel.values("Root-Is-Purelib") == Strings{"false"})
        stranded[project_of(folder.filename())] = wanted;
    }
  }
  return stranded;
}

}  // namespace lt
