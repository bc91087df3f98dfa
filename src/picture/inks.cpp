#include "picture/inks.h"

#include <algorithm>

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
void shade(Inks& inks, const Scene& scene, double shading) {
  std::vector<int> tones;
  tones.reserve(scene.cells.size());
  for (const Cell& cell : scene.cells) tones.push_back(luma(cell.image_color));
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
  for (std::size_t i = 0; i < inks.cells.size(); ++i) {
    inks.cells[i] = faded(inks.cells[i], 1 - shading * paleness(luma(scene.cells[i].image_color)));
  }
}

/// A thread from a part of the picture that vanishes into the background takes its boldest colour.
Color thread_image_color(const Scene& scene, std::size_t thread, Color ground) {
  const Color own = scene.thread_image_colors[thread];
  if (ground.a < 128 || contrast(own, ground) >= kFaintContrast) return own;
  return std::max_element(scene.cells.begin(), scene.cells.end(),
                          [&](const Cell& a, const Cell& b) {
                            return contrast(a.image_color, ground) <
                                   contrast(b.image_color, ground);
                          })
      ->image_color;
}

void warn_if_faint(const Inks& inks, const Settings& settings, const Scene& scene,
                   const Framing& framing, Diagnostics& diagnostics) {
  const Paint& background = settings.look.background;
  const GradientMap map(background, picture_rect(framing.size));
  std::size_t faint = 0;
  const auto count = [&](Color ink, Vec2 point) {
    const Color ground = background.at(map.at(framing.camera.to_pixels(point)));
    if (ink.a == 0 || (ground.a >= 128 && contrast(ink, ground) < kFaintContrast)) ++faint;
  };
  for (std::size_t i = 0; i < inks.cells.size(); ++i) count(inks.cells[i], scene.cells[i].home);
  for (std::size_t i = 0; i < inks.nodes.size(); ++i) count(inks.nodes[i], scene.hanging[i]);
  if (2 * faint > inks.cells.size() + inks.nodes.size()) {
    diagnostics.warn({},
                     "the ink ({}) and the background ({}) are too alike to see; change --ink, "
                     "--background or --theme",
                     to_text(settings.look.ink), to_text(background));
  }
}

}  // namespace

Inks choose_inks(const Settings& settings, const Scene& scene, const Framing& framing,
                 Diagnostics& diagnostics) {
  const Paint& ink = settings.look.ink;
  const bool has_picture = settings.kind == Kind::kStrings && !settings.shape.file.empty();
  if (ink.style == Paint::Style::kImage && !has_picture) {
    refuse(settings.place_of("look.ink"),
           "the ink \"image\" takes its colours from --shape-file; give one");
  }
  Rect area = scene.subject;
  for (const Vec2 node : scene.hanging) area.include(node);
  const GradientMap map(ink, area);
  PaletteDealer dealer(ink, settings.seed);
  const auto color_at = [&](Vec2 point, Color image_color) {
    if (ink.style == Paint::Style::kPalette) return dealer.next_letter();
    return ink.style == Paint::Style::kImage ? image_color : ink.at(map.at(point));
  };

  Inks inks{.nodes = std::vector<Color>(scene.hanging.size()),
            .strong = strongest(ink, settings.look.background)};
  for (const Cell& cell : scene.cells) inks.cells.push_back(color_at(cell.home, cell.image_color));
  const std::vector<ThreadSpan>& threads = scene.rig.threads;
  if (scene.bearing == Bearing::kHanging) {
    for (std::size_t thread = 0; thread < threads.size(); ++thread) {
      std::optional<Color> own;
      if (ink.style == Paint::Style::kPalette) own = dealer.next_run();
      if (ink.style == Paint::Style::kImage)
        own = thread_image_color(scene, thread, settings.look.background.at(0.5));
      for (int node = threads[thread].first; node < threads[thread].first + threads[thread].count;
           ++node) {
        inks.nodes[node] = own ? *own : color_at(scene.hanging[node], {});
      }
    }
  } else {
    // In reading order.
    for (int row = 0; row < threads.front().count; ++row) {
      for (const ThreadSpan& thread : threads) {
        inks.nodes[thread.first + row] = color_at(scene.hanging[thread.first + row], {});
      }
    }
  }
  if (settings.threads.style == ThreadStyle::kCord && settings.look.cord) {
    inks.nodes.assign(inks.nodes.size(), *settings.look.cord);
  }
  warn_if_faint(inks, settings, scene, framing, diagnostics);
  if (has_picture && ink.style != Paint::Style::kImage) shade(inks, scene, settings.shape.shading);
  return inks;
}

}  // namespace letterstrings
