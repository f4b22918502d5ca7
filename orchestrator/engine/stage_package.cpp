#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include <ranges>
#include "base/archive.hpp"
#include "engine/describe_wheel.hpp"
#include "engine/libraries.hpp"
#include "engine/stages.hpp"
#include "source/place.hpp"
#include "toolchain/prove.hpp"
#include "toolchain/provision.hpp"
#include "validate/validate.hpp"
#include "wheel/metadata.hpp"
#include "wheel/pack.hpp"
#include "wheel/runtime_wheel.hpp"
#include "wheel/zip_member.hpp"

namespace lt {
namespace {

using Libraries = Toolchain::Libraries;

/// Lists the libraries that importing its dependencies loads. Returns the private names that some have there.
std::map<std::string, std::string> borrow_libraries(const Build& build, Manifest& manifest) {
  std::map<std::string, std::string> private_names;
  for (const auto& wheel : build.dependencies) {
    Manifest dependency = read_manifest(wheel);
    for (const fs::path member : std::views::keys(list_members(wheel))) {
      if (member.parent_path() == fs::path(dependency.package) / "lib" && contains(member.filename().string(), ".so"))
        manifest.borrowed.push_back(member.filename());
    }
    for (const auto& library : dependency.runtime_set) manifest.borrowed.push_back(library.name);
    private_names.merge(dependency.bundled);
  }
  return private_names;
}

void resolve_libraries(Build& build, const fs::path& root, Manifest& manifest) {
  Strings opened_by_name;
  for (const auto& [name, feature] : build.plan.recipe.features) {
    if (feature.enabled) std::ranges::copy(feature.runtime_set, std::back_inserter(opened_by_name));
  }
  const auto private_names = borrow_libraries(build, manifest);
  LibraryResolver(root, fs::path(manifest.package) / "lib", library_folders(build.plan, build.paths), private_names,
                  [&](Strings arguments) {
                    arguments.insert(arguments.begin(), build.paths["tools"] / "bin/patchelf");
                    build.run_tool("patchelf", {.argv = arguments, .environment = build.environment()});
                  })
      .resolve(opened_by_name, manifest);
  if (manifest.base.empty()) manifest.runtime_wheel = name_runtime_wheel(manifest);
}

void copy_into(const fs::path& from, const fs::path& to) {
  fs::create_directories(to.parent_path());
  fs::copy(from, to, fs::copy_options::recursive | fs::copy_options::overwrite_existing);
}

void add_our_files(const Build& build, const fs::path& root, const Manifest& manifest) {
  const Catalogue built_in;
  const fs::path package = root / manifest.package;
  const fs::path licences = root / manifest.dist_info() / "licenses";
  if (manifest.base.empty()) {
    write_atomically(package / "_legacy_torch.py", built_in.get("data/python/preload_runtime_set.py").text);
    write_atomically(package / "_runtime_set.json",
                     manifest.runtime_file({runtime_wheel_folder(manifest.runtime_wheel)}));
  }
  for (const auto& [name, from] : build.plan.recipe.wheel_files)
    copy_into(build.paths.fill(from), safe_path(root, name));
  copy_into(build.folder.licences(), licences);

  for (const auto& [role, toolchain] : build.plan.recipe.uses) {
    if (toolchain.libraries != Libraries::bundled && toolchain.libraries != Libraries::fallback) continue;
    if (present(licences_in(build.paths[role]))) copy_into(licences_in(build.paths[role]), licences);
    if (toolchain.libraries != Libraries::fallback) continue;
    const std::string module = fmt::format("_{}_libstdcxx", manifest.package);
    copy_into(library_folder(build.paths[role]) / "libstdc++.so.6",
              package / "lib" / LibraryResolver::k_fallback_folder / "libstdc++.so.6");
    write_atomically(root / (module + ".py"), built_in.get("data/python/fall_back_on_libstdcxx.py").text);
    write_atomically(root / (module + ".pth"), fmt::format("import {}\n", module));
  }
}

void add_checks(Build& build, const fs::path& folder) {
  const Recipe& recipe = build.plan.recipe;
  for (const auto& [name, text] : recipe.checks) write_atomically(folder / name, text);
  if (!recipe.device_check.name.empty()) write_atomically(folder / recipe.device_check.name, recipe.device_check.text);
  if (!build.dependencies.empty())
    write_atomically(folder / k_imports_check, Catalogue().get(std::string("kernels/checks/") + k_imports_check).text);
  write_atomically(folder / "smoke.cu", Catalogue().get("kernels/smoke.cu").text);
  build.run_tool("compiling the smoke kernels",
                 {.argv = nvcc_for(build.plan, build.paths, {"-fatbin", "smoke.cu", "-o", k_smoke_file}),
                  .environment = build.environment(),
                  .folder = folder});
}

/// So that plain pip, too, brings a NumPy that the wheel can use, NVIDIA's libraries, and the very wheels that it was
/// built against.
void add_requirements(const fs::path& file, const Manifest& manifest, Reporter& reporter) {
  Metadata metadata{.text = read_file(file)};
  const Strings own = metadata.values("Requires-Dist");
  metadata.remove("Requires-Dist");
  for (const auto& requirement : own) {
    // pip would go to that URL even from an offline node, and it may hold a password.
    if (contains(requirement, "@")) {
      reporter.note(
          fmt::format("the wheel will not bring {}, which the project takes from a URL; install that yourself",
                      project_name(requirement)));
    } else {
      metadata.add("Requires-Dist", requirement);
    }
  }
  for (const auto& requirement : manifest.requirements) metadata.add("Requires-Dist", requirement);
  Strings ours = manifest.dependencies();
  if (!manifest.runtime_wheel.empty()) ours.push_back(manifest.runtime_wheel);
  for (const auto& name : ours) metadata.add("Requires-Dist", replace_all(name, "-", "=="));
  write_atomically(file, metadata.text);
}

void run_package(Build& build, const fs::path& plain) {
  const fs::path root = build.folder.work() / "unpacked";
  make_empty_folder(root);
  ArchiveReader(plain).extract(root);
  relabel(root, build.plan.wheel());
  Manifest manifest = describe_wheel(build, root);
  resolve_libraries(build, root, manifest);
  add_our_files(build, root, manifest);
  add_checks(build, root / manifest.dist_info() / k_checks_folder);
  add_requirements(root / manifest.dist_info() / "METADATA", manifest, build.log);
  write_atomically(root / manifest.dist_info() / Manifest::k_file_name, serialise(manifest));
  pack_wheel(root, manifest.dist_info(), build.unchecked_wheel(), build.resources.jobs.value);
  for (const auto& folder : {root, build.folder.dist()}) fs::remove_all(folder);
}

}  // namespace

Fingerprint package_inputs(const Build& build) {
  Fingerprint inputs = compile_inputs(build);
  inputs.merge(build.plan.packaging_inputs());
  return inputs;
}

Stage package_stage(const WheelMaker& make_wheel) {
  return {.name = "package",
          .inputs = package_inputs,
          .outputs_present = [](const Build& build) { return present(build.unchecked_wheel()); },
          .run = [make_wheel](Build& build) { run_package(build, make_wheel(build)); },
          .outdates = {"validate"},
          .activity = Activity::setup_py};
}

}  // namespace lt
