/// Whatever the words and the picture, text stays whole, inside the safe area and clear of other
/// text.
#include <limits>
#include <map>
#include <set>

#include "base/random.h"
#include "support/colors.h"
#include "support/pages.h"
#include "text/markup.h"
#include "text/unicode.h"

namespace letterstrings::test {
namespace {

constexpr double kRoundingPixels = 0.75;  // A block's corner is moved to a whole pixel.

template <typename T>
const T& any_of(const std::vector<T>& choices, Random& random) {
  return choices[random.below(static_cast<int>(choices.size()))];
}

/// From one letter to the limit, with short texts as likely as long ones. No two of its letters
/// make a ligature, so each has a glyph.
std::string random_text(Random& random) {
  static const std::vector<std::vector<std::string>> kVocabularies = {
      {"a ", "Égypte ", "jiggly, ", "WWWWWWWWWWWW ", "3.0 ", "Ångström. ", "quay\\n", "🚀 ",
       "· go "},
      {"שלום ", "עולם, ", "גרסה ", "2027 ", "(חדש) "},
      {"مرحبا ", "بكم ", "جديد، ", "عربي "},
      {"新", "功能", "发布，", "です。", "ダーク", "모드 "},
      {"W"},
      {"`go` ", "*big* ", "שלום ", "新 ", "mixed "}};
  const std::vector<std::string>& words = any_of(kVocabularies, random);
  const auto bytes =
      static_cast<std::size_t>(any_of<int>({1, 8, 20, 45, 120, 500, limits::kLineBytes}, random));
  std::string text = "I";
  // The marks that stand for markup take more bytes than its signs.
  const std::size_t most = &words == &kVocabularies.back() ? bytes / 2 : bytes;
  for (std::string word = any_of(words, random); text.size() + word.size() <= most;
       word = any_of(words, random))
    text = (text == "I" ? "" : text) + word;
  return text;
}

std::string random_caption(Random& random) {
  std::string line = fmt::format("caption \"{}\"", random_text(random));
  if (random.below(3) > 0)
    line += fmt::format(" \"{}\"",
                        random.below(4) == 0 ? "jelly.example/a-long/path" : random_text(random));
  line += " with size " + any_of<std::string>({"1", "1", "1", "0.5", "4"}, random);
  if (random.below(3) == 0) line += fmt::format(", eyebrow \"{}\"", random_text(random));
  line += ", position " +
          any_of<std::string>({"auto", "auto", "top", "bottom", "left", "right"}, random);
  return line + ", align " + any_of<std::string>({"auto", "left", "center"}, random) + '\n';
}

Keys random_page(Random& random) {
  const double stretch = random.between(1, 4);
  const int side = 300 + random.below(500);
  const int other = round_to_int(side * any_of<double>({stretch, stretch, 4}, random));
  const bool is_tall = random.below(2) == 0;
  Keys keys = {fmt::format("output.size={}x{}", is_tall ? side : other, is_tall ? other : side),
               any_of<std::string>(
                   {"shape.name=circle", "shape.text=Wide word", "shape.file=logo.svg"}, random),
               "shape.density=0.5",
               "camera.safe_area=" + any_of<std::string>({"0,0,0,0", "0,0,0,0", "14%,11%,35%,11%",
                                                          "75%,0,0,0", "0,0,90%,0", "0,0,0,70%"},
                                                         random)};
  if (random.below(3) == 0) {
    keys = keys + Keys{"look.badge=logo.svg",
                       "look.badge_position=" +
                           any_of<std::string>({"top-left", "top-right", "bottom-right"}, random)};
  }
  return keys;
}

bool overlap(const Rect& a, const Rect& b) {
  return std::min(a.right, b.right) - std::max(a.left, b.left) > kRoundingPixels &&
         std::min(a.bottom, b.bottom) - std::max(a.top, b.top) > kRoundingPixels;
}

bool holds(const Rect& outer, const Rect& inner) {
  const Rect loose = outer.grown(kRoundingPixels, kRoundingPixels);
  return loose.contains(inner.corner()) && loose.contains({inner.right, inner.bottom});
}

std::ptrdiff_t letters_in(const CaptionText& caption) {
  const std::string text =
      without_markup(caption.eyebrow.text + caption.title.text + caption.subtitle.text);
  std::ptrdiff_t count = 0;
  Segments graphemes(text, Segments::Unit::kGrapheme);
  while (const auto grapheme = graphemes.next())
    count += int(!is_blank(*grapheme) && *grapheme != "·");
  return count;
}

void check_block(const ShownWords& words, const Rect& safe) {
  std::map<int, Rect> lines;
  std::set<std::pair<int, int>> letters;
  for (const TextBlock::Glyph& glyph : words.block->glyphs) {
    lines[glyph.line].enclose(words.box_of(glyph));
    if (glyph.role != TextRole::kCodeTint && glyph.role != TextRole::kAddressTint)
      letters.emplace(glyph.line, glyph.cluster);
  }
  EXPECT_GE(std::ssize(letters), letters_in(words.block->text));
  double above = std::numeric_limits<double>::lowest();
  for (const auto& [number, line] : lines) {
    ASSERT_TRUE(holds(safe, line)) << "line " << number;
    ASSERT_TRUE(holds(words.frame, line)) << "line " << number;
    ASSERT_GE(line.top, above) << "line " << number;
    above = line.bottom;
  }
}

void check_at_rest(const Plan& plan, int tick, std::size_t blocks) {
  const Rect safe = safe_rect(plan.size, plan.spec.camera);
  const std::vector<ShownWords> shown = words_at(plan, tick);
  ASSERT_EQ(shown.size(), blocks);
  std::vector<Rect> frames = logos_at(plan, tick);
  frames.push_back(subject_pixels(plan, 0, tick));
  for (const ShownWords& words : shown) {
    EXPECT_EQ(words.presence, 1);
    check_block(words, safe);
    frames.push_back(words.frame);
  }
  for (std::size_t i = 0; i < frames.size(); ++i) {
    EXPECT_TRUE(holds(safe, frames[i])) << i;
    for (std::size_t j = 0; j < i; ++j)
      EXPECT_FALSE(overlap(frames[i], frames[j])) << i << ' ' << j;
  }
}

class AnyPage : public Planning, public testing::WithParamInterface<int> {};

TEST_P(AnyPage, KeepsItsTextWholeSafeAndApart) {
  constexpr int kPagesEach = 25;
  write("logo.svg", svg_of("<path d='M0 40h100v20H0z' fill='#e8590c'/>"));
  for (int index = 0; index < kPagesEach && !HasFailure(); ++index) {
    Random random(GetParam(), "page", index);
    const Keys keys = random_page(random);
    std::string lines = random_caption(random) + "at 1s\n";
    lines += fmt::format("header \"{}\"\nat 2s\n", random_text(random));
    lines += random_caption(random) + "at 3s\nreveal in 0.4s\nat 4s\nheader none\n";
    lines += random_caption(random) + "linger 1s\n";
    SCOPED_TRACE(fmt::format("page {}: {}\n{}", index, joined(keys, " "), lines));
    const Plan planned = plan(keys + script(lines));
    for (const auto& [tick, blocks] : {std::pair{59, 1}, {119, 2}, {179, 2}, {239, 2}, {299, 1}}) {
      SCOPED_TRACE(tick);
      check_at_rest(planned, tick, blocks);
    }
    for (int tick = 0; tick < planned.ticks; ++tick) {
      const std::vector<ShownWords> shown = words_at(planned, tick);
      ASSERT_LE(shown.size(), 2) << tick;
      ASSERT_FALSE(shown.size() == 2 && overlap(shown[0].frame, shown[1].frame)) << tick;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Seed, AnyPage, testing::Range(0, 6));

}  // namespace
}  // namespace letterstrings::test
