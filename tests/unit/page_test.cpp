/// How words and their subject share the picture, and which colours they take.
#include "page/stack.h"

#include <set>
#include "support/colors.h"
#include "support/pages.h"

namespace letterstrings::test {
namespace {

constexpr Pixel kLogoOrange{0xe8, 0x59, 0x0c, 255};

TEST(Stacks, FixedPartsComeFirstAndAFlexibleOneTakesWhatIsLeft) {
  Rect fixed;
  Rect flexible;
  Rect whole;
  const auto square = [](Vec2 room) { return Measure{Vec2{1, 1} * std::min(room.x, room.y)}; };
  const Stack row =
      Stack::row(
          {Stack::flexible(square).into(flexible), Stack(), Stack::fixed({30, 10}).into(fixed)}, 10)
          .padded({5, 5})
          .into(whole);
  row.place({0, 0, 100, 200}, {50, 100});
  EXPECT_EQ(flexible, (Rect{5, 75, 55, 125}));
  EXPECT_EQ(fixed, (Rect{65, 95, 95, 105}));
  EXPECT_EQ(whole, (Rect{0, 70, 100, 130}));
  row.place({0, 0, 400, 30}, {0, 0});
  EXPECT_EQ(whole, (Rect{0, 0, 70, 30}));
}

TEST(Stacks, ARowLevelsItsPartsWithoutTheirTrails) {
  Rect words;
  Rect logo;
  const auto with_threads = [](Vec2 /*room*/) { return Measure{{40, 60}, 20}; };
  Stack::row({Stack::fixed({10, 10}).into(words), Stack::flexible(with_threads).into(logo)}, 0)
      .place({0, 0, 100, 100}, {50, 50});
  EXPECT_EQ(words.centre().y, 50);
  EXPECT_EQ(logo.top, 30);
}

class Pages : public Planning {
 protected:
  void SetUp() override {
    Planning::SetUp();
    write("logo.svg", svg_of("<circle cx='50' cy='50' r='50' fill='#e8590c'/>"));
    write("wide.svg", svg_of("<path d='M0 44h100v12H0z' fill='#e8590c'/>"));
    write("black.svg", svg_of("<circle cx='50' cy='50' r='50'/>"));
  }

  Plan logo(const std::string& lines, const Keys& keys = {}) {
    return plan(Keys{"shape.file=logo.svg", "output.size=540x540", "look.cursor=none"} +
                script(lines) + keys);
  }

