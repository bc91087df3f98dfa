#pragma once

#include "picture/framing.h"
#include "raster/draw_list.h"

namespace letterstrings {

/// A caption, ready to draw in any colour.
struct Caption {
  enum class Role { kTitle, kSubtitle, kRim };
  struct Glyph {
    GlyphItem item;
    Role role = Role::kTitle;
  };

  std::vector<Glyph> glyphs;
  Rect box;  ///< In pixels, as is the em.
  double em = 0;
  Track<double> presence;  ///< From 0 to 1, and past that if its ease overshoots.

  [[nodiscard]] double shown_at(double tick) const {
    return std::clamp(presence.at(tick), 0.0, 1.0);
  }
};

/// One for each text, coming and going as the scene's path says. If `outlined`, they have rims.
std::vector<Caption> shown_captions(const Spec& spec, const Scene& scene, const Framing& framing,
                                    bool outlined, GlyphSet& glyphs);

/// Light for a dark ink, and dark for a light one.
Color rim_for(Color ink);

/// Its letters rise into place from left to right as it comes.
void paint_caption(const Caption& caption, double tick, Color ink, DrawList& list);

}  // namespace letterstrings
