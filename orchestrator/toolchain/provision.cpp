#include "toolchain/provision.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/lock.hpp"
#include "base/mapped_file.hpp"
#include "source/package_clients.hpp"
#include "source/place.hpp"
#include "source/unpack.hpp"

namespace lt {
namespace {

void install_by_unpacking(const Toolchain& toolchain, const fs::path& prefix, const fs::path& scratch,
                          const Downloads& downloads, Reporter& reporter) {
  std::vector<TakeRule> all = rules_into(toolchain.licences, ".");
  all.insert(all.end(), toolchain.arrangement.take.begin(), toolchain.arrangement.take.end());
  Strings matched;
  double done = 0;
  for (const auto& package : toolchain.packages) {
    reporter.progress(
        {.text = "unpacking " + package.name, .fraction = done++ / static_cast<double>(toolchain.packages.size())});
    make_empty_folder(scratch);
    unpack(package, all, scratch, downloads);
    std::ranges::move(place(toolchain.arrangement.take, scratch, prefix, Placement::hard_link),
                      std::back_inserter(matched));
    std::ranges::move(gather_licences(toolchain.licences, scratch, licences_in(prefix) / package.name),
                      std::back_inserter(matched));
  }
  require_matched(all, matched, toolchain.name);
}

/// Programs from conda hold their prefix in their files, and the client knows how to write it there.
void install_with_conda(const Toolchain& toolchain, const fs::path& prefix, const fs::path& scratch,
                        Downloads& downloads, Reporter& reporter) {
  reporter.progress({.text = "installing " + toolchain.name});
  std::string list = "@EXPLICIT\n";
  for (const auto& package : toolchain.packages) {
    // Clients read a channel and a platform off the path.
    const fs::path file = scratch / "channel" / package.address;
    link_or_copy(downloads.home().download_of(package), file);
    list += fmt::format("file://{}\n", file.string());
  }
  write_atomically(scratch / "packages.txt", list);
  const Strings arguments{"create",   "--yes", "--quiet", "--offline",
                          "--prefix", prefix,  "--file",  scratch / "packages.txt"};
  const fs::path client = downloads.conda_client();
  Command command = conda_command(client, arguments, scratch, downloads.network().environment);
  // Mamba cannot be told to keep a prefix off the list in ~/.conda, and it needs none of the user's settings here.
  // A script in its place may need HOME to find it.
  if (contains(client.filename().string(), "mamba") && !MappedFile(client).bytes().starts_with("#!"))
    command.environment["HOME"] = scratch;
  reporter.output(run_or_throw(command, "install " + toolchain.name));
}

/// Conda prefixes cannot be renamed, so a prefix is made in place and counts only once its marker is there.
void make_prefix(const fs::path& prefix, const Arrangement& arrangement, Reporter& reporter,
                 const std::function<void(const fs::path& scratch)>& install) {
  if (is_provisioned(prefix)) return;
  const auto lock = Lock::acquire(prefix.string() + ".lock", prefix.filename().string(), reporter);
  if (is_provisioned(prefix)) return;
  if (fs::remove(Home::marker_in(prefix)))
    reporter.note(fmt::format("files of {} are gone; making it again", prefix.string()));
  const fs::path scratch = prefix.string() + ".part";
  fs::remove_all(prefix);
  make_empty_folder(scratch);
  install(scratch);
  fs::remove_all(scratch);

  for (const auto& [name, content] : arrangement.files) write_atomically(safe_path(prefix, name), content);
  for (const auto& [name, target] : arrangement.links) {
    const fs::path link = safe_path(prefix, name);
    fs::create_directories(link.parent_path());
    fs::remove(link);
    fs::create_symlink((prefix / target).lexically_relative(link.parent_path()), link);
  }
  write_atomically(Home::marker_in(prefix), fmt::format("{}\n", fmt::join(list_tree(prefix), "\n")));
}

}  // namespace

bool is_provisioned(const fs::path& prefix) {
  const auto marker = try_read_file(Home::marker_in(prefix));
  return marker &&
         std::ranges::all_of(split(*marker, "\n"), [&](const std::string& name) { return present(prefix / name); });
}

void provision(const Toolchain& toolchain, Downloads& downloads, Reporter& reporter) {
  const fs::path prefix = downloads.home().prefix_of(toolchain);
  make_prefix(prefix, toolchain.arrangement, reporter, [&](const fs::path& scratch) {
    reporter.note("provisioning " + toolchain.name);
    downloads.fetch(toolchain.packages);
    if (toolchain.install == Toolchain::Install::conda) {
      install_with_conda(toolchain, prefix, scratch, downloads, reporter);
    } else {
      install_by_unpacking(toolchain, prefix, scratch, downloads, reporter);
    }
  });
}

void arrange_site_cuda(const SiteTool& cuda, const Arrangement& arrangement, const fs::path& prefix,
                       Reporter& reporter) {
  make_prefix(prefix, arrangement, reporter, [&](const fs::path& /*scratch*/) {
    place(arrangement.take, cuda.paths.at("root"), prefix, Placement::symbolic_link);
    // nvcc reads the profile beside its real file.
    const fs::path nvcc = fs::canonical(prefix / "bin/nvcc");
    link_or_copy(nvcc, prefix / "bin/nvcc");
  });
}

}  // namespace lt
