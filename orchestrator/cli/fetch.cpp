#include <fmt/format.h>

#include "cli/commands.hpp"

namespace lt {

int fetch_command(Session& session, const PlanOptions& what) {
  const Plan plan = plan_from(session, what);
  const Home home = session.home();
  check_home(home, estimate(plan, home, {.jobs = {.value = 1}}).download, session.environment);
  Downloads downloads(home, session.network(false), session.console);

  session.console.stage("fetch");
  for (const Toolchain* toolchain : plan.toolchains()) {
    downloads.fetch(toolchain->packages);
    // The node that installs it needs a client too.
    if (toolchain->install == Toolchain::Install::conda) static_cast<void>(downloads.conda_client());
  }
  downloads.fetch(plan.recipe.sources);
  session.result({{"recipe", plan.recipe.name}, {"downloads", home.downloads()}},
                 fmt::format("All that {} needs is in {}.\nBuild it with the same options and --offline.\n",
                             plan.wheel_name(), home.downloads().string()));
  return 0;
}

}  // namespace lt
