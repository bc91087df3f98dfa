/// How a clip fills the picture, and which letters it uses.
#include "settings/scene_writer.h"
#include "support/colors.h"
#include "support/planning.h"

namespace letterstrings::test {
namespace {

class Composition : public Planning {
 protected:
  Plan at_rest(const Keys& keys) {
    return plan(Keys{"drag=none", "duration=1", "loop=false"} + keys);
  }

  /// The box round all that is drawn, in shares of the picture.
  Rect filled(const Keys& keys) {
    const Picture picture =
        frame_at(at_rest(keys + Keys{"look.background=transparent", "output.scale=0.5"}), 0);
    const Rect box = box_of_ink(picture);
    return {box.left / picture.width, box.top / picture.height, box.right / picture.width,
            box.bottom / picture.height};
  }

  void write_logo(const std::string& left, const std::string& right) {
    write("logo.svg",
          svg_of(fmt::format(
              "<path d='M0 0h55v90H0z' fill='{}'/><path d='M60 10h40v90H60z' fill='{}'/>", left,
              right)));
  }
};

TEST_F(Composition, AResolvedSceneGivesTheSameFrames) {
  write_logo("navy", "gold");
  for (const Keys& keys : {Keys{"shape.file=logo.svg", "story.shapes=Hello",
                                "caption.text=Quick brown fox", "story.style=crumble"},
                           Keys{"kind=cloth"}, Keys{"kind=rope", "threads.style=letters"}}) {
    const Keys small = keys + Keys{"output.size=180x320"};
    const Plan original = plan(small);
    write("resolved.toml", resolved(small, original));
    EXPECT_EQ(frames_at(plan({}, "resolved.toml"), {0, 170, 400}),
              frames_at(original, {0, 170, 400}))
        << keys.front();
  }
}

TEST_F(Composition, AWordFillsAWidePictureAndALabelledLogoABanner) {
  for (const std::string word : {"Go", "v2.0", "Launch"}) {
    EXPECT_GT(subject_pixels(at_rest({"shape.text=" + word, "output.size=16:9"})).width(),
              0.6 * 1920)
        << word;
    EXPECT_EQ(notices(), "");
  }
  for (const std::string label : {"Vue", "Kubernetes"})
    EXPECT_GT(subject_pixels(
                  at_rest({"shape.name=circle", "shape.label=" + label, "output.preset=banner"}))
                  .width(),
              0.65 * 1280)
        << label;
}

TEST_F(Composition, TheShapeSitsNearTheOpticalCentreOfAReel) {
  for (const std::string shape : {"shape.text=v2.0", "shape.name=heart"}) {
    const Rect box = subject_pixels(at_rest({shape, "output.preset=reels"}));
    EXPECT_NEAR(box.centre().y / 1920, 0.44, 0.04) << shape;
    EXPECT_GT(box.width(), 0.76 * 1080) << shape;
    EXPECT_LE(box.bottom, 0.65 * 1920 + 1) << shape;
  }
}

TEST_F(Composition, TheClothFillsTallAndWidePictures) {
  EXPECT_GT(filled({"kind=cloth", "output.preset=reels"}).height(), 0.65);
  EXPECT_GT(filled({"kind=cloth", "output.size=16:9"}).width(), 0.75);
  EXPECT_EQ(at_rest({"kind=cloth", "output.preset=reels", "cloth.rows=12"}).scene->rig.start.size(),
            30 * 12);
}

TEST_F(Composition, EachLineOfAStanzaHasItsOwnRope) {
  const Keys stanza{"kind=rope", "threads.style=letters", "output.preset=reels",
                    "text.content=The river keeps no ledger of the rain,\r\n\r\n  it only "
                    "carries,\nand turns it over, and over again\nOh\n"};
  EXPECT_THAT(thread_texts(*at_rest(stanza).scene),
              testing::ElementsAre("The river keeps no ledger of the rain,", "it only carries,",
                                   "and turns it over, and over again", "Oh "));
  const Rect box = filled(stanza);
  EXPECT_GT(box.height(), 0.3);
  EXPECT_LT(box.bottom, 0.65);
  EXPECT_EQ(at_rest(stanza + Keys{"rope.segments=40"}).scene->rig.threads.size(), 1);
}

TEST_F(Composition, AHeapLiesOnThePicturesLowerEdge) {
  const Keys keys{"shape.text=Hi", "output.preset=reels", "loop=false", "output.scale=0.25",
                  "look.background=transparent"};
  const Rect heap = box_of_ink(frame_at(plan(keys + script("crumble\nwait 1s")), 4.5));
  EXPECT_GT(heap.bottom, 478);
  EXPECT_GT(heap.top, 380);
}

TEST_F(Composition, SpareLettersOfAMorphRiseWithTheOthers) {
  const Plan planned = plan(Keys{"shape.name=circle"} +
                            script("crumble\nwait 2s\nmorph text \"i\" with density 0.5"));
  const Scene& scene = *planned.scene;
  Playback playback = planned.playback();
  for (int tick = 180; tick <= 271; ++tick) {
    const Pose pose = playback.at(tick);
    for (const int mark : scene.figures.front().marks().each()) {
      if (pose.state_of(mark).hidden()) continue;
      ASSERT_LT(pose.marks[mark].y, scene.in_picture.at(0).bottom + 20) << tick;
      ASSERT_LT(tick, 270);
    }
  }
}

TEST_F(Composition, ALaterZoomLeavesAnEarlierKnitAlone) {
  const auto knitting = [&](const std::string& later) {
    return frame_at(
        plan(Keys{"shape.name=star", "output.scale=0.2"} + script("knit shape heart\n" + later)),
        1.2);
  };
  EXPECT_EQ(knitting("camera zoom 0.2"), knitting(""));
}

TEST_F(Composition, AWordBorrowsOneColourOrOneSmoothRun) {
  const auto borrowed = [&] {
    return plan({"shape.file=logo.svg", "story.shapes=3.15", "look.theme=night"})
        .view.looks.front()
        .figures[1]
        .ink.colors;
  };
  write_logo("#3776ab", "#ffd43b");
  EXPECT_EQ(borrowed().size(), 1);
  write_logo("#ff5030", "#ffb020");
  EXPECT_THAT(borrowed(),
              testing::ElementsAre(Color::from_hex(0xff5030), Color::from_hex(0xffb020)));
}

TEST_F(Composition, WithNoTextTheLettersAreTheClipsOwnWords) {
  const auto letters = [&](const Keys& keys) {
    const Plan planned = at_rest(keys);
    EXPECT_EQ(warnings(), "");
    return text_of(*planned.scene, planned.scene->figures.front().cells);
  };
  EXPECT_THAT(letters({"shape.name=star", "shape.label=Orbit", "caption.text=Out now🚀"}),
              testing::StartsWith("Orbit Out now Orbit"));
  EXPECT_THAT(letters({"shape.name=star"}), testing::StartsWith("for("));
  EXPECT_THAT(letters({"caption.text=Quick brown fox"}), testing::StartsWith("for("));
  EXPECT_THAT(letters({"shape.text=Quick brown fox", "text.content=abc"}),
              testing::StartsWith("abcabc"));
}

TEST_F(Composition, ThreadsCarryWholeWords) {
  const std::vector<std::string> words = {"seven", "silver", "herons", "wade",
                                          "in",    "a",      "slow",   "river"};
  for (const std::string seed : {"seed=1", "seed=2", "seed=3"}) {
    for (const std::string& text : thread_texts(
             *at_rest({"shape.name=heart", "text.content=" + joined(words, " "), seed}).scene)) {
      for (const std::string& word : split(text, " "))
        EXPECT_THAT(words, testing::Contains(word)) << text;
    }
  }
}

}  // namespace
}  // namespace letterstrings::test
