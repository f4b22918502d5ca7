// The stages that Ninja runs: canary and compile.

#include <fmt/format.h>

#include "build/ninja.hpp"
#include "build/stages.hpp"

namespace lt {
namespace {

void run_canaries(Build& build) {
  const auto units = list_units(build.folder);
  Strings objects;
  for (const auto& canary : build.plan.recipe.canaries) {
    const std::size_t before = objects.size();
    for (const auto& [object, source] : units) {
      if (source == canary) objects.push_back(object);
    }
    if (objects.size() == before) {
      throw Error::invalid(fmt::format("the canary {} is not among the units of this configuration", canary),
                           "Correct `canaries` in the recipe.");
    }
  }
  if (!objects.empty()) run_ninja(build, objects);
}

}  // namespace

Fingerprint compile_inputs(const Build& build) {
  Fingerprint inputs = build.plan.identity();
  for (const auto& [file, hash] : build.edits) inputs["your edit of " + file] = hash;
  return inputs;
}

Stage canary_stage() {
  const auto inputs = [](const Build& build) {
    Fingerprint all = compile_inputs(build);
    for (const auto& canary : build.plan.recipe.canaries) all["canary " + canary];
    return all;
  };
  // Its objects are the compile stage's business; what it leaves is the knowledge that they compile.
  return {
      .name = "canary", .inputs = inputs, .outputs_present = [](const Build&) { return true; }, .run = run_canaries};
}

Stage compile_stage() {
  // Only Ninja knows whether every output is there, and it finds out in seconds.
  return {.name = "compile",
          .inputs = compile_inputs,
          .outputs_present = [](const Build&) { return false; },
          .run = [](Build& build) { run_ninja(build, {}); },
          .outdates = {"package", "validate"}};
}

}  // namespace lt
