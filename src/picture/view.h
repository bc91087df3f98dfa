#pragma once

#include "picture/inks.h"
#include "picture/wash.h"
#include "raster/glyph_set.h"
#include "scene/track.h"

namespace letterstrings {

/// A caption, ready to draw.
struct Caption {
  std::vector<GlyphItem> glyphs;
  Track<double> opacity{1};
};

/// A figure's artwork under its letters.
struct Wash {
  int picture = 0;
  double opacity = 0;
  std::vector<WashPatch> patches;  ///< None if it has no wash.
};

/// How a scene is shown in a picture of one size. Immutable.
struct View {
  Size size;
  Track<Camera> camera;
  LookSettings look;
  Inks inks;
  GlyphSet glyphs;
  std::vector<int> mark_glyphs;  ///< For each mark; -1 if it draws no letter.
  std::vector<double>
      glyph_scales;          ///< For each figure, the camera's scale for which those were made.
  std::vector<Wash> washes;  ///< For each figure.
  std::vector<Caption> captions;
  /// Stage units that the ring keeps clear round its centre; if 0, it is filled.
  Track<double> ring_hole;
  bool outlined = false;  ///< The caption and the ring have a rim, to show on any footage.
};

/// Light for a dark ink, and dark for a light one.
Color rim_for(Color ink);

/// Refuses letters too large to be meant, and warns of those too small or faint to read.
/// `figures` has the settings of each.
View make_view(std::span<const Settings> figures, const Scene& scene, const Framing& framing,
               Diagnostics& diagnostics);

}  // namespace letterstrings
