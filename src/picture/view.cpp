#include "picture/view.h"

#include <map>
#include <tuple>

#include "base/limits.h"

namespace letterstrings {
namespace {

constexpr double kLeastReadablePixels = 4.5;

void check_letter_size(const Settings& settings, const Scene& scene, const Framing& framing,
                       Diagnostics& diagnostics) {
  const Place place = settings.place_of(settings.camera.view ? "camera.view" : "text.size");
  double largest = 0;
  double area = 0;
  for (const Mark& mark : scene.marks) {
    if (mark.form != Mark::Form::kLetter) continue;
    const double em = mark.size * framing.camera.scale;
    largest = std::max(largest, em);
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
  if (largest > 0 && largest < kLeastReadablePixels) {
    diagnostics.warn({},
                     "letters are {:.1f} pixels tall, too small to read; raise --size or text.size",
                     largest);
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

void add_caption(View& view, const Framing& framing, Color ink) {
  Caption& caption = view.captions.emplace_back();
  for (const CaptionBlock::Glyph& glyph : framing.caption.glyphs) {
    const Rect box = glyph.outline.bounds();
    if (std::max(box.width(), box.height()) > 2 * limits::kPixelsPerSide) continue;
    const int number = view.glyphs.add(glyph.outline.placed({1, 1}, box.centre() * -1));
    caption.glyphs.push_back(view.glyphs.place(number, framing.caption_corner + box.centre(),
                                               {1, 0}, glyph.in_subtitle ? faded(ink, 0.72) : ink));
  }
}

}  // namespace

View make_view(const Settings& settings, const Scene& scene, const Framing& framing,
               Diagnostics& diagnostics) {
  View view{.size = framing.size,
            .camera = Track(framing.camera),
            .look = settings.look,
            .inks = choose_inks(settings, scene, framing, diagnostics),
            .glyph_scale = framing.camera.scale};
  check_letter_size(settings, scene, framing, diagnostics);
  add_letters(view, scene);
  add_caption(view, framing, settings.caption.color.value_or(view.inks.strong));
  return view;
}

}  // namespace letterstrings
