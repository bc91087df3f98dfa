#include "support/workspace.h"

/// Batches that meet awkward tables, names, disks and interruptions.
namespace letterstrings::test {
namespace {

using BatchFaults = Workspace;

TEST_F(BatchFaults, AnErrorIsJsonHoweverTheSwitchIsSpelled) {
  for (const std::string flag :
       {"--json=true", "--json=1", "--no-json --json=yes", "--no-json=false"})
    EXPECT_THAT(shell("letterstrings batch " + flag).out, HasSubstr("{\"error\":")) << flag;
  EXPECT_EQ(shell("letterstrings batch --json --json=false").out, "");
}

}  // namespace
}  // namespace letterstrings::test
