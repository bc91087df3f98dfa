#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/error.h"
#include "picture/framing.h"
#include "picture/page_inks.h"

namespace letterstrings {

/// The numbers of a figure's pictures in the atlas; -1 for one that never shows.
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
  PageInks words;
  std::optional<Color> accent;  ///< What marks a spotlit entry, if it can be told from the shape.
  std::vector<FigurePictures> pictures;  ///< For each figure.

  [[nodiscard]] const Colors& colors() const { return figures.front(); }
};

/// One of the spec's looks, all but its pictures. Warns if a figure that shows in it is too
/// like its background to see.
Look make_look(const Spec& spec, int index, const Scene& scene, const Page& page,
               const Framing& framing, Diagnostics& diagnostics);

/// The looks that show at one moment.
struct LookMix {
  struct Part {
    int index = 0;
    const Look* look = nullptr;
    double share = 0;
  };

  LookMix(const std::vector<Look>& looks, const LookShares& shares);

  /// The colour that `of` picks from each look, mixed as the looks are.
  template <typename Choice>
  [[nodiscard]] Color blended(const Choice& of) const {
    Color color = of(*parts.front().look);
    double sum = parts.front().share;
    for (const Part& part : std::span(parts).subspan(1)) {
      sum += part.share;
      color = mix(color, of(*part.look), part.share / sum);
    }
    return color;
  }

  /// The one with the largest share, for what cannot be mixed.
  [[nodiscard]] Part chief() const { return std::ranges::max(parts, {}, &Part::share); }

  std::vector<Part> parts;  ///< Never empty.
};

}  // namespace letterstrings
