/// How threads, flying letters, a shape's edge and the camera are finished.
#include "support/planning.h"

namespace letterstrings::test {
namespace {

class Finish : public Planning {
 protected:
  template <typename Item>
  static std::vector<Item> items_at(const Plan& planned, int tick) {
    DrawList list;
    planned.paint(planned.playback().at(tick), list);
    std::vector<Item> items;
    for (const DrawItem& item : list) {
      if (const auto* wanted = std::get_if<Item>(&item)) items.push_back(*wanted);
    }
    return items;
  }

  std::set<std::string> sayings(const Keys& keys) {
    std::set<std::string> all;
    for (const std::string& text : thread_texts(*plan(keys + Keys{"shape.name=heart"}).scene))
      all.emplace(trimmed(text));
    return all;
  }
};

TEST_F(Finish, AThreadSaysAWholePhraseOrNothing) {
  const std::string fix = "Fixed a crash in a property on Command";
  EXPECT_THAT(sayings({"caption.text=" + fix}), testing::ElementsAre(""));
  EXPECT_THAT(sayings({"caption.text=" + fix, "caption.subtitle=v2.0"}),
              testing::ElementsAre("", "v2.0"));
  EXPECT_THAT(sayings({"text.content=We ran, and it was a very long way to go in a night. At last!",
                       "threads.count=2"}),
              testing::ElementsAre("At last!", "We ran"));
  EXPECT_THAT(sayings({"caption.text=مرحبا"}), testing::ElementsAre(""));
}

TEST_F(Finish, AnyWordOfTheClipFillsItsLogo) {
  for (const std::string word : {"Go", "4.2", "発売"}) {
    const Plan planned = plan({"shape.name=heart", "caption.text=" + word});
    const std::string fill = text_of(*planned.scene, planned.scene->figures.front().cells);
    EXPECT_THAT(fill, testing::StartsWith(fmt::format("{0} {0} {0}", word)));
  }
}

TEST_F(Finish, WordsHaveFewThreadsAndASignHasNone) {
  EXPECT_EQ(plan({"shape.text=Letterstrings"}).scene->rig.threads.size(), 3);
  const Plan pair = plan({"shape.name=heart", "shape.beside=shape:star", "shape.between=+",
                          "threads.count=15", "output.size=16:9"});
  const Rect sign = pair.scene->figures.front().artwork->sign;
  ASSERT_FALSE(sign.empty());
  for (const Range thread : pair.scene->rig.threads) {
    const double x = pair.scene->hanging[thread.first].x;
    EXPECT_TRUE(x < sign.left || x > sign.right) << x;
  }
}

TEST_F(Finish, ThreadsHaveStringsButAnEndCardNeverShowsThem) {
  const auto strings = [&](const std::string& lines, int tick) {
    return items_at<StrokeItem>(plan(script(lines) + Keys{"shape.name=heart"}), tick).size();
  };
  EXPECT_GT(strings("morph shape star in 1s\nwait 3s\nreveal", 70), 0);
  for (const int tick : {58, 70, 100})
    EXPECT_EQ(strings("morph shape star in 1s\nwait 0.5s\nreveal", tick), 0) << tick;
  EXPECT_THAT(items_at<StrokeItem>(plan({}), 30), testing::IsEmpty());  // The blob.
}

TEST_F(Finish, FlyingLettersAreBlurredByTheFramesTimeAndLandedOnesAreSharp) {
  const Keys burst = script("burst\nwait 5s");
  const auto mean_blur = [&](const Keys& keys, int tick) {
    const std::vector<GlyphItem> glyphs = items_at<GlyphItem>(plan(burst + keys), tick);
    double sum = 0;
    for (const GlyphItem& glyph : glyphs)
      sum += length({double(glyph.blur_x), double(glyph.blur_y)});
    return sum / double(glyphs.size());
  };
  const Keys heart = {"shape.name=heart"};
  const double usual = mean_blur(heart, 6);
  EXPECT_GT(usual, 3);
  EXPECT_NEAR(mean_blur(heart + Keys{"output.fps=30"}, 6), 2 * usual, 0.2 * usual);
  EXPECT_EQ(mean_blur(heart, 290), 0);
  for (const Keys& sharp : {heart + Keys{"look.blur=0"}, heart + Keys{"output.format=gif"}, Keys()})
    EXPECT_EQ(mean_blur(sharp, 6), 0);

  std::vector<float> scales;
  for (const GlyphItem& glyph : items_at<GlyphItem>(plan(burst + heart), 25)) {
    if (glyph.color.a > 0) scales.push_back(glyph.scale);
  }
  EXPECT_GT(std::ranges::max(scales), 2.5 * std::ranges::min(scales));
}

TEST_F(Finish, TheEdgeOfAShapeThatComesApartHasNoCorners) {
  // With only spaces and dots in it, all that shows is the ground.
  const Plan planned = plan(script("crumble from left in 2s") +
                            Keys{"shape.name=circle", "threads.count=0", "text.content=.",
                                 "look.background=transparent", "output.size=600x600"});
  const Picture seen = frame_at(planned, 1);
  const auto edge_in = [&](int y) {
    int x = 500;
    while (x > 0 && seen.at(x, y)[3] > 128) --x;
    return x;
  };
  int soft_rows = 0;
  for (int y = 200; y < 400; ++y)
    soft_rows += int{seen.at(edge_in(y), y)[3] > 0 || seen.at(edge_in(y) + 1, y)[3] < 255};
  EXPECT_GT(edge_in(300), 150);
  EXPECT_GT(soft_rows, 100);  // The side of a tile would lie on whole pixels.
}

TEST_F(Finish, TheCameraClosesInOnAKnitAndThenDrifts) {
  const Keys knit =
      script("wait 1s\nknit text \"Hello\" in 2s\nwait 3s") + Keys{"shape.name=heart"};
  const Plan planned = plan(knit);
  const auto width_at = [&](int tick) { return subject_pixels(planned, 1, tick).width(); };
  EXPECT_GT(width_at(105), 1.3 * width_at(180));
  for (int tick = 147; tick < 360; ++tick) EXPECT_LT(width_at(tick), planned.size.width);
  EXPECT_NEAR(width_at(300) / width_at(180), 0.96, 0.025);
  const Plan gif = plan(knit + Keys{"output.preset=readme"});
  EXPECT_EQ(gif.view.camera.at(180), gif.view.camera.at(300));
}

}  // namespace
}  // namespace letterstrings::test
