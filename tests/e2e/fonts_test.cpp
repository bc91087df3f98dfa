#include "support/colors.h"

/// Fonts as people have them.
namespace letterstrings::test {
namespace {

const std::string kSansFile = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
const std::string kSmallPicture = "--size 320x400 ";

using Fonts = Workspace;

TEST_F(Fonts, AWebFontDrawsAsItsPlainFormDoes) {
  must("cp " + kSansFile + " sans.ttf; woff2_compress sans.ttf");
  const std::string scene = kSmallPicture + "--shape-text Ag --caption Kerning --font ";
  EXPECT_EQ(still(scene + "sans.woff2"), still(scene + kSansFile));
  const std::string icons =
      kSmallPicture +
      "--shape-text \uf015 --font /usr/share/fonts-font-awesome/fonts/fontawesome-webfont";
  for (const std::string extension : {".woff", ".woff2"})
    EXPECT_EQ(still(icons + extension), still(icons + ".ttf")) << extension;
  must("head -c 9000 sans.woff2 >cut.woff2");
  EXPECT_THAT(refused("check --font cut.woff2"),
              HasSubstr("cut.woff2: the font file is cut short"));
}

TEST_F(Fonts, TheLimitHoldsAfterUnpacking) {
  // A WOFF whose one table is 120 MB of zeros, in a zlib stream made from gzip's.
  const std::string packed =
      "\x78\x9c" + must("head -c 120M /dev/zero | gzip | tail -c +11 | head -c -4");
  const auto word = [](std::size_t value) {
    return std::string{char(value >> 24), char(value >> 16), char(value >> 8), char(value)};
  };
  const std::string padding((4 - packed.size() % 4) % 4, '\0');
  constexpr std::size_t kTable = 120 << 20;
  write("bomb.woff", "wOFF" + word(0x10000) + word(64 + packed.size() + padding.size()) +
                         word(0x10000) + word(28 + kTable) + std::string(24, '\0') + "glyf" +
                         word(64) + word(packed.size()) + word(kTable) + word(0) + packed +
                         padding);
  EXPECT_THAT(refused("check --font bomb.woff"),
              HasSubstr("unpacked, the font is over the limit of 100 MB"));
}

TEST_F(Fonts, ANameFindsAnInstalledFontAndNeverASubstitute) {
  const std::string scene = kSmallPicture + "--shape-text Ag --font ";
  EXPECT_EQ(still(scene + "'dejavu sans'"), still(scene + kSansFile));
  EXPECT_EQ(still(scene + "'DejaVu Sans Bold'"),
            still(scene + "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf"));
  EXPECT_THAT(run("check --resolved --font 'DejaVu Sans'").out, HasSubstr('"' + kSansFile + '"'));
  EXPECT_THAT(refused("check --font 'DejaVu Snas'"), HasSubstr("did you mean \"DejaVu Sans\"?"));
  for (const std::string name : {"sans-serif", "'No Such Grotesk'"})
    EXPECT_THAT(refused("check --font " + name), HasSubstr("no installed font of that name"));
  EXPECT_THAT(refused("check --font 'fonts/DejaVu Sans'"), HasSubstr("cannot read the font"));
  // A file of that name comes first.
  must("cp \"$SOURCE/fonts/Inter-Black.otf\" 'DejaVu Sans'");
  EXPECT_EQ(still(scene + "'DejaVu Sans'"), still(scene + "\"$SOURCE/fonts/Inter-Black.otf\""));
}

TEST_F(Fonts, OnlyANameLooksAtTheSystemsFonts) {
  const auto opened = [&](const std::string& font) {
    must("strace -f -o calls -e trace=open,openat letterstrings check --caption A --font " + font);
    return read("calls");
  };
  EXPECT_THAT(opened(kSansFile), Not(HasSubstr("fonts.conf")));
  EXPECT_THAT(opened("'DejaVu Sans'"), HasSubstr("fonts.conf"));
}

TEST_F(Fonts, ACollectionsFacesGoByNumberOrByName) {
  const std::string both = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc";
  const std::string scene = kSmallPicture + "--shape-text il --font ";
  const Picture second = still(scene + both + "#2");
  EXPECT_NE(second, still(scene + both));
  EXPECT_EQ(still(scene + both + "#1"), still(scene + both));
  write("s.toml", run("check --resolved " + scene + "'WenQuanYi Micro Hei Mono'").out);
  EXPECT_THAT(read("s.toml"), HasSubstr(both + "#2"));
  EXPECT_EQ(still("s.toml"), second);
  EXPECT_THAT(refused("check --font " + both + "#3"), HasSubstr("the font has 2 faces"));
  const std::string batch = "batch --seeds 1 --still --resume " + scene + both;
  run(batch);
  EXPECT_THAT(run(batch).err, HasSubstr("kept 1"));
  EXPECT_THAT(run(batch + "#2").err, Not(HasSubstr("kept")));
}

TEST_F(Fonts, AVariableFontIsHeavyInWordsAndCaptionsUnlessANumberIsGiven) {
  // Its file's name differs between releases of the package.
  must("cp $(find /usr/share/fonts -name Inter.var.ttf -o -name InterVariable.ttf) variable.ttf");
  const std::string font = " --font variable.ttf ";
  const auto ink = [&](const std::string& flags) {
    const Picture picture =
        still(kSmallPicture + "--view 9000,0,320,400 --background white --ink black --caption mmm" +
              font + flags);
    return std::ranges::count_if(pixels_in(picture, {0, 0, 320, 400}),
                                 [](const Pixel& c) { return c[0] < 128; });
  };
  EXPECT_EQ(ink(""), ink("--set text.weight=800"));
  EXPECT_EQ(ink(""), ink("--set text.weight=regular"));
  EXPECT_GT(ink(""), 3 * ink("--set text.weight=100"));
  const std::string word = kSmallPicture + "--shape-text H" + font;
  EXPECT_EQ(still(word), still(word + "--set text.weight=800"));
  EXPECT_NE(still(word), still(word + "--set text.weight=400"));
  EXPECT_EQ(still(kSmallPicture + "--set text.weight=700"),
            still(kSmallPicture + "--set text.weight=bold"));
  EXPECT_THAT(refused("check --set text.weight=1000"), HasSubstr("100 to 900"));
}

TEST_F(Fonts, ANameSkipsFormatsThatCannotBeRead) {
  const auto bitmap_font = [](const std::string& family) {
    return "STARTFONT 2.1\nFONT plain\nSIZE 8 75 75\nFONTBOUNDINGBOX 8 1 0 0\nSTARTPROPERTIES 6\n"
           "FAMILY_NAME \"" +
           family +
           "\"\nPIXEL_SIZE 8\nFONT_ASCENT 8\nFONT_DESCENT 0\n"
           "CHARSET_REGISTRY \"ISO10646\"\nCHARSET_ENCODING \"1\"\nENDPROPERTIES\nCHARS 1\n"
           "STARTCHAR A\nENCODING 65\nSWIDTH 1000 0\nDWIDTH 8 0\nBBX 8 1 0 "
           "0\nBITMAP\nFF\nENDCHAR\nENDFONT\n";
  };
  must("mkdir fonts; cp " + kSansFile + " fonts/z.ttf");
  write("fonts/a.bdf", bitmap_font("DejaVu Sans"));
  write("fonts/b.bdf", bitmap_font("Old Face"));
  write("fonts.conf",
        fmt::format("<fontconfig><dir>{0}/fonts</dir><cachedir>{0}/cache</cachedir></fontconfig>",
                    folder().string()));
  const std::string check =
      "FONTCONFIG_FILE=$PWD/fonts.conf letterstrings check --resolved --font ";
  EXPECT_THAT(must(check + "'DejaVu Sans'"), HasSubstr("z.ttf"));
  EXPECT_THAT(shell(check + "'Old Face'").err,
              HasSubstr("installed only as a Type 1 or bitmap font"));
}

TEST_F(Fonts, AVariableFontsNamedStyleKeepsItsWeightAndIsResolved) {
  // Only the variable font is installed. Its family's name differs between releases.
  must(
      "mkdir fonts; cp $(find /usr/share/fonts -name Inter.var.ttf -o -name InterVariable.ttf) "
      "fonts/v.ttf");
  const std::string family =
      must("fc-scan -f '%{family[0]}\\n' fonts/v.ttf | sed -n 1p | tr -d '\\n'");
  write("fonts.conf",
        fmt::format("<fontconfig><dir>{0}/fonts</dir><cachedir>{0}/cache</cachedir></fontconfig>",
                    folder().string()));
  const std::string scene = kSmallPicture + "--shape-text Ag --caption Named ";
  const auto with_style = [&](const std::string& command, const std::string& style) {
    return must(fmt::format("FONTCONFIG_FILE=$PWD/fonts.conf letterstrings {} {} --font '{} {}'",
                            command, scene, family, style));
  };
  for (const auto& [style, weight] : {std::pair{"Bold", 700}, {"Regular", 400}, {"Light", 300}}) {
    with_style("still -o named.png", style);
    const Picture named = decode("named.png").front();
    EXPECT_EQ(named, still(scene + fmt::format("--font fonts/v.ttf --set text.weight={}", weight)))
        << style;
    write("s.toml", with_style("check --resolved", style));
    EXPECT_EQ(still("s.toml"), named) << style;
  }
  EXPECT_EQ(still(scene + "--font fonts/v.ttf#1:1 --set text.weight=900"),
            still(scene + "--font fonts/v.ttf --set text.weight=900"));
  EXPECT_THAT(refused("check --font 'fonts/v.ttf#1:99'"), HasSubstr("there is no style 99"));
}

/// A TrueType font whose one letter, L, is these polygons of four or six corners.
std::string font_of_l(const std::vector<std::vector<std::array<int, 2>>>& polygons) {
  const auto shorts = [](const std::vector<int>& values) {
    std::string bytes;
    for (const int value : values) bytes += {char(value >> 8), char(value)};
    return bytes;
  };
  std::string glyph = shorts({int(polygons.size()), 100, 0, 600, 700});
  std::array<std::vector<int>, 2> steps;
  std::array<int, 2> pen{};
  for (const auto& polygon : polygons) {
    for (const auto& corner : polygon) {
      for (const int axis : {0, 1}) steps[axis].push_back(corner[axis] - pen[axis]);
      pen = corner;
    }
    glyph += shorts({int(steps[0].size()) - 1});
  }
  glyph += shorts({0}) + std::string(steps[0].size(), '\1') + shorts(steps[0]) + shorts(steps[1]);
  const std::vector<std::pair<std::string, std::string>> tables = {
      {"cmap", shorts({0, 1, 3, 1, 0, 12, 6, 12, 0, 'L', 1, 1})},
      {"glyf", glyph},
      {"head", shorts({1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000}) + std::string(34, '\0')},
      {"hhea", shorts({1, 0, 800, -200}) + std::string(26, '\0') + shorts({2})},
      {"hmtx", shorts({600, 0, 650, 100})},
      {"loca", shorts({0, 0, int(glyph.size()) / 2})},
      {"maxp", shorts({1, 0, 2, 8, 2}) + std::string(22, '\0')}};
  std::string directory = shorts({1, 0, int(tables.size()), 64, 2, 48});
  std::string body;
  for (const auto& [tag, table] : tables) {
    directory +=
        tag + shorts({0, 0, 0, int(12 + 16 * tables.size() + body.size()), 0, int(table.size())});
    body += table + std::string(table.size() % 4, '\0');
  }
  return directory + body;
}

TEST_F(Fonts, OverlappingContoursDrawAsTheirUnionDoes) {
  write("merged.ttf",
        font_of_l({{{100, 0}, {100, 700}, {280, 700}, {280, 170}, {600, 170}, {600, 0}}}));
  write("overlap.ttf", font_of_l({{{100, 0}, {100, 700}, {280, 700}, {280, 0}},
                                  {{100, 0}, {100, 170}, {600, 170}, {600, 0}}}));
  const std::string scene = kSmallPicture + "--text L --shape-text L --caption LL --at 2 --font ";
  const Picture merged = still(scene + "merged.ttf");
  const Picture overlapping = still(scene + "overlap.ttf");
  ASSERT_NE(merged, still(scene + kSansFile));
  int most = 0;
  for (int y = 0; y < merged.height; ++y) {
    for (int x = 0; x < merged.width; ++x)
      most = std::max(most, levels_apart(merged.at(x, y), overlapping.at(x, y)));
  }
  EXPECT_LE(most, 2);
}

TEST_F(Fonts, AnEntryKeepsToOneFont) {
  must("hb-subset " + kSansFile + " --text 'Nguyen' -o few.ttf");
  const std::string scene = "--shape heart --threads 0 --size 200x200 --words names.txt ";
  write("names.txt", "Nguyễn\n");
  EXPECT_EQ(still(scene + "--heading-font few.ttf"), still(scene));
  write("names.txt", "Nguyen\n");
  EXPECT_NE(still(scene + "--heading-font few.ttf"), still(scene));
}

TEST_F(Fonts, AFamilyGivesHeadingsItsBoldAndAMissingStyleListsTheOthers) {
  const std::string scene = "--shape-text Hi --size 200x200 --heading-font ";
  EXPECT_EQ(still(scene + "'DejaVu Sans'"), still(scene + "'DejaVu Sans Bold'"));
  EXPECT_EQ(still(scene + "'DejaVu Sans Book'"), still(scene + kSansFile));
  EXPECT_THAT(refused("check --font 'DejaVu Sans Heavy'"),
              HasSubstr("the styles of DejaVu Sans are: Bold,"));
}

}  // namespace
}  // namespace letterstrings::test
