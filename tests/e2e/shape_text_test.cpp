#include <set>

#include "support/traces.h"

namespace letterstrings::test {
namespace {

const std::string kSans = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
const std::string kChinese = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc";

class Shapes : public Workspace {
 protected:
  Json built(const std::string& arguments) {
    return trace("--drag none --every 999 --set cells.jitter=0 " + arguments)[0];
  }

  double cells(const std::string& arguments) {
    return static_cast<double>(built(arguments)["cells"].size());
  }

  /// A picture from an ffmpeg expression: `ink` where `inside` holds, as RRGGBBAA, else `ground`.
  void draw(const std::string& name, const std::string& size, const std::string& inside,
            const std::string& ink, const std::string& ground) {
    std::string channels;
    for (int i = 0; i < 4; ++i) {
      channels += fmt::format("{}{}='if({},0x{},0x{})'", i == 0 ? "" : ":", "rgba"[i], inside,
                              ink.substr(2 * i, 2), ground.substr(2 * i, 2));
    }
    must(fmt::format(
        "ffmpeg -v error -y -f lavfi -i \"color=s={},format=rgba,geq={}\" -frames:v 1 {} {}", size,
        channels, name.ends_with("webp") ? "-c:v libwebp" : "", name));
  }

  void write_svg(const std::string& body) {
    write("s.svg",
          R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 100">)" + body + "</svg>");
  }
};

TEST_F(Shapes, BuiltInShapesDifferAndStandInOnePlace) {
  std::set<std::size_t> counts;
  for (const std::string name : {"blob", "circle", "heart", "star", "cloud", "pebble"}) {
    const Json line = built("--shape " + name);
    counts.insert(line["cells"].size());
    EXPECT_NEAR(cell_box(line).centre().x, 240, 8) << name;
    EXPECT_NEAR(cell_box(line).top, 65, 12) << name;
  }
  EXPECT_EQ(counts.size(), 6);
  EXPECT_NE(built("--shape pebble --seed 1")["cells"].size(),
            built("--shape pebble --seed 2")["cells"].size());
}

TEST_F(Shapes, ADiscIsTheSameShapeInAnyPolarity) {
  const std::vector<std::array<std::string, 3>> forms = {
      {"a.png", "000000ff", "00000000"}, {"b.png", "ffffffff", "00000000"},
      {"c.png", "000000ff", "ffffffff"}, {"d.png", "ffffffff", "000000ff"},
      {"e.jpg", "202020ff", "fafafaff"}, {"f.webp", "c02020ff", "00000000"}};
  const auto circle = cells("--shape circle --set shape.density=1");
  for (const auto& [name, ink, ground] : forms) {
    draw(name, "300x240", "lt(hypot(X-130,Y-110),90)", ink, ground);
    EXPECT_NEAR(cells("--set shape.density=1 --shape-file " + name), circle, 0.025 * circle)
        << name;
  }
  EXPECT_GT(cell_box(built("--shape-file c.png --set shape.invert=true")).width(), 380);
  EXPECT_GT(cell_box(built("--shape-file c.png --set shape.mask=alpha")).width(), 380);
}

TEST_F(Shapes, ABackdropIsNotTakenForTheShape) {
  const auto save = [&](const std::string& red, const std::string& others,
                        const std::string& alpha) {
    const auto channel = [](const std::string& ground, int disc) {
      return fmt::format("'if(lt(hypot(X-150,Y-120),70),{},{})'", disc, ground);
    };
    must(fmt::format(
        "ffmpeg -v error -y -f lavfi -i \"color=s=300x240,format=rgba,geq=r={}:g={}:b={}:a='{}'\" "
        "-frames:v 1 b.png",
        channel(red, 30), channel(others, 80), channel(others, 240), alpha));
  };
  const std::string picture = "--set shape.density=1 --shape-file b.png";
  const auto circle = cells("--shape circle --set shape.density=1");
  const std::string border = "if(between(X,2,297)*between(Y,2,237),255,50)";
  for (const auto& [red, others, alpha] :
       std::vector<std::array<std::string, 3>>{{border, border, "255"},
                                               {"255", "255", "255*between(Y,10,229)"},
                                               {"Y", "40", "255"},
                                               {"(X+Y)*0.45", "200-X/2", "255"}}) {
    save(red, others, alpha);
    EXPECT_NEAR(cells("--strict " + picture), circle, 0.025 * circle) << red << alpha;
  }
  save("255-hypot(X-150,Y-120)*1.3", "20", "255");
  EXPECT_THAT(run("check " + picture).err, HasSubstr("so all of it is the shape"));
  // An icon on a coloured tile is the tile.
  save("250", "120", "255*between(Y,10,229)");
  EXPECT_GT(cells("--strict " + picture), 1.2 * circle);
}

TEST_F(Shapes, BlankDamagedAndForeignImagesAreRefused) {
  draw("white.png", "40x20", "0", "ffffffff", "ffffffff");
  draw("clear.png", "40x20", "0", "00000000", "00000000");
  must("head -c 60 white.png >cut.png; echo hello >text.png; echo '<svg <' >bad.svg");
  EXPECT_THAT(refused("check --shape-file white.png"), HasSubstr("white.png: the image is blank"));
  EXPECT_THAT(refused("check --shape-file clear.png"), HasSubstr("clear.png: the image is blank"));
  EXPECT_THAT(refused("check --shape-file cut.png"), HasSubstr("damaged or cut short"));
  EXPECT_THAT(refused("check --shape-file bad.svg"), HasSubstr("damaged or cut short"));
  EXPECT_THAT(refused("check --shape-file text.png"), HasSubstr("not an SVG, PNG, JPEG, WebP"));
}

TEST_F(Shapes, AWideMaskKeepsItsProportionsAndNeverSetsTheSize) {
  must(
      "ffmpeg -v error -f lavfi -i color=black:s=3960x460,pad=4000:500:20:20:white -frames:v 1 "
      "m.png");
  const Picture picture = still("--shape-file m.png --size 1080x1080 --threads 0");
  EXPECT_EQ(picture.width, 1080);
  EXPECT_EQ(picture.height, 1080);
  EXPECT_NEAR(ink_box(picture).width() / ink_box(picture).height(), 3960.0 / 460, 0.8);
}

TEST_F(Shapes, APhotoIsTurnedUprightByItsExif) {
  // An L whose foot points right. Turned clockwise (6), its corner is at the top left.
  draw("l.jpg", "120x240",
       "between(X,10,40)*between(Y,10,230)+between(X,10,110)*between(Y,200,230)", "000000ff",
       "ffffffff");
  const std::string jpeg = read("l.jpg");
  for (const auto& [tag, corner] : {std::pair{'\6', Vec2{0, 0}},
                                    {'\10', {1, 1}},
                                    {'\3', {1, 0}},
                                    {'\2', {1, 1}},
                                    {'\5', {1, 0}}}) {
    const std::string exif = std::string(
                                 "\xff\xe1\0\x22"
                                 "Exif\0\0II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0",
                                 28) +
                             tag + std::string(7, '\0');
    write("turned.jpg", jpeg.substr(0, 2) + exif + jpeg.substr(2));
    const Json line = built("--shape-file turned.jpg");
    const Rect box = cell_box(line);
    Vec2 sum;
    for (const Json& cell : line["cells"]) sum += point(cell) - box.centre();
    EXPECT_EQ(box.width() > box.height(), tag >= 5) << int{tag};
    EXPECT_EQ((Vec2{sum.x > 0 ? 1.0 : 0.0, sum.y > 0 ? 1.0 : 0.0}), corner) << int{tag};
  }
}

TEST_F(Shapes, AWebPIsTurnedByItsExif) {
  const auto is_upright = [&](const std::string& name) {
    const Rect box = cell_box(built("--shape-file " + name));
    return box.height() > box.width();
  };
  const std::string turn("II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0\6\0\0\0\0\0\0\0", 26);
  const std::string bar = "between(X,20,100)*between(Y,10,230)";
  draw("l.webp", "120x240", bar, "000000ff", "00000000");
  std::string webp = read("l.webp") + std::string("EXIF\x1a\0\0\0", 8) + turn;
  webp[20] |= 8;  // The header's flag for that chunk.
  for (int i = 0; i < 4; ++i) webp[4 + i] = static_cast<char>((webp.size() - 8) >> 8 * i);
  write("turned.webp", webp);
  EXPECT_TRUE(is_upright("l.webp"));
  EXPECT_FALSE(is_upright("turned.webp"));
}

TEST_F(Shapes, ALongThinPictureIsRefusedForWhatItIs) {
  draw("p.png", "8x8", "0", "000000ff", "ffffffff");
  std::string png = read("p.png").replace(20, 4, std::string("\0\x0f\x42\x40", 4));
  write("header", png.substr(12, 17));
  const std::string check = must("gzip <header | tail -c 8 | head -c 4");
  write("p.png", png.replace(29, 4, std::string(check.rbegin(), check.rend())));
  EXPECT_THAT(refused("check --shape-file p.png"), HasSubstr("8x1000000, the image is too long"));
}

TEST_F(Shapes, HolesThinStrokesAndSeparatePiecesSurviveAndEachPieceGetsThreads) {
  write_svg(
      R"(<circle cx="50" cy="50" r="44" fill="none" stroke="#000" stroke-width="1.2"/><rect x="220" y="5" width="70" height="60"/>)");
  const Json line = built("--shape-file s.svg --threads 6");
  const Rect box = cell_box(line);
  const Vec2 centre{box.left + box.height() / 2, box.centre().y};
  std::set<int> sectors;
  std::set<std::pair<double, double>> homes;
  for (const Json& cell : line["cells"]) {
    const Vec2 out = point(cell) - centre;
    homes.emplace(cell[0], cell[1]);
    EXPECT_GT(length(out), 0.42 * box.height());
    if (length(out) < 0.6 * box.height())
      sectors.insert(static_cast<int>(std::floor(std::atan2(out.y, out.x) * 8)));
  }
  EXPECT_GE(sectors.size(), 50);
  for (int thread = 1; thread <= 6; ++thread) {
    const Vec2 anchor = node(line, thread, 0);
    const auto after = homes.lower_bound({anchor.x, anchor.y});
    ASSERT_NE(after, homes.begin());
    EXPECT_EQ(std::prev(after)->first, anchor.x) << "no cell is above the anchor";
    EXPECT_LT(anchor.y - std::prev(after)->second, 25);
    EXPECT_TRUE(after == homes.end() || after->first > anchor.x) << "a cell is below the anchor";
  }
  EXPECT_LT(node(line, 2, 0).x, 240);
  EXPECT_GT(node(line, 5, 0).x, 240);
}

TEST_F(Shapes, DensityCountLengthsAnchorsAndPhrasesAreKeys) {
  EXPECT_NEAR(cells("--shape circle --set shape.density=2"),
              4 * cells("--shape circle --set shape.density=1"), 100);
  EXPECT_LT(built("--set text.size=22")["cells"].size(), 200);
  const Json eight = built("--threads 8 --set threads.min_length=10 --set threads.max_length=12");
  EXPECT_EQ(eight["cells"], built("")["cells"]);
  ASSERT_EQ(eight["threads"].size(), 8);
  for (const Json& thread : eight["threads"]) EXPECT_NEAR(static_cast<int>(thread.size()), 11, 1);
  const Json phrased = built(
      R"(--set 'threads.anchors=[[300, 250], "0%"]' --set 'threads.phrases=["a b", "héllo  you"]')");
  EXPECT_EQ(node(phrased, 2, 0), (Vec2{300, 250}));
  EXPECT_EQ(node(phrased, 1, 0).x, cell_box(phrased).left);
  EXPECT_EQ(spelled(phrased["letters"]["threads"][1]), "héllo  you");
  EXPECT_EQ(phrased["threads"][1].size(), 10);
}

TEST_F(Shapes, WordsAreKernedJoinedAndOrdered) {
  const auto shape = [&](const std::string& word) {
    return built("--threads 0 --font " + kSans + " --shape-text " + quote(word));
  };
  const auto ratio = [&](const std::string& word) {
    const Rect box = cell_box(shape(word));
    return box.width() / box.height();
  };
  EXPECT_LT(ratio("AVAVA"), 0.97 * ratio("AAAVV"));
  // Joined, the three letters take their initial, medial and final forms.
  EXPECT_EQ(shape("ببب")["cells"], shape("\ufe91\ufe92\ufe90")["cells"]);
  // The same two Hebrew letters, with the order forced from left to right.
  EXPECT_EQ(shape("אב")["cells"], shape("\u202dבא\u202c")["cells"]);
  EXPECT_NE(shape("אב")["cells"], shape("בא")["cells"]);
  EXPECT_LT(ratio("HH\\nHH"), ratio("HHHH") / 3);
}

class Text : public Shapes {
 protected:
  std::string letters(const std::string& arguments, std::size_t count) {
    const Json cells = built(arguments)["letters"]["cells"];
    return spelled(Json(cells.begin(), cells.begin() + static_cast<int>(count)));
  }
};

TEST_F(Text, ShortTextRepeatsThroughCellsAndThenThreadsAndBlankTextIsRefused) {
  const Json line = built("--text 'H i'");
  EXPECT_EQ(letters("--text 'H i'", 5), "HiHiH");
  EXPECT_EQ(spelled(line["letters"]["threads"][0]).substr(0, 3), "iHi");  // After 409 cells.
  EXPECT_THAT(refused("check --text ' \t\n\u00a0\u200b'"), HasSubstr("only white space"));
  EXPECT_THAT(refused("check --text ''"), HasSubstr("--text: the text is empty"));
  EXPECT_THAT(refused("check --shape-text ' '"), HasSubstr("--shape-text: the text is empty"));
}

TEST_F(Text, MissingGlyphsAreNamedAndSkippedButRefusedInAWordOrCaption) {
  EXPECT_EQ(letters("--text 'Aéஃ🚀e\u0301'", 5), "Aé🚀é");
  EXPECT_EQ(still("--size 320x400 --text é"), still("--size 320x400 --text 'e\u0301'"));
  EXPECT_THAT(run("check --text 'Aéஃ🚀'").err,
              testing::AllOf(HasSubstr("\"ஃ\" (U+0B83)"), HasSubstr("--font")));
  EXPECT_THAT(refused("check --text ஃ"), HasSubstr("--font"));
  EXPECT_THAT(refused("check --shape-text Aஃ"), HasSubstr("--shape-text: no font has \"ஃ\""));
  EXPECT_THAT(refused("check --caption Aஃ"), HasSubstr("--caption: no font has \"ஃ\""));
  run("check --strict --caption Ⴀ --shape-text Ⴀ --font " + kSans);
}

TEST_F(Text, TheBundledFontsDrawTheCommonScriptsAsTheFontsThemselvesDo) {
  for (const std::string word : {"漢字", "かなカナ", "한글", "سلام", "שלום", "हिन्दी", "ไทย"}) {
    write("names.txt", "Ada Lovelace\n" + word);
    run(fmt::format("check --strict --text {0} --caption {0} --shape-text {0}", word));
    run("check --strict --shape heart --words names.txt --spotlight " + word);
  }
  const std::string scene = "--size 320x400 --text a --caption 漢字 ";
  EXPECT_EQ(still(scene), still(scene + "--set caption.fonts=" + kChinese));
  EXPECT_NE(still(scene), still("--size 320x400 --text a --caption 字漢"));
}

TEST_F(Text, BadFontsAreRefusedWithTheCause) {
  must("head -c 1024 " + kSans + " >cut.ttf; printf 'wOF2....' >web.woff2; : >empty.ttf");
  EXPECT_THAT(refused("check --font cut.ttf"), HasSubstr("cut.ttf: the font file is cut short"));
  EXPECT_THAT(refused("check --font web.woff2"), HasSubstr("cut short, damaged"));
  EXPECT_THAT(refused("check --font empty.ttf"), HasSubstr("not a font"));
}

TEST_F(Text, FontsFallBackInOrderAndWideLettersTakeTwoCells) {
  const std::string scene = "--size 320x400 --text ab ";
  EXPECT_EQ(still(scene + "--font " + kSans + " --font " + kChinese),
            still(scene + "--font " + kSans));
  EXPECT_NE(still(scene + "--font " + kChinese + " --font " + kSans),
            still(scene + "--font " + kSans));
  const Json line = built("--text 漢a字 --font " + kSans + " --font " + kChinese);
  const Json& cells = line["letters"]["cells"];
  EXPECT_EQ(Json(cells.begin(), cells.begin() + 5), (Json{"漢", "", "a", "字", ""}));
}

TEST_F(Text, ProportionalLettersSitCentredInTheirCells) {
  const std::string scene =
      "--threads 0 --set cells.tilt=0 --set cells.jitter=0 --view 100,40,280,260 --size 840x780 "
      "--font " +
      kSans;
  const Rect narrow = ink_box(still(scene + " --text I"));
  const Rect broad = ink_box(still(scene + " --text W"));
  EXPECT_NEAR(narrow.centre().x, broad.centre().x, 1);
  EXPECT_LT(broad.width() - narrow.width(), 7.4 * 3);
}

TEST_F(Text, FilesJoinInOrderWhateverTheirMarksAndLineEnds) {
  write("a.txt", "\xef\xbb\xbf// licence\r\nab\r\n");
  write("b.txt", std::string("\xff\xfe"
                             "c\0\n\0",
                             6));
  EXPECT_EQ(
      letters("--text-file a.txt --text-file b.txt --text-file - --set text.offset=11 <<<d", 5),
      "abcda");
  EXPECT_EQ(letters("--text-file a.txt --set 'text.offset=1 lines'", 3), "aba");
  EXPECT_THAT(refused("check --text-file a.txt --set text.offset=99"),
              HasSubstr("skips the whole text"));
  EXPECT_THAT(refused("check --text-file " + kSans), HasSubstr("binary data"));
  write("old.txt", "caf\xe9");
  EXPECT_THAT(refused("check --text-file old.txt"), HasSubstr("save it as UTF-8"));
}

class Look : public Shapes {};

TEST_F(Look, ThemesDifferAndAllAreLegible) {
  std::set<std::string> pictures;
  for (const std::string theme :
       {"paper", "night", "terminal", "blueprint", "sunset", "syntax", "riso", "poster"}) {
    pictures.insert(still("--strict --size 320x400 --theme " + theme).rgba);
  }
  EXPECT_EQ(pictures.size(), 8);
  EXPECT_THAT(run("check --background black --ink 111").err, HasSubstr("too alike"));
  EXPECT_THAT(refused("check --ink bleu"), HasSubstr("did you mean \"blue\""));
}

TEST_F(Look, ColoursAndGradientsReadInEveryForm) {
  EXPECT_EQ(still("--size 64x64 --background RebeccaPurple --ink '#FFF'"),
            still("--size 64x64 --background 663399 --ink white"));
  const Picture across = still("--size 200x64 --background 'linear(90deg, red, blue)'");
  EXPECT_GT(across.at(0, 0)[0], 250);
  EXPECT_GT(across.at(199, 0)[2], 250);
  for (const char* ink : {"red,red,blue,blue", "'palette(red, blue)'"}) {
    const Picture letters = still(std::string("--size 800x800 --text M --ink ") + ink);
    EXPECT_GT(count_near(letters, {255, 0, 0}), 500) << ink;
    EXPECT_GT(count_near(letters, {0, 0, 255}), 500) << ink;
  }
}

TEST_F(Look, ImageInkAndShadingFollowThePicture) {
  write_svg(
      R"(<rect width="140" height="90" fill="#c00"/><rect x="140" width="140" height="90" fill="#0dd"/>)");
  const std::string scene =
      "--shape-file s.svg --size 1200x500 --threads 0 --text M --background white "
      "--set shape.fill=letters ";
  const Picture own = still(scene + "--ink image");
  EXPECT_GT(count_near(own, {0xcc, 0, 0}), 2000);
  EXPECT_GT(count_near(own, {0, 0xdd, 0xdd}), 2000);
  EXPECT_NEAR(count_near(still(scene + "--ink black --set shape.shading=0"), {0, 0, 0}),
              2 * count_near(still(scene + "--ink black"), {0, 0, 0}), 4000);
  EXPECT_THAT(refused("check --ink image"), HasSubstr("--shape-file"));
}

TEST_F(Look, TheAccentMarksOnlyAHeldThread) {
  write("p.drag", "wait 1s\ngrab thread 1 tip\nwait 1s\nrelease\n");
  const std::string scene =
      "--drag p.drag --cursor none --size 640x800 --set look.accent=red --text M --at ";
  EXPECT_EQ(count_near(still(scene + "0.9"), {255, 0, 0}, 90), 0);
  EXPECT_GT(count_near(still(scene + "2"), {255, 0, 0}, 90), 200);
  EXPECT_EQ(count_near(still(scene + "3"), {255, 0, 0}, 90), 0);
}

TEST_F(Look, ABlankCaptionIsNoCaption) {
  EXPECT_EQ(still("--size 400x500 --caption ' ' --subtitle '\t'"), still("--size 400x500"));
}

TEST_F(Look, AHugeCaptionLeavesTheSceneRoomBesideIt) {
  const Picture picture = still(
      "--caption A --ink red --background white --set caption.color=blue --set caption.size=4 "
      "--set caption.position=left --set camera.margin=27% --size 1080x1350 --text M");
  Rect scene;
  Rect caption;
  for (int i = 0; i < picture.width * picture.height; ++i) {
    const Vec2 at{double(i % picture.width), std::floor(i / double(picture.width))};
    const auto [r, g, b, a] = picture.at(i % picture.width, i / picture.width);
    if (std::abs(r - b) > 30) (r > b ? scene : caption).include(at);
  }
  EXPECT_GT(scene.width(), 50);
  EXPECT_GT(scene.left, caption.right);
}

TEST_F(Look, ACaptionWrapsClearOfTheSceneInAnyPicture) {
  const std::string scene =
      "--shape heart --pose settled --at 0 --drag none --background white --subtitle 'and a second "
      "line' "
      "--caption 'A caption far too long to fit on a single line of this picture' ";
  for (const std::string where :
       {"--size 360x640", "--size 640x360", "--size 400x400 --set caption.position=bottom",
        "--preset reels --scale 0.3"}) {
    const Picture only_caption =
        still(scene + where + " --ink transparent --set caption.color=black");
    const Rect caption = ink_box(only_caption);
    const Rect shape = ink_box(still(scene + where + " --set caption.color=transparent"));
    EXPECT_TRUE(caption.bottom < shape.top || caption.top > shape.bottom ||
                caption.right < shape.left)
        << where;
    EXPECT_GT(caption.left, 0.02 * only_caption.width) << where;
    EXPECT_LT(caption.right, 0.98 * only_caption.width) << where;
    EXPECT_GT(caption.top + 1, (where.starts_with("--preset") ? 0.14 : 0.02) * only_caption.height)
        << where;
  }
}

}  // namespace
}  // namespace letterstrings::test
