#include "picture/view.h"

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

#include "picture/badge.h"
#include "picture/dye.h"
#include "picture/framing.h"
#include "picture/legibility.h"

namespace letterstrings {
namespace {

GlyphShape sized(const Letter& letter, double em, double max_advance) {
  // A proportional font's widest letters are condensed, or they would overlap their neighbours.
  const double narrowing = letter.advance > max_advance ? max_advance / letter.advance : 1;
  // An outline far outside its box, as in a damaged font, is shrunk to a size that can be drawn.
  const Rect box = letter.shape.bounds();
  const double reach = std::max({-box.left, -box.top, box.right, box.bottom});
  const double size = reach > 2 ? 2 * em / reach : em;
  return letter.shape.placed({size * narrowing, letter.shape.picture ? size * narrowing : size},
                             {});
}

void add_letters(View& view, const Scene& scene) {
  constexpr double kMostGrowth = 3;  // The most that a moving letter grows, as a multiple.
  const auto [least, most] =
      std::minmax_element(view.glyph_scales.begin(), view.glyph_scales.end());
  double deepest = *most;
  for (const Camera& camera : view.camera.stops()) deepest = std::max(deepest, camera.scale);
  const double most_scale = (scene.changes ? kMostGrowth : 1) * deepest / *least;
  std::map<std::tuple<int, double, double>, int> known;
  for (const Mark& mark : scene.marks) {
    int& glyph = view.mark_glyphs.emplace_back(-1);
    if (mark.form != Mark::Form::kLetter || !scene.draws(mark)) continue;
    const auto [entry, fresh] = known.try_emplace({mark.letter, mark.size, mark.max_advance});
    if (fresh) {
      entry->second =
          view.atlas.add(sized(scene.letters[mark.letter],
                               mark.size * view.glyph_scales[mark.figure], mark.max_advance),
                         most_scale);
    }
    glyph = entry->second;
  }
}

/// The pictures are made when they are drawn, so they share a copy of the figures' specs.
void add_look(View& view, Look look, const std::shared_ptr<const std::vector<FigureSpec>>& specs,
              const Scene& scene) {
  for (std::size_t i = 0; i < scene.figures.size(); ++i) {
    const auto dye = [specs, i, colors = look.figures[i], strong = look.strong, &scene](auto use) {
      Dye made((*specs)[i], colors, scene, scene.figures[i], strong);
      return use(made);
    };
    const auto add_tone = [&](Tone tone) {
      return view.atlas.add_picture(
          [=] { return dye([=](Dye& made) { return made.tone_artwork(tone); }); });
    };
    FigurePictures& pictures = look.pictures.emplace_back();
    if (view.washes[i].patches.empty()) continue;
    pictures.artwork =
        view.atlas.add_picture([=] { return dye(std::mem_fn(&Dye::color_artwork)); });
    if (scene.figures[i].solid)
      pictures = {pictures.artwork, add_tone(Tone::kGround), add_tone(Tone::kLetters)};
  }
  view.looks.push_back(std::move(look));
}

/// Wide enough for the largest letter that can be held.
double ring_hole(const FigureSpec& spec, const Scene& scene, const Figure& figure) {
  if (spec.is_original()) return 0;
  double size = 1e-3;
  for (const int i : figure.thread_marks.each()) size = std::max(size, scene.marks[i].size);
  return 0.64 * size;
}

void follow_ring(View& view, std::span<const FigureSpec> figures, const Scene& scene) {
  const auto hole = [&](int figure) {
    return ring_hole(figures[figure], scene, scene.figures[figure]);
  };
  view.ring_hole = Track(hole(0));
  for (const CameraMove& move : scene.timeline.camera) {
    if (figures.size() == 1 || move.to != CameraMove::To::kArrival) continue;
    const bool closes_in = view.glyph_scales[move.figure] > view.camera.at(move.span.start).scale;
    view.ring_hole.change(glide_ticks(move.span, closes_in), hole(move.figure));
  }
}

}  // namespace

View make_view(const Spec& spec, const Scene& scene, const Framing& framing, const Artwork* badge,
               Diagnostics& diagnostics) {
  const bool is_clear = spec.opening_colors().background.at(0.5).a < 128;
  View view{.size = framing.size,
            .camera = camera_work(scene, scene.timeline, scene.loop_ticks, framing),
            .look_shares = spec.look_shares,
            .washes = washes_of(spec, scene),
            .spotlights = spotlights_of(scene),
            .shows_ring = spec.cursor == CursorStyle::kRing,
            .bold_ring = spec.bold_ring,
            .glow = spec.glow,
            .outlined = is_clear,
            .shields_captions = scene.timeline.aims_camera || scene.changes,
            .has_solids = std::ranges::any_of(scene.figures, &Figure::solid)};
  for (const Camera& camera : framing.cameras) view.glyph_scales.push_back(camera.scale);
  const auto specs = std::make_shared<const std::vector<FigureSpec>>(spec.figures);
  for (int look = 0; look < std::ssize(spec.looks); ++look)
    add_look(view, make_look(spec, look, scene, framing, diagnostics), specs, scene);
  for (Look& look : view.looks) {
    if (badge != nullptr)
      look.badge = place_badge(*badge, spec, view.size, look.colors().background.at(kBehindShape),
                               view.atlas);
  }
  follow_ring(view, spec.figures, scene);
  check_letter_sizes(spec, scene, framing, diagnostics);
  add_letters(view, scene);
  view.captions = shown_captions(spec, scene, framing, view.outlined, view.atlas);
  return view;
}

}  // namespace letterstrings
