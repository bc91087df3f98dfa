#include "picture/caption.h"

#include "base/strings.h"
#include "settings/versions.h"
#include "text/typesetter.h"

namespace letterstrings {
namespace {

struct Line {
  ShapedRun run;
  double size = 1;  ///< In the title's ems, as is the rest.
  double baseline = 0;
  bool in_subtitle = false;
};

struct Part {
  Typesetter typesetter;
  double size = 1;
  double leading = 1.25;
  bool is_subtitle = false;
};

/// Returns the block's width and height.
Vec2 stack(const std::vector<Part>& parts, double width, std::vector<Line>& lines) {
  lines.clear();
  Vec2 size;
  for (const Part& part : parts) {
    if (!lines.empty()) size.y += 0.2;
    for (ShapedRun& run : part.typesetter.lines(width / part.size)) {
      size.x = std::max(size.x, run.advance * part.size);
      lines.push_back({std::move(run), part.size, size.y + 0.95 * part.size, part.is_subtitle});
      size.y += part.leading * part.size;
    }
  }
  return size;
}

}  // namespace

CaptionBlock set_caption(const Settings& settings, const CaptionFonts& fonts, double em, Vec2 room,
                         Align align) {
  std::vector<Part> parts;
  const CaptionSettings& caption = settings.caption;
  const Behaviour behaviour = behaviour_of(settings);
  if (!trimmed(caption.text).empty()) {
    parts.push_back({.typesetter = {caption.text, fonts.title, settings.place_of("caption.text")}});
    if (behaviour.display_face) parts.back().leading = 1.14;  // Heavy lines stand closer.
  }
  if (!trimmed(caption.subtitle).empty()) {
    parts.push_back(
        {.typesetter = {caption.subtitle, fonts.subtitle, settings.place_of("caption.subtitle")},
         .size = caption.subtitle_size.value_or(behaviour.subtitle_size),
         .is_subtitle = true});
  }
  std::vector<Line> lines;
  Vec2 size = stack(parts, room.x / em, lines);
  while (size.x * em > room.x || size.y * em > room.y) {
    em *= 0.92;
    size = stack(parts, room.x / em, lines);
  }
  CaptionBlock block{.size = size * em, .em = em};
  for (const Line& line : lines) {
    const double indent = align == Align::kCentre ? (size.x - line.run.advance * line.size) / 2 : 0;
    for (const Outline& glyph : line.run.glyphs) {
      block.glyphs.push_back(
          {glyph.placed(Vec2{em, em} * line.size, Vec2{indent, line.baseline} * em),
           line.in_subtitle});
    }
  }
  return block;
}

}  // namespace letterstrings
