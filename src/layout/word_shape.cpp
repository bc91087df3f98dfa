#include "layout/word_shape.h"

#include <optional>

#include "base/strings.h"
#include "text/typesetter.h"

namespace letterstrings {

namespace {

/// A monospace font leaves holes round its narrow letters, which make a word small and loose. This
/// gives all letters the same gap instead.
void close_up(ShapedRun& line) {
  constexpr double kLetterGap = 0.085;
  constexpr double kWordGap = 0.3;
  constexpr double kAdvance = 0.6;
  double shift = 0;
  double right = 0;
  std::optional<double> last_slot;
  for (Outline& glyph : line.glyphs) {
    const Rect box = glyph.bounds();
    const double slot = std::floor(box.centre().x / kAdvance);
    // An accent shares its letter's slot, and moves with it.
    if (slot != last_slot) {
      const double gap = slot > last_slot.value_or(slot) + 1 ? kWordGap : kLetterGap;
      shift = (last_slot ? right + gap : 0) - box.left;
    }
    last_slot = slot;
    right = std::max(right, box.right + shift);
    glyph = glyph.placed({1, 1}, {shift, 0});
  }
  line.advance = right;
}

}  // namespace

std::vector<Outline> word_outlines(std::string_view text, const FontList& fonts,
                                   const Place& place) {
  constexpr double kLineGap = 0.16;  // Ems between one line's ink and the next's.
  const std::string broken = replaced(std::string(text), "\\n", "\n");
  const Typesetter typesetter(broken, fonts, place);
  // Lines that the user broke stay as they are; else aim for about twice as wide as tall.
  const double natural = typesetter.natural_width();
  const bool own_breaks = trimmed(broken).find('\n') != std::string::npos;
  const double width = own_breaks ? natural + 1 : std::max(4.3, std::sqrt(3 * natural));

  std::vector<Outline> outlines;
  double top = 0;
  for (ShapedRun& line : typesetter.lines(width)) {
    if (fonts.size() == 1) close_up(line);  // Only the bundled font.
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
