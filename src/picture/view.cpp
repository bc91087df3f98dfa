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
    const double em = mark.size * framing.camera.scale;
    largest = std::max(largest, em);
    // A scaled clip is a draft of the one that will be read.
    if (mark.thread >= 0)
      to_be_read = std::max(to_be_read, em / std::min(settings.output.scale, 1.0));
    if (picture_rect(framing.size).grown(em, em).contains(framing.camera.to_pixels(mark.home)))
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
  std::map<std::tuple<int, double, double>, int> known;
  for (const Mark& mark : scene.marks) {
    int& glyph = view.mark_glyphs.emplace_back(-1);
    if (mark.form != Mark::Form::kLetter || !scene.draws(mark)) continue;
    const auto [entry, fresh] = known.try_emplace({mark.letter, mark.size, mark.room});
    if (fresh) {
      entry->second = view.glyphs.add(
          sized(scene.letters[mark.letter], mark.size * view.glyph_scale, mark.room));
    }
    glyph = entry->second;
  }
}

void add_washes(View& view, const Settings& settings, const Scene& scene) {
  const double opacity = settings.shape.wash.value_or(behaviour_of(settings).wash);
  for (const Figure& figure : scene.figures) {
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
double ring_hole(const Scene& scene, const Camera& camera) {
  double size = 0;
  for (const Mark& mark : scene.marks) size = std::max(size, mark.thread < 0 ? 0 : mark.size);
  return std::max(1.0, 0.64 * size * camera.scale);
}

}  // namespace

Color rim_for(Color ink) {
  return faded(Color::from_hex(luma(ink) < 128 ? 0xffffff : 0x101014), ink.a / 255.0);
}

View make_view(const Settings& settings, const Scene& scene, const Framing& framing,
               Diagnostics& diagnostics) {
  const Behaviour behaviour = behaviour_of(settings);
  View view{.size = framing.size,
            .camera = Track(framing.camera),
            .look = settings.look,
            .inks = choose_inks(settings, scene, framing, diagnostics),
            .glyph_scale = framing.camera.scale,
            .ring_hole = behaviour.hollow_ring ? ring_hole(scene, framing.camera) : 0,
            .outlined = behaviour.outlines_on_clear && settings.look.background.at(0.5).a < 128};
  check_letter_size(settings, scene, framing, diagnostics);
  add_letters(view, scene);
  add_washes(view, settings, scene);
  add_caption(view, framing, settings.caption.color.value_or(view.inks.strong));
  return view;
}

}  // namespace letterstrings
