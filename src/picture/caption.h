#pragma once

#include <vector>

#include "spec/caption_text.h"
#include "spec/spec.h"
#include "text/font_list.h"

namespace letterstrings {

struct CaptionFonts {
  FontList title;
  FontList subtitle;
};

/// A caption's lines, set in pixels from its top left corner.
struct CaptionBlock {
  struct Glyph {
    int shape = 0;
    Vec2 centre;
    bool in_subtitle = false;
    bool emphasised = false;
    int cluster = 0;  ///< Orders the glyphs of the title, or of the subtitle, as they are read.
  };
  CaptionText text;
  std::vector<GlyphShape> shapes;  ///< Each different one, centred on its origin.
  std::vector<Glyph> glyphs;
  Vec2 size;
  double em = 0;
};

/// With `kLeft`, a paragraph that runs from right to left stands against the right edge instead.
enum class Align { kLeft, kCentre };

/// Wraps the caption at an em of `em` pixels, or smaller if it would not fit `room`.
CaptionBlock set_caption(const Spec& spec, const CaptionText& text, const CaptionFonts& fonts,
                         double em, Vec2 room, Align align);

}  // namespace letterstrings
