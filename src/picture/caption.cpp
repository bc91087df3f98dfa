#include "picture/caption.h"

#include <algorithm>

#include "base/limits.h"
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

CaptionText opening_caption(const Settings& settings) {
  return {{settings.caption.text, settings.place_of("caption.text")},
          {settings.caption.subtitle, settings.place_of("caption.subtitle")}};
}

CaptionText caption_of(const Command& command) {
  return {command.arguments[0], command.arguments[1]};
}

std::vector<CaptionText> caption_texts(const Settings& settings, const DragPath& path) {
  std::vector<CaptionText> texts;
  const auto add = [&](const CaptionText& text) {
    if (text.empty() || std::ranges::find(texts, text) != texts.end()) return;
    if (texts.size() == limits::kCaptions)
      refuse(text.title.place, "the clip is over the limit of {} different captions",
             limits::kCaptions);
    texts.push_back(text);
  };
  add(opening_caption(settings));
  for (const std::string& title : settings.story.captions)
    add({{title, settings.place_of("story.captions")}, {}});
  for (const Command& command : path.commands) {
    if (command.type == Command::Type::kCaption) add(caption_of(command));
  }
  return texts;
}

CaptionBlock set_caption(const Settings& settings, const CaptionText& text,
                         const CaptionFonts& fonts, double em, Vec2 room, Align align) {
  std::vector<Part> parts;
  const CaptionSettings& caption = settings.caption;
  const Behaviour behaviour = behaviour_of(settings);
  if (!trimmed(text.title.text).empty()) {
    parts.push_back({.typesetter = {text.title.text, fonts.title, text.title.place}});
    if (behaviour.display_face) parts.back().leading = 1.14;  // Heavy lines stand closer.
  }
  if (!trimmed(text.subtitle.text).empty()) {
    parts.push_back({.typesetter = {text.subtitle.text, fonts.subtitle, text.subtitle.place},
                     .size = caption.subtitle_size.value_or(behaviour.subtitle_size),
                     .is_subtitle = true});
  }
  std::vector<Line> lines;
  Vec2 size = stack(parts, room.x / em, lines);
  while (size.x * em > room.x || size.y * em > room.y) {
    em *= 0.92;
    size = stack(parts, room.x / em, lines);
  }
  CaptionBlock block{.text = text, .size = size * em, .em = em};
  for (const Line& line : lines) {
    const double indent = align == Align::kCentre ? (size.x - line.run.advance * line.size) / 2 : 0;
    for (const GlyphShape& glyph : line.run.glyphs) {
      block.glyphs.push_back(
          {glyph.placed(Vec2{em, em} * line.size, Vec2{indent, line.baseline} * em),
           line.in_subtitle});
    }
  }
  return block;
}

}  // namespace letterstrings
