#include "build/clean.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "build/stored_build.hpp"
#include "build/user_edits.hpp"

namespace lt {
namespace {

/// The first edited file, or nothing.
std::string edit_in(const BuildFolder& folder) {
  Strings rewritten;
  try {
    rewritten = read_plan(folder.plan()).recipe.rewritten;
  } catch (const Error& error) {
    // A build with a damaged plan is one that most needs removing.
    if (error.kind() != Error::Kind::invalid) throw;
  }
  const auto edited = UserEdits(folder, rewritten).find();
  return edited.empty() ? "" : edited.begin()->first;
}

std::vector<fs::path> work_folders(const std::vector<StoredBuild>& builds, const CleanRequest& request,
                                   Reporter& reporter) {
  std::vector<fs::path> folders;
  for (const auto& build : builds) {
    const bool wanted = !request.id.empty() || request.everything || build.state() == "done";
    if (!wanted || !present(build.folder.work())) continue;
    const std::string edit = request.discard_edits ? "" : edit_in(build.folder);
    if (edit.empty()) {
      folders.push_back(build.folder.work());
      continue;
    }
    const std::string problem = fmt::format("{} has your edit of {}", build.folder.id(), edit);
    if (!request.id.empty()) throw Error::failed(problem, "Save it, or add --discard-edits.");
    reporter.note(problem + ", and is kept; --discard-edits removes it");
  }
  return folders;
}

}  // namespace

std::vector<Removal> clean(const Home& home, const CleanRequest& request, Reporter& reporter) {
  std::vector<fs::path> shared;
  if (request.downloads || request.everything) shared.push_back(home.downloads());
  if (request.toolchains || request.everything) shared.push_back(home.toolchains());
  if (request.ccache || request.everything) shared.push_back(home.ccache());

  std::vector<StoredBuild> builds = request.id.empty() ? list_builds(home) : std::vector{find_build(home, request.id)};
  if (shared.empty() && request.id.empty())
    std::erase_if(builds, [](const StoredBuild& build) { return build.holder.has_value(); });
  // What the builds share may go only while none of them runs.
  std::vector<std::unique_ptr<Lock>> locks;
  for (const auto& build : shared.empty() ? builds : list_builds(home)) locks.push_back(lock_build(build.folder));

  std::vector<fs::path> paths = work_folders(builds, request, reporter);
  std::ranges::copy_if(shared, std::back_inserter(paths), present);
  std::vector<Removal> removals;
  for (const auto& path : paths) {
    removals.push_back({.path = path, .size = disk_usage(path)});
    if (!request.dry_run) fs::remove_all(path);
  }
  return removals;
}

}  // namespace lt
