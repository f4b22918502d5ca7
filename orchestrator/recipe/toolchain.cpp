#include "recipe/toolchain.hpp"

#include <fmt/format.h>

namespace lt {
namespace {

Arrangement read_arrangement(const Yaml& root) {
  const auto inner_key = [](const Yaml& entry) {
    if (!stays_inside(entry.key())) throw entry.error(fmt::format("'{}' lies outside the toolchain", entry.key()));
    return entry.key();
  };
  Arrangement arrangement{.take = read_take_rules(root["take"])};
  for (const auto& entry : root["files"].entries()) arrangement.files[inner_key(entry)] = entry.text();
  for (const auto& entry : root["links"].entries()) arrangement.links[inner_key(entry)] = entry.inner_path();
  return arrangement;
}

Strings required_programs(Toolchain::Kind kind) {
  if (kind == Toolchain::Kind::gcc) return {"cc", "cxx"};
  return kind == Toolchain::Kind::python ? Strings{"python"} : Strings{};
}

}  // namespace

std::string Toolchain::fingerprint() const {
  Fingerprint inputs{{"take", fingerprint_of(arrangement.take)}};
  for (const auto& package : packages) inputs["package " + package.name] = package.pin;
  for (const auto& [path, content] : arrangement.files) inputs["file " + path] = content;
  for (const auto& [path, target] : arrangement.links) inputs["link " + path] = target;
  for (const auto& pattern : licences) inputs["licence " + pattern];
  return digest(inputs);
}

Toolchain load_toolchain(const Catalogue& catalogue, const std::string& name, const Location& mention) {
  const Document document = catalogue.follow(mention, "toolchains", name + ".yaml");
  const Yaml root = Yaml::load(document, catalogue, "toolchains");
  root.allow_keys({"format", "extends", "kind", "version", "install", "disk", "libraries", "archs", "cuda", "programs",
                   "take", "files", "links", "licences", "solve"});
  Toolchain toolchain{
      .name = name,
      .kind = root["kind"].choice<Toolchain::Kind>(Toolchain::k_kind_names),
      .version = root["version"].version(),
      .install = root["install"].choice<Toolchain::Install>(Toolchain::k_install_names),
      .disk = root["disk"] ? root["disk"].size() : 0,
      .archs = root["archs"].range(),
      .cuda = root["cuda"].range(),
      .arrangement = read_arrangement(root),
      .licences = read_patterns(root["licences"]),
      .packages = read_lock(catalogue.follow({document.name}, "toolchains", name + ".lock")),
  };
  if (const Yaml libraries = root["libraries"]) {
    toolchain.libraries = libraries.choice<Toolchain::Libraries>(Toolchain::k_libraries_names);
  }
  root["programs"].allow_keys(required_programs(toolchain.kind));
  for (const auto& key : required_programs(toolchain.kind))
    toolchain.programs[key] = root["programs"][key].inner_path();
  return toolchain;
}

std::map<Version, std::string> list_toolchains(const Catalogue& catalogue, Toolchain::Kind kind) {
  const std::string prefix = fmt::format("{}-", Toolchain::k_kind_names.at(static_cast<std::size_t>(kind)));
  std::map<Version, std::string> found;
  for (const auto& name : catalogue.list("toolchains", ".yaml")) {
    if (!name.starts_with(prefix)) continue;
    if (const auto version = Version::parse(name.substr(prefix.size()))) found[*version] = name;
  }
  return found;
}

Arrangement load_arrangement(const Catalogue& catalogue, const std::string& name) {
  const Yaml root = Yaml::load(catalogue.get("toolchains/layouts/" + name + ".yaml"), catalogue, "toolchains");
  root.allow_keys({"format", "extends", "take", "files", "links"});
  return read_arrangement(root);
}

std::vector<Source> read_lock(const Document& document) {
  const Yaml root = Yaml::parse(document);
  root.require_format(1);
  root.allow_keys({"format", "packages"});
  std::vector<Source> packages;
  for (const auto& item : root["packages"].items()) {
    packages.push_back(read_source(item, ""));
    if (!packages.back().is_file()) throw item.error("a lock file holds only files with a SHA-256");
  }
  return packages;
}

}  // namespace lt
