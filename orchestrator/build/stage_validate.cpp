#include <fmt/format.h>

#include <set>

#include "build/stages.hpp"
#include "validate/validate.hpp"

namespace lt {
namespace {

ImportSetting import_setting(const Build& build) {
  ImportSetting setting{.python = build.paths["python"], .checks = build.plan.recipe.checks};
  // Only what the interpreter itself needs. The wheel must find its libraries without our help.
  const auto& site = build.plan.python.site;
  if (site && !site->library_path.empty())
    setting.environment["LD_LIBRARY_PATH"] = fmt::format("{}", fmt::join(site->library_path, ":"));
  if (site && build.plan.python.provisioned) setting.environment["PYTHONPATH"] = build.paths["python_modules"];
  for (const auto& [role, toolchain] : build.plan.recipe.uses) {
    if (toolchain.libraries == Toolchain::Libraries::runtime_set)
      setting.runtime_folders.push_back(library_folder(build.paths[role]));
  }
  setting.runtime_folders.push_back(library_folder(build.paths["cuda"]));
  return setting;
}

void run_validate(Build& build) {
  const fs::path scratch = build.folder.work() / "validation";
  const Report report =
      validate(build.unchecked_wheel(), build.plan.recipe.device_library, import_setting(build), scratch, build.log);
  fs::remove_all(scratch);
  std::string failures;
  for (const auto& check : report.checks) {
    build.log.record(fmt::format("check {}: {} {}", check.name, name_of(check.result), check.detail));
    if (check.result == Check::Result::failed) failures += fmt::format("\n  {}: {}", check.name, check.detail);
  }
  if (!failures.empty()) {
    throw Error::failed("the wheel fails its checks:" + failures,
                        fmt::format("It is kept for study as {}.", build.unchecked_wheel().string()));
  }
  write_atomically(build.wheel().string() + ".report.json", serialise(report));
  link_or_copy(build.unchecked_wheel(), build.wheel());
}

}  // namespace

Stage validate_stage() {
  const auto inputs = [](const Build& build) {
    Fingerprint all = package_inputs(build);
    for (const auto& check : build.plan.recipe.checks) all["check " + check.name] = sha256(check.text);
    return all;
  };
  return {.name = "validate",
          .inputs = inputs,
          .outputs_present = [](const Build& build) { return present(build.wheel()); },
          .run = run_validate};
}

}  // namespace lt
