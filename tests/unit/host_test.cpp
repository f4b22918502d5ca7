#include "host/disk.hpp"
#include "host/limits.hpp"
#include "support.hpp"

namespace lt {
namespace {

Limits limits_with(Files files, const Environment& environment = {}) {
  const TemporaryFolder root;
  files.emplace("proc/meminfo", "MemTotal: 67108864 kB\nMemFree: 1 kB\nMemAvailable: 33554432 kB\n");
  write_files(root.path(), files);
  return read_limits(environment, root.path());
}

TEST(Limits, ComeFromAnAncestorInTheUnifiedTree) {
  const Limits limits = limits_with({{"proc/self/cgroup", "0::/slurm/job_7/step_0\n"},
                                     {"sys/fs/cgroup/slurm/job_7/step_0/memory.max", "max\n"},
                                     {"sys/fs/cgroup/slurm/job_7/memory.max", "4294967296\n"},
                                     {"sys/fs/cgroup/slurm/cpu.max", "50000 100000\n"}});
  EXPECT_EQ(limits.memory.value, 4 * k_gibibyte);
  EXPECT_EQ(limits.cpus.value, 1);
}

TEST(Limits, ComeFromTheControllersOfVersionOne) {
  const Limits limits = limits_with({{"proc/self/cgroup", "4:memory:/job\n2:cpu,cpuacct:/job\n"},
                                     {"sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n"},
                                     {"sys/fs/cgroup/memory/job/memory.limit_in_bytes", "2147483648\n"},
                                     {"sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "-1\n"},
                                     {"sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "100000\n"}});
  EXPECT_EQ(limits.memory.value, 2 * k_gibibyte);
  EXPECT_NE(limits.cpus.origin, "the cgroup");
}

TEST(Limits, ComeFromSlurmWhereItSetsNoCgroup) {
  EXPECT_EQ(limits_with({}).memory.value, 32 * k_gibibyte);
  EXPECT_EQ(limits_with({}, {{"SLURM_MEM_PER_NODE", "0"}}).memory.value, 32 * k_gibibyte);
  EXPECT_EQ(limits_with({}, {{"SLURM_MEM_PER_CPU", "1024"}, {"SLURM_CPUS_ON_NODE", "6"}}).memory.value, 6 * k_gibibyte);
  EXPECT_EQ(limits_with({}, {{"SLURM_CPUS_PER_TASK", "1"}}).cpus.value, 1);
}

TEST(Limits, OomKillsAreCountedInOurCgroupBeforeTheMachine) {
  const TemporaryFolder root;
  write_files(root.path(), {{"proc/self/cgroup", "0::/job\n"}, {"proc/vmstat", "pgfault 1\noom_kill 9\n"}});
  EXPECT_EQ(count_oom_kills(root.path()), 9);
  write_files(root.path(), {{"sys/fs/cgroup/job/memory.events", "oom 5\noom_kill 2\n"}});
  EXPECT_EQ(count_oom_kills(root.path()), 2);
}

TEST(Quota, IsReadFromBothTools) {
  EXPECT_EQ(
      parse_quota("Disk quotas for user a (uid 1):\n Filesystem blocks quota limit\nnfs:/home 100 300 400  7 0 0\n"),
      200 * 1024);
  EXPECT_EQ(parse_quota("/lustre/a/long/name\n   500* 0 400 - 7 0 0 -\n"), 0);
  EXPECT_FALSE(parse_quota("/dev/sda1 100 0 0  7 0 0\n"));
  EXPECT_FALSE(parse_quota("Disk quotas for user a (uid 1): none\n"));
}

}  // namespace
}  // namespace lt
