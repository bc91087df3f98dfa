#include "cards/listing.h"

#include <algorithm>
#include <map>

#include "base/strings.h"
#include "text/unicode.h"

namespace letterstrings {
namespace {

constexpr double kColumnEms = 0.6;
constexpr double kRowEms = 1.5;

/// A grapheme and its first column.
struct CodeLetter {
  std::string text;
  int column = 0;
  int width = 1;
  CodeRole role = CodeRole::kPlain;
};

using CodeRow = std::vector<CodeLetter>;

/// `line` is a part of the code's text.
CodeRow row_of(std::string_view line, const Card::Code& code) {
  constexpr int kTabColumns = 4;
  CodeRow row;
  int column = 0;
  Segments graphemes(line, Segments::Unit::kGrapheme);
  while (const std::optional<std::string_view> grapheme = graphemes.next()) {
    const GraphemeClass kind = classify(*grapheme);
    const int width = *grapheme == "\t"                   ? kTabColumns - column % kTabColumns
                      : kind == GraphemeClass::kInvisible ? 0
                      : kind == GraphemeClass::kWide || is_emoji(*grapheme) ? 2
                                                                            : 1;
    if (!is_blank(*grapheme))
      row.push_back(
          {std::string(*grapheme), column, width, code.roles[grapheme->data() - code.text.data()]});
    column += width;
  }
  return row;
}

using CodePlace = CodeRow::const_iterator;

/// Where to break the letters from `first` to `last`, if only those before `full` fit on the row. A
/// word that `next_columns` can hold goes to the next row whole. A longer one, such as an address,
/// is broken after a sign in the later half of the row, or else anywhere.
CodePlace break_in(CodePlace first, CodePlace full, CodePlace last, int next_columns) {
  const auto end_of = [](const CodeLetter& letter) { return letter.column + letter.width; };
  const auto starts_word = [&](CodePlace at) { return end_of(*std::prev(at)) != at->column; };
  auto word = full;
  while (word != first && !starts_word(word)) --word;
  auto after = std::next(full);
  while (after != last && !starts_word(after)) ++after;
  if (word != first && end_of(*std::prev(after)) - word->column <= next_columns) return word;
  const auto is_sign = [](const CodeLetter& letter) {
    return letter.text.find_first_of("/.,;=&?(") == 0;
  };
  for (auto at = full; at - first > full - at; --at) {
    if (starts_word(at) || (is_sign(*std::prev(at)) && !is_sign(*at))) return at;
  }
  return full;
}

/// Breaks each row to fit `columns`. The rest is indented a little further than the row was.
std::vector<CodeRow> wrapped(const std::vector<CodeRow>& rows, int columns) {
  std::vector<CodeRow> result;
  for (const CodeRow& row : rows) {
    const int indent = row.empty() ? 0 : std::min(row.front().column + 2, columns / 2);
    int shift = row.empty() ? 0 : std::max(0, row.front().column - columns / 2);
    auto first = row.begin();
    do {
      auto end = std::find_if(first, row.end(), [&](const CodeLetter& letter) {
        return letter.column + letter.width - shift > columns;
      });
      if (end != row.end()) end = break_in(first, end, row.end(), columns - indent);
      for (CodeLetter& letter : result.emplace_back(first, end)) letter.column -= shift;
      first = end;
      if (first != row.end()) shift = first->column - indent;
    } while (first != row.end());
  }
  return result;
}

int columns_of(const std::vector<CodeRow>& rows) {
  int columns = 1;
  for (const CodeRow& row : rows)
    columns = std::max(columns, row.empty() ? 0 : row.back().column + row.back().width);
  return columns;
}

}  // namespace

TextBlock set_listing(const Card::Code& code, const FontList& fonts, double least_em,
                      double most_em, Vec2 room, const Place& place) {
  constexpr int kLeastColumns = 8;
  constexpr std::size_t kMostBytes = 4000;
  // Long code has been shared among cards already, so only a huge line makes a part this large.
  if (code.text.size() > kMostBytes)
    refuse(place, "a line of this code is over the limit of {} bytes; shorten or break it",
           kMostBytes);
  std::vector<CodeRow> lines;
  for (const std::string_view line : lines_of(code.text)) lines.push_back(row_of(line, code));
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  lines.erase(lines.begin(), std::ranges::find_if_not(lines, &CodeRow::empty));

  double em = std::clamp(room.x / (kColumnEms * columns_of(lines)), least_em, most_em);
  std::vector<CodeRow> rows;
  for (;; em *= 0.94) {
    const int columns = static_cast<int>(room.x / (kColumnEms * em) + 1e-6);
    if (columns < kLeastColumns) continue;
    rows = wrapped(lines, columns);
    if (double(rows.size()) * kRowEms * em <= room.y) break;
  }
  TextBlock block{.text = {{code.text, place}, {}},
                  .size = Vec2{kColumnEms * columns_of(rows), kRowEms * double(rows.size())} * em,
                  .em = em};
  // Shape 0 is the tint behind a line of a diff. It is wider than any board, whose edges cut it,
  // and
  // it overlaps the next row's a little, so that no seam shows.
  const Vec2 tint{1.5 * room.x, kRowEms * em + 0.001 * room.x};
  block.shapes.push_back({.outline = rounded_box(Rect::at(tint * -0.5, tint), 0)});
  // Each grapheme's glyphs, as they would lie in the first column of the first row.
  std::map<std::string, std::vector<TextBlock::Glyph>> known;
  for (int row = 0; row < std::ssize(rows); ++row) {
    if (!rows[row].empty() && rows[row].front().role >= CodeRole::kAdded)
      block.glyphs.push_back({.centre = {room.x / 2, (row + 0.5) * kRowEms * em},
                              .role = TextRole::kCodeTint,
                              .line = row,
                              .code = rows[row].front().role});
    for (const auto& [grapheme, column, width, role] : rows[row]) {
      const auto [entry, fresh] = known.try_emplace(grapheme);
      for (const TextLine& line :
           fresh ? Typesetter(grapheme, fonts, place).lines(1e9) : std::vector<TextLine>()) {
        const Vec2 pen = Vec2{(width * kColumnEms - line.advance) / 2, 1.1} * em;
        for (const GlyphShape& glyph : line.glyphs)
          entry->second.push_back(block.add_shape(glyph.placed({em, em}, pen)));
      }
      for (const TextBlock::Glyph& glyph : entry->second)
        block.glyphs.push_back(
            {.shape = glyph.shape,
             .centre = glyph.centre + Vec2{column * kColumnEms, row * kRowEms} * em,
             .line = row,
             .cluster = column,
             .code = role});
    }
  }
  return block;
}

void add_typing(TextBlock& listing) {
  constexpr std::size_t kMostSteps = 26;  // One for every second tick of the typing.
  const double em = listing.em;
  const int cursor = static_cast<int>(listing.shapes.size());
  listing.shapes.push_back(
      {.outline = rounded_box(Rect{-0.05 * em, -0.6 * em, 0.05 * em, 0.6 * em}, 0.05 * em)});
  const std::size_t steps = std::min(listing.glyphs.size(), kMostSteps);
  for (std::size_t step = 0; step < steps; ++step) {
    const auto next =
        listing.glyphs.begin() + static_cast<std::ptrdiff_t>(listing.glyphs.size() * step / steps);
    listing.steps.emplace_back(listing.glyphs.begin(), next)
        .push_back(
            {.shape = cursor,
             .centre = Vec2{next->cluster * kColumnEms + 0.05, (next->line + 0.5) * kRowEms} * em,
             .emphasised = true});
  }
}

}  // namespace letterstrings
