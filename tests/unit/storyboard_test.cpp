/// Reading and writing storyboards, and cutting cards to size.
#include "content/storyboard.h"

#include <gmock/gmock.h>

#include "base/strings.h"
#include "script/card_words.h"
#include "text/markup.h"

namespace letterstrings::test {
namespace {

using testing::HasSubstr;

/// Emphasis is shown as "*", and code as "`".
std::string typed(const PlacedText& marked) {
  return replaced(replaced(marked.text, kEmphasisMark, "*"), kCodeMark, "`");
}

/// "heading/line/body".
std::string summary_of(const Card& card) {
  std::string body;
  if (const auto* picture = std::get_if<Card::Picture>(&card.body))
    body = "picture " + picture->file.text;
  if (const auto* code = std::get_if<Card::Code>(&card.body))
    body = code->language + " " + std::string(trimmed(code->text));
  if (const auto* quotation = std::get_if<Card::Quotation>(&card.body))
    body = "> " + typed(quotation->text);
  if (const auto* list = std::get_if<Card::List>(&card.body)) {
    for (const PlacedText& item : list->items) body += '-' + typed(item);
  }
  return fmt::format("{}/{}/{}", typed(card.heading), typed(card.line), body);
}

/// "title/line/url", and then each card, with "|" between them.
std::string summary_of(const Storyboard& board) {
  std::string text = fmt::format("{}/{}/{}", board.title, board.line, board.url);
  for (const Card& card : board.cards) text += '|' + summary_of(card);
  return text;
}

Storyboard board_of(const std::string& markdown, Diagnostics& said) {
  return read_storyboard(markdown, "a.md", said);
}

TEST(Storyboards, MarkdownBecomesCardsAndTheirPrintReadsTheSame) {
  for (const auto& [markdown, summary] : std::vector<std::pair<std::string, std::string>>{
           {"# Jelly 3.0\njelly.example\n\n## One\nIts line.\n\n![](a.png)",
            "Jelly 3.0//jelly.example|One/Its line./picture a.png"},
           {"# T\nA *new* line\nhttps://x.org/y\n", "T/A new line/https://x.org/y"},
           {"T\n=\n\nA\n-\n", "T//|A//"},
           {"## A\r\n\r\n- x\r\n- y\r\n", "//|A//-x-y"},
           {"---\ntitle: no\n---\n# T\n### Deep", "T//|Deep//"},
           {"##\u00a0A\n\x1b[1m-\x1b[0m\u00a0x", "//|A//-x"},
           {"# T\n# Second", "T//|Second//"},
           {"Only a sentence.\n\nAnd another.", "//|/Only a sentence./|/And another./"},
           {"## A\n\n---\n\nAlone", "//|A//|/Alone/"},
           {"## **Bold** _slanted_ `code` {seed} \\*star\\*",
            "//|*Bold* slanted `code` {seed} *star*//"},
           {"## A\nFirst\n\nSecond", "//|A/First/|A/Second/"},
           {"## A\n![](a.png)\n![](b.png)\n\nLate", "//|A//picture a.png|A/Late/picture b.png"},
           {"## A\n```sh\nx | y\n```\n- then", "//|A//sh x | y|A//-then"},
           {"## A\n````md\n```\n````", "//|A//md ```"},
           {"## A\n1. one\n   - inner\n2. [ ] open\n", "//|A//-one-inner-open"},
           {"## A\n> [!TIP]\n> Said\n> so.", "//|A//> Said so."},
           {"<h1 align=\"center\">R &amp; D</h1>\n<p align=\"center\">\n<img width=9\n "
            "src='l.svg'></p>",
            "R & D//|//picture l.svg"},
           {"## A <!-- not for us -->\n<!-- nor\nthis -->\n[text](https://x.org)", "//|A/text/"},
           {"## A\n* Fix by @ann in https://github.com/a/b/pull/12", "//|A//-Fix by @ann in #12"},
           {"## C\\# \\#\n1\\. <kbd>Esc</kbd> :tada:", "//|C# #/1. Esc 🎉/"}}) {
    Diagnostics said;
    const Storyboard board = board_of(markdown, said);
    EXPECT_EQ(summary_of(board), summary);
    const std::string printed =
        write_storyboard(board, std::vector<Card>(board.cards.begin(), board.cards.end()));
    EXPECT_EQ(summary_of(board_of(printed, said)), summary) << printed;
    EXPECT_THAT(said.warnings, testing::IsEmpty()) << markdown;
  }
}

TEST(Storyboards, APicturesNameMayHaveSpaces) {
  for (const auto& [markdown, summary] : std::vector<std::pair<std::string, std::string>>{
           {"Its line. ![](Shot 1 at 10.14.22.png)", "/Its line./picture Shot 1 at 10.14.22.png"},
           {"![b](phone view (1).mov) ![](c d.webm)",
            "//picture phone view (1).mov|//picture c d.webm"},
           {"`![](a b.png)` or ![x](not a file)", "/`![](a b.png)` or ![x](not a file)/"}}) {
    Diagnostics said;
    EXPECT_EQ(summary_of(board_of(markdown, said)), "//|" + summary);
  }
}

TEST(Storyboards, WhatCannotBeShownIsAWarningWithItsLine) {
  for (const auto& [block, warning] : std::vector<std::pair<std::string, std::string>>{
           {"| a | b |\n|---|---|\n| 1 | 2 |", "a.md:6: a table"},
           {"Sizes\nin **all**:\na | b\n--|--\n1 | 2", "a.md:8: a table"},
           {"<table><tr><td>1</td></tr></table>", "a.md:6: a table"},
           {"![](https://x.org/a.png)", "a.md:6: nothing is fetched"},
           {"<video src=\"https://a.example/demo\"></video>",
            "a.md:6: nothing is fetched, so the video"},
           {"![](//a.example/demo.MOV)", "a.md:6: nothing is fetched, so the video"},
           {"- - - - - - - - deep", "a.md:6: this is nested"}}) {
    Diagnostics said;
    board_of("---\na: b\n---\n## A\n\n" + block, said);
    EXPECT_THAT(said.warnings, testing::ElementsAre(testing::StartsWith(warning))) << block;
  }
}

TEST(Storyboards, ALongParagraphGoesOnAfterASentence) {
  std::string paragraph;
  for (int i = 0; i < 20; ++i) paragraph += fmt::format("Sentence {} has **two. Bold** words. ", i);
  Diagnostics said;
  const Storyboard board = board_of("## A\n" + paragraph, said);
  EXPECT_GE(board.cards.size(), 3);
  std::string all;
  for (const Card& card : board.cards) {
    EXPECT_EQ(card.heading.text, "A");
    EXPECT_THAT(card.line.text, testing::EndsWith("words."));
    all += typed(card.line) + ' ';
  }
  EXPECT_EQ(all, replaced(paragraph, "**", "*"));
}

TEST(Storyboards, ACommentStylesItsCardAndCannotNameAFile) {
  const auto styled = [](const std::string& comment) {
    Diagnostics said;
    StyledCard card = board_of("## A\n\n![](a.png) <!-- " + comment + " -->", said).cards.at(0);
    for (const PlacedText& styles : card.styles) style_card(styles, card);
    return card;
  };
  const Card card = styled("With focus 70% 30%, enter knit, by \"{seed}\"");
  EXPECT_EQ(card.focus, (Vec2{0.7, 0.3}));
  EXPECT_EQ(card.entrance, CardEntrance::kKnit);
  EXPECT_EQ(card.credit.text, "{seed}");
  for (const char* comment : {"with picture \"/etc/x.png\"", "with code .env"})
    EXPECT_THAT([&] { styled(comment); },
                testing::ThrowsMessage<Error>(
                    testing::AllOf(HasSubstr("a.md:3"), HasSubstr("a comment cannot give"))));
}

TEST(CardParts, ListsAndCodeAreSharedEvenly) {
  const auto sizes = [](int items) {
    Card card{{"A", {}}, {"line", {}}, Card::List{std::vector<PlacedText>(items, {"x", {}})}};
    std::vector<std::size_t> counts;
    for (const Card& part : in_parts(card))
      counts.push_back(std::get<Card::List>(part.body).items.size());
    return counts;
  };
  EXPECT_THAT(sizes(6), testing::ElementsAre(6));
  EXPECT_THAT(sizes(7), testing::ElementsAre(4, 3));
  EXPECT_THAT(sizes(30), testing::ElementsAre(6, 6, 6, 6, 6));
  std::string code;
  for (int i = 0; i < 30; ++i) code += fmt::format("line {}\n", i);
  std::string shown;
  const std::vector<Card> parts = in_parts({{"A", {}}, {}, Card::Code{code}});
  for (const Card& part : parts) shown += std::get<Card::Code>(part.body).text;
  EXPECT_EQ(parts.size(), 3);
  EXPECT_EQ(shown, code);
}

TEST(CardParts, TheFirstNumberKeepsItsSeparators) {
  for (const auto& [text, number] :
       std::vector<std::pair<std::string, std::string>>{{"10,000 stars", "10,000"},
                                                        {"$1.2M", "1.2"},
                                                        {"Up 40%, 2 days", "40"},
                                                        {"1 000 000", "1 000 000"},
                                                        {"3 12 things", "3"},
                                                        {"Top 5.", "5"}}) {
    const Range found = first_number(text).value_or(Range{});
    EXPECT_EQ(text.substr(found.first, found.count), number);
  }
  EXPECT_FALSE(first_number("none"));
}

}  // namespace
}  // namespace letterstrings::test
