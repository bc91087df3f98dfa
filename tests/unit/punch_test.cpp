/// Eases, pulses, weight, styled captions, and the lively automatic story.
#include <numeric>

#include "settings/scene_writer.h"
#include "support/colors.h"
#include "support/pages.h"

namespace letterstrings::test {
namespace {

class Punch : public Planning {
 protected:
  Plan directed(const std::string& lines, const Keys& keys = {}) {
    return plan(Keys{"shape.name=heart", "output.scale=0.25"} + keys + script(lines));
  }

  /// The ticks at which the shape's swell peaks.
  static std::vector<int> swell_peaks(const Plan& planned) {
    std::vector<int> peaks;
    std::array<double, 3> swells{};
    Playback playback = planned.playback();
    for (int tick = 0; tick < planned.ticks; ++tick) {
      swells = {swells[1], swells[2], playback.at(tick).body.swell};
      if (swells[1] > 0.03 && swells[1] > swells[0] && swells[1] >= swells[2])
        peaks.push_back(tick - 1);
    }
    return peaks;
  }
};

TEST(Eases, AllRunFromZeroToOneAndTwoOvershoot) {
  for (const auto& [name, ease] : kEases) {
    EXPECT_NEAR(eased(ease, 0), 0, 1e-12) << name;
    EXPECT_EQ(eased(ease, 1), 1) << name;
    double most = 0;
    for (int step = 0; step <= 100; ++step) most = std::max(most, eased(ease, step / 100.0));
    EXPECT_EQ(most > 1.05, ease == Ease::kBack || ease == Ease::kSpring) << name;
  }
}

TEST_F(Punch, AnEaseChangesTheWayAndNotTheEnd) {
  for (const std::string line : {"camera zoom 40", "set background navy", "morph text \"A\"",
                                 "reveal", "caption \"Hi\"", "crumble"}) {
    const Keys keys{"story.floor=none", "shape.give=0", "shape.reveal=fade", "threads.count=0",
                    "duration=5"};
    const std::vector<Picture> usual =
        frames_at(directed("wait 0.1s\n" + line + " in 1s", keys), {28, 290});
    for (const std::string ease : {"back", "spring"}) {
      const std::vector<Picture> other = frames_at(
          directed(fmt::format("wait 0.1s\n{} in 1s ease {}", line, ease), keys), {28, 290});
      EXPECT_NE(other[0], usual[0]) << line << ease;
      EXPECT_EQ(other[1], usual[1]) << line << ease;
    }
  }
}

TEST_F(Punch, PulsesFallOnTheBeatUntilTheyAreTurnedOff) {
  const std::vector<int> peaks = swell_peaks(
      directed("tempo 120 from 0.1s\nwait 0.2s\npulse every beat\nat 2s\npulse off\nat 3s\npulse"));
  ASSERT_EQ(peaks.size(), 4);
  for (std::size_t i = 0; i < peaks.size(); ++i)
    EXPECT_NEAR(peaks[i] - 3, i < 3 ? 36 + 30.0 * double(i) : 180, 2);
  EXPECT_THAT(refusal(script("pulse every beat")), HasSubstr("tempo 120"));
  EXPECT_THAT(refusal(script("pulse every 0.01s")), HasSubstr("at least 0.1 s apart"));
}

TEST_F(Punch, AShakeMovesTheShapeAndLeavesTheCaption) {
  const std::vector<Picture> frames = frames_at(
      directed("wait 1s\nshake", {"threads.count=0", "caption.text=Hi", "caption.color=red"}),
      {59, 62, 100});
  EXPECT_NE(frames[1], frames[0]);
  EXPECT_EQ(frames[2], frames[0]);
  EXPECT_EQ(box_of_color(frames[1], {255, 0, 0}).centre(),
            box_of_color(frames[0], {255, 0, 0}).centre());
}

TEST_F(Punch, APulledShapeDipsAndComesBackToRest) {
  const std::string lines = "grab thread 50% tip\nmove by 60 30\nwait 1s\nleave";
  const Plan planned = directed(lines);
  Playback playback = planned.playback();
  const Vec2 pulled = playback.at(100).body.offset;
  EXPECT_GT(pulled.x, 1);
  EXPECT_GT(pulled.y, 3);
  EXPECT_EQ(playback.at(280).body.offset, Vec2{});
  EXPECT_EQ(directed(lines, {"shape.give=0"}).playback().at(100).body.offset, Vec2{});
}

TEST_F(Punch, ARevealLandsAtItsEnd) {
  const Plan planned = directed("reveal in 1s", {"look.ink=#2040c0", "output.scale=0.5"});
  EXPECT_THAT(swell_peaks(planned),
              testing::ElementsAre(testing::AllOf(testing::Ge(59), testing::Le(63))));
  const auto has_letters = [&](int tick) {
    const Vec2 middle = subject_pixels(planned, 0, tick).centre();
    const std::vector<Pixel> pixels =
        pixels_in(frames_at(planned, {tick}).front(),
                  Rect{middle.x, middle.y, middle.x, middle.y}.grown(20, 20));
    return std::ranges::any_of(pixels, [](const Pixel& c) {
      return levels_apart(c, {0x20, 0x40, 0xc0}) > 40;
    });
  };
  EXPECT_TRUE(has_letters(48));
  EXPECT_FALSE(has_letters(60));
}

TEST_F(Punch, AChangeStartsFromItsSide) {
  for (const std::string effect : {"unravel", "crumble", "morph first"}) {
    for (const std::string side : {"left", "right"}) {
      const Plan planned = directed(fmt::format("{} from {} in 2s", effect, side));
      const Pose pose = planned.playback().at(effect == "unravel" ? 55 : 18);
      double balance = 0;
      for (const int cell : planned.scene->figures.front().cells.each())
        balance += pose.state_of(cell).attached() ? 0 : planned.scene->marks[cell].home.x - 240;
      EXPECT_GT(side == "left" ? -balance : balance, 1000) << effect << side;
    }
  }
  EXPECT_THAT(refusal(script("knit first from top")), HasSubstr("row by row"));
}

TEST_F(Punch, ATearRipsAcrossTheCloth) {
  const Plan planned = plan(Keys{"kind=cloth", "physics.tear=1.6"} +
                            script("grab thread 50% tip\nmove by 0 260 in 1s\nleave"));
  const Pose pose = planned.playback().at(120);
  std::set<int> columns;
  for (std::size_t link = 0; link < pose.links.size(); ++link) {
    if (!pose.links[link])
      columns.insert(planned.scene->marks[planned.scene->rig.links[link].from].thread);
  }
  EXPECT_GT(columns.size(), 24);
}

TEST_F(Punch, OnlyAScenesOrAScriptsOwnStarsAreEmphasis) {
  const auto emphasised = [](const Plan& planned) {
    return std::ranges::count_if(caption_at(planned).block->glyphs, &TextBlock::Glyph::emphasised);
  };
  write("s.toml", "caption.text = 'a *bc* \\*'");
  EXPECT_EQ(emphasised(plan({}, "s.toml")), 2);
  EXPECT_EQ(emphasised(directed("caption \"a *{seed}*\"")), 4);
  const Keys flag{"caption.text=a *bc*"};
  EXPECT_EQ(emphasised(plan(flag)), 0);
  for (const auto& [keys, scene] : {std::pair{flag, ""}, {Keys{}, "s.toml"}}) {
    const Plan original = plan(keys, scene);
    write("resolved.toml", resolved(keys, original, scene));
    EXPECT_EQ(plan({}, "resolved.toml").spec.captions, original.spec.captions);
  }
}

TEST_F(Punch, ACaptionHasItsSizeItsColourAndItsEntrance) {
  const auto boxes = [&](const std::string& style) {
    std::vector<Rect> found;
    for (const Picture& frame : frames_at(
             directed("wait 1s\ncaption \"Hello\" with color red, " + style, {"output.scale=0.5"}),
             {61, 68, 150}))
      found.push_back(box_of_color(frame, {255, 0, 0}));
    return found;
  };
  const std::vector<Rect> cut = boxes("enter cut");
  const double width = cut[2].width();
  EXPECT_EQ(cut[0].width(), width);
  EXPECT_NEAR(boxes("size 1.5")[2].width(), 1.5 * width, 3);
  EXPECT_TRUE(boxes("enter fade")[1].empty());
  EXPECT_GT(boxes("enter pop")[1].width(), width);
  EXPECT_LT(boxes("enter type")[1].right, cut[2].right - cut[2].width() / 4);
}

class LivelyStory : public Planning {
 protected:
  using Film = std::vector<std::vector<double>>;

