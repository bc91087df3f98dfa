#include "layout/word_shape.h"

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
  for (GlyphShape& glyph : line.glyphs) {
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

double best_measure(const Typesetter& typesetter, double aspect) {
  constexpr int kMostLines = 12;
  const double natural = typesetter.natural_width();
  double best = natural + 1;
  double largest = 0;
  for (int halves = 2; halves <= 2 * kMostLines; ++halves) {
    const double measure = 2 * natural / halves + 0.01;
    const std::vector<TextLine> lines = typesetter.lines(measure);
    double widest = 0;
    for (const ShapedRun& line : lines) widest = std::max(widest, line.advance);
    // Another line must earn its place.
    const double size = std::min(aspect / widest, 1 / (double(lines.size()) - 0.15));
    if (size < 1.08 * largest) continue;
    largest = size;
    best = measure;
  }
  return best;
}

}  // namespace

std::vector<GlyphShape> word_glyphs(std::string_view text, const FontList& fonts,
                                    std::optional<double> aspect, const Place& place) {
  constexpr double kLineShare = 0.84;  // Of the font's line height. Large, heavy lines stand close.
  const Typesetter typesetter(text, fonts, place);
  const double natural = typesetter.natural_width();
  double width = natural + 1;  // Lines that the user broke stay as they are.
  if (typesetter.text().find('\n') == std::string::npos)
    width = aspect ? best_measure(typesetter, *aspect) : std::max(4.3, std::sqrt(3 * natural));

  std::vector<TextLine> lines = typesetter.lines(width);
  const double pitch = typesetter.line_pitch(lines, kLineShare);
  std::vector<GlyphShape> glyphs;
  double baseline = 0;
  for (ShapedRun& line : lines) {
    if (fonts.fonts.size() == 1) close_up(line);  // Only the bundled font.
    for (const GlyphShape& glyph : line.glyphs)
      glyphs.push_back(glyph.placed({1, 1}, {-line.advance / 2, baseline}));
    baseline += pitch;
  }
  return glyphs;
}

}  // namespace letterstrings
