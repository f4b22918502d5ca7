#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/configure_check.hpp"
#include "engine/libraries.hpp"
#include "engine/stages.hpp"
#include "engine/tuning.hpp"

namespace lt {
namespace {

fs::path products_list(const Build& build) {
  return build.folder.work() / "configured.list";
}

/// Ninja goes by commands and dates, so it sees neither a compiler that was replaced under the same path nor the
/// variables that compilers read for themselves.
void discard_objects_that_ninja_would_keep(Build& build) {
  const std::string compilers = build.plan.cuda.fingerprint() + " " + build.plan.gcc.fingerprint() + "\n";
  const Environment environment = build.environment();
  std::string variables;
  for (const char* name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "COMPILER_PATH",
                           "NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS"}) {
    variables += fmt::format("{}={}\n", name, value_of(environment, name));
  }
  for (const auto& [name, text] : {std::pair{"compilers", compilers}, {"compiler-variables", variables}}) {
    const fs::path record = build.folder.work() / name;
    if (try_read_file(record).value_or(text) != text) {
      build.log.note("the compilers or their variables have changed, so everything is compiled again");
      fs::remove_all(build.folder.binary());
    }
    write_atomically(record, text);
  }
}

/// The real links, and the packaging that follows them, come after hours of compiling.
void try_every_library(Build& build, const LinkInputs& inputs) {
  // CMake takes the machine's copy of a library that it does not find in a toolchain.
  const auto folders = library_folders(build.plan, build.paths);
  for (const auto& file : inputs.files) {
    const bool own = stays_inside(file.lexically_relative(build.folder.work()));
    if (!own && fs::is_regular_file(file)) check_linked_library(file, folders);
  }

  Strings argv{build.paths["cxx"], "-shared", "-x", "c++", "/dev/null", "-o", build.folder.temporary() / "links.so"};
  std::ranges::copy(inputs.flags, std::back_inserter(argv));
  build.run_tool("a trial link to the build's libraries",
                 {.argv = argv, .environment = build.environment(), .folder = build.folder.binary()});
}

/// Ninja makes its own outputs again when they are purged, but not the headers that CMake wrote.
void record_products(const Build& build, const Strings& before) {
  Strings products = read_lines(products_list(build));
  const Strings after = list_tree(build.folder.binary());
  std::ranges::set_difference(after, before, std::back_inserter(products));
  std::ranges::sort(products);
  Strings kept;
  std::ranges::set_intersection(after, products, std::back_inserter(kept));
  write_atomically(products_list(build), fmt::format("{}\n", fmt::join(kept, "\n")));
}

bool products_present(const Build& build) {
  Strings products = read_lines(products_list(build));
  products.insert(products.end(), {"build.ninja", "CMakeCache.txt", "compile_commands.json"});
  return std::ranges::all_of(products, [&](const std::string& name) { return present(build.folder.binary() / name); });
}

void run_configure(Build& build) {
  discard_objects_that_ninja_would_keep(build);
  write_tuning_script(build);
  fs::create_directories(build.folder.binary());
  const Strings before = list_tree(build.folder.binary());

  // Without --cmake, setup.py keeps an existing configuration and ignores every changed variable.
  std::string output;
  build.run_tool("configuring", build.python({"setup.py", "build", "--cmake", "--cmake-only"}),
                 [&](std::string_view line) { output.append(line).push_back('\n'); });
  record_products(build, before);

  const std::string build_file = read_file(build.folder.binary() / "build.ninja");
  check_gencode(build_file, build.plan.archs);
  try_every_library(build, link_inputs(build_file));
  if (const Strings missing = unconfirmed_features(output, build.plan.recipe); !missing.empty()) {
    throw Error::failed(
        fmt::format("configuring turned off {}", fmt::join(missing, ", ")),
        "The log says what CMake did not find. To do without, set `enabled: false` in a recipe of your own.");
  }
}

Fingerprint configure_inputs(const Build& build) {
  Fingerprint inputs = build.plan.planned_inputs();
  inputs.merge(build.plan.tuning_inputs());
  // CMake's cache holds absolute paths, and values from the parts of the environment that are not the recipe's.
  inputs["the build's environment"] = digest(build.paths.environment(build.plan));
  return inputs;
}

}  // namespace

Stage configure_stage() {
  return {.name = "configure",
          .inputs = configure_inputs,
          .outputs_present = products_present,
          .run = run_configure,
          .activity = Activity::setup_py};
}

}  // namespace lt
