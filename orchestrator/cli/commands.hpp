#pragma once

#include <string>

#include "build/clean.hpp"
#include "cache/install.hpp"
#include "cli/session.hpp"

namespace lt {

// Each command has a file of its own and returns its exit code. Only arguments.cpp knows the parser.

/// What to build, as typed.
struct PlanOptions {
  std::string arch;
  std::string driver;
  std::string torch;
  std::string recipe;
  std::string source;
  std::string cuda;
  std::string gcc;
  std::string python;
};

/// How to run a build, as typed.
struct RunOptions {
  std::string jobs;
  std::string memory;
  bool rehearse = false;
  bool offline = false;
};

struct ValidateOptions {
  std::string wheel;
  std::string python;
  bool require_gpu = false;
  bool offline = false;
};

int build_command(Session& session, const PlanOptions& what, const RunOptions& how, bool dry_run);
int fetch_command(Session& session, const PlanOptions& what);
int resume_command(Session& session, const std::string& id, RunOptions how);
int status_command(Session& session, const std::string& id);
int clean_command(Session& session, const CleanRequest& request);
int shell_command(Session& session, const std::string& id, const Strings& argv);
int install_command(Session& session, const InstallRequest& request, bool offline);
int inspect_command(Session& session, const std::string& path, const PlanOptions& options);
int validate_command(Session& session, const ValidateOptions& options);
int explain_command(Session& session, const std::string& log);
int recipes_list_command(Session& session);
int recipes_show_command(Session& session, const std::string& recipe);
int recipes_check_command(Session& session, const std::string& recipe);

// Shared by several commands.

[[nodiscard]] Plan plan_from(Session& session, const PlanOptions& options);
/// `command` is the one that validates the same thing again.
[[nodiscard]] std::string describe_evidence(const Report& report, const Strings& command);
int run_plan(Session& session, const Plan& plan, const BuildFolder& folder, const RunOptions& how);

}  // namespace lt