  Plan story(int seed, const Keys& keys = {}) {
    return plan(Keys{"shape.name=heart", "story.shapes=v3.0", "look.cursor=none",
                     "output.size=72x90", "look.ink=black", "look.background=white",
                     fmt::format("seed={}", seed)} +
                keys);
  }

  /// How dark each pixel is, ten times a second.
  static Film film_of(const Plan& planned) {
    std::vector<int> ticks;
    for (int tick = 0; tick < planned.ticks; tick += 6) ticks.push_back(tick);
    Film film;
    for (const Picture& frame : frames_at(planned, ticks)) {
      std::vector<double>& darks = film.emplace_back();
      for (const Pixel& pixel : pixels_in(frame, {0, 0, 72, 90}))
        darks.push_back(1 - luma(pixel) / 255);
    }
    return film;
  }

  static double mean(const std::vector<double>& values) {
    return std::reduce(values.begin(), values.end()) / double(values.size());
  }

  static double difference(const std::vector<double>& a, const std::vector<double>& b) {
    return std::inner_product(a.begin(), a.end(), b.begin(), 0.0, std::plus(),
                              [](double x, double y) { return std::abs(x - y); }) /
           double(a.size());
  }
};

TEST_F(LivelyStory, StartsAtOnceAndIsNeverEmptyOrIdle) {
  for (int seed = 1; seed <= 8; ++seed) {
    const Film film = film_of(story(seed, {"story.style=any"}));
    ASSERT_EQ(film.size(), 70);
    EXPECT_GT(difference(film[0], film[6]), 0.05) << seed;
    for (std::size_t i = 0; i + 15 < film.size(); ++i) {
      EXPECT_GT(mean(film[i]), 0.015) << seed << ' ' << i;
      EXPECT_GT(std::max(difference(film[i], film[i + 5]), difference(film[i], film[i + 10])),
                0.002)
          << seed << ' ' << i;
    }
  }
}

TEST_F(LivelyStory, SeedsTellItInDifferentWays) {
  std::vector<Film> films;
  for (int seed = 1; seed <= 4; ++seed) films.push_back(film_of(story(seed)));
  for (std::size_t a = 0; a < films.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b)
      EXPECT_GT(difference(films[a][10], films[b][10]), 0.05) << a << b;
  }
}

TEST_F(LivelyStory, ARevealEndsOnACardOfTheLogoAndTheWord) {
  for (const std::string duration : {"auto", "4"}) {
    const Keys keys{"story.reveal=true", "story.shapes=v{{3}}", "duration=" + duration};
    const Plan planned = story(1, keys);
    EXPECT_EQ(planned.seconds, duration == "auto" ? 7 : 4);
    EXPECT_EQ(planned.spec.figures.back().shape.label, "v{3}");
    EXPECT_EQ(planned.scene->timeline.revealed.back().at(planned.ticks - 90), 1);
    write("p.drag", planned.script->text);
    EXPECT_EQ(film_of(story(1, keys + Keys{"drag=p.drag"})), film_of(planned));
  }
}

}  // namespace
}  // namespace letterstrings::test
