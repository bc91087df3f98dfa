#include "render/declared_colors.h"

#include "raster/blend.h"

namespace letterstrings {
namespace {

void add_colors(const Plan& plan, const Look& whole, std::vector<Color>& pixels) {
  const Colors& look = whole.colors();
  const Color ground = look.background.at(0.5);
  const auto add = [&](std::optional<Color> ink) {
    if (ink) pixels.push_back(overlaid(premultiplied(ground), premultiplied(*ink), 255));
  };
  // Thin strokes are mostly edge, so a colour that the samples may miss needs its shades too.
  const auto add_with_edges = [&](Color ink) {
    for (const double cover : {1.0, 0.8, 0.6, 0.4, 0.2}) add(faded(ink, cover));
  };

  if (look.accent) add_with_edges(*look.accent);
  if (look.pointer) add_with_edges(*look.pointer);
  if (!plan.scene->cords.empty()) {
    add_with_edges(look.held);
    add(look.pin);
    add(look.node);
    add(look.cord);
  }
  if (!plan.view.captions.empty() && whole.caption != whole.strong) add(whole.caption);
  add(whole.strong);
  for (const Color ink : look.ink.colors) add(ink);
  for (const Color stop : look.background.colors) pixels.push_back(premultiplied(stop));
}

}  // namespace

std::vector<Color> declared_colors(const Plan& plan) {
  std::vector<Color> pixels;
  for (const Look& look : plan.view.looks) add_colors(plan, look, pixels);
  return pixels;
}

}  // namespace letterstrings
