/// Lists of words, second shapes, whole pictures, backdrops and badges.
#include "support/colors.h"
#include "support/pages.h"

namespace letterstrings::test {
namespace {

using testing::Contains;

class WordLists : public Planning {
 protected:
  static std::string names(int count) {
    const std::vector<std::string> first = {"Ada", "Bartholomew", "Chen", "Dolores", "Emeka"};
    std::string text;
    for (int i = 0; i < count; ++i) text += fmt::format("{} No{}\n", first[i % first.size()], i);
    return text;
  }

  Plan with_list(const std::string& list, const Keys& keys = {}) {
    write("names.txt", list);
    return plan(Keys{"shape.name=heart", "text.words=names.txt", "drag=none", "output.size=1:1"} +
                keys);
  }

  static std::set<std::string> entries_of(const Figure& figure) {
    std::set<std::string> texts;
    for (const WordEntry& entry : figure.entries) texts.insert(entry.text);
    return texts;
  }
};

TEST_F(WordLists, OnlyTheNamesOfATableAreShown) {
  const auto shown = [&](const std::string& table) {
    write("people.csv", table);
    return entries_of(with_list("", {"text.words=people.csv"}).scene->figures.front());
  };
  const std::set<std::string> names = {"Ada", "Doe, Jo"};
  for (const char* table : {"Name,Email\nAda,a@x.example\n\"Doe, Jo\",j@x.example\n",
                            "Our supporters\n\nTier;Full Name\nGold;Ada\n;\nTin;Doe, Jo\n",
                            "id\tdisplay_name\n1\tAda\n2\tDoe, Jo\n3\t\n", "NAME\nAda\nDoe, Jo\n",
                            "Ada\n\"Doe, Jo\"\n"})
    EXPECT_EQ(shown(table), names) << table;
}

TEST_F(WordLists, EveryEntryLiesInsideTheShapeAndClearOfTheOthers) {
  for (const int count : {1, 3, 200}) {
    const Plan planned = with_list(names(count));
    EXPECT_EQ(warnings(), "");
    const Figure& figure = planned.scene->figures.front();
    EXPECT_EQ(entries_of(figure).size(), count);
    const Image& pixels = figure.artwork->pixels;
    const Rect& box = figure.artwork->box;
    for (const WordEntry& entry : figure.entries) {
      EXPECT_EQ(text_of(*planned.scene, entry.marks), replaced(entry.text, " ", ""));
      for (const Vec2 corner :
           {Vec2{entry.box.left, entry.box.top}, Vec2{entry.box.right, entry.box.bottom}}) {
        const Vec2 at = (corner - Vec2{box.left, box.top}) * (pixels.width() / box.width());
        EXPECT_GT(pixels.row(int(at.y))[int(at.x)].a, 0) << entry.text;
      }
      const auto touches = [&](const WordEntry& other) {
        return other.box.grown(entry.box.width() / 2 + figure.em / 2, entry.box.height() / 2)
            .contains(entry.box.centre());
      };
      EXPECT_EQ(std::ranges::count_if(figure.entries, touches), 1) << entry.text;
    }
  }
}

TEST_F(WordLists, ANameIsNotRepeatedBesideItself) {
  const Plan planned = with_list(names(60) + "Al\nBo\nCy\n");
  const Figure& figure = planned.scene->figures.front();
  for (const WordEntry& entry : figure.entries) {
    const auto is_near = [&](const WordEntry& other) {
      return other.text == entry.text &&
             std::abs(other.box.top - entry.box.top) < 2.5 * figure.pitch.y;
    };
    EXPECT_EQ(std::ranges::count_if(figure.entries, is_near), 1) << entry.text;
  }
}

TEST_F(WordLists, AListAsPeopleSaveItIsTheSameAsACleanOne) {
  const Picture clean =
      frame_at(with_list("Ada\nGrace Hopper\nJos\u00e9", {"output.scale=0.2"}), 0);
  for (const std::string list :
       {"\ufeffAda\r\nGrace Hopper\r\nJos\u00e9\r\n",
        "\n  Ada \t\n\n\u00a0\nGrace Hopper\u00a0\nJose\u0301\n\n", "Ada\rGrace Hopper\rJos\u00e9"})
    EXPECT_EQ(frame_at(with_list(list, {"output.scale=0.2"}), 0), clean) << list;
}

TEST_F(WordLists, AShortEntryIsRepeatedNoMoreThanTheOthers) {
  for (const std::string shape : {"heart", "star", "circle"}) {
    const Plan planned =
        with_list("Bartholomew Jones\nDolores Fernandez\nAl\nEmeka Okonkwo\nAda Lovelace",
                  {"shape.name=" + shape});
    const std::vector<WordEntry>& entries = planned.scene->figures.front().entries;
    EXPECT_LE(std::ranges::count(entries, "Al", &WordEntry::text),
              std::ranges::count(entries, "Bartholomew Jones", &WordEntry::text) + 1)
        << shape;
  }
}

TEST_F(WordLists, EntriesAreShapedAsText) {
  const Plan planned = with_list("\u0633\u0644\u0645\n\U0001f98a Fox", {"text.fonts=DejaVu Sans"});
  const Figure& figure = planned.scene->figures.front();
  // From left to right, the Arabic word's last letter comes first.
  EXPECT_EQ(text_of(*planned.scene, figure.entries[figure.find_entry("\u0633\u0644\u0645")].marks),
            "\u0645\u0644\u0633");
  const Mark& fox =
      planned.scene->marks[figure.entries[figure.find_entry("\U0001f98a fox")].marks.first];
  EXPECT_TRUE(planned.scene->letters[fox.letter].shape.picture);
}

TEST_F(WordLists, OneLongEntryDoesNotShrinkTheOthers) {
  const double usual = with_list(names(40)).scene->figures.front().em;
  EXPECT_GT(with_list(names(40) + std::string(390, 'w')).scene->figures.front().em, 0.8 * usual);
  EXPECT_THAT(warnings(), HasSubstr("the entry \"www"));
}

TEST_F(WordLists, WhatCannotBeSetOrReadIsToldOf) {
  with_list(names(3000));
  EXPECT_THAT(warnings(), HasSubstr("too small to read"));
  for (const auto& [list, message] : std::vector<std::pair<std::string, std::string>>{
           {" \n\n", "names.txt: the list is empty"},
           {"Ada\n" + std::string(401, 'x'), "names.txt:2: this entry is over the limit"},
           {names(10'001), "names.txt:10001: the list is over the limit of 10000"},
           {"Ada\n\u0b85", "names.txt:2: no font has"}}) {
    write("names.txt", list);
    EXPECT_THAT(refusal({"shape.name=heart", "text.words=names.txt"}), HasSubstr(message));
  }
}

TEST_F(WordLists, EveryStoryLoopsAndItsLaterShapeHasTheSameEntries) {
  for (const std::string style : {"unravel", "crumble", "burst", "morph"}) {
    const Plan planned = with_list(
        names(30), {"drag=auto", "loop=true", "story.shapes=shape:star", "story.style=" + style});
    EXPECT_TRUE(planned.opening.closes) << style;
    EXPECT_EQ(entries_of(planned.scene->figures[1]).size(), 30) << style;
  }
}

TEST_F(WordLists, TheSpotlightMarksOneEntryAndMovesWithTheScript) {
  const Plan planned =
      with_list(names(30), Keys{"text.spotlight=chen no2", "look.accent=#00ff00"} +
                               script("wait 1s\nspotlight \"Ada No5\"\nwait 1s\ncamera to word "
                                      "\"Ada No5\"\nspotlight none"));
  const Figure& figure = planned.scene->figures.front();
  const std::vector<Picture> frames = frames_at(planned, {0, 100, 200});
  const auto centre_of = [&](const char* text, int tick) {
    return planned.view.camera.at(tick).to_pixels(
        figure.entries[figure.find_entry(text)].box.centre());
  };
  EXPECT_LT(distance(box_of_color(frames[0], {0, 255, 0}).centre(), centre_of("Chen No2", 0)), 3);
  EXPECT_LT(distance(box_of_color(frames[1], {0, 255, 0}).centre(), centre_of("Ada No5", 0)), 3);
  EXPECT_TRUE(box_of_color(frames[2], {0, 255, 0}).empty());
  EXPECT_NEAR(centre_of("Ada No5", 200).x, 540, 2);
  EXPECT_GT(planned.view.camera.at(200).scale, 1.3 * planned.view.camera.at(0).scale);
}

TEST_F(WordLists, ASpotlightOnNobodyNamesTheNearest) {
  write("names.txt", "Ada Lovelace\nGrace Hopper");
  const Keys names{"shape.name=heart", "text.words=names.txt"};
  EXPECT_THAT(refusal(names + Keys{"text.spotlight=Grase Hoper"}),
              HasSubstr(R"(is "Grase Hoper"; the nearest is "Grace Hopper")"));
  EXPECT_THAT(
      refusal(names + script("spotlight \"ada\"")),
      HasSubstr(R"(p.drag:1:11: no entry of the list is "ada"; the nearest is "Ada Lovelace")"));
  EXPECT_THAT(refusal(script("spotlight \"Ada\"")), HasSubstr("give one with --words"));
}

class OwnPictures : public Planning {
 protected:
  void SetUp() override {
    Planning::SetUp();
    write("square.svg", svg_of("<path d='M10 10h80v80H10z' fill='#e02020'/>"));
    write("flat.svg", svg_of("<path d='M0 0h100v100H0z' fill='#e02020'/>"));
    write("bar.svg", svg_of("<path d='M0 40h100v20H0z' fill='#2040e0'/>"));
  }

  void write_noise(const std::string& name) {
    must("ffmpeg -v error -f lavfi -i 'mandelbrot=s=320x240,noise=alls=30' -frames:v 1 " + name);
  }

  static constexpr Pixel kRed{0xe0, 0x20, 0x20};
  static constexpr Pixel kBlue{0x20, 0x40, 0xe0};
};

TEST_F(OwnPictures, TwoShapesLookAlikeInSizeAndStackInATallPicture) {
  for (const std::string size : {"9:16", "1:1", "16:9"}) {
    const Picture picture =
        frame_at(plan(Keys{"shape.file=square.svg", "shape.beside=bar.svg", "shape.between=\u00d7",
                           "output.scale=0.3", "output.size=" + size} +
                      script("reveal in 0s")),
                 1);
    const Rect red = box_of_color(picture, kRed, 10);
    const Rect blue = box_of_color(picture, kBlue, 10);
    EXPECT_NEAR(red.width() * red.height() / (blue.width() * blue.height()), 1, 0.15) << size;
    EXPECT_TRUE(size == "16:9" ? red.right < blue.left : red.bottom < blue.top) << size;
  }
  EXPECT_THAT(refusal({"shape.beside=shape:hart"}), HasSubstr("did you mean \"heart\""));
}

TEST_F(OwnPictures, ALaterShapeHasASecondOnlyIfItAsks) {
  const Keys keys = Keys{"shape.name=star", "shape.beside=square.svg"} +
                    script("morph text \"A\"\nmorph text \"B\" with beside \"bar.svg\"");
  const Plan planned = plan(keys);
  EXPECT_FALSE(planned.scene->figures[1].has_picture());
  EXPECT_TRUE(planned.scene->figures[2].has_picture());
  EXPECT_THAT(brief(keys).inputs(), Contains(testing::Pair("shape.beside", "bar.svg")));
}

TEST_F(OwnPictures, APhotographIsTakenWholeAndALogoIsNot) {
  write_noise("photo.png");
  must(
      "ffmpeg -v error -f lavfi -i 'color=white:s=200x200,drawbox=50:50:100:40:red:fill' -frames:v "
      "1 logo.jpg");
  const auto is_whole = [&](const Keys& keys) {
    return plan(keys + Keys{"drag=none"}).scene->figures.front().artwork->whole;
  };
  EXPECT_TRUE(is_whole({"shape.file=photo.png"}));
  EXPECT_EQ(warnings(), "");
  EXPECT_FALSE(is_whole({"shape.file=logo.jpg"}));
  EXPECT_TRUE(is_whole({"shape.file=logo.jpg", "shape.mask=all"}));
}

TEST_F(OwnPictures, ABackdropCoversThePictureAndCountsAsItsBackground) {
  write("halves.svg",
        svg_of("<path d='M0 0h100v100H0z' fill='#101060'/><path d='M0 0h100v10H0z' fill='red'/>"));
  const Plan planned =
      plan({"look.backdrop=halves.svg", "look.dim=0", "output.size=320x180", "shape.text=Hi"});
  EXPECT_EQ(frame_at(planned, 0).at(0, 0), (Pixel{0x10, 0x10, 0x60, 255}));
  EXPECT_GT(contrast(planned.view.looks.front().strong, Color::from_hex(0x101060)), 4.5);
  EXPECT_NEAR(
      frame_at(plan({"look.backdrop=flat.svg", "look.background=black", "output.scale=0.1"}), 0)
          .at(0, 0)[0],
      0x70, 1);
  EXPECT_THAT(refusal({"look.backdrop=flat.svg", "look.background=transparent"}),
              HasSubstr("cannot be transparent"));
}

TEST_F(OwnPictures, ACaptionStandsOutFromABusyBackdrop) {
  write_noise("photo.png");
  for (const std::string theme : {"paper", "night"}) {
    const Plan planned = plan({"look.backdrop=photo.png", "caption.text=I     I",
                               "look.theme=" + theme, "output.scale=0.3"});
    const Vec2 middle = caption_at(planned).frame.centre();
    for (const Pixel& behind :
         pixels_in(frame_at(planned, 0), Rect{middle.x, middle.y, middle.x, middle.y}.grown(6, 6)))
      ASSERT_GT(contrast(planned.view.looks.front().words.title(), color_of(behind)), 3) << theme;
  }
}

TEST_F(OwnPictures, ABadgeKeepsItsCornerClearOfTheShape) {
  for (const std::string corner : {"top-left", "bottom-right"}) {
    const Plan planned =
        plan({"shape.name=circle", "look.badge=square.svg", "look.badge_position=" + corner,
              "output.preset=reels", "loop=false"});
    const Rect badge = box_of_color(frame_at(planned, 0), kRed, 2);
    const bool on_top = corner == "top-left";
    EXPECT_NEAR(on_top ? badge.left : 1080 - badge.right, 0.11 * 1080, 2);
    EXPECT_NEAR(on_top ? badge.top : badge.bottom, (on_top ? 0.14 : 0.65) * 1920, 2);
    EXPECT_TRUE(on_top ? badge.bottom < subject_pixels(planned).top
                       : badge.top > subject_pixels(planned).bottom);
  }
}

TEST_F(OwnPictures, OneThatCannotBeReadGetsAShapesError) {
  write("bad.png", "not a picture");
  for (const std::string file : {"bad.png", "absent.png"}) {
    for (const std::string key : {"look.backdrop=", "look.badge=", "shape.beside="})
      EXPECT_EQ(refusal({key + file}), refusal({"shape.file=" + file})) << key;
  }
}

TEST_F(OwnPictures, TheHeadingFontSetsWordsAndCaptionsOfEveryShape) {
  const auto frames = [&](const Keys& fonts) {
    return frames_at(plan(Keys{"shape.name=star", "caption.text=Caption", "output.scale=0.2"} +
                          fonts + script("morph text \"Hi\" in 0.1s")),
                     {0, 60});
  };
  EXPECT_EQ(frames({"text.heading_fonts=DejaVu Serif"}),
            frames({"shape.fonts=DejaVu Serif Bold", "caption.fonts=DejaVu Serif Bold"}));
  EXPECT_NE(frames({"text.heading_fonts=DejaVu Serif"}), frames({}));
}

}  // namespace
}  // namespace letterstrings::test
