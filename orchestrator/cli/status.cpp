#include <fmt/format.h>

#include "build/stored_build.hpp"
#include "cli/commands.hpp"

namespace lt {
namespace {

/// One damaged build must not hide the others.
std::string recipe_of(const StoredBuild& build, Session& session) {
  try {
    return read_plan(build.folder.plan()).recipe.name;
  } catch (const Error& error) {
    session.console.warning(fmt::format("{}: {}", build.folder.plan().string(), error.what()));
    return {};
  }
}

Json describe(const StoredBuild& build, Session& session, std::string& text) {
  const Bytes disk = disk_usage(build.folder.root());
  const std::string recipe = recipe_of(build, session);
  const std::string state = build.state();
  const bool midway = state != "done" && state != "rehearsed";
  std::vector<Strings> rows{
      {"state", state + (midway ? " in " + build.stage() : "") + (build.holder ? ", " + *build.holder : "")},
      {"recipe", recipe},
      {"used", fmt::format("{}, {}", format_duration(build.time_spent), format_size(disk))},
      {"log", build.folder.log()},
  };
  if (midway && !build.last_run.progress.empty()) rows.insert(rows.begin() + 1, {"progress", build.last_run.progress});
  if (state == "failed" && present(build.folder.failure_report()))
    rows.push_back({"report", build.folder.failure_report()});
  for (const auto& wheel : build.wheels()) rows.push_back({"wheel", wheel});
  if (state != "done" && !build.holder) rows.push_back({"next", "legacy-torch resume " + build.folder.id()});
  text += build.folder.id() + "\n" + table(rows, "  ") + "\n";
  return {{"id", build.folder.id()},
          {"recipe", recipe},
          {"state", state},
          {"stage", build.stage()},
          {"wheels", build.wheels()},
          {"log", build.folder.log()},
          {"disk", disk},
          {"seconds", build.time_spent.count()},
          {"progress", midway ? build.last_run.progress : ""}};
}

}  // namespace

int status_command(Session& session, const std::string& id) {
  const Home home = session.home();
  Json object{{"home", home.root()}, {"builds", Json::array()}};
  std::string text;
  for (const auto& build : id.empty() ? list_builds(home) : std::vector{find_build(home, id)}) {
    object["builds"].push_back(describe(build, session, text));
  }
  if (text.empty()) text = "There are no builds.\n\n";

  std::vector<Strings> rows;
  for (const auto& folder : {home.downloads(), home.toolchains(), home.ccache()}) {
    const Bytes size = disk_usage(folder);
    object["disk"][folder.filename().string()] = size;
    rows.push_back({folder.filename(), format_size(size)});
  }
  session.result(object, text + home.root().string() + "\n" + table(rows, "  "));
  return 0;
}

}  // namespace lt
