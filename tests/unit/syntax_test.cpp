/// Colouring code: the lexer, from tables, and what cards and the theme make of its roles.
#include "text/syntax.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "cards/listing.h"
#include "support/planning.h"
#include "text/bundled_fonts.h"

namespace letterstrings::test {
namespace {

/// The code with each coloured run in angle quotes, after the first letter of its role.
std::string with_roles(std::string_view code, std::string_view language) {
  constexpr std::string_view kInitials = " KSNFTYC+-";
  const std::vector<CodeRole> roles = code_roles(code, language);
  std::string marked;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const bool is_colored = roles[at] != CodeRole::kPlain;
    if (is_colored && (at == 0 || roles[at - 1] != roles[at]))
      marked += fmt::format("{}‹", kInitials[static_cast<int>(roles[at])]);
    marked += code[at];
    if (is_colored && (at + 1 == code.size() || roles[at + 1] != roles[at])) marked += "›";
  }
  return marked;
}

TEST(Syntax, EachLanguageHasItsRoles) {
  for (const auto& [language, marked] : std::vector<std::pair<std::string, std::string>>{
           {"c", "K‹#include› S‹<stdio.h>›\nT‹int› F‹main›() { K‹return› N‹0x1F›; } C‹/* a\nb */›"},
           {"C++", "K‹auto› s = S‹R\"(a\"b)\"›; T‹Vec2› v{N‹1'000›, N‹2e-3›}; C‹// it's›"},
           {"rust,ignore",
            "Y‹#[test]›\nK‹fn› f<T‹'a›>(c: T‹char›) { F‹dbg›!(S‹'x'›, N‹0›..N‹9›, "
            "S‹r#\"\"\"#›).K‹await› }"},
           {"go", "K‹func› F‹Run›() T‹error› { p := S‹`a\\\nb\\`›; K‹return› N‹nil› }"},
           {"py", "Y‹@app.get›(S‹f\"/{x}\"›)\nK‹def› F‹a›(): S‹'''one\n# two'''› C‹# three›"},
           {"js",
            "K‹const› a = b / N‹2›, r = S‹/[/\"]+/g›; K‹await› x.F‹catch›(S‹`a\n${b}`›).Y‹type›"},
           {"ts title=\"a.ts\"",
            "K‹interface› T‹Job› { id: T‹number› } K‹let› N‹MOST› = S‹'a\\'b'›"},
           {"java", "Y‹@Override› K‹public› T‹void› F‹run›() { T‹String› s = N‹null›; }"},
           {"sh",
            "C‹$› Y‹CI›=S‹1› F‹jelly› build Y‹--out›=a#b \\\n  done Y‹$HOME› | F‹tee› S‹'a\\'› C‹# "
            "x›"},
           {"bash", "K‹for› f K‹in› *.md; K‹do› F‹echo› Y‹${f%.md}›; K‹done›"},
           {"console", "C‹$› F‹jelly› Y‹-v›\nit's done"},
           {"json", "{Y‹\"a\"›: [S‹\"b\"›, -N‹1.5›, N‹true›], Y‹\"c\"› : N‹null›}"},
           {"Cargo.toml", "K‹[[bin.x]]›\nY‹dev-deps› = { Y‹v› = S‹'c:\\'› } C‹# x›"},
           {"yaml",
            "Y‹on›: [S‹push›]\n- Y‹run it›: S‹it's› S‹https://a.example/#b› C‹# x›\n  Y‹n›: N‹3›"},
           {"sql", "K‹SELECT› F‹count›(*) K‹from› t K‹WHERE› a = S‹'it''s'› C‹-- x›"},
           {"diff", "C‹--- a/x›\nF‹@@ -1 +1 @@›\n - kept\n-‹-old›\n+‹+new›"},
           {"python", "s = S‹\"never closed›\nK‹pass›"},
           {"cobol", "if \"a\" // 1"},
           {"", "if \"a\" // 1"}}) {
    std::string code = replaced(marked, "›", "");
    for (std::size_t at = 0; (at = code.find("‹")) != std::string::npos;)
      code.erase(at - 1, 1 + std::string_view("‹").size());
    EXPECT_EQ(with_roles(code, language), marked) << language;
  }
}

RC_GTEST_PROP(Syntax, AnyTextHasARoleForEachByte, ()) {
  const std::string code = *rc::gen::container<std::string>(
      rc::gen::elementOf(std::string("ar#R\"'`\\/*$-=:[]({@.1e \n\xc3")));
  for (const char* language :
       {"c", "rs", "go", "py", "js", "sh", "console", "json", "toml", "yml", "sql", "diff", ""})
    RC_ASSERT(roles_for_any_text(code, language).size() == code.size());
}

TEST(Syntax, EveryColourCanBeReadOnItsBoardAndOneIsTheAccent) {
  const Color accent = Color::from_hex(0xe24329);
  for (const std::uint32_t board : {0xffffff, 0x28282a, 0x081c3f, 0xffd23f, 0x505050}) {
    for (const Color color : CodeColors(Color::from_hex(board), accent).as_ink().colors)
      EXPECT_GE(contrast(color, Color::from_hex(board)), 4.5) << to_hex(color);
  }
  EXPECT_THAT(CodeColors(Color::from_hex(0), accent).as_ink().colors, testing::Contains(accent));
}

class Listings : public Planning {
 protected:
  /// The glyphs of each card that shows the file.
  std::vector<std::vector<TextBlock::Glyph>> cards_of(const std::string& name,
                                                      const std::string& code) {
    write(name, code);
    std::vector<std::vector<TextBlock::Glyph>> cards;
    for (const auto& card : plan(script("card \"A\" with code " + name)).view.cards)
      cards.push_back(card->faces.front().words->glyphs);
    return cards;
  }
};

TEST_F(Listings, ACommentKeepsItsColourOnTheNextCard) {
  std::string code = "/*\r\n";
  for (int line = 0; line < 16; ++line) code += "if\r\n";
  const auto cards = cards_of("a.RS", code + "*/ if\r\n");
  ASSERT_EQ(cards.size(), 2);
  EXPECT_EQ(cards[1].front().code, CodeRole::kComment);
  EXPECT_EQ(cards[1].back().code, CodeRole::kKeyword);
}

TEST_F(Listings, ALongLineBreaksBetweenWordsOrElseAfterASign) {
  const FontList fonts{{bundled_font(Face::kRegular)}};
  for (const auto& [text, rows] : std::vector<std::pair<std::string, std::vector<int>>>{
           {"get https://a.example/b", {3, 19}},
           {"get https://jelly.example/install.sh", {17, 18}},
           {std::string(30, 'x'), {22, 8}}}) {
    Card::Code code;
    code.text = text;
    code.roles.assign(text.size(), CodeRole::kPlain);
    // The room is 22 columns wide.
    const TextBlock block = set_listing(code, fonts, 10, 10, {132, 1000}, {});
    std::vector<int> letters(block.glyphs.back().line + 1);
    for (const TextBlock::Glyph& glyph : block.glyphs) ++letters[glyph.line];
    EXPECT_EQ(letters, rows) << text;
  }
}

TEST_F(Listings, TabsAndWideCharactersLineUp) {
  const auto glyphs = cards_of("a.txt", "\tx\r\n    x\r\n漢字x\r\nab\tx\r\n").at(0);
  std::map<int, double> last_in_line;
  for (const TextBlock::Glyph& glyph : glyphs) last_in_line[glyph.line] = glyph.centre.x;
  ASSERT_EQ(last_in_line.size(), 4);
  for (const auto& [line, x] : last_in_line) EXPECT_DOUBLE_EQ(x, last_in_line[0]) << line;
}

TEST_F(Listings, ADiffTintsItsLinesAndIsTypedOnBeforeItsCardRests) {
  write("a.patch", " same\n-old\n+new\n");
  const Plan planned =
      plan(script("card \"A\" with code a.patch\nwait 1s") + Keys{"output.size=300x300"});
  const HungCard& card = *planned.view.cards.front();
  const TextBlock& block = *card.faces.front().words;
  EXPECT_LT(block.steps.at(step_at(block, card.count(), card.cue.caught)).size(),
            block.glyphs.size() / 2);
  const Picture seen = frame_at(planned, 1.2);
  const Rect face = resting_pixels(card.faces.front(), planned.view.page, planned.size);
  const auto green_over_red = [&](double share) {
    const auto pixel = seen.at(int(face.right) - 3, int(face.top + share * face.height()));
    return pixel[1] - pixel[0];
  };
  EXPECT_EQ(green_over_red(0.3), 0);
  EXPECT_LT(green_over_red(0.5), -8);
  EXPECT_GT(green_over_red(0.7), 8);
}

TEST_F(Listings, TheSyntaxThemeNeverChangesColourInAWord) {
  write("a.py", "def wonderful(): return 'extraordinary' # remarkable\n");
  for (const std::string text :
       {"text.files=a.py", "text.content=wonderful, extraordinary, remarkable, "}) {
    const Plan planned = plan({"look.theme=syntax", "shape.name=heart", "threads.count=0", text});
    const std::string all = text_of(*planned.scene, planned.scene->figures.front().cells);
    const std::vector<Color>& inks = planned.view.looks.front().marks;
    std::set<std::string> colors;
    for (const std::string word : {"wonderful", "extraordinary", "remarkable"}) {
      const auto first = inks.begin() + static_cast<std::ptrdiff_t>(all.find(word));
      EXPECT_EQ(std::count(first, first + std::ssize(word), *first), word.size()) << word;
      colors.insert(to_hex(*first));
    }
    EXPECT_GT(colors.size(), 1);
  }
}

}  // namespace
}  // namespace letterstrings::test
