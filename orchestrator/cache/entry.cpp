#include "cache/entry.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include "base/hash.hpp"
#include "base/json.hpp"
#include "wheel/manifest.hpp"
#include "wheel/metadata.hpp"

namespace lt {

struct Listing {
  std::vector<Entry> wheels;
};

LT_JSON_FIELDS(Distribution, file, sha256, size, requires_python, metadata_sha256)
LT_JSON_FIELDS(Entry::Launch, gpu, arch, driver)
LT_JSON_FIELDS(Entry, wheel, build, package, version, archs, cuda, python, glibc, libstdcxx, has_libstdcxx, identity,
               limits, requirements, dependencies, runtime_set, published_at, attachments, evidence, launches, yanked,
               yank_reason, pruned, base)
LT_JSON_FIELDS(Listing, wheels)

Version Entry::release() const {
  return release_of(version).value_or(Version());
}

bool Entry::is_add_on_of(const Entry& other) const {
  return base == other.package + "-" + other.version && python == other.python;
}

std::string Entry::target() const {
  return replace_all(is_add_on() ? base : package + "-" + version, "+", "-");
}

bool Entry::is_build_of(const Entry& other) const {
  return version == other.version && package == other.package && python == other.python;
}

std::string Entry::file_name() const {
  return fmt::format("{0}-{1}{2}-cp{3}{4}-cp{3}{4}-linux_x86_64.whl", package, version,
                     build == 0 ? "" : fmt::format("-{}", build), python.part(0), python.part(1));
}

Strings Entry::constraints() const {
  return constraints_for(package, version, limits);
}

fs::path Entry::folder() const {
  return cache_layout::k_wheels / fs::path(wheel.file).stem();
}

fs::path Entry::path_of(const Distribution& dependency) {
  return fs::path(cache_layout::k_packages) / dependency.sha256 / dependency.file;
}

fs::path Entry::runtime_folder() const {
  return fs::path(cache_layout::k_runtime) / digest(runtime_set).substr(0, 16);
}

std::map<fs::path, std::string> Entry::files() const {
  std::map<fs::path, std::string> all;
  const auto add = [&](const fs::path& file, const Distribution& distribution) {
    all[file] = distribution.sha256;
    all[file.string() + ".metadata"] = distribution.metadata_sha256;
  };
  add(path(), wheel);
  for (const auto& dependency : dependencies) add(path_of(dependency), dependency);
  for (const auto& [name, hash] : attachments) all[folder() / name] = hash;
  const fs::path runtime = runtime_folder();
  for (const auto& [name, hash] : runtime_set) all[runtime / name] = hash;
  return all;
}

void check_names(const Entry& entry, const std::string& origin) {
  static const RE2 name(R"(\w[\w.+!-]*)");
  static const RE2 part_of_name(R"(\w[\w.+]*)");
  static const RE2 hash("[0-9a-f]{64}");
  static const RE2 limit(Manifest::k_requirement_pattern);
  const auto require = [&](const std::string& text, const RE2& pattern) {
    if (!RE2::FullMatch(text, pattern))
      throw Error::invalid(fmt::format("it has the unsafe name '{}'", text), {}, {origin});
  };
  const auto require_wheel = [&](const Distribution& distribution) {
    require(distribution.file, name);
    require(distribution.sha256, hash);
    require(distribution.metadata_sha256, hash);
  };
  require(entry.package, part_of_name);
  require(entry.version, part_of_name);
  if (entry.is_add_on()) require(entry.base, name);
  require_wheel(entry.wheel);
  for (const auto& dependency : entry.dependencies) require_wheel(dependency);
  for (const auto& [file, sum] : entry.attachments) require(file, name);
  for (const auto& [file, sum] : entry.runtime_set) require(file, name);
  for (const auto& text : entry.limits) require(text, limit);
  if (entry.archs.empty() || entry.python.empty() || entry.wheel.file != entry.file_name())
    throw Error::invalid(fmt::format("it is damaged: its facts are not those of {}", entry.wheel.file), {}, {origin});
}

std::string serialise(const Entry& entry) {
  Json json = entry;
  json["format"] = cache_layout::k_format;
  return to_text(json);
}

Entry parse_entry(const std::string& text, const std::string& origin) {
  auto entry = parse_stored_as<Entry>(text, origin, cache_layout::k_format);
  check_names(entry, origin);
  return entry;
}

std::string serialise(const std::vector<Entry>& listing) {
  return to_text({{"format", cache_layout::k_format}, {"wheels", listing}});
}

std::vector<Entry> parse_listing(const std::string& text, const std::string& origin) {
  auto entries = parse_stored_as<Listing>(text, origin, cache_layout::k_format).wheels;
  for (const auto& entry : entries) check_names(entry, origin);
  return entries;
}

}  // namespace lt
