// Sets the title once with a zero for each digit of its number, and then swaps glyphs. So the
// signs, the separators and the other words stay exactly where they are at every step. Zeros in
// front are left out, with their separators, and a sign before the number moves up to its first
// digit.

#include "cards/counter.h"

#include <algorithm>
#include <charconv>
#include <iterator>

#include "base/strings.h"
#include "spec/card.h"

namespace letterstrings {
namespace {

/// The number's digits at this share of its value, with a space for each byte that does not show
/// yet.
std::string counted_to(std::string number, double share) {
  constexpr std::size_t kMostCounted = 15;  // A double holds so many digits exactly.
  std::string digits;
  std::ranges::copy_if(number, std::back_inserter(digits), is_digit);
  const std::size_t counted = std::min(digits.size(), kMostCounted);
  std::int64_t value = 0;
  std::from_chars(digits.data(), digits.data() + counted, value);
  digits.replace(
      0, counted,
      fmt::format("{:0{}}", static_cast<std::int64_t>(static_cast<double>(value) * share),
                  counted));
  auto next = digits.begin();
  for (char& c : number) c = is_digit(c) ? *next++ : c;
  // The last separator is a decimal one unless exactly three digits follow it.
  const std::size_t last = number.find_last_of(".,");
  const bool has_fraction =
      last != std::string::npos && (number.size() - last != 4 || number.starts_with("0."));
  const std::size_t units = has_fraction ? number.find(number[last]) - 1 : number.size() - 1;
  std::fill_n(number.begin(), std::min(number.find_first_of("123456789"), units), ' ');
  return number;
}

}  // namespace

TextBlock counting_block(const PlacedText& title, const FontList& fonts, Align align,
                         const std::function<TextBlock(const PlacedText&)>& set) {
  constexpr int kSteps = 28;
  PlacedText zeros = title;
  if (const std::optional<Range> typed = first_number(zeros.text))
    std::replace_if(zeros.text.begin() + typed->first, zeros.text.begin() + typed->end(), is_digit,
                    '0');
  TextBlock block = set(zeros);
  block.text.title = title;
  // Glyphs are counted in the text as it is set, without its markup.
  const std::string text = Typesetter(title.text, fonts, title.place).text();
  const Range number = first_number(text).value_or(Range{});
  const auto in_number = [&](const TextBlock::Glyph& glyph) {
    return glyph.role == TextRole::kTitle && number.contains(glyph.cluster);
  };
  const auto first = std::ranges::find_if(block.glyphs, in_number);
  if (first == block.glyphs.end()) return block;

  const int zero = static_cast<int>(block.shapes.size());
  std::vector<double> heights;  // Of each digit's middle, from the baseline.
  const std::vector<TextLine> digits =
      Typesetter("0 1 2 3 4 5 6 7 8 9", fonts, title.place).lines(1e9);
  for (const GlyphShape& digit : digits.front().glyphs)
    heights.push_back(block.add_shape(digit.placed({block.em, block.em}, {})).centre.y);
  if (heights.size() != 10)
    refuse(title.place,
           "the font's digits cannot be counted up; use another font, or another entrance");
  const std::size_t word = text.rfind(' ', number.first) + 1;
  const auto glyphs_for = [&](const std::string& shown) {
    std::vector<TextBlock::Glyph> glyphs;
    const auto leading = std::ranges::find_if(block.glyphs, [&](const TextBlock::Glyph& glyph) {
      return in_number(glyph) && shown[glyph.cluster - number.first] != ' ';
    });
    const double gap = leading == block.glyphs.end() ? 0 : leading->centre.x - first->centre.x;
    for (TextBlock::Glyph glyph : block.glyphs) {
      const char c = in_number(glyph) ? shown[glyph.cluster - number.first] : '-';
      if (c == ' ') continue;
      if (is_digit(c)) {
        glyph.shape = zero + (c - '0');
        glyph.centre.y += heights[c - '0'] - heights.front();
      }
      if (glyph.line == first->line) {
        const int closes_up_from = align == Align::kCentre ? 0 : static_cast<int>(word);
        if (glyph.cluster >= closes_up_from && glyph.cluster < number.first) glyph.centre.x += gap;
        if (align == Align::kCentre) glyph.centre.x -= gap / 2;
      }
      glyphs.push_back(glyph);
    }
    return glyphs;
  };
  const std::string whole = text.substr(number.first, number.count);
  for (int step = 0; step < kSteps; ++step)
    block.steps.push_back(glyphs_for(counted_to(whole, eased(Ease::kOut, double(step) / kSteps))));
  block.glyphs = glyphs_for(whole);
  return block;
}

}  // namespace letterstrings
