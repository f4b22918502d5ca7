#include "cli/slurm_options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/console.hpp"

namespace lt {
namespace {

using namespace std::chrono_literals;

constexpr unsigned k_default_cpus = 8;

/// A line break would end an #SBATCH line and begin a command.
Setting look_up(const Settings& settings, const std::string& key, const char* flag, const std::string& given) {
  Setting setting = given.empty() ? settings.get("slurm_" + key) : Setting{.value = given, .origin = flag};
  setting.value = std::string(trim(setting.value));
  if (setting.value.find_first_of("\n\t") != std::string::npos || printable(setting.value) != setting.value)
    throw setting.invalid("one line of text");
  return setting;
}

/// Reads "3.5=k20 3.7=k80", for a site with several kinds of card. Any other text is for all of them.
std::string for_arch(const Setting& setting, Arch arch) {
  const auto arch_of = [](const std::string& word) {
    return contains(word, "=") ? Arch::parse(word.substr(0, word.find('='))) : std::nullopt;
  };
  const Strings words = split(setting.value, " ");
  if (std::ranges::none_of(words, [&](const std::string& word) { return arch_of(word).has_value(); }))
    return setting.value;
  std::string value;
  for (const auto& word : words) {
    if (!arch_of(word)) throw setting.invalid("one value, or one for each architecture as in '3.5=k20 3.7=k80'");
    if (arch_of(word) == arch) value = word.substr(word.find('=') + 1);
  }
  return value;
}

Strings sbatch_options(const Setting& setting) {
  try {
    return parse_sbatch_options(setting.value);
  } catch (const Error& error) {
    throw Error::invalid(fmt::format("{}: {}", setting.origin, error.what()), error.remedy(), setting.location);
  }
}

}  // namespace

void SlurmOptions::add_to(Subcommand& command) {
  command.flag("--slurm", submit, "Fetch here, and build in Slurm jobs with --jobs CPUs and --memory");
  command.text("--partition", partition, "NAME", "Slurm: the partition to build on");
  command.text("--account", account, "NAME", "Slurm: the account");
  command.text("--time", time, "H:M:S", "Slurm: the time limit of each run");
  command.text("--slurm-options", options, "TEXT", "Slurm: more of sbatch's long options");
  command.text("--gpu-partition", gpu_partition, "NAME", "Slurm: the partition to validate the wheel on");
  command.text("--gres", gres, "GRES", "Slurm: the GPU for that (default: gpu:1)");
  command.text("--gpu-options", gpu_options, "TEXT", "Slurm: more of sbatch's long options for that");
  command.flag("--one-wheel", one_wheel, "Slurm: one wheel for all the architectures, not an array with one each");
}

bool SlurmOptions::is_wanted() const {
  if (submit || (partition + account + time + options + gpu_partition + gres + gpu_options).empty()) return submit;
  throw Error::invalid("an option for Slurm was given without --slurm", "Add --slurm, or leave it out to build here.");
}

Allocation SlurmOptions::for_build(const Settings& settings, const Plan& plan, const RunOptions& how) const {
  Allocation allocation{.partition = look_up(settings, "partition", "--partition", partition).value,
                        .account = look_up(settings, "account", "--account", account).value,
                        .options = sbatch_options(look_up(settings, "options", "--slurm-options", options))};
  const Cost& cost = plan.recipe.cost;

  const Setting cpus = look_up(settings, "cpus", "--jobs", how.jobs);
  allocation.cpus = cpus ? parse_number<unsigned>(cpus.value).value_or(0) : k_default_cpus;
  if (allocation.cpus == 0 || allocation.cpus > 1024) throw cpus.invalid("a number from 1 to 1024");

  const Setting memory = look_up(settings, "memory", "--memory", how.memory);
  allocation.memory = memory ? parse_size(memory.value).value_or(0) : allocation.cpus * cost.memory_per_job;
  if (allocation.memory < cost.memory_per_job)
    throw memory.invalid(fmt::format("a size such as 16G, and at least {}M", cost.memory_per_job / k_mebibyte));

  if (const Setting given = look_up(settings, "time", "--time", time)) {
    const auto limit = parse_time_limit(given.value);
    if (!limit) throw given.invalid("a time as Slurm writes it, such as 90, 4:00:00 or 2-0");
    allocation.time = *limit;
  } else {
    // Twice the plain build, for an old node. Since the build goes on in later runs, a shorter one will do as well.
    const double cpu_hours = cost.cpu_hours + plan.cpu_hours_of_further_archs(plan.recipe);
    allocation.time = std::chrono::hours(1 + static_cast<long>(2 * cpu_hours / allocation.cpus));
    allocation.least_time = 30min;
  }
  return allocation;
}

std::optional<Allocation> SlurmOptions::for_validation(const Settings& settings, const Plan& plan) const {
  const Arch arch = plan.archs.oldest();
  Allocation allocation{
      .partition = for_arch(look_up(settings, "gpu_partition", "--gpu-partition", gpu_partition), arch),
      .account = look_up(settings, "account", "--account", account).value,
      .gres = for_arch(look_up(settings, "gres", "--gres", gres), arch),
      // One of the checks compiles an extension, beside a loaded torch.
      .memory = 2 * plan.recipe.cost.memory_per_job,
      .time = 30min,
      .options = sbatch_options(look_up(settings, "gpu_options", "--gpu-options", gpu_options))};
  if (allocation.partition.empty() && allocation.gres.empty() && allocation.options.empty()) return std::nullopt;
  if (allocation.gres.empty()) allocation.gres = "gpu:1";
  // For a site that does not count its GPUs.
  if (allocation.gres == "none") allocation.gres.clear();
  return allocation;
}

}  // namespace lt
