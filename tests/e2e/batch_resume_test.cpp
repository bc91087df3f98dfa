#include "support/workspace.h"

namespace letterstrings::test {
namespace {

const std::string kTinyStills = "batch --still --size 64x80 ";

class BatchResume : public Workspace {
 protected:
  [[nodiscard]] int kept(const std::string& arguments) const {
    return Json::parse(run(arguments + " --resume --json").out).at("kept");
  }
};

TEST_F(BatchResume, PathsResolveThroughALinkedFolder) {
  must("mkdir -p a/b; ln -s a/b lnk");
  const std::string batch = kTinyStills + "--seeds 1 --manifest lnk/m.json --gallery lnk/g.html";
  run(batch);
  EXPECT_EQ(Json::parse(read("lnk/m.json"))["clips"][0]["path"], "../../out/1.png");
  EXPECT_THAT(read("lnk/g.html"), HasSubstr("\"../../out/1.png\""));
  EXPECT_EQ(kept(batch), 1);
}

TEST_F(BatchResume, DamagedRecordsDoNotSurvive) {
  const std::string batch = kTinyStills + "--seeds 1-2 --manifest m.json";
  run(batch);
  const std::string whole = read("m.json");
  Json damaged = Json::parse(whole);
  damaged["clips"][0]["width"] = 7;
  write("m.json", damaged.dump());
  write("out/.letterstrings-journal-1-of-1", std::string(40, '[') + "\n");
  run(batch + " --resume");
  EXPECT_EQ(read("m.json"), whole);
}

TEST_F(BatchResume, OtherBatchesInTheFolderAreRemembered) {
  for (const std::string manifest : {"", " --manifest m.json"}) {
    must("rm -rf out");
    run(kTinyStills + "--seeds 1-4" + manifest);
    EXPECT_EQ(kept(kTinyStills + "--seeds 1-2" + manifest), 2);
    run(kTinyStills + "--seeds 9");
    EXPECT_EQ(kept(kTinyStills + "--seeds 1-4" + manifest), 4);
  }
}

TEST_F(BatchResume, OnlyAbandonedTemporariesAreSwept) {
  write("out/.1.png.1-0.part", "abandoned");
  must("flock -s out/.1.png.2-0.part letterstrings " + kTinyStills + "--seeds 1 --resume");
  EXPECT_FALSE(exists("out/.1.png.1-0.part"));
  EXPECT_TRUE(exists("out/.1.png.2-0.part"));
}

TEST_F(BatchResume, AClipFailsIfItsInputHasChanged) {
  // The last row's text is a pipe, which is hashed after the sound: its writer swaps the sound.
  must(
      "for f in 300 600; do ffmpeg -v error -f lavfi -i sine=$f:d=1 $f.wav; done; cp 300.wav "
      "a.wav; mkfifo late");
  write("t.csv", "name,text-file\nA,\nB,late\n");
  const Outcome outcome = shell(
      "(exec >late; cp 600.wav a.wav; echo words) &\n"
      "letterstrings batch --size 64x80 --duration 0.2 --table t.csv --audio a.wav");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("a.wav: this changed while the batch ran"));
  EXPECT_FALSE(exists("out/1.mp4"));
}

TEST_F(BatchResume, AClipIsKeptIfOnlyItsPosterWasNotWritten) {
  const std::string batch = "batch --size 64x80 --duration 0.2 --seeds 1 --poster 0";
  must("mkdir -p out/1.png");
  EXPECT_EQ(shell("letterstrings " + batch).status, 1);
  const std::string inode = must("stat -c %i out/1.mp4; rmdir out/1.png");
  run(batch + " --resume");
  EXPECT_EQ(must("stat -c %i out/1.mp4"), inode);
  EXPECT_EQ(decode("out/1.png").at(0).width, 64);
}

TEST_F(BatchResume, WhatIsKeptIsNotLaidOutAgain) {
  // Only the layout gives this notice.
  const std::string batch =
      kTinyStills + "--seeds 1-2 --kind rope --set threads.style=letters --set rope.segments=3";
  EXPECT_THAT(run(batch).err, HasSubstr("the rope carries"));
  EXPECT_THAT(run(batch + " --resume").err, Not(HasSubstr("the rope carries")));
  EXPECT_EQ(kept(batch), 2);
}

}  // namespace
}  // namespace letterstrings::test
