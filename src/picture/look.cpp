#include "picture/look.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "base/color.h"
#include "picture/dye.h"
#include "scene/scene.h"

namespace letterstrings {
namespace {

struct Axis {
  int Mark::*line;
  double Vec2::*place;
  double Rect::*start;
  double Rect::*end;
  double degrees;

  [[nodiscard]] double share_of(const Rect& box, double at) const {
    return (at - box.*start) / (box.*end - box.*start);
  }
};
constexpr Axis kAcross{&Mark::column, &Vec2::x, &Rect::left, &Rect::right, 90};
constexpr Axis kDown{&Mark::row, &Vec2::y, &Rect::top, &Rect::bottom, 180};

/// 0, the middle of each gap that runs right through the figure, and 1, as shares of its side. None
/// if one piece would be most of it.
std::vector<double> piece_edges(const Scene& scene, const Figure& figure, const Axis& axis) {
  std::map<int, double> places;  // By column, or by row.
  for (const int i : figure.cells.each())
    places[scene.marks[i].*axis.line] = scene.marks[i].home.*axis.place;
  std::vector<double> edges = {0};
  for (const auto& [line, place] : places) {
    const auto next = places.upper_bound(line);
    if (next == places.end() || next->first == line + 1) continue;
    const double share = axis.share_of(figure.subject, (place + next->second) / 2);
    // Much jitter can put them out of order.
    if (share > edges.back() && share < 1) edges.push_back(share);
  }
  edges.push_back(1);
  const auto too_far = [](double from, double to) { return to - from > 0.7; };
  return std::ranges::adjacent_find(edges, too_far) == edges.end() ? edges : std::vector<double>();
}

/// An ink that gives a figure these colours in turn, when it is laid over `area`. They meet at hard
/// edges, since a blend of two brand colours is seldom a third; and, in a word, between its
/// characters or else its lines.
Paint color_bands(std::span<const ChiefColor> colors, const Scene& scene, const Figure& figure,
                  const Rect& area) {
  const auto count = static_cast<double>(colors.size());
  Axis axis = kAcross;
  std::vector<double> edges = piece_edges(scene, figure, axis);
  if (edges.empty()) edges = piece_edges(scene, figure, axis = kDown);
  if (edges.empty()) {
    axis = kAcross;
    for (std::size_t i = 0; i <= colors.size(); ++i) edges.push_back(double(i) / count);
  }
  const auto stop = [&](double edge) {
    const double at = mix(figure.subject.*axis.start, figure.subject.*axis.end, edge);
    return axis.share_of(area, at);
  };
  Paint paint{.style = Paint::Style::kLinear, .colors = {}, .degrees = axis.degrees};
  for (std::size_t i = 1; i < edges.size(); ++i) {
    const double middle = (edges[i - 1] + edges[i]) / 2;
    paint.colors.insert(paint.colors.end(), 2,
                        colors[static_cast<std::size_t>(middle * count)].color);
    paint.stops.insert(paint.stops.end(), {stop(edges[i - 1]), stop(edges[i])});
  }
  return paint;
}

/// The main colour alone, or running from left to right into the one that has most weight among
/// those near it in hue. Between hues that lie further apart, a blend would be a colour of no
/// brand.
Paint smooth_run(std::span<const ChiefColor> colors) {
  constexpr double kLeastHueCosine = 0.35;  // About 70 degrees.
  const auto main = std::ranges::max_element(colors, {}, &ChiefColor::weight);
  const auto hue_of = [](Color color) {
    return unit_or({to_oklab(color).a, to_oklab(color).b}, {});
  };
  auto other = colors.end();
  for (auto each = colors.begin(); each != colors.end(); ++each) {
    const Vec2 a = hue_of(main->color);
    const Vec2 b = hue_of(each->color);
    if (each == main || a.x * b.x + a.y * b.y < kLeastHueCosine) continue;
    if (other == colors.end() || each->weight > other->weight) other = each;
  }
  if (other == colors.end()) return {.colors = {main->color}};
  return {.style = Paint::Style::kLinear,
          .colors = {std::min(main, other)->color, std::max(main, other)->color},
          .degrees = kAcross.degrees};
}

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
    const Color ground = background.at(map.at(framing.cameras[mark.figure].to_pixels(mark.home)));
    ++judged;
    if (ink.a == 0 || (ground.a >= 128 && contrast(ink, ground) < kFaintContrast)) {
      ++faint;
      example = {ink, ground};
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

/// If the first figure has its picture's colours, a later one with no picture takes the main ones.
std::vector<FigureColors> with_borrowed_inks(const Spec& spec, std::vector<FigureColors> figures,
                                             const Scene& scene) {
  if (figures.size() == 1) return figures;
  const std::vector<ChiefColor> main =
      Dye(spec.figures.front(), figures.front(), scene, scene.figures.front(), {}).main_colors();
  for (std::size_t i = 1; i < figures.size() && !main.empty(); ++i) {
    const Figure& figure = scene.figures[i];
    if (figure.has_picture() || !figures[i].may_borrow) continue;
    figures[i].ink =
        spec.figures[i].shape.borrowing == Borrowing::kSmooth
            ? smooth_run(main)
            : color_bands(main, scene, figure, ink_area(spec.figures[i], scene, figure));
  }
  return figures;
}

/// The background's colour where the captions lie.
Color behind_captions(const Paint& background, const Framing& framing) {
  if (framing.captions.empty()) return {};
  const Vec2 middle = framing.caption_corners.front() + framing.captions.front().size * 0.5;
  return background.at(GradientMap(background, picture_rect(framing.size)).at(middle));
}

}  // namespace

Look make_look(const Spec& spec, int index, const Scene& scene, const Framing& framing,
               Diagnostics& diagnostics) {
  const LookSpec& look = spec.looks[index];
  const std::set<int> shown = figures_shown_in(index, spec, scene.timeline);
  const Colors& colors = look.figures.front();
  if (colors.ink.style == Paint::Style::kImage && !scene.figures.front().has_picture())
    refuse(spec.places.of("look.ink"),
           "the ink \"image\" takes its colours from --shape-file; give one");
  Look made{.figures = with_borrowed_inks(spec, look.figures, scene),
            .marks = std::vector<Color>(scene.marks.size())};
  const Color strong = strongest(colors.ink, colors.background);
  for (int i = 0; i < std::ssize(scene.figures); ++i) {
    Dye dye(spec.figures[i], made.figures[i], scene, scene.figures[i], strong);
    dye.color_marks(made.marks);
    if (shown.contains(i))
      warn_if_faint(made, i, spec.figures[i], scene, dye.is_fitted(), framing, diagnostics);
    dye.shade(made.marks);
  }
  made.strong = standing_out(strong, colors.background.at(kBehindShape), kFaintContrast);
  const Color page = behind_captions(look.page, framing);
  // On a backdrop, a caption lies on a veil of the page's colour, and so keeps the page's ink.
  made.caption = look.caption.value_or(
      standing_out(made.strong, page, spec.backdrop.pixels ? 7 : look.least_caption_contrast));
  if (spec.backdrop.pixels) made.caption_veil = standing_out(page, made.caption, 3);
  return made;
}

}  // namespace letterstrings
