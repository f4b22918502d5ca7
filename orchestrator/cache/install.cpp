#include "cache/install.hpp"

#include <fmt/format.h>
#include <gnu/libc-version.h>

#include <algorithm>

#include "base/process.hpp"
#include "cache/runtime_set.hpp"
#include "host/site_tools.hpp"

namespace lt {
namespace {

SiteTool find_target(const InstallRequest& request, const Manifest& manifest, const Environment& environment) {
  const std::string how = fmt::format(
      "Activate a venv or conda environment with Python {0}, or name one with --python. To make one:\n"
      "  python{0} -m venv ENV      or      conda create -p ENV python={0}",
      manifest.python.str());
  const auto path = request.python.empty() ? active_python(environment) : request.python;
  auto python = path ? probe_python(*path, {"pip"}, environment) : std::nullopt;
  if (!python)
    throw Error::invalid(
        fmt::format("there is no Python {}", request.python.empty() ? "active" : "at " + request.python.string()), how);
  const std::string& program = python->paths.at("python");
  if (!python->version.is_in(manifest.python)) {
    throw Error::impossible(fmt::format("this wheel is for Python {}, and {} is Python {}", manifest.python.str(),
                                        program, python->version.first(2).str()),
                            how);
  }
  const fs::path prefix = python->paths.at("prefix");
  if (!present(prefix / "pyvenv.cfg") && !present(prefix / "conda-meta")) {
    throw Error::invalid(fmt::format("{} is not in a venv or a conda environment", program), how);
  }
  return *std::move(python);
}

void check_glibc(const Manifest& manifest) {
  const Version own = Version::parse(gnu_get_libc_version()).value_or(manifest.glibc);
  if (own >= manifest.glibc) return;
  throw Error::impossible(
      fmt::format("this wheel needs glibc {}, and this machine has {}", manifest.glibc.str(), own.str()),
      "Build it here, or with the provisioned GCC, whose wheels run on glibc 2.17.");
}

/// The command up to and including "install". An environment made by uv has no pip.
Strings installer(const SiteTool& python, const Environment& environment) {
  const std::string& program = python.paths.at("python");
  if (!python.modules.contains("pip") && find_program("uv", environment))
    return {"uv", "pip", "install", "--python", program};
  if (!python.modules.contains("pip")) {
    run_or_throw({.argv = {program, "-I", "-m", "ensurepip"}, .environment = environment},
                 "add pip to the environment");
  }
  return {program, "-I", "-m", "pip", "install", "--no-input"};
}

void install_packages(const InstallRequest& request, const Manifest& manifest, const SiteTool& python,
                      const Network& network, Reporter& reporter) {
  const Strings program = installer(python, network.environment);
  const auto pip = [&](const Strings& arguments) {
    Command command{.argv = program, .environment = network.environment};
    command.argv.insert(command.argv.end(), arguments.begin(), arguments.end());
    if (network.offline) command.argv.emplace_back("--no-index");
    reporter.output(run_or_throw(
        command, "install " + request.wheel.filename().string(),
        "On a node without a network, point PIP_FIND_LINKS at a folder that has the wheels of its requirements."));
  };
  Strings wanted{fs::absolute(request.wheel)};
  if (request.companions) std::ranges::copy(manifest.companions, std::back_inserter(wanted));
  const bool replaces = present(fs::path(python.paths.at("packages")) / manifest.dist_info());
  pip(wanted);
  // A rebuilt wheel has the same version, which pip takes for the same wheel.
  if (replaces) pip({"--force-reinstall", "--no-deps", wanted.front()});
}

}  // namespace

Installed install(const InstallRequest& request, const Catalogue& catalogue, Downloads& downloads, Reporter& reporter) {
  const Environment& environment = downloads.network().environment;
  Installed installed{.manifest = read_manifest(request.wheel)};
  const Manifest& manifest = installed.manifest;
  const SiteTool python = find_target(request, manifest, environment);
  installed.python = python.paths.at("python");
  check_glibc(manifest);

  reporter.stage("runtime set");
  const fs::path own = runtime_set_folder(python.paths.at("prefix"), manifest);
  const auto files = locate_runtime_set(manifest, own, catalogue, downloads, reporter);

  reporter.stage("install");
  install_packages(request, manifest, python, downloads.network(), reporter);
  for (const auto& [name, file] : files) link_or_copy(file, own / name);
  for (const auto& file : list_folder(own)) {
    if (!files.contains(file.filename())) fs::remove(file);
  }

  // Relative, so that the environment can be packed and moved.
  const fs::path packages = python.paths.at("packages");
  Strings folders;
  if (!files.empty()) folders.push_back(fs::relative(own, packages));
  for (const auto& library : manifest.runtime_set) {
    if (library.toolchain.empty() && std::ranges::count(folders, library.site_folder) == 0)
      folders.push_back(library.site_folder);
  }
  write_atomically(packages / manifest.runtime_file_name(), manifest.runtime_file(folders));
  for (const auto& folder : folders) installed.runtime_folders.push_back(fs::weakly_canonical(packages / folder));

  run_or_throw({.argv = {installed.python, "-I", "-c", "import sys; __import__(sys.argv[1])", manifest.package},
                .environment = environment},
               fmt::format("import {} after installing it", manifest.package));
  return installed;
}

}  // namespace lt
