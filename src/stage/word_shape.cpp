#include "stage/word_shape.h"

#include "base/words.h"
#include "text/typesetter.h"

namespace letterstrings {

std::vector<Outline> word_outlines(std::string_view text, const FontList& fonts,
                                   const Place& place) {
  constexpr double kLineGap = 0.16;  // Ems between one line's ink and the next's.
  const std::string broken = replaced(std::string(text), "\\n", "\n");
  const Typesetter typesetter(broken, fonts, place);
  // Lines that the user broke stay as they are; else aim for about twice as wide as tall.
  const double natural = typesetter.natural_width();
  const bool own_breaks = trimmed(broken).find('\n') != std::string::npos;
  const double width = own_breaks ? natural + 1 : std::max(4.3, std::sqrt(2.4 * natural));

  std::vector<Outline> outlines;
  double top = 0;
  for (const ShapedRun& line : typesetter.lines(width)) {
    Rect ink{0, -0.5, 0, 0};
    for (const Outline& glyph : line.glyphs) {
      ink.include({0, glyph.bounds().top});
      ink.include({0, glyph.bounds().bottom});
    }
    for (const Outline& glyph : line.glyphs) {
      outlines.push_back(glyph.placed({1, 1}, {-line.advance / 2, top - ink.top}));
    }
    top += ink.height() + kLineGap;
  }
  return outlines;
}

}  // namespace letterstrings
