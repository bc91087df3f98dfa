#include "text/alphabet.h"

#include "base/strings.h"
#include "text/unicode.h"

namespace letterstrings {

Alphabet::Alphabet(FontList fonts)
    : fonts_(std::move(fonts)),
      letters_{{}, {.text = " ", .advance = fonts_.first_for_text().shape(" ").advance}} {}

int Alphabet::number_of(std::string_view grapheme) {
  // No script needs a grapheme this long, and a pile of accents would cost time without bound.
  constexpr std::size_t kLongest = 256;
  if (grapheme.size() > kLongest) return kNothing;
  if (const auto known = numbers_.find(grapheme); known != numbers_.end()) return known->second;
  const std::string normal = composed(grapheme);
  const auto [entry, fresh] = numbers_.try_emplace(normal, kNothing);
  if (fresh) entry->second = add(normal);
  return numbers_[std::string(grapheme)] = entry->second;
}

int Alphabet::number_of(const GlyphShape& glyph, std::string_view text) {
  const auto [entry, fresh] =
      shaped_numbers_.try_emplace({glyph.identity, std::string(text)}, letters_.size());
  if (fresh) letters_.push_back({.text = std::string(text), .shape = glyph});
  return entry->second;
}

int Alphabet::add(const std::string& grapheme) {
  const GraphemeClass kind = classify(grapheme);
  if (kind == GraphemeClass::kSpace) return kSpace;
  if (kind == GraphemeClass::kInvisible) return kNothing;
  const Font* font = fonts_.font_for(grapheme);
  if (font == nullptr) {
    missing_.push_back(grapheme);
    return kNothing;
  }
  const ShapedRun run = font->shape(grapheme);
  Letter letter{.text = grapheme, .advance = run.advance, .wide = kind == GraphemeClass::kWide};
  const Vec2 to_centre{-run.advance / 2, -font->middle()};
  for (const GlyphShape& glyph : run.glyphs)
    letter.shape.outline.append(glyph.outline.placed({1, 1}, to_centre));
  if (const GlyphShape& first = run.glyphs.front(); first.picture) {
    // An em square at most, so that it fits two cells and one row.
    const Rect box = first.bounds();
    const double size = 1 / std::max({box.width(), box.height(), 1.0});
    letter = {grapheme, first.placed({size, size}, box.centre() * -size), 1.1, /*wide=*/true};
  }
  letters_.push_back(std::move(letter));
  return static_cast<int>(letters_.size()) - 1;
}

int Alphabet::in_role(int number, CodeRole role) {
  const auto [entry, fresh] = role_numbers_.try_emplace({number, role}, letters_.size());
  if (fresh) letters_.emplace_back(Letter(letters_[number])).role = role;
  return entry->second;
}

std::vector<int> Alphabet::spell(std::string_view text, Spaces spaces, int most, const Place& place,
                                 std::span<const CodeRole> roles) {
  std::vector<int> numbers;
  int owed_spaces = 0;
  int owed_breaks = 0;
  bool may_break = false;  // At the spaces that are owed.
  const bool wraps = spaces == Spaces::kCollapsed || spaces == Spaces::kLines;
  std::size_t capacity = most;
  Segments graphemes(text, Segments::Unit::kGrapheme);
  for (auto next = graphemes.next(); next && numbers.size() < capacity; next = graphemes.next()) {
    const int number = number_of(*next);
    if (spaces == Spaces::kLines && next->ends_with('\n')) {
      owed_breaks = numbers.empty() ? 0 : std::min(owed_breaks + 1, most);
      owed_spaces = 0;
    } else if (number == kSpace &&
               (spaces == Spaces::kLines || (spaces != Spaces::kDropped && !numbers.empty()))) {
      may_break = (owed_spaces > 0 && may_break) || !wraps || !forbids_break(*next);
      owed_spaces = spaces == Spaces::kCollapsed ? 1 : std::min(owed_spaces + 1, most);
    } else if (number > kSpace) {
      numbers.insert(numbers.end(), std::exchange(owed_breaks, 0), kLineBreak);
      numbers.insert(numbers.end(), std::exchange(owed_spaces, 0),
                     may_break ? kSpace : kNoBreakSpace);
      numbers.push_back(roles.empty() ? number
                                      : in_role(number, roles[next->data() - text.data()]));
    } else if (wraps && *next == kSoftHyphen && owed_spaces + owed_breaks == 0 &&
               !numbers.empty() && numbers.back() > kSpace) {
      hyphen_ = number_of("-");
      numbers.push_back(kWordBreak);
      ++capacity;  // It is not a letter.
    }
  }
  if (numbers.empty() && missing_.empty()) {
    refuse(place, "the text is empty or only white space; give at least one letter");
  }
  if (numbers.empty()) {
    refuse(place, "no font has any letter of the text: {}; add one with --font", missing_list());
  }
  numbers.resize(std::min(numbers.size(), capacity));
  return numbers;
}

std::pair<std::vector<BidiLevel>, BidiLevel> Alphabet::levels_of(
    std::span<const int> paragraph) const {
  std::string text;
  std::vector<std::size_t> starts;
  for (const int number : paragraph) {
    starts.push_back(text.size());
    text += letters_[std::max(number, kSpace)].text;
  }
  const ParagraphLevels found = bidi_levels(text);
  std::vector<BidiLevel> levels;
  levels.reserve(starts.size());
  for (const std::size_t start : starts) levels.push_back(found.of_byte[start]);
  return {levels, found.base};
}

int Alphabet::facing(int number, BidiLevel level) {
  if (number <= kSpace || direction_of(level) == Direction::kLeftToRight) return number;
  const std::string mirror = mirror_of(letters_[number].text);
  return mirror == letters_[number].text || fonts_.font_for(mirror) == nullptr ? number
                                                                               : number_of(mirror);
}

std::vector<int> Alphabet::facing(std::vector<int> paragraph) {
  const std::vector<BidiLevel> levels = levels_of(paragraph).first;
  for (std::size_t i = 0; i < paragraph.size(); ++i) paragraph[i] = facing(paragraph[i], levels[i]);
  return paragraph;
}

std::vector<int> Alphabet::in_visual_order(const std::vector<int>& row,
                                           const std::vector<BidiLevel>& levels) {
  std::vector<int> ordered = visual_order(levels);
  for (int& index : ordered) index = facing(row[index], levels[index]);
  return ordered;
}

std::string Alphabet::missing_list() const {
  constexpr std::size_t kNamed = 8;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(missing_.size(), kNamed); ++i) {
    names.push_back(describe_grapheme(missing_[i]));
  }
  if (missing_.size() > kNamed)
    names.push_back(fmt::format("and {} more", missing_.size() - kNamed));
  return joined(names, ", ");
}

void Alphabet::warn_of_missing(Diagnostics& diagnostics) const {
  if (missing_.empty()) return;
  diagnostics.warn({}, "skipped letters that no font has: {}; add a font that has them with --font",
                   missing_list());
}

}  // namespace letterstrings
