#include <fmt/format.h>

#include "build/pipeline.hpp"
#include "build/stored_build.hpp"
#include "cli/commands.hpp"
#include "plan/build_environment.hpp"
#include "plan/resolve.hpp"

namespace lt {
namespace {

std::string describe(const Plan& plan, const Home& home, const Resources& resources, const Estimate& cost) {
  const auto choice = [&](const char* title, const std::string& key, const std::string& value) {
    return Strings{title, value, plan.reasons.contains(key) ? plan.reasons.at(key) : ""};
  };
  const std::string choices = table({choice("recipe", "recipe", plan.recipe.name),
                                     choice("arch", "arch", plan.archs.str()),
                                     choice("source", "source", plan.recipe.route),
                                     choice("CUDA", "cuda", plan.cuda.version.str()),
                                     choice("GCC", "gcc", plan.gcc.version.str()),
                                     choice("Python", "python", plan.python.version.str()),
                                     {"jobs", std::to_string(resources.jobs.value), resources.jobs.origin},
                                     {"memory", format_size(resources.memory.value), resources.memory.origin}},
                                    "  ");
  return fmt::format(
      "{} (evidence: {})\n{}Expect {} of downloads, {} of disk in {}, up to {} of memory, and about {} in all.\n",
      plan.wheel_name(), name_of(plan.evidence), choices, format_size(cost.download), format_size(cost.disk),
      home.root().string(), format_size(cost.memory), format_duration(cost.time));
}

int show_plan(Session& session, const Plan& plan, const RunOptions& how) {
  const Home home = session.home();
  const Resources resources = session.resources(plan, how.jobs, how.memory);
  const Estimate cost = estimate(plan, home, resources);
  const Json object{
      {"recipe", plan.recipe.name},
      {"torch", plan.recipe.version},
      {"arch", plan.archs},
      {"source", plan.recipe.route},
      {"cuda", plan.cuda.version.first(2)},
      {"gcc", plan.gcc.version.first(2)},
      {"python", plan.python.version.first(2)},
      {"evidence", plan.evidence},
      {"id", plan.build_id()},
      {"identity", digest(plan.identity())},
      {"wheel", plan.wheel_name()},
      {"reasons", plan.reasons},
      {"warnings", plan.warnings},
      {"jobs", resources.jobs.value},
      {"estimate",
       {{"download", cost.download}, {"disk", cost.disk}, {"memory", cost.memory}, {"seconds", cost.time.count()}}},
      {"env", PlanPaths(plan, home, BuildFolder(home, plan.build_id())).environment(plan)},
  };
  check_home(home, cost.disk_to_start, session.environment);
  session.result(object, describe(plan, home, resources, cost));
  return 0;
}

}  // namespace

Plan plan_from(Session& session, const PlanOptions& options) {
  const Settings& settings = session.settings;
  const Target target = session.target(options.arch, options.driver, !options.recipe.empty());
  const Request request{.archs = target.archs,
                        .arch_origin = target.origin,
                        .recipe = options.recipe,
                        .torch = options.torch,
                        .source = options.source,
                        .cuda = settings.get("cuda", options.cuda).value,
                        .gcc = settings.get("gcc", options.gcc).value,
                        .python = settings.get("python", options.python).value,
                        .driver = target.driver};
  Plan plan = resolve(request, session.catalogue, session.environment);
  for (const auto& warning : plan.warnings) session.console.warning(warning);
  const bool tools_left_to_us =
      request.cuda.empty() && request.gcc.empty() && (request.python.empty() || Version::parse(request.python));
  return tools_left_to_us ? with_tools_of_unfinished_build(std::move(plan), session.home(), session.environment) : plan;
}

int run_plan(Session& session, const Plan& plan, const BuildFolder& folder, const RunOptions& how) {
  const RunSettings settings{.home = session.home(),
                             .folder = folder,
                             .resources = session.resources(plan, how.jobs, how.memory),
                             .network = session.network(how.offline),
                             .find_devices = [&] { return session.devices(); },
                             .goal = how.rehearse ? Goal::rehearse : Goal::wheel};
  if (present(folder.journal())) {
    session.console.line("Going on with " + folder.id());
  } else {
    session.console.line(
        trim(describe(plan, settings.home, settings.resources, estimate(plan, settings.home, settings.resources))));
  }
  run_build(plan, settings, session.catalogue, session.console);

  Json object{{"id", folder.id()}, {"recipe", plan.recipe.name}, {"log", folder.log()}, {"wheels", Json::array()}};
  if (how.rehearse) {
    object.update({{"evidence", Evidence::rehearsed}, {"next", "legacy-torch resume " + folder.id()}});
    session.result(object,
                   fmt::format("It configures, and the canary units compile. To build the wheel from here:\n  {}\n",
                               object["next"].get<std::string>()));
    return 0;
  }
  const fs::path wheel = folder.wheels() / plan.wheel_name();
  const std::string next = shell_line({"legacy-torch", "install", wheel});
  const Report report = load_report(wheel);
  object.update({{"evidence", report.evidence}, {"wheels", Strings{wheel}}, {"next", next}});
  session.result(object, fmt::format("Built {}\n{}To install it into the active Python {} environment:\n  {}\n",
                                     wheel.string(), describe_evidence(report, {"legacy-torch", "validate", wheel}),
                                     plan.python.version.first(2).str(), next));
  return 0;
}

int build_command(Session& session, const PlanOptions& what, const RunOptions& how, bool dry_run) {
  const Plan plan = plan_from(session, what);
  return dry_run ? show_plan(session, plan, how)
                 : run_plan(session, plan, BuildFolder(session.home(), plan.build_id()), how);
}

}  // namespace lt
