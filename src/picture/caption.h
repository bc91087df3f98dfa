#pragma once

#include <vector>

#include "settings/settings.h"
#include "text/font.h"

namespace letterstrings {

struct CaptionFonts {
  FontList title;
  FontList subtitle;
};

/// A caption's lines, set in pixels from its top left corner.
struct CaptionBlock {
  struct Glyph {
    Outline outline;
    bool in_subtitle = false;
  };
  std::vector<Glyph> glyphs;
  Vec2 size;
  double em = 0;
};

enum class Align { kLeft, kCentre };

/// Wraps the caption at an em of `em` pixels, or smaller if it would not fit `room`.
CaptionBlock set_caption(const Settings& settings, const CaptionFonts& fonts, double em, Vec2 room,
                         Align align);

}  // namespace letterstrings
