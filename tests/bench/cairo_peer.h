#pragma once

#include "raster/background.h"
#include "scenes.h"

namespace letterstrings::bench {

enum class CairoGlyphs {
  kShown,   ///< From its bitmap cache, which Cairo 1.16 places on whole pixels only.
  kFilled,  ///< As paths, at their true positions.
};

/// Draws every list with Cairo's glyph and path calls, leaving out the glow. The background is
/// drawn once and copied. With a `png`, it saves the last frame there, to show that it drew the
/// same.
void draw_with_cairo(const Clip& scene, const Background& background, CairoGlyphs mode,
                     const char* png);

}  // namespace letterstrings::bench
