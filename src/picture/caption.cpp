#include "picture/caption.h"

#include <algorithm>

#include "base/strings.h"
#include "text/typesetter.h"

namespace letterstrings {
namespace {

constexpr double kUsualAscentEms = 0.95;

struct Line {
  TextLine run;
  double size = 1;  ///< In the title's ems, as is the rest.
  Vec2 origin;      ///< The left end of its baseline.
  bool in_subtitle = false;
};

struct Part {
  Typesetter typesetter;
  double size = 1;
  double leading = 1.25;
  bool is_subtitle = false;
};

/// Lines one below another, in the title's ems.
struct Stack {
  std::vector<Line> lines;
  Vec2 size;
};

enum class Spacing { kUsual, kByInk };

/// In the line's own ems, and with its origin included.
Rect ink_of(const ShapedRun& run) {
  Rect ink{0, 0, 0, 0};
  for (const GlyphShape& glyph : run.glyphs) {
    const Rect box = glyph.bounds();
    ink.include({box.left, box.top});
    ink.include({box.right, box.bottom});
  }
  return ink;
}

Stack stack(const std::vector<Part>& parts, double width, Align align, Spacing spacing) {
  constexpr double kClearEms = 0.04;  // Above and below the ink of a line.
  Stack made;
  Vec2& size = made.size;
  for (const Part& part : parts) {
    if (!made.lines.empty()) size.y += 0.2;
    std::vector<TextLine> runs = part.typesetter.lines(width / part.size);
    double ascent = kUsualAscentEms;
    double leading = part.leading;
    if (spacing == Spacing::kByInk) {
      double descent = leading - ascent;
      for (const TextLine& run : runs) {
        const Rect ink = ink_of(run);
        ascent = std::max(ascent, kClearEms - ink.top);
        descent = std::max(descent, kClearEms + ink.bottom);
      }
      leading = ascent + descent;
    }
    for (TextLine& run : runs) {
      size.x = std::max(size.x, run.advance * part.size);
      made.lines.push_back(
          {std::move(run), part.size, {0, size.y + ascent * part.size}, part.is_subtitle});
      size.y += leading * part.size;
    }
  }
  for (Line& line : made.lines) {
    const double spare = size.x - line.run.advance * line.size;
    const bool from_right = line.run.direction == Direction::kRightToLeft;
    line.origin.x = align == Align::kCentre ? spare / 2 : from_right ? spare : 0;
  }
  return made;
}

/// Less than that of any `stack`, and far quicker to find.
double least_height(const std::vector<Part>& parts, double width) {
  double height = 0;
  for (const Part& part : parts)
    height += 0.999 * part.typesetter.line_count(width / part.size) * part.leading * part.size;
  return height;
}

Skyline skyline_of(const Line& line) {
  Skyline skyline;
  for (const GlyphShape& glyph : line.run.glyphs)
    skyline.add(glyph, {line.size, line.size}, line.origin);
  return skyline;
}

/// Whether one line's ink meets the next's, or reaches past the margin that a caption is given.
bool is_crowded(const Stack& stack) {
  constexpr double kMarginEms = 0.5;
  const Line* above = nullptr;
  double bottom = 0;  // Where the ink of the line above ends.
  for (const Line& line : stack.lines) {
    const Rect ink = ink_of(line.run);
    const double top = line.origin.y + ink.top * line.size;
    if (above != nullptr && top < bottom && skyline_of(*above).overlap_with(skyline_of(line)) > 0)
      return true;
    above = &line;
    bottom = line.origin.y + ink.bottom * line.size;
    if (top < -kMarginEms || bottom > stack.size.y + kMarginEms) return true;
  }
  return false;
}

}  // namespace

CaptionBlock set_caption(const Spec& spec, const CaptionText& text, const CaptionFonts& fonts,
                         double em, Vec2 room, Align align) {
  std::vector<Part> parts;
  em *= text.style.size;
  if (!trimmed(text.title.text).empty()) {
    parts.push_back({.typesetter = {text.title.text, fonts.title, text.title.place}});
    parts.back().leading = 1.14;  // Heavy lines stand closer.
  }
  if (!trimmed(text.subtitle.text).empty()) {
    parts.push_back({.typesetter = {text.subtitle.text, fonts.subtitle, text.subtitle.place},
                     .size = spec.caption.subtitle_size,
                     .is_subtitle = true});
  }
  const auto shrink_to_fit = [&](Spacing spacing) {
    for (;; em *= 0.92) {
      if (least_height(parts, room.x / em) * em > room.y) continue;
      Stack made = stack(parts, room.x / em, align, spacing);
      if (made.size.x * em <= room.x && made.size.y * em <= room.y) return made;
    }
  };
  Stack fitted = shrink_to_fit(Spacing::kUsual);
  if (is_crowded(fitted)) fitted = shrink_to_fit(Spacing::kByInk);
  CaptionBlock block{.text = text, .size = fitted.size * em, .em = em};
  std::map<std::pair<const void*, bool>, int> known;
  for (const Line& line : fitted.lines) {
    for (const GlyphShape& glyph : line.run.glyphs) {
      const GlyphShape placed = glyph.placed(Vec2{em, em} * line.size, line.origin * em);
      const Vec2 centre = placed.bounds().centre();
      const auto [entry, fresh] =
          known.try_emplace({glyph.identity, line.in_subtitle}, block.shapes.size());
      if (fresh) block.shapes.push_back(placed.placed({1, 1}, centre * -1));
      block.glyphs.push_back(
          {entry->second, centre, line.in_subtitle,
           (line.in_subtitle ? parts.back() : parts.front()).typesetter.is_emphasised(glyph),
           glyph.cluster});
    }
  }
  return block;
}

}  // namespace letterstrings
