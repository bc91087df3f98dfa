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
    bool emphasised = false;
    double turn = 0;  ///< When it is typed, from 0 to 1.
  };

  std::vector<Glyph> glyphs;
  Rect box;  ///< In pixels, as is the em.
  double em = 0;
  std::optional<Color> color;
  Entrance entrance = Entrance::kRise;
  Track<double> presence;  ///< From 0 to 1, and past that if its ease overshoots.

  [[nodiscard]] double shown_at(double tick) const {
    return std::clamp(presence.at(tick), 0.0, 1.0);
  }
};

/// One for each text, coming and going as the scene's path says. If `outlined`, they have rims.
std::vector<Caption> shown_captions(const Spec& spec, const Scene& scene, const Framing& framing,
                                    bool outlined, Atlas& atlas);

/// Light for a dark ink, and dark for a light one.
Color rim_for(Color ink);

struct CaptionInks {
  Color plain;
  Color emphasis;
};

void paint_caption(const Caption& caption, double tick, CaptionInks inks, const Atlas& atlas,
                   DrawList& list);

}  // namespace letterstrings
