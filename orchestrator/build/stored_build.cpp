#include "build/stored_build.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "base/glob.hpp"
#include "base/signals.hpp"

namespace lt {

StoredBuild::StoredBuild(BuildFolder where) : folder(std::move(where)), holder(Lock::holder(folder.lock())) {
  const Journal journal(folder.journal());
  for (const auto& run : journal.content().runs) {
    last_run = run;
    time_spent += Seconds(run.seconds);
  }
}

std::string StoredBuild::state() const {
  if (holder) return "running";
  return last_run.outcome.empty() || last_run.outcome == "running" ? "stopped" : last_run.outcome;
}

std::string StoredBuild::stage() const {
  if (last_run.outcome == "done") return "done";
  return last_run.stage.empty() ? "provision" : last_run.stage;
}

std::vector<fs::path> StoredBuild::wheels() const {
  return Glob("*.whl").expand(folder.wheels());
}

std::vector<StoredBuild> list_builds(const Home& home) {
  std::vector<StoredBuild> builds;
  for (const auto& path : list_folder(home.builds())) {
    if (const BuildFolder folder(home, path.filename()); present(folder.plan())) builds.emplace_back(folder);
  }
  std::ranges::stable_sort(builds, {},
                           [](const StoredBuild& build) { return fs::last_write_time(build.folder.plan()); });
  return builds;
}

StoredBuild find_build(const Home& home, const std::string& id) {
  auto builds = list_builds(home);
  if (builds.empty()) {
    throw Error::invalid(fmt::format("there is no build in {}", home.root().string()),
                         "Start one with `legacy-torch build --arch ARCH`.");
  }
  if (id.empty()) {
    const auto latest_first = std::views::reverse(builds);
    const auto unfinished =
        std::ranges::find_if(latest_first, [](const StoredBuild& build) { return build.state() != "done"; });
    return unfinished != latest_first.end() ? *unfinished : builds.back();
  }
  Strings all;
  for (const auto& build : builds) all.push_back(build.folder.id());
  std::erase_if(builds, [&](const StoredBuild& build) { return !contains(build.folder.id(), id); });
  if (builds.size() == 1) return builds.front();
  throw Error::invalid(fmt::format("{} build has '{}' in its ID", builds.empty() ? "no" : "more than one", id),
                       fmt::format("The builds are:\n  {}", fmt::join(all, "\n  ")));
}

std::unique_ptr<Lock> lock_build(const BuildFolder& folder) {
  // `status` holds it for an instant, and the guard of a killed run until the compilers are gone.
  for (const Stopwatch watch; watch.elapsed() < Seconds(1); pause_for(Seconds(0.05))) {
    if (auto lock = Lock::try_acquire(folder.lock())) return lock;
  }
  throw Error::failed(
      fmt::format("the build {} is held by {}", folder.id(), Lock::holder(folder.lock()).value_or("another run")),
      fmt::format("Follow it with `legacy-torch status`. If that process is dead, its lock lapses within {}.",
                  format_duration(Lock::k_stale_after)));
}

}  // namespace lt
