#include "build/stored_build.hpp"
#include "cli/commands.hpp"

namespace lt {

int resume_command(Session& session, const std::string& id, RunOptions how) {
  const StoredBuild build = find_build(session.home(), id);
  // A rehearsal that was cut short goes on as one. A finished one goes on to the wheel.
  how.rehearse = how.rehearse || (build.last_run.rehearsal && build.last_run.outcome != "rehearsed");
  return run_plan(session, read_plan(build.folder.plan()), build.folder, how);
}

}  // namespace lt