  /// The full colour of the glyphs of one role, in the frame at a tick.
  static Color ink_of(const Plan& planned, TextRole role, int tick = 0) {
    return color_of(
        strongest(frames_at(planned, {tick}).front(), caption_at(planned, tick).box_of(role)));
  }
};

TEST_F(Pages, WordsKeepOneGapToTheirSubjectAndTheGroupIsCentred) {
  for (const std::string file : {"logo.svg", "wide.svg"}) {
    const Plan planned =
        logo("caption \"One\"\nat 1s\ncaption \"Two\\nlines\" \"and more\"\nlinger 1s",
             {"shape.file=" + file, "output.size=540x960", "caption.position=top"});
    const Rect subject = subject_pixels(planned);
    EXPECT_EQ(subject_pixels(planned, 0, 119), subject);
    const Rect one = caption_at(planned).frame;
    const Rect two = caption_at(planned, 119).frame;
    EXPECT_NEAR(one.bottom, two.bottom, 1);
    EXPECT_NEAR(subject.top - one.bottom, 55, 20) << file;
    EXPECT_NEAR((two.top + subject.bottom) / 2, 420, 50) << file;
  }
}

TEST_F(Pages, ACaptionFollowsItsSubjectFromShapeToShape) {
  const Plan planned = logo("caption \"Stays\"\nmorph file \"wide.svg\" in 1s\nlinger 1s");
  const auto gap = [&](int figure, int tick) {
    return subject_pixels(planned, figure, tick).top - caption_at(planned, tick).frame.bottom;
  };
  EXPECT_NEAR(gap(1, 100), gap(0, 0), 1.5);
  EXPECT_GT(caption_at(planned, 100).frame.top, caption_at(planned).frame.top + 40);
  for (int tick = 0; tick < 100; ++tick) ASSERT_EQ(caption_at(planned, tick).presence, 1);
}

TEST_F(Pages, CaptionsShareOneSizeAndOnlyAVeryLongOneShrinks) {
  const std::string usual =
      "caption \"Hi\"\nat 1s\ncaption \"Dashboards now load twice as fast\"\nat 2s\n";
  std::string essay;
  for (int i = 0; i < 60; ++i) essay += "and so on ";
  const Plan planned = logo(usual + "caption \"" + essay + "\"\nlinger 1s");
  EXPECT_EQ(caption_at(planned, 119).em(), caption_at(planned).em());
  EXPECT_LT(caption_at(planned, 179).em(), 0.7 * caption_at(planned).em());
  const Plan without = logo(usual);
  EXPECT_EQ(caption_at(without).em(), caption_at(planned).em());
  EXPECT_NEAR(caption_at(without).frame.top, caption_at(planned).frame.top, 15);
}

TEST_F(Pages, ADraftIsLaidOutAsTheFullClipIs) {
  const auto box = [&](const std::string& scale) {
    return caption_at(
               logo("caption \"Dashboards now load twice as fast\"", {"output.scale=" + scale}))
        .frame;
  };
  EXPECT_NEAR(box("4").top, 8 * box("0.5").top, 5);
  EXPECT_NEAR(box("4").width(), 8 * box("0.5").width(), 1e-6);
}

TEST_F(Pages, PositionAlignmentAndEyebrowWorkAsKeysAndAfterWith) {
  const Keys wide{"output.size=960x540"};
  const Plan keyed = logo("wait 1s", wide + Keys{"caption.text=A title", "caption.eyebrow=NEW",
                                                 "caption.position=right", "caption.align=center"});
  const Plan styled =
      logo("caption \"A title\" with eyebrow \"NEW\", position right, align center", wide);
  EXPECT_EQ(frame_at(keyed, 0), frame_at(styled, 0));
  const ShownWords words = caption_at(keyed);
  EXPECT_GT(words.frame.left, subject_pixels(keyed).right);
  const Rect eyebrow = words.box_of(TextRole::kEyebrow);
  EXPECT_LT(eyebrow.bottom, words.box_of(TextRole::kTitle).top);
  EXPECT_NEAR(eyebrow.centre().x, words.frame.centre().x, 2);

  const Plan left = logo("caption \"A title\" with eyebrow \"NEW\", position bottom, align left");
  EXPECT_GT(caption_at(left).frame.top, subject_pixels(left).bottom);
  EXPECT_NEAR(caption_at(left).box_of(TextRole::kEyebrow).left, subject_pixels(left).left, 3);
  const Plan freed =
      logo("caption \"A\" with position auto", wide + Keys{"caption.position=right"});
  EXPECT_LT(caption_at(freed).frame.right, subject_pixels(freed).left);
}

TEST_F(Pages, CodeIsMonospaceOnATintUnlessItCameFromAFlag) {
  const auto width = [&](const std::string& text) {
    return caption_at(logo("caption \"" + text + "\"")).box_of(TextRole::kCodeTint).width();
  };
  EXPECT_NEAR(width("`WiiiiW`"), width("`WWWWWW`"), 1e-6);
  EXPECT_GT(width("`WiiiiW`"), 100);
  const Keys flag{"caption.text=`a`"};
  EXPECT_EQ(caption_at(plan(flag)).block->glyphs.size(), 3);
  write("kept.toml", resolved(flag, plan(flag)));
  EXPECT_EQ(caption_at(plan({}, "kept.toml")).block->glyphs.size(), 3);
}

TEST_F(Pages, AHeaderKeepsTheFirstShapeAtTheTopUntilItIsCleared) {
  const std::string lines =
      "morph text \"3.0\" in 1s\nheader \"Jelly {seed}\"\nat 3s\nheader none\nlinger 1s";
  const Plan planned = logo(lines, {"look.ink=black", "shape.own_colors=true"});
  EXPECT_THAT(words_at(planned, 59), testing::IsEmpty());
  EXPECT_THAT(words_at(planned, 200), testing::IsEmpty());
  const ShownWords header = caption_at(planned, 170);
  EXPECT_EQ(header.block->text.title.text, "Jelly 1337");
  const Rect mark = box_of_color(frames_at(planned, {170}).front(), kLogoOrange, 1);
  EXPECT_NEAR(mark.height(), 33, 4);
  EXPECT_LT(mark.right, header.frame.left);
  EXPECT_NEAR((mark.left + header.frame.right) / 2, 270, 2);
  EXPECT_LT(mark.bottom, subject_pixels(planned, 1, 170).top);
  EXPECT_TRUE(box_of_color(frames_at(planned, {200}).front(), kLogoOrange, 1).empty());

  const Plan bare = plan(script("header \"Alone\""));
  EXPECT_THAT(logos_at(bare, 0), testing::IsEmpty());
  EXPECT_NEAR(caption_at(bare).frame.centre().x, 540, 1);
}

TEST_F(Pages, ALoopEndsOnThePageThatItOpenedWith) {
  const Plan planned =
      logo("caption \"One\"\nat 1s\nheader \"Top\"\ncaption \"Two\" with position bottom",
           {"loop=true", "duration=4"});
  const std::vector<Picture> frames = frames_at(planned, {0, 150, 240});
  EXPECT_NE(frames[1], frames[0]);
  EXPECT_EQ(frames[2], frames[0]);
}

TEST_F(Pages, CaptionsInQuickSuccessionNeverShowTogether) {
  const Plan planned = logo(
      "caption \"A\"\nat 1s\ncaption \"B\"\nwait 0.05s\ncaption \"C\" with enter cut\nlinger 1s");
  for (int tick = 0; tick < planned.ticks; ++tick)
    ASSERT_LE(words_at(planned, tick).size(), 1) << tick;
}

TEST_F(Pages, AnEndCardIsAModestLogoAboveItsNameAndAddress) {
  for (const std::string size : {"540x960", "540x540", "960x540"}) {
    write("s.toml", "[vars]\nname = 'Jelly'\nrelease = '3.0'\nurl = 'jelly.example'");
    const Plan planned =
        plan({"template=release", "shape.file=logo.svg", "output.size=" + size}, "s.toml");
    const ShownWords words = caption_at(planned, planned.ticks);
    EXPECT_EQ(words.block->text.title.text, "Jelly 3.0");
    const Rect mark = subject_pixels(planned, 2, planned.ticks);
    EXPECT_NEAR(mark.width() / 540, 0.35, 0.06) << size;
    EXPECT_LT(mark.bottom, words.frame.top) << size;
    EXPECT_NEAR(mark.centre().x, words.frame.centre().x, 1) << size;
    EXPECT_GT(words.box_of(TextRole::kAddress).height(), 0.03 * 540);
    const Color address = ink_of(planned, TextRole::kAddress, planned.ticks);
    EXPECT_NEAR(hue({address.r, address.g, address.b}), hue(kLogoOrange), 6);
    EXPECT_LT(to_oklab(ink_of(planned, TextRole::kTitle, planned.ticks)).chroma(), 0.01);
  }
}

TEST_F(Pages, AZoomOnAnEndCardStartsFromTheEndCard) {
  const Plan planned = logo(
      "reveal in 0.5s\ncamera zoom 1.1 in 1s\ncamera back in 1s\nwait 1s\ngrab thread 1 "
      "tip\nrelease");
  const double card = subject_pixels(planned, 0, 30).width();
  EXPECT_NEAR(subject_pixels(planned, 0, 90).width(), 1.1 * card, 0.5);
  EXPECT_NEAR(subject_pixels(planned, 0, 150).width(), card, 0.5);
  EXPECT_NEAR(subject_pixels(planned, 0, planned.ticks).width(), subject_pixels(planned).width(),
              1e-6);
}

TEST_F(Pages, AColourThatNobodyChoseIsTheLogosOrNeutral) {
  const std::string lines = "caption \"Title\" with eyebrow \"HHH\", size 2";
  EXPECT_NEAR(to_oklab(ink_of(logo(lines, {"look.theme=night"}), TextRole::kEyebrow)).a,
              to_oklab(color_of(kLogoOrange)).a, 0.02);
  EXPECT_LT(to_oklab(ink_of(logo(lines, {"look.theme=night", "shape.file=black.svg"}),
                            TextRole::kEyebrow))
                .chroma(),
            0.03);
  EXPECT_EQ(ink_of(logo(lines, {"look.accent=#1747c9"}), TextRole::kEyebrow),
            Color::from_hex(0x1747c9));

  const Plan labelled = logo("wait 1s", {"look.theme=night", "shape.label=3.0"});
  for (const int cell : labelled.scene->figures[0].cells.each()) {
    const Oklab color = to_oklab(labelled.view.looks[0].marks[cell]);
    ASSERT_TRUE(color.chroma() < 0.03 || color.a > 0.05) << cell;
  }
}

TEST_F(Pages, ABrandsInkColoursWordsAndLeavesTheLogoAlone) {
  write("brand.toml", "look.ink = '#1747c9'");
  for (const auto& [file, own] :
       {std::pair{"logo.svg", kLogoOrange}, {"black.svg", Pixel{0, 0, 0, 255}}}) {
    const Keys keys =
        script("caption \"Title\"\nreveal in 0s") +
        Keys{"look.brand=brand.toml", "output.size=540x540", std::string("shape.file=") + file};
    const Plan planned = plan(keys);
    const Vec2 middle = subject_pixels(planned).centre();
    EXPECT_EQ(frame_at(planned, 0).at(int(middle.x), int(middle.y)), own);
    EXPECT_EQ(ink_of(planned, TextRole::kTitle), Color::from_hex(0x1747c9));
    write("kept.toml", resolved(keys, planned));
    EXPECT_EQ(frame_at(plan({}, "kept.toml"), 0), frame_at(planned, 0));
    EXPECT_EQ(frame_at(plan(keys + Keys{"look.ink=green"}), 0).at(int(middle.x), int(middle.y)),
              (Pixel{0, 128, 0, 255}));
  }
}

/// The least contrast between a role's ink and the pixels that touch its box from above and below.
double least_contrast_round(const Plan& planned, TextRole role) {
  const Picture picture = frame_at(planned, 0);
  const Rect box = caption_at(planned).box_of(role);
  const Color ink = planned.view.looks[0].words.color_of(
      role, PageInks::Stress::kNone, caption_at(planned).block->text.style.color);
  EXPECT_FALSE(box_of_color(picture, {ink.r, ink.g, ink.b}, 1).empty());
  double least = 21;
  for (const double y : {box.top - 2, box.bottom + 2}) {
    for (const Pixel& behind : pixels_in(picture, {box.left, y, box.right, y + 1}))
      least = std::min(least, behind[3] < 255 ? 1 : contrast(ink, color_of(behind)));
  }
  return least;
}

TEST_F(Pages, EveryWordHasThreeToOneOnAnyBackground) {
  write(
      "stripes.svg",
      svg_of("<path d='M0 0h100v100H0z' fill='white'/><path d='M0 0h45v100H0zM55 0h10v100H55z'/>"));
  for (const Keys& keys :
       std::vector<Keys>{{"look.background=#777"},
                         {"look.background=#e8590c"},
                         {"look.background=white", "look.ink=#ffe680"},
                         {"look.background=white", "caption.color=yellow", "look.accent=#ffd"},
                         {"look.background=linear(to right, black 40%, white 60%)"},
                         {"look.background=transparent"},
                         {"look.background=transparent", "look.theme=night"},
                         {"look.backdrop=stripes.svg"},
                         {"look.backdrop=stripes.svg", "look.theme=blueprint"},
                         {"look.backdrop=stripes.svg", "look.dim=0"}}) {
    const Plan planned = logo("caption \"HHHHH\" \"HHHHHHH\" with eyebrow \"HHHH\", size 1.3",
                              keys + Keys{"output.scale=2"});
    for (const TextRole role : {TextRole::kEyebrow, TextRole::kTitle, TextRole::kSubtitle})
      EXPECT_GE(least_contrast_round(planned, role), 3) << joined(keys, " ");
  }
}

TEST_F(Pages, AScrimIsEvenAcrossTheBackdrop) {
  write("white.svg", svg_of("<path d='M0 0h100v100H0z' fill='white'/>"));
  const Plan planned =
      logo("caption \"I     I\"", {"look.backdrop=white.svg", "look.theme=blueprint"});
  const Picture picture = frame_at(planned, 0);
  const Vec2 middle = caption_at(planned).frame.centre();
  for (int y = 0; y < 540; ++y) ASSERT_EQ(picture.at(0, y), picture.at(0, 539)) << y;
  EXPECT_EQ(picture.at(int(middle.x), int(middle.y)), picture.at(0, 539));
  EXPECT_GE(contrast(planned.view.looks[0].words.title(), color_of(picture.at(0, 539))), 4.5);
}

TEST_F(Pages, APhotographGetsADarkScrimThatThinsOutAwayFromTheWords) {
  write("photo.svg", svg_of("<path d='M0 0h100v100H0z' fill='#4090c0'/>"));
  const Plan planned =
      logo("caption \"Hi\"", {"look.backdrop=photo.svg", "output.size=960x540", "look.ink=#111"});
  const Picture picture = frame_at(planned, 0);
  EXPECT_LT(luma(picture.at(0, 539)), 0.7 * luma({0x40, 0x90, 0xc0}));
  EXPECT_GT(luma(picture.at(959, 539)), 0.9 * luma({0x40, 0x90, 0xc0}));
  EXPECT_EQ(picture.at(0, 0), picture.at(0, 539));
  for (int x = 1; x < 960; ++x) ASSERT_LE(levels_apart(picture.at(x, 0), picture.at(x - 1, 0)), 1);
  EXPECT_EQ(ink_of(planned, TextRole::kTitle), kPlainLight);
}

TEST_F(Pages, ABackdropIsCroppedRoundWhatIsInFocus) {
  const auto shows_red = [&](const std::string& detail) {
    write("photo.svg",
          "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 300 100'><path d='M0 0h300v100H0z' "
          "fill='#ccc'/><path d='M245 0h10v100h-10z' fill='red'/>" +
              detail + "</svg>");
    return !box_of_color(frame_at(logo("wait 1s", {"look.backdrop=photo.svg", "look.dim=0"}), 0),
                         {255, 0, 0})
                .empty();
  };
  EXPECT_FALSE(shows_red(""));
  EXPECT_TRUE(
      shows_red("<circle cx='250' cy='50' r='20' fill='none' stroke='black' stroke-width='3'/>"));
}

TEST_F(Pages, AThinStrokeBesideACaptionHasNoScrapsOfLetters) {
  write("ring.svg",
        svg_of("<circle cx='50' cy='50' r='46' fill='none' stroke='#e8590c' stroke-width='3'/>"));
  const auto tones = [&](const std::string& lines) {
    const Plan planned = logo(lines, {"shape.file=ring.svg", "output.scale=2", "threads.count=0"});
    const Picture picture = frame_at(planned, 0);
    const Rect ring = subject_pixels(planned);
    const double y = ring.top + ring.height() * 1.5 / 95;
    const std::vector<Pixel> top =
        pixels_in(picture, {ring.centre().x - 25, y - 1, ring.centre().x + 25, y + 2});
    return std::set(top.begin(), top.end()).size();
  };
  EXPECT_EQ(tones("caption \"Weaving quickly\""), 1);
  EXPECT_GT(tones("wait 1s"), 1);
}

TEST_F(Pages, ALogoOfManyColoursIsNotBleachedOnAMiddleTone) {
  write("many.svg", svg_of("<path d='M0 10h35v80H0z' fill='#d03010'/><path d='M35 0h30v90H35z' "
                           "fill='#1060d0'/><path d='M65 10h35v90H65z' fill='#108030'/>"));
  const Plan planned = logo("reveal in 0s", {"shape.file=many.svg", "look.background=#383838"});
  EXPECT_EQ(frame_at(planned, 0).at(270, 260), (Pixel{0x10, 0x60, 0xd0, 255}));
}

TEST_F(Pages, AWordBorrowsALogosColourOnlyIfItCanBeReadInIt) {
  write("amber.svg", svg_of("<circle cx='50' cy='50' r='50' fill='#ff9900'/>"));
  write("yellow.svg", svg_of("<circle cx='50' cy='50' r='50' fill='#f7df1e'/>"));
  const auto ink = [&](const std::string& file) {
    return logo("morph text \"3.0\"", {"shape.file=" + file, "look.background=white"})
        .view.looks[0]
        .figures[1]
        .ink.at(0.5);
  };
  EXPECT_GE(contrast(ink("amber.svg"), Color::from_hex(0xffffff)), 3);
  EXPECT_GT(to_oklab(ink("amber.svg")).chroma(), 0.1);
  EXPECT_EQ(ink("yellow.svg"), kPlainDark);
}

TEST_F(Pages, ACloseUpIsVeiledFromEdgeToEdgeBehindItsCaption) {
  const Plan planned =
      logo("caption \"I\"\ncamera zoom 8 in 0s\nreveal in 0s", {"look.background=white"});
  const Picture picture = frame_at(planned, 0);
  const int row = int(caption_at(planned).frame.centre().y);
  EXPECT_EQ(picture.at(270, 400), kLogoOrange);
  EXPECT_GT(luma(picture.at(5, row)), 235);
  EXPECT_EQ(picture.at(5, row), picture.at(220, row));
}

TEST_F(Pages, ASpotlightIsNeutralUnlessItsAccentWasChosen) {
  write("names.txt", "Ada\nGrace\nKatherine\n");
  const Plan planned =
      logo("wait 1s", {"text.words=names.txt", "text.spotlight=Grace", "look.theme=night"});
  DrawList list;
  planned.paint(planned.playback().at(0), list);
  const auto bar = std::ranges::find_if(list.rbegin(), list.rend(), [](const DrawItem& item) {
    return std::holds_alternative<StrokeItem>(item);
  });
  ASSERT_NE(bar, list.rend());
  EXPECT_EQ(std::get<StrokeItem>(*bar).color, kPlainLight);
}

TEST_F(Pages, AVividLogoKeepsItsColourAndGetsAKeylineWhereItIsFaint) {
  write("yellow.svg", svg_of("<circle cx='50' cy='50' r='50' fill='#f7df1e'/>"));
  const Plan planned =
      logo("reveal in 0s", {"shape.file=yellow.svg", "look.background=white", "output.scale=2"});
  const Picture picture = frame_at(planned, 0);
  EXPECT_EQ(picture.at(540, 520), (Pixel{0xf7, 0xdf, 0x1e, 255}));
  EXPECT_GE(contrast(color_of(strongest(picture, {0, 0, 1080, 1080})), Color::from_hex(0xffffff)),
            3);
}

TEST_F(Pages, ALowerThirdIsALogoAndItsWordsOnOnePlate) {
  const Keys keys{"shape.file=black.svg", "output.size=960x540", "look.background=transparent",
                  "look.theme=night", "camera.safe_area=75%,0,0,0"};
  const Plan planned = logo("caption \"Mira Okafor\" \"Engineer\"", keys);
  EXPECT_EQ(warnings(), "");
  const Picture picture = frame_at(planned, 0);
  const Rect plate = box_of_ink(picture);
  EXPECT_GE(plate.top, 0.75 * 540);
  EXPECT_NEAR(plate.left, 0.05 * 960, 1);
  const Rect mark = subject_pixels(planned);
  EXPECT_LT(mark.right, caption_at(planned).frame.left);
  for (const Pixel& pixel :
       pixels_in(picture, {mark.left, mark.top, caption_at(planned).frame.right, mark.bottom}))
    ASSERT_EQ(pixel[3], 255);
}

TEST_F(Pages, ASafeAreaMustLeaveATenthOfThePicture) {
  EXPECT_EQ(refusal({"camera.safe_area=90%,0,0,0"}), "accepted");
  EXPECT_EQ(refusal({"camera.safe_area=0,20%,0,70%", "camera.margin=30%"}), "accepted");
  EXPECT_THAT(refusal({"camera.safe_area=91%,0,0,0"}), HasSubstr("90"));
  EXPECT_THAT(refusal({"camera.safe_area=80%,0,15%,0"}),
              HasSubstr("the top and bottom of camera.safe_area add up to more than 90%"));
  EXPECT_THAT(refusal({"camera.safe_area=0,50%,0,50%"}), HasSubstr("the left and right"));
}

}  // namespace
}  // namespace letterstrings::test
