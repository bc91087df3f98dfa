#pragma once

#include <map>
#include <string>
#include <string_view>

#include "raster/draw_list.h"
#include "text/bundled_fonts.h"
#include "text/font.h"

namespace letterstrings {

/// Writes short upright labels in the bundled font. A character that it lacks shows as "?".
class LabelWriter {
 public:
  /// Adds the glyphs that it needs to `atlas`, which must outlive it.
  LabelWriter(Atlas& atlas, double em_pixels, Face face);

  /// Starts at `left`, and is centred on it vertically. Cut with an ellipsis past `most_pixels`.
  void write(std::string_view text, Vec2 left, Color color, DrawList& list,
             double most_pixels = 1e9);
  [[nodiscard]] double advance() const { return 0.6 * em_; }

 private:
  int glyph_of(std::string_view grapheme);

  Atlas* atlas_;
  double em_;
  std::shared_ptr<const Font> font_;
  std::map<std::string, int, std::less<>> numbers_;
};

}  // namespace letterstrings
