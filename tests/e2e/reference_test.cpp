#include "support/workspace.h"

namespace letterstrings::test {
namespace {

/// Against traces and pictures recorded from the two original pages in a browser.
class Reference : public Workspace {
 protected:
  void SetUp() override {
    Workspace::SetUp();
    must("cp \"$SOURCE\"/tests/data/reference/* .");
  }

  void expect_trace(const std::string& name, const std::string& arguments) {
    const std::vector<Json> expected = json_lines(read(name + ".jsonl"));
    const std::vector<Json> actual = trace("--every 30 " + arguments);
    ASSERT_EQ(actual.size(), expected.size());
    for (std::size_t line = 0; line < expected.size(); ++line) {
      SCOPED_TRACE(expected[line]["tick"].dump());
      EXPECT_EQ(actual[line]["tick"], expected[line]["tick"]);
      EXPECT_EQ(actual[line]["held"], expected[line]["held"]);
      for (const char* field : {"threads", "cells"}) {
        if (!expected[line].contains(field)) continue;
        const Json wanted = expected[line][field].flatten();
        const Json got = actual[line][field].flatten();
        ASSERT_EQ(got.size(), wanted.size());
        for (const auto& number : wanted.items()) {
          ASSERT_NEAR(got.at(number.key()), number.value(), 0.001) << field << number.key();
        }
      }
    }
  }

  /// Anti-aliasing differs a little; a letter out of place would cost several decibels.
  void expect_picture(const std::string& name, const std::string& arguments, double least_psnr) {
    run("still --cursor none -o actual.png " + arguments);
    must("ffmpeg -v error -y -i actual.png -i " + name +
         " -lavfi '[0]format=gbrp[a];[1]format=gbrp[b];[a][b]blend=all_mode=difference' "
         "difference.png");
    EXPECT_GT(psnr(decode("actual.png").at(0), decode(name).at(0)), least_psnr);
  }
};

TEST_F(Reference, StringsIdle) { expect_trace("strings-idle", "--drag none --duration 10"); }

TEST_F(Reference, StringsHover) {
  expect_trace("strings-hover", "--seed 7 --drag strings-hover.csv --duration 6");
}

TEST_F(Reference, StringsMiss) {
  expect_trace("strings-miss", "--seed 4000000000 --drag strings-miss.csv --duration 4");
}

TEST_F(Reference, StringsSling) {
  expect_trace("strings-drag", "--drag strings-drag.csv --duration 7 --set physics.release=sling");
}

TEST_F(Reference, StringsThrow) {
  expect_trace("strings-throw", "--drag strings-drag.csv --duration 7");
}

TEST_F(Reference, RopeIdle) { expect_trace("rope-idle", "--kind rope --drag none --duration 5"); }

TEST_F(Reference, RopeDrag) {
  expect_trace("rope-drag", "--kind rope --drag rope-drag.csv --duration 8");
}

TEST_F(Reference, StringsPictures) {
  const std::string scene = "--text-file text.txt --view 0,0,640,800 --size 1280x1600";
  expect_picture("strings-static.png", scene, 38.5);
  expect_picture("strings-held.png", scene + " --drag strings-drag.csv --at 2.6", 38.5);
}

TEST_F(Reference, RopePicture) {
  expect_picture("rope-held.png", "--kind rope --drag rope-drag.csv --at 2.5 --size 760x475", 44);
}

}  // namespace
}  // namespace letterstrings::test
