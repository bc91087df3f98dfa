#include "picture/inks.h"

#include <algorithm>

#include "base/paint_text.h"
#include "picture/color_bands.h"
#include "picture/dye.h"

namespace letterstrings {
namespace {

Color strongest(const Paint& ink, const Paint& background) {
  std::vector<Color> candidates = ink.colors;
  if (ink.style == Paint::Style::kImage)
    candidates = {Color::from_hex(0x141310), Color::from_hex(0xf5f5f2)};
  const Color ground = background.at(0.5);
  if (ground.a < 128) return std::ranges::max(candidates, {}, &Color::a);
  return *std::max_element(candidates.begin(), candidates.end(), [&](Color a, Color b) {
    return contrast(a, ground) < contrast(b, ground);
  });
}

void warn_if_faint(const Inks& inks, const Settings& settings, const Scene& scene, Range marks,
                   const Framing& framing, Diagnostics& diagnostics) {
  const Paint& background = settings.look.background;
  const GradientMap map(background, picture_rect(framing.size));
  int faint = 0;
  for (const int i : marks.each()) {
    const Color ink = inks.marks[i];
    const Color ground = background.at(
        map.at(framing.cameras[scene.marks[i].figure].to_pixels(scene.marks[i].home)));
    if (ink.a == 0 || (ground.a >= 128 && contrast(ink, ground) < kFaintContrast)) ++faint;
  }
  if (2 * faint > marks.count) {
    diagnostics.warn({},
                     "the ink ({}) and the background ({}) are too alike to see; change --ink, "
                     "--background or --theme",
                     to_text(settings.look.ink), to_text(background));
  }
}

}  // namespace

std::vector<Settings> with_inherited_ink(std::span<const Settings> figures, const Scene& scene) {
  std::vector<Settings> inked(figures.begin(), figures.end());
  if (inked.size() == 1) return inked;
  const std::vector<Color> main =
      Dye(figures.front(), scene, scene.figures.front(), {}).main_colors();
  for (std::size_t i = 1; i < inked.size(); ++i) {
    Paint& ink = inked[i].look.ink;
    if (scene.figures[i].has_picture()) continue;
    const bool own_ink = to_text(ink) != to_text(figures.front().look.ink);
    if (!main.empty() && (!own_ink || ink.style == Paint::Style::kImage))
      ink = color_bands(main, scene, scene.figures[i], ink_area(inked[i], scene, scene.figures[i]));
  }
  return inked;
}

Inks choose_inks(std::span<const Settings> figures, const Scene& scene, const Framing& framing,
                 Diagnostics& diagnostics) {
  const Settings& settings = figures.front();
  const bool from_picture = settings.look.ink.style == Paint::Style::kImage;
  if (from_picture && !scene.figures.front().has_picture()) {
    refuse(settings.place_of("look.ink"),
           "the ink \"image\" takes its colours from --shape-file; give one");
  }
  Inks inks{.marks = std::vector<Color>(scene.marks.size()),
            .strong = strongest(settings.look.ink, settings.look.background)};
  for (std::size_t i = 0; i < figures.size(); ++i) {
    const Figure& figure = scene.figures[i];
    Dye dye(figures[i], scene, figure, inks.strong);
    dye.color_marks(inks.marks);
    if (!dye.is_fitted())
      warn_if_faint(inks, figures[i], scene, figure.marks(), framing, diagnostics);
    dye.shade(inks.marks);
  }
  return inks;
}

}  // namespace letterstrings
