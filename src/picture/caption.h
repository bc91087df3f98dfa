#pragma once

#include <vector>

#include "script/drag_path.h"
#include "settings/settings.h"
#include "text/font_list.h"

namespace letterstrings {

struct CaptionFonts {
  FontList title;
  FontList subtitle;
};

/// What a caption says, and where it was asked for.
struct CaptionText {
  Argument title;
  Argument subtitle;

  [[nodiscard]] bool empty() const {
    return trimmed(title.text).empty() && trimmed(subtitle.text).empty();
  }
  friend bool operator==(const CaptionText& a, const CaptionText& b) {
    return a.title.text == b.title.text && a.subtitle.text == b.subtitle.text;
  }
};

/// The one that the scene's keys give, and the one of a "caption" command.
CaptionText opening_caption(const Settings& settings);
CaptionText caption_of(const Command& command);

/// Each different caption of the clip, but for an empty one.
std::vector<CaptionText> caption_texts(const Settings& settings, const DragPath& path);

/// A caption's lines, set in pixels from its top left corner.
struct CaptionBlock {
  struct Glyph {
    GlyphShape shape;
    bool in_subtitle = false;
  };
  CaptionText text;
  std::vector<Glyph> glyphs;
  Vec2 size;
  double em = 0;
};

/// With `kLeft`, a paragraph that runs from right to left stands against the right edge instead.
enum class Align { kLeft, kCentre };

/// Wraps the caption at an em of `em` pixels, or smaller if it would not fit `room`.
CaptionBlock set_caption(const Settings& settings, const CaptionText& text,
                         const CaptionFonts& fonts, double em, Vec2 room, Align align);

}  // namespace letterstrings
