#include "support/traces.h"

namespace letterstrings::test {
namespace {

using Version = Workspace;

TEST_F(Version, ComesFromAScriptOnStandardInputToo) {
  EXPECT_THAT(run("check --resolved --shape star --drag - <<<'version 2'").out,
              HasSubstr("version = 2\n"));
}

TEST_F(Version, TheBlobAndTheRopeAreTheSameInAll) {
  for (const std::string scene : {"--kind strings", "--kind rope", "--preset readme"}) {
    const std::string flags = scene + " --size 200x250 --duration 3 ";
    EXPECT_EQ(still(flags + "--at 2"), still(flags + "--at 2 --set version=1")) << scene;
  }
}

TEST_F(Version, WhatTheProgramWritesStatesIt) {
  run("init .");
  EXPECT_THAT(read("scene.toml"), HasSubstr("\nversion = 3\n"));
  EXPECT_TRUE(read("path.drag").starts_with("version 3\n"));
  EXPECT_TRUE(run("check --script").out.starts_with("version 3\n"));
  EXPECT_TRUE(run("check --script --set version=1").out.starts_with("version 1\n"));
}

}  // namespace
}  // namespace letterstrings::test
