// Sets a caption as a column of parts: an eyebrow, a title, a subtitle, and an address on a pill.
// The space between parts is measured as the eye does, from a baseline to the top of the capitals
// below, and grows only where ink would touch. The block starts at the top of its first capitals
// and ends just under its last baseline, so the gap to a logo looks the same whatever the words
// are.

#include "page/wording.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/strings.h"

namespace letterstrings {
namespace {

// In a line's own ems.
constexpr double kCapitalHeight = 0.73;
constexpr double kDescender = 0.24;
constexpr Vec2 kPillPadding{0.8, 0.56};  // From the ends of an address, and from its capitals.

bool has_small_letters(std::string_view text) { return std::ranges::any_of(text, is_small_letter); }

/// The boxes behind a line's runs of code, in its own ems.
std::vector<Rect> code_tints(const TextLine& line, const Typesetter& typesetter) {
  std::vector<Rect> tints;
  bool in_code = false;
  for (const GlyphShape& glyph : line.glyphs) {
    const bool was_in_code = std::exchange(in_code, typesetter.is_code(glyph));
    if (!in_code) continue;
    if (!was_in_code) tints.emplace_back();
    const Rect ink = glyph.bounds().grown(Typesetter::kCodePadding, 0);
    tints.back().enclose({ink.left, -kCapitalHeight - 0.14, ink.right, kDescender});
  }
  return tints;
}

}  // namespace

/// Lengths are in the title's ems, but for those of the run and its tints.
struct Wording::Line {
  TextLine run;
  const Part* part = nullptr;
  std::vector<Rect> tints;
  double baseline = 0;
  Rect box;  ///< Round its ink and its tints, from the left end of its baseline.
};

Wording::Wording(const CaptionText& text, const PageFonts& fonts, double subtitle_size,
                 const PlacedText& credit)
    : text_(text) {
  const auto add = [&](const PlacedText& words, TextRole role, Spacing spacing, double tracking) {
    if (trimmed(words.text).empty()) return;
    const FontList& list = role == TextRole::kTitle      ? fonts.title
                           : role == TextRole::kSubtitle ? fonts.subtitle
                                                         : fonts.label;
    parts_.push_back({spacing, {words.text, list, words.place, {fonts.code, tracking}}, role});
  };
  PlacedText subtitle = text.subtitle;
  PlacedText address{"", subtitle.place};
  const std::string_view lines = trimmed(text.subtitle.text);
  if (const std::size_t last = lines.rfind('\n') + 1; is_web_address(trimmed(lines.substr(last)))) {
    subtitle.text = lines.substr(0, last);
    address.text = lines.substr(last);
  }
  // Capitals need air between them, and large, heavy letters look loose without some taken away.
  add(text.eyebrow, TextRole::kEyebrow, {0.68 * subtitle_size, 1.1, 0},
      has_small_letters(text.eyebrow.text) ? 0.02 : 0.1);
  add(text.title, TextRole::kTitle, {1, 0.88, 0.42}, fonts.title_tracking);
  add(subtitle, TextRole::kSubtitle, {subtitle_size, 1.1, 0.54}, 0);
  add(address, TextRole::kAddress, {0.94 * subtitle_size, 1.1, 0.6}, 0);
  add(credit, TextRole::kSubtitle, {0.8 * subtitle_size, 1.1, 0.5}, 0);
}

double Wording::Part::measure(double width) const {
  constexpr double kMostEms = 30;  // About 60 letters. A longer line is hard to take in.
  if (role == TextRole::kAddress) return typesetter.natural_width() + 1;
  // A very long text has shrunk, and needs all the width that there is.
  return std::min(width / size, std::max(kMostEms, std::sqrt(8 * typesetter.natural_width())));
}

bool Wording::has(TextRole role) const { return std::ranges::count(parts_, role, &Part::role) > 0; }

bool Wording::fits(double em, Vec2 room) const {
  constexpr double kUsualLineHeight = 1.21;
  double height = 0;
  for (const Part& part : parts_) {
    const Typesetter& typesetter = part.typesetter;
    const bool is_address = part.role == TextRole::kAddress;
    const Vec2 padding = is_address ? kPillPadding * 2 : Vec2{};
    const double width = is_address ? typesetter.natural_width() : typesetter.least_width();
    if ((width + padding.x) * part.size * em > room.x) return false;
    const int further_lines = typesetter.line_count(part.measure(room.x / em)) - 1;
    height +=
        (height > 0 ? part.gap : 0) +
        part.size * (kCapitalHeight + padding.y + further_lines * kUsualLineHeight * part.leading);
  }
  return (height + kDescender * parts_.back().size) * em <= room.y;
}

int Wording::wraps(double em, double width) const {
  const auto title = std::ranges::find(parts_, TextRole::kTitle, &Part::role);
  if (title == parts_.end()) return 0;
  const Typesetter& typesetter = title->typesetter;
  return typesetter.line_count(width / em) - typesetter.line_count(typesetter.natural_width() + 1);
}

std::vector<Wording::Line> Wording::lines(double width) const {
  constexpr double kClearEms = 0.1;  // Between one part's ink and the next's.
  std::vector<Line> lines;
  for (const Part& part : parts_) {
    std::vector<TextLine> runs = part.typesetter.lines(part.measure(width));
    double pitch = part.typesetter.line_pitch(runs, part.leading);
    const std::size_t first = lines.size();
    for (TextLine& run : runs) {
      Rect box = run.ink();
      box.include({0, -kCapitalHeight});
      std::vector<Rect> tints = code_tints(run, part.typesetter);
      if (part.role == TextRole::kAddress)
        tints = {Rect{0, -kCapitalHeight, run.advance, 0}.grown(kPillPadding.x, kPillPadding.y)};
      for (const Rect& tint : tints) {
        box.enclose(tint);
        pitch = std::max(pitch, tint.height() + kClearEms);
      }
      lines.push_back({std::move(run), &part, std::move(tints), 0,
                       Rect::at(box.corner() * part.size, box.size() * part.size)});
    }
    const double top = -lines[first].box.top;
    double baseline = top;
    if (first > 0) {
      const Line& above = lines[first - 1];
      const double seen_top = part.role == TextRole::kAddress ? top : kCapitalHeight * part.size;
      baseline = above.baseline + std::max(part.gap + seen_top, above.box.bottom + kClearEms + top);
    }
    for (std::size_t i = first; i < lines.size(); ++i, baseline += pitch * part.size)
      lines[i].baseline = baseline;
  }
  return lines;
}

Vec2 Wording::size_of(const std::vector<Line>& lines) {
  Vec2 size;
  for (const Line& line : lines) {
    size.x = std::max(size.x, line.box.width());
    size.y =
        std::max(size.y, line.baseline + std::max(line.box.bottom, kDescender * line.part->size));
  }
  return size;
}

TextBlock Wording::block_of(const std::vector<Line>& lines, double em, Align align) const {
  const Vec2 size = size_of(lines);
  TextBlock block{
      .text = text_, .size = size * em, .em = em, .direction = lines.front().run.direction};
  std::map<std::pair<const void*, const Part*>, int> known;
  for (const Line& line : lines) {
    const Part& part = *line.part;
    const double spare = size.x - line.box.width();
    // An address reads from left to right, but keeps to the side of the words above it.
    const bool is_address = part.role == TextRole::kAddress;
    const Direction direction = is_address ? block.direction : line.run.direction;
    const double left = align == Align::kCentre                ? spare / 2
                        : direction == Direction::kRightToLeft ? spare
                                                               : 0;
    const auto add = [&](const GlyphShape& glyph, TextRole role, bool emphasised) {
      const GlyphShape placed =
          glyph.placed(Vec2{em, em} * part.size, Vec2{left - line.box.left, line.baseline} * em);
      const auto [entry, fresh] = known.try_emplace({glyph.identity, &part});
      if (fresh) entry->second = block.add_shape(placed).shape;
      block.glyphs.push_back({entry->second, placed.bounds().centre(), role, emphasised,
                              static_cast<int>(&line - lines.data()), glyph.cluster});
    };
    for (const Rect& tint : line.tints) {
      add({.outline = rounded_box(tint, is_address ? tint.height() : 0.2), .identity = &tint},
          is_address ? TextRole::kAddressTint : TextRole::kCodeTint, /*emphasised=*/false);
    }
    for (const GlyphShape& glyph : line.run.glyphs)
      add(glyph, part.role, part.typesetter.is_emphasised(glyph));
  }
  return block;
}

TextBlock Wording::set(double em, Vec2 room, Align align) const {
  constexpr double kStep = 0.94;
  for (bool is_shrunk = false;; em *= kStep, is_shrunk = true) {
    if (!fits(em, room)) continue;
    // Ink can reach a little past a line's advance, so the lines get slightly less than the room.
    constexpr double kOverhangEms = 0.1;
    const double width = room.x / em;
    for (const double measure : {width, width - kOverhangEms}) {
      const std::vector<Line> set = lines(measure);
      const Vec2 size = size_of(set) * em;
      if (size.x > room.x || size.y > room.y) continue;
      TextBlock block = block_of(set, em, align);
      block.is_shrunk = is_shrunk;
      return block;
    }
  }
}

}  // namespace letterstrings
