#pragma once

#include "picture/look.h"
#include "picture/shown_captions.h"
#include "picture/spotlight.h"
#include "picture/wash.h"
#include "scene/scene.h"

namespace letterstrings {

/// How a scene is shown in a picture of one size. Immutable.
struct View {
  Size size;
  Track<Camera> camera;
  std::vector<Look> looks;  ///< The first is the scene's own.
  Track<LookShares> look_shares;
  Atlas atlas;
  std::vector<int> mark_glyphs;  ///< For each mark; -1 if it draws no letter.
  /// For each figure, the camera's scale for which its glyphs were made.
  std::vector<double> glyph_scales;
  std::vector<Wash> washes;  ///< For each figure.
  std::vector<Caption> captions;
  std::vector<Spotlight> spotlights;
  bool shows_ring = false;
  bool bold_ring = false;
  double glow = 0;  ///< The opacity of the light round a cord.

  /// Stage units that the ring keeps clear round its centre; if 0, it is filled.
  Track<double> ring_hole;
  bool outlined = false;          ///< The caption and the ring have a rim, to show on any footage.
  bool shields_captions = false;  ///< Letters may pass behind captions, and are then dimmed.
  /// Some shape is opaque, so the ring needs a rim, and a caption a veil, to show over it.
  bool has_solids = false;
};

/// Refuses letters too large to be meant, and warns of those too small or faint to read. The scene
/// must outlive the view. `badge` is null if there is none.
View make_view(const Spec& spec, const Scene& scene, const Framing& framing, const Artwork* badge,
               Diagnostics& diagnostics);

}  // namespace letterstrings
