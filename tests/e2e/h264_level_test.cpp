#include <map>

#include "support/workspace.h"

namespace letterstrings::test {
namespace {

const std::string kDense =
    "render --size 160x200 --fps 30 --duration 2 --kind cloth --theme sunset --quality best "
    "--format mp4 ";

class H264Level : public Workspace {
 protected:
  /// Checks the bit rate against the level, which it returns.
  int expect_level_holds(const std::string& name) const {
    // High profile's limits, in kbit/s.
    const std::map<int, double> limits = {{11, 240},   {12, 480},   {13, 960},   {20, 2500},
                                          {21, 5000},  {22, 5000},  {30, 12500}, {31, 17500},
                                          {32, 25000}, {40, 25000}, {41, 62500}};
    const int level = probe(name)["streams"][0]["level"];
    const std::string file = read(name);
    EXPECT_LE(8e-3 * static_cast<double>(file.size()) / 2, limits.at(level));
    EXPECT_EQ(file.at(file.find("avcC") + 7), level) << "the container's copy";
    return level;
  }
};

TEST_F(H264Level, HoldsForTheBitRateInAFileAndDownAPipe) {
  EXPECT_THAT(run(kDense + "-o file.mp4").err, Not(HasSubstr("H.264")));
  EXPECT_THAT(run(kDense + "-o - > piped.mp4").err, Not(HasSubstr("H.264")));
  EXPECT_LT(expect_level_holds("file.mp4"), expect_level_holds("piped.mp4"));
  EXPECT_EQ(decode("file.mp4"), decode("piped.mp4"));
}

TEST_F(H264Level, StaysLowForALightClip) {
  run("render --size 720x900 --duration 0.1 -o a.mp4");
  EXPECT_EQ(probe("a.mp4")["streams"][0]["level"], 32);
}

TEST_F(H264Level, WarnsIfNoneHolds) {
  // Level 6.2 ends at 16.7 million blocks a second.
  EXPECT_THAT(
      refused(
          "render --size 4240x4240 --fps 240 --duration 0.004 --quality draft --strict -o a.mp4"),
      testing::AllOf(HasSubstr("a.mp4: "), HasSubstr("no level holds it")));
  EXPECT_FALSE(exists("a.mp4"));
}

}  // namespace
}  // namespace letterstrings::test
