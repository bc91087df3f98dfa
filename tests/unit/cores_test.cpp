#include "base/parallel.h"
#include "support/workspace.h"

namespace letterstrings::test {
namespace {

using Cores = Workspace;

TEST_F(Cores, TheDefaultFollowsAContainersQuota) {
  struct System {
    std::string groups;
    std::map<std::string, std::string> files;
    int cores;
  };
  for (const auto& [groups, files, cores] : std::vector<System>{
           {"", {}, 64},
           {"0::/\n", {{"cpu.max", "max 100000\n"}}, 64},
           {"0::/\n", {{"cpu.max", "150000 100000\n"}}, 2},
           {"0::/\n", {{"cpu.max", "10000 100000\n"}}, 1},
           {"0::/\n", {{"cpu.max", "12800000 100000\n"}}, 64},
           {"0::/a/b\n", {{"a/cpu.max", "300000 100000\n"}, {"a/b/cpu.max", "max 100000\n"}}, 3},
           {"5:cpuset:/\n3:cpu,cpuacct:/docker/1f\n",
            {{"cpu/cpu.cfs_quota_us", "400000\n"}, {"cpu/cpu.cfs_period_us", "100000\n"}},
            4},
           {"3:cpu:/\n",
            {{"cpu/cpu.cfs_quota_us", "-1\n"}, {"cpu/cpu.cfs_period_us", "100000\n"}},
            64}}) {
    std::filesystem::remove_all(folder() / "sys");
    write("proc/self/cgroup", groups);
    for (const auto& [name, text] : files) write("sys/fs/cgroup/" + name, text);
    EXPECT_EQ(cores_within_quota(64, folder()), cores) << groups;
  }
}

}  // namespace
}  // namespace letterstrings::test
