#include "picture/inks.h"

#include <algorithm>
#include <span>

#include "base/random.h"

namespace letterstrings {
namespace {

constexpr double kFaintContrast = 1.35;

/// Deals a palette in runs of a few letters, which read like highlighted words.
class PaletteDealer {
 public:
  PaletteDealer(const Paint& paint, std::uint32_t seed)
      : colors_(&paint.colors), random_(seed, "palette"), current_(random_.below(count())) {}

  Color next_run() {
    current_ = (current_ + 1 + random_.below(count() - 1)) % count();
    return (*colors_)[current_];
  }

  Color next_letter() {
    if (--left_ < 0) {
      left_ = 2 + random_.below(7);
      next_run();
    }
    return (*colors_)[current_];
  }

 private:
  [[nodiscard]] int count() const { return static_cast<int>(colors_->size()); }

  const std::vector<Color>* colors_;
  Random random_;
  int current_;
  int left_ = 0;
};

Color strongest(const Paint& ink, const Paint& background) {
  std::vector<Color> candidates = ink.colors;
  if (ink.style == Paint::Style::kImage)
    candidates = {Color::from_hex(0x141310), Color::from_hex(0xf5f5f2)};
  const Color ground = background.at(0.5);
  if (ground.a < 128) return candidates.front();
  return *std::max_element(candidates.begin(), candidates.end(), [&](Color a, Color b) {
    return contrast(a, ground) < contrast(b, ground);
  });
}

/// Fades the letters over a picture's lighter parts (on a dark background, its darker ones), so
/// that a logo keeps its inner details in any ink.
void shade(Inks& inks, const Scene& scene, Range cells, double shading) {
  std::vector<int> tones;
  tones.reserve(cells.count);
  for (const int i : cells.each()) tones.push_back(luma(scene.marks[i].picture_color));
  std::sort(tones.begin(), tones.end());
  const int darkest = tones[tones.size() / 25];
  const int lightest = tones[tones.size() - 1 - tones.size() / 25];
  constexpr int kFlatRange = 32;  // Less is one colour, with noise or a sheen.
  constexpr int kFullRange = 110;
  if (lightest - darkest < kFlatRange) return;
  const bool dark_ink = luma(inks.strong) < 128;
  const auto paleness = [&](int tone) {
    return smoothstep((dark_ink ? tone - darkest : lightest - tone) /
                      double(std::max(lightest - darkest, kFullRange)));
  };
  // If most of the picture is pale, it fades less, or its outline would be lost.
  shading *= 1 - 0.25 * paleness(tones[tones.size() / 2]);
  for (const int i : cells.each()) {
    inks.marks[i] =
        faded(inks.marks[i], 1 - shading * paleness(luma(scene.marks[i].picture_color)));
  }
}

/// A thread from a part of the picture that vanishes into the background takes its boldest colour.
Color thread_image_color(Color own, std::span<const Mark> cells, Color ground) {
  if (ground.a < 128 || contrast(own, ground) >= kFaintContrast) return own;
  return std::max_element(cells.begin(), cells.end(),
                          [&](const Mark& a, const Mark& b) {
                            return contrast(a.picture_color, ground) <
                                   contrast(b.picture_color, ground);
                          })
      ->picture_color;
}

void warn_if_faint(const Inks& inks, const Settings& settings, const Scene& scene, Range marks,
                   const Framing& framing, Diagnostics& diagnostics) {
  const Paint& background = settings.look.background;
  const GradientMap map(background, picture_rect(framing.size));
  int faint = 0;
  for (const int i : marks.each()) {
    const Color ink = inks.marks[i];
    const Color ground = background.at(map.at(framing.camera.to_pixels(scene.marks[i].home)));
    if (ink.a == 0 || (ground.a >= 128 && contrast(ink, ground) < kFaintContrast)) ++faint;
  }
  if (2 * faint > marks.count) {
    diagnostics.warn({},
                     "the ink ({}) and the background ({}) are too alike to see; change --ink, "
                     "--background or --theme",
                     to_text(settings.look.ink), to_text(background));
  }
}

void dye(Inks& inks, const Settings& settings, const Scene& scene, const Figure& figure) {
  const Paint& ink = settings.look.ink;
  Rect area = figure.subject;
  for (const int i : figure.thread_marks.each()) area.include(scene.marks[i].home);
  const GradientMap map(ink, area);
  PaletteDealer dealer(ink, settings.seed);
  const auto color_of = [&](const Mark& mark) {
    if (ink.style == Paint::Style::kPalette) return dealer.next_letter();
    return ink.style == Paint::Style::kImage ? mark.picture_color : ink.at(map.at(mark.home));
  };
  for (const int i : figure.cells.each()) inks.marks[i] = color_of(scene.marks[i]);

  std::vector<int> order(figure.thread_marks.each().begin(), figure.thread_marks.each().end());
  if (!figure.dyed_by_thread) {
    std::stable_sort(order.begin(), order.end(),
                     [&](int a, int b) { return scene.marks[a].row < scene.marks[b].row; });
  }
  const auto cells = std::span(scene.marks).subspan(figure.cells.first, figure.cells.count);
  std::optional<Color> whole;
  for (const int i : order) {
    const Mark& mark = scene.marks[i];
    if (figure.dyed_by_thread && mark.row == 0) {
      if (ink.style == Paint::Style::kPalette) whole = dealer.next_run();
      if (ink.style == Paint::Style::kImage)
        whole = thread_image_color(mark.picture_color, cells, settings.look.background.at(0.5));
    }
    inks.marks[i] = whole ? *whole : color_of(mark);
    if (mark.form == Mark::Form::kBead) inks.marks[i] = settings.look.cord.value_or(inks.marks[i]);
  }
}

}  // namespace

Inks choose_inks(const Settings& settings, const Scene& scene, const Framing& framing,
                 Diagnostics& diagnostics) {
  const bool from_picture = settings.look.ink.style == Paint::Style::kImage;
  if (from_picture && !scene.figures.front().has_picture) {
    refuse(settings.place_of("look.ink"),
           "the ink \"image\" takes its colours from --shape-file; give one");
  }
  Inks inks{.marks = std::vector<Color>(scene.marks.size()),
            .strong = strongest(settings.look.ink, settings.look.background)};
  for (const Figure& figure : scene.figures) {
    dye(inks, settings, scene, figure);
    warn_if_faint(inks, settings, scene, figure.marks(), framing, diagnostics);
    if (figure.has_picture && !from_picture)
      shade(inks, scene, figure.cells, settings.shape.shading);
  }
  return inks;
}

}  // namespace letterstrings
