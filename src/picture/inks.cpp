#include "picture/inks.h"

#include <algorithm>

#include "base/oklab.h"
#include "base/paint_text.h"
#include "picture/color_bands.h"
#include "picture/dye.h"

namespace letterstrings {
namespace {

constexpr Color kPlainDark = Color::from_hex(0x141310);
constexpr Color kPlainLight = Color::from_hex(0xf5f5f2);

// WCAG contrast ratios.
constexpr double kEasyToRead = 4.5;
constexpr double kLeastForWords = 3;
constexpr double kLeastForDetails = 2;

Color strongest(const Paint& ink, const Paint& background) {
  std::vector<Color> candidates = ink.colors;
  if (ink.style == Paint::Style::kImage) candidates = {kPlainDark, kPlainLight};
  const Color ground = background.at(0.5);
  if (ground.a < 128) return std::ranges::max(candidates, {}, &Color::a);
  return *std::max_element(candidates.begin(), candidates.end(), [&](Color a, Color b) {
    return contrast(a, ground) < contrast(b, ground);
  });
}

/// If `fitted`, the marks over a picture are bound to stand out, and only the others count.
void warn_if_faint(const Inks& inks, const Settings& settings, const Scene& scene, Range marks,
                   bool fitted, const Framing& framing, Diagnostics& diagnostics) {
  const Paint& background = settings.look.background;
  const GradientMap map(background, picture_rect(framing.size));
  int judged = 0;
  int faint = 0;
  for (const int i : marks.each()) {
    const Mark& mark = scene.marks[i];
    if (fitted && mark.picture_color.a > 0) continue;
    const Color ink = inks.marks[i];
    const Color ground = background.at(map.at(framing.cameras[mark.figure].to_pixels(mark.home)));
    ++judged;
    if (ink.a == 0 || (ground.a >= 128 && contrast(ink, ground) < kFaintContrast)) ++faint;
  }
  if (2 * faint > judged && (!fitted || settings.shape.has_label())) {
    diagnostics.warn({},
                     "the ink ({}) and the background ({}) are too alike to see; change --ink, "
                     "--background or --theme",
                     to_text(settings.look.ink), to_text(background));
  }
}

}  // namespace

Color standing_out(Color color, Color ground, double least) {
  if (ground.a < 128 || contrast(color, ground) >= least) return color;
  const Color plain = std::ranges::max({kPlainDark, kPlainLight}, {},
                                       [&](Color each) { return contrast(each, ground); });
  constexpr double kMostGreyChroma = 0.04;
  constexpr double kLightnessStep = 0.02;
  Oklab lab = to_oklab(color);
  while (lab.chroma() > kMostGreyChroma && lab.lightness > 0 && lab.lightness < 1) {
    lab.lightness += plain == kPlainLight ? kLightnessStep : -kLightnessStep;
    if (contrast(to_color(lab), ground) >= kEasyToRead) return to_color(lab);
  }
  return plain;
}

Settings with_legible_theme(Settings settings) {
  const Color ground = settings.look.background.at(kBehindShape);
  if (!settings.given.contains("look.background")) return settings;
  const auto fit = [&](const char* key, Color& color, double least) {
    if (!settings.given.contains(key)) color = standing_out(color, ground, least);
  };
  LookSettings& look = settings.look;
  for (Color& color : look.ink.colors) fit("look.ink", color, kLeastForWords);
  if (look.accent) fit("look.accent", *look.accent, kLeastForDetails);
  if (look.node) fit("look.node", *look.node, kLeastForDetails);
  fit("look.pin", look.pin, kLeastForDetails);
  fit("look.held", look.held, kLeastForDetails);
  return settings;
}

Color caption_color(const Settings& settings, const Inks& inks, const Framing& framing) {
  if (settings.caption.color || framing.captions.empty())
    return settings.caption.color.value_or(inks.strong);
  const Paint& background = settings.look.background;
  const Vec2 middle = framing.caption_corners.front() + framing.captions.front().size * 0.5;
  const Color ground =
      background.at(GradientMap(background, picture_rect(framing.size)).at(middle));
  // It keeps an ink of the user's for as long as that shows at all.
  return standing_out(inks.strong, ground,
                      settings.given.contains("look.ink") ? kFaintContrast : kLeastForWords);
}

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
    warn_if_faint(inks, figures[i], scene, figure.marks(), dye.is_fitted(), framing, diagnostics);
    dye.shade(inks.marks);
  }
  inks.strong =
      standing_out(inks.strong, settings.look.background.at(kBehindShape), kFaintContrast);
  return inks;
}

}  // namespace letterstrings
