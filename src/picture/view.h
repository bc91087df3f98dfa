#pragma once

#include "picture/element.h"
#include "picture/spotlight.h"
#include "picture/wash.h"
#include "scene/scene.h"

namespace letterstrings {

/// How a scene is shown in a picture of one size. Immutable.
struct View {
  Size size;
  Page page;
  Track<Camera> camera;
  std::vector<Look> looks;  ///< The first is the scene's own.
  Track<LookShares> look_shares;
  Atlas atlas;
  std::vector<int> mark_glyphs;  ///< For each mark; -1 if it draws no letter.
  /// For each figure, the camera's scale for which its glyphs were made.
  std::vector<double> glyph_scales;
  std::vector<Wash> washes;  ///< For each figure.
  std::vector<Spotlight> spotlights;
  std::vector<std::shared_ptr<const HungCard>> cards;
  double glow = 0;                     ///< The opacity of the light round a cord.
  double blur_ticks = 0;               ///< The time over which a flying letter is blurred.
  std::vector<Element> under_figures;  ///< From back to front, as are those over them.
  std::vector<Element> over_figures;
};

/// Refuses letters too large to be meant, and warns of those too small or faint to read. The scene
/// must outlive the view.
View make_view(const Spec& spec, const Scene& scene, Page page, std::vector<DealtCard> cards,
               const Framing& framing, Diagnostics& diagnostics);

}  // namespace letterstrings
