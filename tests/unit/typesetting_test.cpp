/// Markup, and where lines break and how they are spaced.
#include <gmock/gmock.h>

#include "base/strings.h"
#include "layout/word_shape.h"
#include "text/bundled_fonts.h"
#include "text/markup.h"
#include "text/typesetter.h"

namespace letterstrings::test {
namespace {

FontList display_fonts() { return {{bundled_font(Face::kDisplay)}}; }

/// Emphasis is shown as "|", and code as "~".
std::string legible(const std::string& marked) {
  return replaced(replaced(marked, kEmphasisMark, "|"), kCodeMark, "~");
}

TEST(Markup, PairsMarkWordsAndOthersStay) {
  for (const auto& [typed, marked] : std::vector<std::pair<std::string, std::string>>{
           {"2x *faster*", "2x |faster|"},
           {"**bold** and *two words*", "|bold| and |two words|"},
           {"5 * 3 * 2", "5 * 3 * 2"},
           {"rated 5*", "rated 5*"},
           {"*open", "*open"},
           {R"(\*a\* C:\dir)", R"(*a* C:\dir)"},
           {R"(a\\*b*)", R"(a\|b|)"},
           {"run `make -j`", "run ~make -j~"},
           {"*try `it`*", "|try ~it~|"},
           {"`a*b*c` and *d*", "~a*b*c~ and |d|"},
           {R"(`\*` or \*)", R"(~\*~ or *)"},
           {"``a b``", "~a b~"},
           {"it`s", "it`s"},
           {"` a ` b", "` a ` b"},
           {R"(\`a\`)", "`a`"}}) {
    const std::string read = read_markup(typed);
    EXPECT_EQ(legible(read), marked);
    EXPECT_EQ(read_markup(write_markup(read)), read) << typed;
  }
}

TEST(Markup, TidyingDropsEmptyRunsAndJoinsThoseThatTouch) {
  const auto tidied = [](const std::string& text) {
    return legible(tidy_markup(replaced(replaced(text, "|", kEmphasisMark), "~", kCodeMark)));
  };
  EXPECT_EQ(tidied("a | b ||c| ||"), "a  |b c| ");
  EXPECT_EQ(tidied("a ~ b~ |~~|"), "a  ~b~ ");
}

/// The lines of `text` in a measure that is this share of its length, with "/" between them.
std::string broken(const std::string& text, double share) {
  const Typesetter typesetter(text, display_fonts(), {});
  std::vector<std::string> lines;
  for (const TextLine& line : typesetter.lines(share * typesetter.natural_width())) {
    const auto [first, last] = std::ranges::minmax(line.glyphs, {}, &GlyphShape::cluster);
    const std::size_t end =
        last.cluster + first_character_size(std::string_view(text).substr(last.cluster));
    lines.push_back(text.substr(first.cluster, end - first.cluster));
  }
  return joined(lines, " / ");
}

TEST(LineBreaks, LinesAreBalancedAndEndWhereTheyReadBest) {
  for (const auto& [text, share, lines] : std::vector<std::tuple<std::string, double, std::string>>{
           {"Every request shown live while running", 0.9,
            "Every request shown / live while running"},
           {"Fast builds, and nothing to set up", 0.8, "Fast builds, / and nothing to set up"},
           {"It is here. Download yours today", 0.8, "It is here. / Download yours today"},
           {"Thanks to all 200 contributors", 0.7, "Thanks to / all 200 contributors"},
           {"Memory, 40% lower", 0.8, "Memory, / 40% lower"},
           {"Now with Ed25519 signatures built in", 0.6, "Now with Ed25519 / signatures built in"},
           {"Monday morning – Friday evening", 0.7, "Monday morning / – Friday evening"},
           {"12 March 2027 · Old Town Hall, Berlin", 0.8, "12 March 2027 / Old Town Hall, Berlin"},
           {"Fast · Private · Free · Open", 0.7, "Fast · Private / Free · Open"},
           {"Add the --dry-run flag to it", 0.75, "Add the --dry-run / flag to it"},
           {"Fast · Private", 1.1, "Fast · Private"},
           {"全新的功能今天发布", 0.8, "全新的功能 / 今天发布"},
           {"今天发布数据库更新", 0.8, "今天发布 / 数据库更新"}}) {
    EXPECT_EQ(broken(text, share), lines);
  }
}

TEST(LineBreaks, ARowOfNumbersStillWraps) {
  std::string numbers;
  for (int i = 100; i < 200; ++i) numbers += std::to_string(i) + ' ';
  const Typesetter typesetter(numbers, display_fonts(), {});
  for (const TextLine& line : typesetter.lines(20)) EXPECT_LE(line.advance, 20);
}

TEST(LineSpacing, AShapesLinesAreEvenWhateverTheirLetters) {
  // Each line starts with an "x", which stands on its baseline.
  const std::vector<GlyphShape> glyphs = word_glyphs("xo\nxy\nxl\nxo", display_fonts(), 1, {});
  ASSERT_EQ(glyphs.size(), 8);
  const auto pitch = [&](std::size_t line) {
    return glyphs[2 * line + 2].bounds().bottom - glyphs[2 * line].bounds().bottom;
  };
  EXPECT_NEAR(pitch(1), pitch(0), 1e-9);
  EXPECT_NEAR(pitch(2), pitch(0), 1e-9);
  EXPECT_LT(glyphs[3].bounds().bottom, glyphs[5].bounds().top);
}

TEST(WebAddresses, AreToldFromNamesAndSentences) {
  for (const char* text :
       {"jelly.example", "https://x.y", "github.com/cli/cli", "www.my-site.co.uk"})
    EXPECT_TRUE(is_web_address(text)) << text;
  for (const char* text : {"Node.js", "config.toml", "v3.0", "See jelly.example",
                           "me@jelly.example", "Done.", ".com", "ASP.NET", ""})
    EXPECT_FALSE(is_web_address(text)) << text;
}

}  // namespace
}  // namespace letterstrings::test
