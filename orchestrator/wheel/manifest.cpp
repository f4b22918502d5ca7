#include "wheel/manifest.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/archive.hpp"
#include "base/json.hpp"

namespace lt {

LT_JSON_FIELDS(Manifest::Input, part_of, name, version, hash)
LT_JSON_FIELDS(Manifest::RuntimeLibrary, name, sha256, size, toolchain, site_folder)
LT_JSON_FIELDS(Manifest, package, version, archs, cuda, gcc, python, recipe, identity, evidence, built_at, built_by,
               inputs, features, environment, edits, adaptations, glibc, libstdcxx, bundled, runtime_set, requirements,
               companions, device_library, checks, device_check)

namespace {

constexpr Bytes k_largest_manifest = 16 * k_mebibyte;

void check_names(const Manifest& manifest, const fs::path& wheel) {
  Strings names{manifest.package, manifest.version};
  for (const auto& library : manifest.runtime_set) {
    names.push_back(library.name);
    if (!library.toolchain.empty()) names.push_back(library.toolchain);
  }
  const auto require = [&](const Strings& texts, const char* pattern) {
    for (const auto& text : texts) {
      if (!RE2::FullMatch(text, pattern))
        throw Error::invalid(fmt::format("its manifest has the unsafe name '{}'", text), {}, {wheel});
    }
  };
  require(names, R"(\w[\w.+-]*)");
  for (const auto& paths : {manifest.checks, Strings{manifest.device_library, manifest.device_check}})
    require(paths, R"((\w[\w.+-]*(/|$))*)");
  for (const Strings* list : {&manifest.requirements, &manifest.companions})
    require(*list, Manifest::k_requirement_pattern);
}

}  // namespace

std::string Manifest::runtime_file(const Strings& folders) const {
  Strings names;
  for (const auto& library : runtime_set) names.push_back(library.name);
  return to_text({{"format", 1U}, {"version", version}, {"folders", folders}, {"libraries", names}});
}

std::string serialise(const Manifest& manifest) {
  Json json = manifest;
  json["format"] = 1U;
  return to_text(json);
}

Manifest read_manifest(const fs::path& wheel) {
  if (!present(wheel)) throw Error::invalid("there is no such file", {}, {wheel});
  for (ArchiveReader reader(wheel); reader.next();) {
    const fs::path name = reader.name();
    if (name.filename() != Manifest::k_file_name || name.parent_path().extension() != ".dist-info") continue;
    std::string text;
    reader.read([&](std::string_view piece) {
      if (text.append(piece).size() > k_largest_manifest)
        throw Error::invalid("its manifest is far too large", {}, {wheel});
    });
    auto manifest = parse_stored_as<Manifest>(text, wheel / name, 1);
    check_names(manifest, wheel);
    return manifest;
  }
  throw Error::invalid("this wheel was not built by legacy-torch", "Install it with pip.", {wheel});
}

}  // namespace lt
