#pragma once

#include <vector>

#include "base/error.h"
#include "picture/framing.h"
#include "raster/draw_list.h"

namespace letterstrings {

/// The numbers of a figure's pictures in the glyph set; -1 for one that never shows.
struct FigurePictures {
  int artwork = -1;
  int ground = -1;  ///< This and `letters` are the two tones of a solid fill.
  int letters = -1;
};

/// One set of colours, worked out for every mark.
struct Look {
  std::vector<FigureColors> figures;  ///< With the inks that they have borrowed.
  std::vector<Color> marks;
  Color strong;  ///< The ink that stands out most, for the cursor and the guides.
  Color caption;
  std::optional<Color> caption_veil;     ///< Calms a backdrop behind captions.
  std::vector<FigurePictures> pictures;  ///< For each figure.
  std::optional<PatchItem> badge;

  [[nodiscard]] const Colors& colors() const { return figures.front(); }
};

/// One of the spec's looks, all but its pictures. Warns if a figure that shows in it is too
/// like its background to see.
Look make_look(const Spec& spec, int index, const Scene& scene, const Framing& framing,
               Diagnostics& diagnostics);

}  // namespace letterstrings
