/// How cards are laid out, how they move, and what a script may say of them.
#include <set>

#include "support/colors.h"
#include "support/pages.h"

namespace letterstrings::test {
namespace {

using Corners = std::vector<std::array<Vec2, 4>>;

constexpr Pixel kShotBlue{0x12, 0x67, 0xc9, 255};
const std::vector<std::string> kEveryCard = {
    "\"Shot\" \"A line\" with picture \"shot.svg\"",
    "\"Phone\" with picture \"tall.svg\"",
    "\"Code\" with code \"a.sh\"",
    "\"List\" with list [\"a\", \"b\", \"c\", \"d\", \"e\", \"f\"]",
    "\"Short\"",
    "\"I\"",
    "\"A heading that is a good deal too long for letters\" with by \"@ada\"",
    "\"Knit\" with picture \"shot.svg\", enter knit",
    "\"Rise\" with list [\"a\", \"b\", \"c\", \"d\", \"e\", \"f\"], enter rise",
    "\"10,000\" \"stars\" with enter count"};

class Cards : public Planning {
 protected:
  void SetUp() override {
    Planning::SetUp();
    const auto drawing = [](int width, int height, const std::string& more) {
      return fmt::format(
          "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {0} {1}'><path d='M0 0h{0}v{1}H0z' "
          "fill='#1267c9'/>{2}</svg>",
          width, height, more);
    };
    write("shot.svg", drawing(160, 100, "<path d='M107 25h10v10h-10z' fill='red'/>"));
    write("tall.svg", drawing(9, 20, ""));
    write("a.sh", "jelly build\n\tdone\n");
  }

  Plan shown(const std::string& lines, const Keys& keys = {}) {
    return plan(
        Keys{"shape.name=heart", "shape.density=0.5", "output.size=540x960", "look.cursor=none"} +
        script(lines) + keys);
  }

  static Corners corners(const Plan& plan, std::size_t card, double tick) {
    return corners_at(*plan.view.cards.at(card), tick, plan.view.page, plan.size);
  }

