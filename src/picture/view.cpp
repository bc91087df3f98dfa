#include "picture/view.h"

#include <map>
#include <tuple>

#include "base/limits.h"
#include "base/portable_math.h"
#include "picture/dye.h"
#include "settings/versions.h"

namespace letterstrings {
namespace {

constexpr double kLeastReadablePixels = 4.5;

void check_letter_size(const Settings& settings, const Scene& scene, const Framing& framing,
                       Diagnostics& diagnostics) {
  const Place place = settings.place_of(settings.camera.view ? "camera.view" : "text.size");
  double largest = 0;
  double to_be_read = 0;  // Cells are only a texture.
  double area = 0;
  for (const Mark& mark : scene.marks) {
    if (mark.form != Mark::Form::kLetter) continue;
    const Camera& camera = framing.cameras[mark.figure];
    const double em = mark.size * camera.scale;
    largest = std::max(largest, em);
    // A scaled clip is a draft of the one that will be read.
    if (mark.thread >= 0)
      to_be_read = std::max(to_be_read, em / std::min(settings.output.scale, 1.0));
    if (picture_rect(framing.size).grown(em, em).contains(camera.to_pixels(mark.home)))
      area += em * em;
  }
  if (largest > limits::kLetterPixels) {
    refuse(place, "letters would be {:.0f} pixels tall; the limit is {}", largest,
           limits::kLetterPixels);
  }
  if (area > limits::kLetterPixelsPerFrame) {
    refuse(place,
           "the letters would cover {:.0f} megapixels a frame; the limit is {:.0f}, so make them "
           "smaller or fewer",
           area / 1e6, limits::kLetterPixelsPerFrame / 1e6);
  }
  if (to_be_read > 0 && to_be_read < kLeastReadablePixels) {
    diagnostics.warn({}, "letters are {:.1f} pixels tall, too small to read; raise --size or {}",
                     to_be_read,
                     scene.figures.front().cells.count > 0 ? "threads.size" : "text.size");
  }
}

Outline sized(const Letter& letter, double em, double room) {
  // A proportional font's widest letters are condensed, or they would overlap their neighbours.
  const double narrowing = letter.advance > room ? room / letter.advance : 1;
  // An outline far outside its box, as in a damaged font, is shrunk to a size that can be drawn.
  const Rect box = letter.outline.bounds();
  const double reach = std::max({-box.left, -box.top, box.right, box.bottom});
  const double size = reach > 2 ? 2 * em / reach : em;
  return letter.outline.placed({size * narrowing, size}, {});
}

void add_letters(View& view, const Scene& scene) {
  constexpr double kMostGrowth = 3;  // Of a letter that changes its size as it moves.
  const auto [least, most] =
      std::minmax_element(view.glyph_scales.begin(), view.glyph_scales.end());
  const double most_scale = scene.changes ? kMostGrowth * *most / *least : 1;
  std::map<std::tuple<int, double, double>, int> known;
  for (const Mark& mark : scene.marks) {
    int& glyph = view.mark_glyphs.emplace_back(-1);
    if (mark.form != Mark::Form::kLetter || !scene.draws(mark)) continue;
    const auto [entry, fresh] = known.try_emplace({mark.letter, mark.size, mark.room});
    if (fresh) {
      entry->second = view.glyphs.add(
          sized(scene.letters[mark.letter], mark.size * view.glyph_scales[mark.figure], mark.room),
          most_scale);
    }
    glyph = entry->second;
  }
}

void add_washes(View& view, std::span<const Settings> figures, const Scene& scene) {
  for (std::size_t i = 0; i < figures.size(); ++i) {
    const Settings& settings = figures[i];
    const Figure& figure = scene.figures[i];
    const double opacity = settings.shape.wash.value_or(behaviour_of(settings).wash);
    Wash& wash = view.washes.emplace_back();
    if (opacity == 0 || !figure.artwork) continue;
    wash = {view.glyphs.add_picture(Dye(settings, scene, figure, view.inks.strong).color_artwork()),
            opacity, wash_patches(scene, figure)};
  }
}

void add_caption(View& view, const Framing& framing, Color ink) {
  Caption& caption = view.captions.emplace_back();
  std::vector<GlyphItem> letters;
  for (const CaptionBlock::Glyph& glyph : framing.caption.glyphs) {
    const Rect box = glyph.outline.bounds();
    if (std::max(box.width(), box.height()) > 2 * limits::kPixelsPerSide) continue;
    const int number = view.glyphs.add(glyph.outline.placed({1, 1}, box.centre() * -1));
    const Vec2 centre = framing.caption_corner + box.centre();
    const bool paler = glyph.in_subtitle && !view.outlined;
    letters.push_back(view.glyphs.place(number, centre, {1, 0}, paler ? faded(ink, 0.72) : ink));
    // Copies all round make a rim that follows any outline.
    constexpr int kCopies = 16;
    const double reach = framing.caption.em * (glyph.in_subtitle ? 0.036 : 0.055);
    for (int copy = 0; view.outlined && copy < kCopies; ++copy) {
      const Vec2 offset = portable::direction(portable::kTau * copy / kCopies) * reach;
      caption.glyphs.push_back(view.glyphs.place(number, centre + offset, {1, 0}, rim_for(ink)));
    }
  }
  caption.glyphs.insert(caption.glyphs.end(), letters.begin(), letters.end());
}

/// Wide enough for the largest letter that can be held.
double ring_hole(const Settings& settings, const Scene& scene, const Figure& figure) {
  if (!behaviour_of(settings).hollow_ring) return 0;
  double size = 1e-3;
  for (const int i : figure.thread_marks.each()) size = std::max(size, scene.marks[i].size);
  return 0.64 * size;
}

/// The camera glides to each shape as it arrives, and cuts back at a reset.
void follow_figures(View& view, std::span<const Settings> figures, const Scene& scene,
                    const Framing& framing) {
  const auto hole = [&](int figure) {
    return ring_hole(figures[figure], scene, scene.figures[figure]);
  };
  view.camera = Track(framing.cameras.front());
  view.ring_hole = Track(hole(0));
  auto cue = scene.path.cues.begin();
  for (const Step& step : scene.path.steps) {
    const Command& command = scene.path.command_of(step);
    const int end = command.is_cue() ? (cue++)->end : step.end;
    if (figures.size() == 1 || !(command.shape || command.type == Command::Type::kReset)) continue;
    // It is there before the last letters are, so that they land on a steady picture. It waits for
    // a heap to lift off, and longer before it closes in, which would crop what is leaving.
    const Camera& camera = framing.cameras[step.figure];
    const bool closes_in = camera.scale > view.camera.at(step.start).scale;
    const auto tick_at = [&](int percent) {
      return step.start + std::max(0, end - step.start) * percent / 100;
    };
    const int leaves = tick_at(closes_in ? 25 : 12);
    const int there = tick_at(closes_in ? 78 : 62);
    view.camera.change(leaves, there, camera);
    view.ring_hole.change(leaves, there, hole(step.figure));
  }
}

}  // namespace

Color rim_for(Color ink) {
  return faded(Color::from_hex(luma(ink) < 128 ? 0xffffff : 0x101014), ink.a / 255.0);
}

View make_view(std::span<const Settings> figures, const Scene& scene, const Framing& framing,
               Diagnostics& diagnostics) {
  const Settings& settings = figures.front();
  const std::vector<Settings> inked = with_inherited_ink(figures, scene);
  View view{.size = framing.size,
            .look = settings.look,
            .inks = choose_inks(inked, scene, framing, diagnostics),
            .outlined = behaviour_of(settings).outlines_on_clear &&
                        settings.look.background.at(0.5).a < 128};
  for (const Camera& camera : framing.cameras) view.glyph_scales.push_back(camera.scale);
  follow_figures(view, figures, scene, framing);
  check_letter_size(settings, scene, framing, diagnostics);
  add_letters(view, scene);
  add_washes(view, inked, scene);
  add_caption(view, framing, settings.caption.color.value_or(view.inks.strong));
  return view;
}

}  // namespace letterstrings
