#include "engine/libraries.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/glob.hpp"
#include "wheel/system_libraries.hpp"

namespace lt {
namespace {

DynamicFacts facts_of(const fs::path& library) {
  if (auto facts = read_dynamic_facts(library)) return *std::move(facts);
  throw Error::failed(fmt::format("{} is not a shared library", library.string()));
}

std::string name_for_loader(const fs::path& library, const DynamicFacts& facts) {
  return facts.soname.empty() ? library.filename().string() : facts.soname;
}

void raise_floors(const DynamicFacts& facts, Manifest& manifest) {
  manifest.glibc = std::max(manifest.glibc, facts.newest("GLIBC"));
  manifest.libstdcxx = std::max(manifest.libstdcxx, facts.newest("GLIBCXX"));
}

std::pair<const LibraryFolder&, fs::path> find_library(const std::vector<LibraryFolder>& folders,
                                                       const std::string& name, const std::string& needed_by) {
  for (const auto& folder : folders) {
    if (present(folder.path / name)) return {folder, folder.path / name};
    // conda-forge keeps some of these links in a package of their own, libgomp.so.1 among them.
    for (const auto& file : Glob(name + ".*").expand(folder.path)) {
      if (read_dynamic_facts(file).value_or(DynamicFacts()).soname == name) return {folder, file};
    }
  }
  throw Error::failed(fmt::format("{} needs {}, which no toolchain of the plan has", needed_by, name),
                      "The build picked it up from this machine. Turn off the feature that uses it, or add a "
                      "toolchain that has it to `uses` in the recipe.");
}

}  // namespace

std::vector<LibraryFolder> library_folders(const Plan& plan, const PlanPaths& paths) {
  using Libraries = Toolchain::Libraries;
  std::vector<LibraryFolder> folders;
  // The plan's own first: a site's CUDA folder often has some cuDNN copied into it.
  for (const auto& [role, toolchain] : plan.recipe.uses) {
    if (toolchain.libraries == Libraries::bundled || toolchain.libraries == Libraries::runtime_set) {
      folders.push_back({.path = library_folder(paths[role]), .use = toolchain.libraries, .toolchain = toolchain.name});
    }
  }
  folders.push_back({.path = library_folder(paths["cuda"]),
                     .use = Libraries::runtime_set,
                     .toolchain = plan.cuda.provisioned ? plan.cuda.provisioned->name : ""});
  return folders;
}

void check_linked_library(const fs::path& file, const std::vector<LibraryFolder>& folders) {
  const auto facts = read_dynamic_facts(file);
  if (!facts) return;
  const std::string name = name_for_loader(file, *facts);
  if (!is_system_library(name)) find_library(folders, name, "a library that links to " + file.string());
}

LibraryResolver::LibraryResolver(fs::path wheel_root, fs::path bundle_folder, std::vector<LibraryFolder> folders,
                                 std::map<std::string, std::string> private_names, PatchElf patchelf)
    : m_root(std::move(wheel_root)),
      m_bundle_folder(std::move(bundle_folder)),
      m_folders(std::move(folders)),
      m_private_names(std::move(private_names)),
      m_patchelf(std::move(patchelf)) {}

void LibraryResolver::resolve(const Strings& opened_by_name, Manifest& manifest) {
  std::map<fs::path, DynamicFacts> binaries;
  for (const auto& name : list_tree(m_root)) {
    const fs::path file = m_root / name;
    if (auto facts = read_dynamic_facts(file)) {
      m_inside[file.filename()] = file;
      binaries[file] = *std::move(facts);
    }
  }
  for (const auto& [file, facts] : binaries) relink(file, facts, manifest);

  for (const auto& pattern : opened_by_name) {
    const auto has_it = [&](const LibraryFolder& folder) {
      return folder.use == Toolchain::Libraries::runtime_set && !Glob(pattern).expand(folder.path).empty();
    };
    const auto folder = std::ranges::find_if(m_folders, has_it);
    if (folder == m_folders.end())
      throw Error::failed(fmt::format("no library of the runtime set matches {}", pattern));
    for (const auto& file : Glob(pattern).expand(folder->path)) add_to_runtime_set(file, *folder, manifest);
  }
}

void LibraryResolver::relink(const fs::path& file, const DynamicFacts& facts, Manifest& manifest) {
  raise_floors(facts, manifest);
  Strings search_path{"$ORIGIN"};
  const auto search_in = [&](const fs::path& folder) {
    const fs::path way = folder.lexically_relative(file.parent_path());
    const std::string entry = way == "." ? "$ORIGIN" : "$ORIGIN/" + way.string();
    if (std::ranges::count(search_path, entry) == 0) search_path.push_back(entry);
  };
  if (facts.is_program) search_in(m_root / m_bundle_folder / k_fallback_folder);
  Strings renames;
  for (const auto& name : facts.needed) {
    if (is_system_library(name) || std::ranges::count(manifest.borrowed, name) > 0) continue;
    // Two OpenMP runtimes in one process would each start their own threads.
    if (const auto carried = m_private_names.find(name); carried != m_private_names.end() && !m_inside.contains(name)) {
      renames.insert(renames.end(), {"--replace-needed", name, carried->second});
      continue;
    }
    if (!m_inside.contains(name)) {
      const auto [folder, original] = find_library(m_folders, name, file.filename());
      if (folder.use == Toolchain::Libraries::runtime_set) {
        add_to_runtime_set(original, folder, manifest);
        continue;
      }
      bundle(name, original, manifest);
    }
    const fs::path& library = m_inside.at(name);
    if (library.filename() != name) renames.insert(renames.end(), {"--replace-needed", name, library.filename()});
    search_in(library.parent_path());
  }
  // DT_RPATH, unlike DT_RUNPATH, comes before a loaded module's LD_LIBRARY_PATH.
  m_patchelf({"--force-rpath", "--set-rpath", join(search_path, ":"), file});
  if (renames.empty()) return;
  renames.push_back(file);
  m_patchelf(renames);
}

void LibraryResolver::bundle(const std::string& name, const fs::path& original, Manifest& manifest) {
  // One library can be asked for by several names. Two copies of a BLAS would each have their own threads and buffers.
  if (const std::string soname = facts_of(original).soname; !soname.empty() && soname != name) {
    if (!m_inside.contains(soname)) bundle(soname, original, manifest);
    m_inside[name] = m_inside.at(soname);
    return;
  }
  const auto dot = std::min(name.find(".so"), name.size());
  const std::string private_name =
      fmt::format("{}-{}{}", name.substr(0, dot), sha256_of_file(original).substr(0, 8), name.substr(dot));
  const fs::path copy = m_root / m_bundle_folder / private_name;
  fs::create_directories(copy.parent_path());
  fs::copy_file(original, copy);
  fs::permissions(copy, fs::perms::owner_all, fs::perm_options::add);
  m_patchelf({"--set-soname", private_name, copy});
  m_inside[name] = copy;
  manifest.bundled[name] = private_name;
  relink(copy, facts_of(copy), manifest);
}

void LibraryResolver::add_to_runtime_set(const fs::path& file, const LibraryFolder& folder, Manifest& manifest) {
  const DynamicFacts facts = facts_of(file);
  const std::string name = name_for_loader(file, facts);
  if (!m_in_runtime_set.insert(name).second) return;
  raise_floors(facts, manifest);
  for (const auto& needed : facts.needed) {
    if (is_system_library(needed)) continue;
    const auto [other, library] = find_library(m_folders, needed, file.filename());
    add_to_runtime_set(library, other, manifest);
  }
  manifest.runtime_set.push_back({.name = name,
                                  .sha256 = sha256_of_file(file),
                                  .size = fs::file_size(file),
                                  .toolchain = folder.toolchain,
                                  .site_folder = folder.toolchain.empty() ? fs::canonical(file).parent_path() : ""});
}

}  // namespace lt