  static Rect box_round(const Corners& faces) {
    Rect box;
    for (const auto& face : faces) {
      for (const Vec2 corner : face) box.include(corner);
    }
    return box;
  }
};

TEST_F(Cards, EachIsLevelAndStillWithinItsTimeAndThenLeavesThePicture) {
  std::string lines = "header \"Jelly 3.0\"\nwait 1s\n";
  for (const std::string& card : kEveryCard) lines += "card " + card + " in 2s\n";
  for (const std::string size : {"540x960", "540x540", "960x540", "1200x300", "300x1200"}) {
    const Plan planned = shown(lines + "card none", {"output.size=" + size});
    for (std::size_t i = 0; i < kEveryCard.size(); ++i) {
      SCOPED_TRACE(size + ' ' + kEveryCard[i]);
      const int cue = 60 + 120 * int(i);
      const Corners rest = corners(planned, i, cue + 72);
      ASSERT_FALSE(rest.empty());
      for (const auto& face : rest) {
        EXPECT_EQ(face[0].y, face[1].y);
        EXPECT_EQ(face[2], (Vec2{std::floor(face[2].x), std::floor(face[2].y)}));
      }
      for (const double later : {72.5, 90.0, 120.0})
        EXPECT_EQ(corners(planned, i, cue + later), rest);
      const Rect box = box_round(rest);
      const Rect safe = safe_rect(planned.size, planned.spec.camera).grown(1, 1);
      EXPECT_TRUE(safe.contains(box.corner()) && safe.contains({box.right, box.bottom}));
      // It can be read well before that.
      EXPECT_LT(distance(box_round(corners(planned, i, cue + 48)).centre(), box.centre()),
                0.06 * std::max(planned.size.width, planned.size.height));
      if (planned.view.cards[i]->cue.card.entrance != CardEntrance::kDrop) continue;
      EXPECT_LT(box_round(corners(planned, i, planned.view.cards[i]->flight.span().start)).bottom,
                0);
      EXPECT_GT(box_round(corners(planned, i, cue + 120 + 38)).top, planned.size.height);
    }
  }
}

TEST_F(Cards, ADropRocksAndTheNextIsOnItsWayBeforeItHasGone) {
  const Plan planned = shown("card " + kEveryCard[0] + " in 2s\ncard \"Next\"");
  std::set<bool> tilts;
  for (int tick = 20; tick < 60; ++tick) {
    const auto face = corners(planned, 0, tick).at(0);
    if (std::abs(face[0].y - face[1].y) > 5) tilts.insert(face[0].y > face[1].y);
  }
  EXPECT_EQ(tilts.size(), 2);
  EXPECT_LT(box_round(corners(planned, 0, 140)).top, 960);
  EXPECT_GT(box_round(corners(planned, 1, 140)).bottom, 0);
}

TEST_F(Cards, TheyMoveAlikeUnderAnyPhysics) {
  const std::string lines = "card " + kEveryCard[3] + " in 1.5s\ncard none";
  const Plan usual = shown(lines);
  const Plan wild = shown("set wind 2\n" + lines,
                          {"physics.gravity=-2", "physics.substeps=7", "physics.damping=0.5"});
  for (int tick = 0; tick < 140; ++tick)
    ASSERT_EQ(corners(wild, 0, tick), corners(usual, 0, tick)) << tick;
  EXPECT_EQ(frame_at(wild, 1.3), frame_at(usual, 1.3));
}

TEST_F(Cards, APictureHasItsExactColoursTheWholeSafeWidthAndIsNotRedrawn) {
  const Plan planned = shown("card " + kEveryCard[0],
                             {"output.preset=reels", "output.size=1080x1920", "loop=false"});
  const Rect box = box_round(corners(planned, 0, 80));
  EXPECT_NEAR(box.width(), 0.78 * 1080, 1.5);
  EXPECT_NEAR(box.width() / box.height(), 1.6, 0.01);
  const Background background = planned.background();
  Canvas canvas(background, planned.view.atlas);
  Playback playback = planned.playback();
  DrawList list;
  planned.paint(playback.at(80), list);
  const Image& image = canvas.draw(list).image;
  for (const Vec2 at : {box.corner() + Vec2{0, 100}, box.corner() + Vec2{100, 0},
                        Vec2{box.right - 1, box.bottom - 100}})
    EXPECT_EQ(image.row(int(at.y))[int(at.x)], color_of(kShotBlue));
  EXPECT_NE(image.row(int(box.top))[int(box.left)], color_of(kShotBlue));
  planned.paint(playback.at(150), list);
  EXPECT_THAT(canvas.draw(list).changed, testing::IsEmpty());
}

TEST_F(Cards, AFocusPushesInToTwiceTheSizeWhileTheFrameStays) {
  const Plan planned = shown("card \"A\" with picture \"shot.svg\", focus 70% 30%");
  const std::vector<Picture> frames = frames_at(planned, {80, 200});
  const Rect before = box_of_color(frames[0], {255, 0, 0});
  const Rect after = box_of_color(frames[1], {255, 0, 0});
  EXPECT_NEAR(after.width(), 2 * before.width(), 3);
  EXPECT_LT(distance(after.centre(), box_round(corners(planned, 0, 200)).centre()), 2);
  EXPECT_EQ(box_of_color(frames[1], kShotBlue, 0), box_of_color(frames[0], kShotBlue, 0));
}

TEST_F(Cards, ThreadsHangClearOfTheHeader) {
  std::string lines = "header \"Jelly 3.0\"\n";
  for (const std::string& card : std::span(kEveryCard).first(7))
    lines += "card " + card + " in 2s\n";
  for (const std::string size : {"540x960", "540x540", "960x540"}) {
    const Plan planned = shown(lines, {"output.size=" + size});
    Rect header = logos_at(planned, 0).at(0);
    header.enclose(caption_at(planned).frame);
    for (const auto& card : planned.view.cards) {
      for (const CardThread& thread : card->flight.at(card->cue.caught + 60).threads) {
        for (int step = 0; step <= 100; ++step) {
          const Vec2 at = mix(thread.nodes.front(), thread.nodes.back(), step / 100.0) *
                          planned.view.page.scale_for(planned.size);
          ASSERT_FALSE(header.grown(5, 0).contains(at))
              << size << ' ' << card->cue.card.heading.text;
        }
      }
    }
  }
}

TEST_F(Cards, ThreadsSayTheHeadingOrItsHalvesAndNeverOneWordTwice) {
  for (const auto& [heading, letters] : std::vector<std::pair<std::string, std::vector<int>>>{
           {"Hi you", {5, 5}},
           {"It is on, and it is", {6, 7}},
           {"It is on the go now and on a phone as it is on the web", {0, 0}}}) {
    const Plan planned = shown("card \"" + heading + "\" with picture \"shot.svg\"");
    DrawList list;
    planned.paint(planned.playback().at(120), list);
    std::vector<int> on_each_side(2);
    for (const DrawItem& item : list) {
      const auto* glyph = std::get_if<GlyphItem>(&item);
      if (glyph != nullptr && glyph->y < kSubpixels * box_round(corners(planned, 0, 120)).top)
        ++on_each_side[glyph->x < kSubpixels * planned.size.width / 2 ? 0 : 1];
    }
    EXPECT_EQ(on_each_side, letters) << heading;
  }
}

TEST_F(Cards, WordsCanBeReadInTimeAndAreGoneBeforeTheirCardFallsOverThem) {
  const Plan planned =
      shown("caption \"Before\"\nwait 1s\ncard " + kEveryCard[0] + " in 2s\ncard none");
  EXPECT_THAT(words_at(planned, 70), testing::IsEmpty());
  const ShownWords words = caption_at(planned, 60 + 48);
  EXPECT_EQ(words.presence, 1);
  EXPECT_EQ(words.block->text.title.text, "Shot");
  for (int tick = 108; tick < 220; ++tick) {
    if (words_at(planned, tick).empty()) continue;
    ASSERT_LT(box_round(corners(planned, 0, tick)).bottom, words.frame.top) << tick;
  }
}

TEST_F(Cards, ANumberCountsUpWithItsSignsAndStaysCentred) {
  const Plan planned = shown("card \"$1,204.5M\" \"raised\" with enter count");
  const TextBlock& block = *planned.view.cards.at(0)->faces.at(0).words;
  ASSERT_GT(block.steps.size(), 20);
  EXPECT_EQ(block.glyphs.size(), 9);
  EXPECT_EQ(block.steps.front().size(), 5);  // "$0.0M"
  const auto middle_of = [](const std::vector<TextBlock::Glyph>& glyphs) {
    return (glyphs.front().centre.x + glyphs.back().centre.x) / 2;
  };
  std::set<int> last_digits;
  for (const std::vector<TextBlock::Glyph>& step : block.steps) {
    EXPECT_NEAR(middle_of(step), middle_of(block.glyphs), 0.01);
    last_digits.insert(std::ranges::find(step, 7, &TextBlock::Glyph::cluster)->shape);
  }
  EXPECT_GT(last_digits.size(), 4);
  const std::vector<Picture> frames = frames_at(planned, {100, 135, 150});
  EXPECT_NE(frames[0], frames[1]) << "it lands in a spray of letters";
  EXPECT_EQ(frames[1], frames[2]);
}

TEST_F(Cards, TimeFollowsTheTextUnlessTheScriptSetsIt) {
  const auto seconds = [&](const std::string& lines) {
    return brief(script(lines)).synopsis.seconds;
  };
  EXPECT_GT(seconds("card \"A much longer heading\" \"that has a line to be read as well\""),
            seconds("card \"A\"") + 2);
  EXPECT_EQ(seconds("card \"A\" in 0.2s"), 0.2);
  EXPECT_EQ(seconds("card \"A\" until 5s with enter rise"), 5);
  EXPECT_EQ(brief(script("meanwhile card \"A\"\nwait 0.1s\npulse")).synopsis.cues.back().tick, 6);
  EXPECT_EQ(corners(shown("card \"A\" in 0.2s\nwait 2s"), 0, 30),
            corners(shown("card \"A\""), 0, 30));
  // One that is replaced at once, or in mid-air, leaves no trace.
  EXPECT_EQ(frame_at(shown("card \"A\" in 0s\ncard \"B\" in 0.3s\ncard \"C\""), 2),
            frame_at(shown("card \"C\""), 2));
}

TEST_F(Cards, ACutAndACatchLandOnTheBeat) {
  must("ffmpeg -v error -f lavfi -i sine=d=20 a.wav");
  for (const int tempo : {75, 100, 120, 180}) {
    const Plan planned = shown("snap to beat\nwait 0.4s\ncard \"A\"\ncard \"B\"\ncard none",
                               {"audio.file=a.wav", fmt::format("audio.tempo={}", tempo)});
    for (const CardCue& cue : planned.scene->timeline.cards) {
      EXPECT_EQ(cue.caught % (3600 / tempo), 0) << tempo;
      EXPECT_EQ(cue.leaves % (3600 / tempo), 0) << tempo;
    }
  }
}

TEST_F(Cards, TheShapeMakesWayAndComesBackForALoop) {
  const Keys loop{"loop=true", "look.background=transparent"};
  const Plan planned =
      shown("wait 0.5s\ncard \"Hi\" in 1.5s\ncard none\nmorph first in 1s\nlinger 1.5s", loop);
  EXPECT_EQ(planned.scene->loop_ticks, planned.ticks);
  EXPECT_TRUE(box_of_ink(frame_at(planned, 2.69)).empty());
  EXPECT_FALSE(box_of_ink(frame_at(planned, 4)).empty());
  EXPECT_THAT(refusal(script("wait 1s\ncard \"Hi\"") + loop),
              HasSubstr("p.drag:2: the clip cannot loop"));
  // With no shape of its own, the clip opens on the card.
  EXPECT_TRUE(box_of_ink(frame_at(plan(script("card \"Hi\"\ncard none") + loop), 0)).empty());
}

TEST_F(Cards, ACaptionWaitsForTheCardToLeave) {
  const Plan planned = shown("card \"Hi\" in 2s\ncaption \"Late\"\nwait 1s\nmorph first");
  EXPECT_THAT(warnings(),
              HasSubstr("p.drag:2: this caption does not show while the card of line 1 does"));
  EXPECT_THAT(words_at(planned, 170), testing::IsEmpty());
  EXPECT_EQ(caption_at(planned, 260).block->text.title.text, "Late");
  shown("card \"Hi\" in 2s\ncaption \"In time\"\nmorph first");
  EXPECT_EQ(warnings(), "");
}

TEST_F(Cards, BadOnesAreRefusedWithTheirPlace) {
  write("bad.png", "no picture");
  for (const auto& [line, message] : std::vector<std::pair<std::string, std::string>>{
           {"card \"A\" with enter count", "needs a number"},
           {"card \"A\" with focus 5% 5%", "needs a picture"},
           {"card \"A\" with picture \"shot.svg\", focus 120% 5%", "the focus"},
           {"card \"A\" with picture \"shot.svg\", list [\"a\"]", "at most one"},
           {"card \"A\" with picture \"absent.png\"", "absent.png"},
           {"card \"A\" with picture bad.png", "bad.png"},
           {"card \"A\" with code \"absent.sh\"", "absent.sh"},
           {"card \"A\" with code \"/dev/null\"", "the file is empty"},
           {"card \"A\" with list one", "square brackets"},
           {"card \"A\" with from 2s", "\"from\" needs a video"},
           {"card \"A\" with video \"a.mp4\", speed 0", "the speed"},
           {"card \"" + std::string(2001, 'x') + '"', "limit of 2000 bytes"},
           {"repeat 501\ncard \"A\" in 0.1s\nend", "limit of 500 cards"},
           {"cards", "--storyboard"}}) {
    EXPECT_THAT(refusal(script(line)),
                testing::AllOf(testing::StartsWith("p.drag:"), HasSubstr(message)))
        << line;
  }
}

TEST_F(Cards, TheyDoNotCountAsShapesOrCaptions) {
  std::string lines;
  for (int i = 0; i < 210; ++i)
    lines += fmt::format("card \"{}\" \"line\" with enter rise in 0.1s\n", i);
  EXPECT_EQ(shown(lines).view.cards.size(), 210);
}

TEST_F(Cards, IfRunsItsLinesByWhetherAVarOrAShapeIsGiven) {
  write("s.toml", "[vars]\nfull = 'x'\nblank = ''");
  for (const auto& [condition, runs] : {std::pair{"full", true},
                                        {"blank", false},
                                        {"absent", false},
                                        {"no blank", true},
                                        {"shape", false},
                                        {"no shape", true}}) {
    EXPECT_EQ(
        brief(script(fmt::format("if {}\nwait 1s\nend", condition)), "s.toml").synopsis.seconds,
        runs ? 1 : 0)
        << condition;
  }
  EXPECT_EQ(brief(script("if shape\nwait 1s\nend") + Keys{"shape.name=star"}).synopsis.seconds, 1);
}

}  // namespace
}  // namespace letterstrings::test
