#include "picture/look.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <set>
#include <span>

#include "base/color.h"
#include "picture/dye.h"
#include "scene/scene.h"

namespace letterstrings {
namespace {

/// The main colour alone, or running from left to right into the one that has most weight among
/// those near it in hue. Between hues that lie further apart, a blend would be a colour of no
/// brand.
Paint smooth_run(std::span<const ChiefColor> colors) {
  constexpr double kLeastHueCosine = 0.35;  // About 70 degrees.
  constexpr double kLeastWeight = 0.4;      // As a share of the main colour's.
  const auto main = std::ranges::max_element(colors, {}, &ChiefColor::weight);
  const auto hue_of = [](Color color) {
    return unit_or({to_oklab(color).a, to_oklab(color).b}, {});
  };
  auto other = colors.end();
  for (auto each = colors.begin(); each != colors.end(); ++each) {
    const Vec2 a = hue_of(main->color);
    const Vec2 b = hue_of(each->color);
    if (each == main || each->weight < kLeastWeight * main->weight ||
        a.x * b.x + a.y * b.y < kLeastHueCosine)
      continue;
    if (other == colors.end() || each->weight > other->weight) other = each;
  }
  if (other == colors.end()) return {.colors = {main->color}};
  return {.style = Paint::Style::kLinear,
          .colors = {std::min(main, other)->color, std::max(main, other)->color},
          .degrees = 90};
}

Color strongest(const Paint& ink, const Paint& background) {
  std::vector<Color> candidates = ink.colors;
  if (ink.style == Paint::Style::kImage) candidates = {kPlainDark, kPlainLight};
  const Color behind = background.at(0.5);
  if (behind.a < 128) return std::ranges::max(candidates, {}, &Color::a);
  return *std::max_element(candidates.begin(), candidates.end(), [&](Color a, Color b) {
    return contrast(a, behind) < contrast(b, behind);
  });
}

/// If `fitted`, the marks over a picture are bound to stand out, and only the others count.
void warn_if_faint(const Look& look, int figure, const FigureSpec& spec, const Scene& scene,
                   bool fitted, const Framing& framing, Diagnostics& diagnostics) {
  const Paint& background = look.colors().background;
  const Range marks = scene.figures[figure].marks();
  const GradientMap map(background, picture_rect(framing.size));
  std::array<Color, 2> example;
  int judged = 0;
  int faint = 0;
  for (const int i : marks.each()) {
    const Mark& mark = scene.marks[i];
    if (fitted && mark.picture_color.a > 0) continue;
    const Color ink = look.marks[i];
    const Color behind = background.at(map.at(framing.cameras[mark.figure].to_pixels(mark.home)));
    ++judged;
    if (ink.a == 0 || (behind.a >= 128 && contrast(ink, behind) < kFaintContrast)) {
      ++faint;
      example = {ink, behind};
    }
  }
  if (2 * faint > judged && (!fitted || spec.shape.has_label())) {
    diagnostics.warn({},
                     "the ink ({}) and the background ({}) are too alike to see; change --ink, "
                     "--background or --theme",
                     to_hex(example[0]), to_hex(example[1]));
  }
}

/// The figures that are there, and whole, while a look has the largest share.
std::set<int> figures_shown_in(int look, const Spec& spec, const Timeline& timeline) {
  std::map<int, int> figure_from = {{0, 0}};  // By tick.
  for (const CameraMove& move : timeline.camera) {
    if (move.to == CameraMove::To::kArrival) figure_from[move.span.end] = move.figure;
  }
  std::set<int> figures;
  const auto look_at = [&](int tick) {
    const LookShares shares = spec.look_shares.at(tick);
    if (std::ranges::max_element(shares.of) - shares.of.begin() == look)
      figures.insert(std::prev(figure_from.upper_bound(tick))->second);
  };
  for (const auto& [tick, figure] : figure_from) look_at(tick);
  for (const Span span : timeline.recolorings) look_at(span.end);
  return figures;
}

/// The main colours of the clip's logo, which is its first figure with a picture; none if it has no
/// such figure.
std::optional<std::vector<ChiefColor>> logo_colors(const Spec& spec,
                                                   const std::vector<FigureColors>& figures,
                                                   const Scene& scene) {
  const auto logo = std::ranges::find_if(scene.figures, &Figure::has_picture);
  if (logo == scene.figures.end()) return std::nullopt;
  const auto index = logo - scene.figures.begin();
  return Dye(spec.figures[index], figures[index], scene, *logo, {}).main_colors();
}

/// A figure with no picture takes the main colours of the clip's logo.
void borrow_inks(const Spec& spec, std::vector<FigureColors>& figures, const Scene& scene) {
  if (figures.size() == 1) return;
  const auto main = logo_colors(spec, figures, scene);
  if (!main || main->empty()) return;
  for (std::size_t i = 0; i < figures.size(); ++i) {
    if (!scene.figures[i].has_picture() && !scene.figures[i].is_original && figures[i].may_borrow)
      figures[i].ink = smooth_run(*main);
  }
}

/// The accent is the user's if there is one. Else it is the clip's logo's, or neutral if the logo
/// has no colour that can be read. Only a clip with no logo takes its theme's.
void choose_accent(Look& made, const LookSpec& look, const Spec& spec, const Scene& scene) {
  constexpr double kLeastChroma = 0.05;
  auto colors = look.has_chosen_accent ? std::nullopt : logo_colors(spec, made.figures, scene);
  if (!colors) {
    made.accent = made.colors().accent;
    if (made.accent) made.words.offer_accent(*made.accent, /*is_chosen=*/true);
    return;
  }
  std::ranges::stable_sort(*colors, std::greater(), &ChiefColor::weight);
  for (const auto& [color, weight] : *colors) {
    if (to_oklab(color).chroma() >= kLeastChroma &&
        made.words.offer_accent(color, /*is_chosen=*/false))
      break;
  }
  made.accent = made.words.accent();
}

}  // namespace

Look make_look(const Spec& spec, int index, const Scene& scene, const Page& page,
               const Framing& framing, Diagnostics& diagnostics) {
  const LookSpec& look = spec.looks[index];
  const std::set<int> shown = figures_shown_in(index, spec, scene.timeline);
  const Colors& colors = look.figures.front();
  if (colors.ink.style == Paint::Style::kImage && !scene.figures.front().has_picture())
    refuse(spec.places.of("look.ink"),
           "the ink \"image\" takes its colours from --shape-file; give one");
  const Color strong = strongest(colors.ink, colors.background);
  Look made{.figures = look.figures,
            .marks = std::vector<Color>(scene.marks.size()),
            .strong = standing_out(strong, colors.background.at(kBehindShape), kFaintContrast)};
  made.words = {page, look.page, spec.backdrop, look.caption.value_or(made.strong),
                look.caption || look.has_chosen_ink};
  if (const std::optional<Color> plate = made.words.plate(); plate && page.has_figure_on_plate) {
    for (FigureColors& figure : made.figures) figure.background = {.colors = {*plate}};
  }
  borrow_inks(spec, made.figures, scene);
  choose_accent(made, look, spec, scene);
  for (int i = 0; i < std::ssize(scene.figures); ++i) {
    Dye dye(spec.figures[i], made.figures[i], scene, scene.figures[i], strong);
    dye.color_marks(made.marks);
    if (shown.contains(i))
      warn_if_faint(made, i, spec.figures[i], scene, dye.is_fitted(), framing, diagnostics);
    dye.shade(made.marks);
  }
  return made;
}

LookMix::LookMix(const std::vector<Look>& looks, const LookShares& shares) {
  for (int i = 0; i < std::ssize(looks); ++i) {
    if (shares.of[i] > 0) parts.push_back({i, &looks[i], shares.of[i]});
  }
}

}  // namespace letterstrings
