#include "support/traces.h"

namespace letterstrings::test {
namespace {

class Version : public Workspace {
 protected:
  int version_of(const std::string& arguments) {
    const std::string scene = run("check --resolved --shape star " + arguments).out;
    return std::stoi(scene.substr(scene.find("version = ") + 10));
  }
};

TEST_F(Version, ComesFromTheKeyThenTheDragFileThenWhetherAnyFileIsStored) {
  write("plain.toml", "seed = 1\n");
  write("one.toml", "version = 1\n");
  write("plain.drag", "wait 1s\n");
  write("two.drag", "# A comment.\n\n Version 2 # new\nwait 1s\n");
  write("plain.csv", "Take 1, version 2\ntime,x,y,down\n1,200,300,0\n");
  write("two.csv", "\"# version 2\";;;\ntime;x;y;down\n1;200;300;0\n");
  EXPECT_EQ(version_of(""), 2);
  EXPECT_EQ(version_of("--set version=1"), 1);
  EXPECT_EQ(version_of("plain.toml"), 1);
  EXPECT_EQ(version_of("--drag plain.drag"), 1);
  EXPECT_EQ(version_of("--drag plain.csv"), 1);
  EXPECT_EQ(version_of("--drag two.csv"), 2);
  EXPECT_EQ(version_of("plain.toml --drag two.drag"), 2);
  EXPECT_EQ(version_of("--drag - <two.drag"), 2);
  EXPECT_EQ(version_of("one.toml --drag two.drag"), 1);
  write("late.drag", "wait 1s\nversion 2\n");
  EXPECT_THAT(refused("check --drag late.drag"), HasSubstr("late.drag:2:1: \"version\" must come"));
  write("three.drag", "version 3\n");
  EXPECT_THAT(refused("check --drag three.drag"), HasSubstr("three.drag:1: this is a version 3"));
}

TEST_F(Version, AnAssumedOneGetsANoticeOnlyIfTheLookWouldDiffer) {
  write("plain.toml", "seed = 1\n");
  EXPECT_THAT(run("check --strict plain.toml --shape star").err, HasSubstr("version = 2"));
  for (const char* flags : {"", "--kind rope", "--shape star --set version=1"})
    EXPECT_THAT(run(std::string("check plain.toml ") + flags).err, Not(HasSubstr("notice")));
}

TEST_F(Version, TheBlobAndTheRopeAreTheSameInBoth) {
  for (const std::string scene : {"--kind strings", "--kind rope", "--preset readme"}) {
    const std::string flags = scene + " --size 200x250 --duration 3 ";
    EXPECT_EQ(still(flags + "--at 2"), still(flags + "--at 2 --set version=1")) << scene;
  }
}

TEST_F(Version, WhatTheProgramWritesStatesIt) {
  run("init .");
  EXPECT_THAT(read("scene.toml"), HasSubstr("\nversion = 2\n"));
  EXPECT_TRUE(read("path.drag").starts_with("version 2\n"));
  EXPECT_TRUE(run("check --script").out.starts_with("version 2\n"));
  EXPECT_TRUE(run("check --script --set version=1").out.starts_with("version 1\n"));
}

}  // namespace
}  // namespace letterstrings::test
