// Colours a figure's marks and artwork, from an ink or from the shape's own picture. A picture's
// colours may be lost on the background, so `ColorFit` maps their Oklab lightness to lie a least
// gap from the background's. The map rises with lightness and leaves the hue, so the picture's
// parts stay distinct, and a picture that stands out already is not changed. A picture's chief
// colours come from leader clustering: each sample joins the first family that is near it in Oklab,
// or starts a new one. Lightness counts for little there, so that the shades of one hue stay
// together.

#include "picture/dye.h"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>
#include <vector>

#include "base/random.h"

namespace letterstrings {
namespace {

/// The picture's colours under a sample of at most a few thousand cells.
std::vector<Oklab> tones_of(std::span<const Mark> cells) {
  std::vector<Oklab> tones;
  for (std::size_t i = 0; i < cells.size(); i += cells.size() / 3000 + 1) {
    if (cells[i].picture_color.a > 0) tones.push_back(to_oklab(cells[i].picture_color));
  }
  return tones;
}

/// Whether the cells' picture is all one black, or all one white.
bool is_plain_black_or_white(std::span<const Mark> cells) {
  const std::vector<Oklab> tones = tones_of(cells);
  const auto nearly_all = [&](double least, double most) {
    const auto count = std::count_if(tones.begin(), tones.end(), [&](const Oklab& tone) {
      return tone.chroma() < 0.03 && tone.lightness >= least && tone.lightness <= most;
    });
    // A JPEG's edges are grey.
    return double(count) >= 0.97 * double(tones.size());
  };
  return nearly_all(-1, 0.4) || nearly_all(0.88, 2);
}

/// One to four colours that stand for a picture, from left to right. Greys count only if there is
/// little else. They come from the artwork, so they are the same whatever grid of cells lies on it.
std::vector<ChiefColor> chief_colors(const Artwork& artwork) {
  constexpr int kSamplesAcross = 48;
  struct Family {
    Color color;
    Oklab tone;
    double weight = 0;
    double x = 0;  ///< Weighted.
  };
  std::vector<Family> families;
  double total = 0;
  for (int i = 0; i < kSamplesAcross * kSamplesAcross; ++i) {
    const int x = (2 * (i % kSamplesAcross) + 1) * artwork.pixels.width() / (2 * kSamplesAcross);
    const int y = (2 * (i / kSamplesAcross) + 1) * artwork.pixels.height() / (2 * kSamplesAcross);
    const Color pixel = artwork.pixels.row(y)[x];
    if (pixel.a < 128 || !artwork.is_pictured(x, y)) continue;
    const Color color = opaque(straight(pixel));
    const Oklab tone = to_oklab(color);
    auto family = std::find_if(families.begin(), families.end(), [&](const Family& other) {
      return length({length({tone.a - other.tone.a, tone.b - other.tone.b}),
                     0.3 * (tone.lightness - other.tone.lightness)}) < 0.09;
    });
    if (family == families.end()) family = families.insert(family, {color, tone});
    if (tone.chroma() > family->tone.chroma() + 0.02)
      *family = {color, tone, family->weight, family->x};
    const double weight = tone.chroma() < 0.04 ? 0.01 : std::min(tone.chroma() / 0.15, 1.0);
    family->weight += weight;
    family->x += weight * x;
    total += weight;
  }
  std::stable_sort(families.begin(), families.end(),
                   [](const Family& a, const Family& b) { return a.weight > b.weight; });
  while (families.size() > 4 || (families.size() > 1 && families.back().weight < 0.08 * total))
    families.pop_back();
  std::stable_sort(families.begin(), families.end(), [](const Family& a, const Family& b) {
    return a.x / a.weight < b.x / b.weight;
  });
  std::vector<ChiefColor> colors(std::max<std::size_t>(families.size(), 1),
                                 {Color::from_hex(0x808080), 1});
  std::transform(families.begin(), families.end(), colors.begin(), [](const Family& family) {
    return ChiefColor{family.color, family.weight};
  });
  return colors;
}

/// 0 for a grey, and 1 for a clear colour.
double colorfulness(const Oklab& lab) { return std::min(lab.chroma() / 0.08, 1.0); }

/// White and black may stay nearer the background, or they would turn into a grey of their own.
double share_of_gap(const Oklab& lab) { return mix(0.75, 1, colorfulness(lab)); }

}  // namespace

ColorFit::ColorFit(std::span<const Mark> cells, Color background, double gap)
    : background_lightness_(to_oklab(background).lightness), gap_(gap) {
  std::vector<Oklab> tones = tones_of(cells);
  if (background.a < 128 || tones.empty()) return;
  direction_ = background_lightness_ < 0.62 ? 1 : -1;
  // Thin strokes are dimmer on a dark background than they are faint on a light one.
  if (direction_ > 0)
    gap_ = std::min(0.25 + gap_ / 2, (0.45 + gap_ / 2) * (1 - background_lightness_));
  std::vector<double> clearances(tones.size());
  std::transform(tones.begin(), tones.end(), clearances.begin(),
                 [&](const Oklab& tone) { return clearance_of(tone); });
  std::sort(clearances.begin(), clearances.end());
  least_ = clearances[clearances.size() / 100];
}

void ColorFit::make_visible(Color color, Color background) {
  constexpr double kLeastContrast = 3.2;  // 3:1, and a little for rounding.
  const double needed = clearance_of(to_oklab(lifted(color, background, kLeastContrast)));
  gap_ = std::max(gap_, needed / share_of_gap(to_oklab(color)));
}

double ColorFit::clearance_of(const Oklab& lab) const {
  return direction_ * (lab.lightness - background_lightness_);
}

double ColorFit::least_clearance(const Oklab& lab) const {
  // Greys have only their lightness to tell them apart, so they keep more of its differences.
  return gap_ * share_of_gap(lab) +
         mix(0.45, 0.2, colorfulness(lab)) * std::max(clearance_of(lab) - least_, 0.0);
}

Color ColorFit::operator()(Color color) {
  if (direction_ == 0) return color;
  // Colours within a few levels shift alike, which spares a photograph most of the work.
  const Color near{static_cast<std::uint8_t>(color.r | 3), static_cast<std::uint8_t>(color.g | 3),
                   static_cast<std::uint8_t>(color.b | 3), 255};
  const auto [entry, fresh] = shifts_.try_emplace(std::bit_cast<int>(near));
  if (fresh) {
    const Oklab lab = to_oklab(near);
    const double wanted = least_clearance(lab);
    if (least_ < gap_ && clearance_of(lab) < wanted) {
      const Color moved = to_color({background_lightness_ + direction_ * wanted, lab.a, lab.b});
      entry->second = shift_between(near, moved);
    }
  }
  return shifted(color, entry->second);
}

namespace {

/// Deals a palette in runs of a few letters.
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

/// The opacity of a letter over a translucent part. Thin strokes need more of it than a fill does.
double strength_over_opacity(Color picture_color) {
  constexpr double kFaintest = 0.3;
  // Out of 255. A cell on an outline measures a little less than all.
  constexpr double kSolid = 215;
  return picture_color.a == 0 ? 1 : mix(kFaintest, 1, std::min(picture_color.a / kSolid, 1.0));
}

/// The opacity of a letter over each colour of the cells' picture.
std::function<double(Color)> shading_for(std::span<const Mark> cells, double shading, Color ink) {
  std::vector<int> tones;
  for (const Mark& cell : cells) {
    if (cell.picture_color.a > 0) tones.push_back(luma(cell.picture_color));
  }
  if (tones.empty()) return nullptr;
  std::sort(tones.begin(), tones.end());
  const int darkest = tones[tones.size() / 25];
  const int lightest = tones[tones.size() - 1 - tones.size() / 25];
  constexpr int kFlatRange = 32;  // Less is one colour, with noise or a sheen.
  constexpr int kFullRange = 110;
  if (lightest - darkest < kFlatRange) return nullptr;
  const bool dark_ink = luma(ink) < 128;
  const auto paleness = [=](int tone) {
    return smoothstep((dark_ink ? tone - darkest : lightest - tone) /
                      double(std::max(lightest - darkest, kFullRange)));
  };
  // If most of the picture is pale, it fades less, or its outline would be lost.
  shading *= 1 - 0.25 * paleness(tones[tones.size() / 2]);
  return [=](Color color) { return 1 - shading * paleness(luma(color)); };
}

/// What an ink's gradient spans.
Rect ink_area(const FigureSpec& spec, const Scene& scene, const Figure& figure) {
  Rect area = figure.subject;
  if (figure.artwork && !spec.is_original()) {
    area.bottom += 0.35 * area.height();
    return area;
  }
  for (const int i : figure.thread_marks.each()) area.include(scene.marks[i].home);
  return area;
}

}  // namespace

Dye::Dye(const FigureSpec& spec, const FigureColors& colors, const Scene& scene,
         const Figure& figure, Color strong)
    : spec_(&spec),
      colors_(&colors),
      scene_(&scene),
      figure_(&figure),
      cells_(std::span(scene.marks).subspan(figure.cells.first, figure.cells.count)),
      strong_(strong),
      gradient_(colors.ink, ink_area(spec, scene, figure)) {
  if (!figure.has_picture()) return;
  from_picture_ = colors.ink.style == Paint::Style::kImage ||
                  colors.own_colors == OwnColors::kYes ||
                  (colors.own_colors == OwnColors::kUnlessPlain &&
                   (figure.artwork->whole || !is_plain_black_or_white(cells_)));
  if (!from_picture_) shading_ = shading_for(cells_, spec.shading, strong);
  const Color background = colors.background.at(kBehindShape);
  if (from_picture_ && figure.solid && luma(background) >= 128) {
    const Color chief =
        std::ranges::max(chief_colors(*figure.artwork), {}, &ChiefColor::weight).color;
    if (colorfulness(to_oklab(chief)) == 1) for_white_ = lifted(chief, background, 3);
  }
  if (!from_picture_ || figure.solid) return;
  std::vector<Color> faint;
  for (const Mark& cell : cells_) {
    if (is_faint(cell.picture_color, background)) faint.push_back(opaque(cell.picture_color));
  }
  fit_ = ColorFit(cells_, background, 0.14);
  if (2 * faint.size() > cells_.size()) fit_.make_visible(faint[faint.size() / 2], background);
  thread_fit_ = ColorFit(cells_, background, 0.33);  // Lone letters need more to be read.
}

Color Dye::plain_color(Vec2 point) const {
  const Paint& ink = colors_->ink;
  const bool mixed = ink.style == Paint::Style::kImage || ink.style == Paint::Style::kPalette;
  // A theme's colours would vie with the logo's own, so a label beside it is plain.
  const bool is_label = from_picture_ && colors_->own_colors == OwnColors::kUnlessPlain;
  return mixed || is_label ? strong_ : ink.at(gradient_.at(point));
}

double Dye::strength_over(Color picture_color) const {
  return shading_ && picture_color.a > 0 ? shading_(picture_color) : 1;
}

Color Dye::cell_color(Color picture_color) {
  picture_color = opaque(picture_color);
  if (!figure_->solid) return fit_(picture_color);
  const Color background = colors_->background.at(kBehindShape);
  constexpr double kMostGreyChroma = 0.02;
  const bool is_faint_grey =
      is_faint(picture_color, background) && to_oklab(picture_color).chroma() < kMostGreyChroma;
  if (is_faint_grey || vanishes(picture_color, background))
    return for_white_.value_or(standing_out(picture_color, background, 3));
  return is_faint(picture_color, background) ? lifted(picture_color, background, 3) : picture_color;
}

Color Dye::thread_color(Color picture_color) {
  const Color background = colors_->background.at(0.5);
  picture_color = opaque(picture_color);
  // Thin strokes are dimmer on a dark background than they are faint on a light one.
  if (figure_->solid)
    return lifted(cell_color(picture_color), background,
                  luma(background) < 128 ? 3.5
                  : spec_->shares_room   ? 3
                                         : 2);
  if (from_picture_) return thread_fit_(picture_color);
  if (background.a < 128 || contrast(picture_color, background) >= kFaintContrast)
    return picture_color;
  // From a part of the picture that vanishes into the background, it takes the boldest colour.
  return opaque(std::ranges::max_element(cells_, {}, [&](const Mark& cell) {
                  return contrast(cell.picture_color, background);
                })->picture_color);
}

void Dye::color_marks(std::vector<Color>& inks) {
  const bool dealt = colors_->ink.style == Paint::Style::kPalette;
  PaletteDealer dealer(colors_->ink, spec_->seed);
  const auto pictured = [&](const Mark& mark) { return from_picture_ && mark.picture_color.a > 0; };
  const auto next_color = [&](const Mark& mark) {
    const std::optional<CodeRole> role = scene_->letters[mark.letter].role;
    return role && colors_->ink.is_syntax ? colors_->ink.colors[static_cast<int>(*role)]
                                          : dealer.next_letter();
  };
  for (const int i : figure_->cells.each()) {
    const Mark& cell = scene_->marks[i];
    inks[i] = pictured(cell) ? cell_color(cell.picture_color)
              : dealt        ? next_color(cell)
                             : plain_color(cell.home);
  }
  for (const WordEntry& entry : figure_->entries) {
    if (dealt && !from_picture_)
      std::fill_n(inks.begin() + figure_->cells.first + entry.marks.first, entry.marks.count,
                  dealer.next_run());
  }
  std::vector<int> order(figure_->thread_marks.each().begin(), figure_->thread_marks.each().end());
  if (!figure_->dyed_by_thread) {
    std::stable_sort(order.begin(), order.end(),
                     [&](int a, int b) { return scene_->marks[a].row < scene_->marks[b].row; });
  }
  const std::vector<Color>& listed = spec_->threads.colors;
  std::optional<Color> whole;
  for (const int i : order) {
    const Mark& mark = scene_->marks[i];
    if (figure_->dyed_by_thread && mark.row == 0) {
      whole = dealt ? std::optional(dealer.next_run()) : std::nullopt;
      if (pictured(mark)) whole = thread_color(mark.picture_color);
    }
    inks[i] = whole ? *whole : dealt ? next_color(mark) : plain_color(mark.home);
    if (mark.form == Mark::Form::kBead) inks[i] = colors_->cord.value_or(inks[i]);
    if (!listed.empty()) inks[i] = listed[(mark.thread - figure_->threads.first) % listed.size()];
  }
}

std::vector<ChiefColor> Dye::main_colors() {
  if (!from_picture_) return {};
  std::vector<ChiefColor> colors = chief_colors(*figure_->artwork);
  const auto for_words = [&](Color color) {
    return lifted(thread_color(color), colors_->background.at(0.5), 3);
  };
  // Yellow turns olive before it can be read on white.
  std::erase_if(colors, [&](const ChiefColor& each) {
    constexpr double kMostDarkening = 0.18;
    return to_oklab(each.color).lightness - to_oklab(for_words(each.color)).lightness >
           kMostDarkening;
  });
  for (auto& [color, weight] : colors) {
    const Color readable = for_words(color);
    // A colour that must change to be read is a poorer likeness of the brand.
    constexpr int kMostUnseenLevels = 12;
    if (color_difference(readable, color) > kMostUnseenLevels) weight /= 2;
    color = readable;
  }
  return colors;
}

void Dye::shade(std::vector<Color>& inks) const {
  for (const int i : figure_->cells.each()) {
    const Color beneath = scene_->marks[i].picture_color;
    inks[i] = faded(inks[i], strength_over(beneath) * strength_over_opacity(beneath) *
                                 (figure_->solid ? 1 : scene_->marks[i].strength));
  }
}

Image Dye::color_artwork() {
  const Artwork& artwork = *figure_->artwork;
  Image image = artwork.pixels;
  if (figure_->solid && from_picture_ && !artwork.whole)
    lift_vanishing_parts(image, colors_->background.at(kBehindShape));
  const Vec2 step{artwork.box.width() / image.width(), artwork.box.height() / image.height()};
  // Under a gradient it is a little further on than the letters, which then seem to glow. Stops
  // that were placed hold for both.
  const double lead =
      colors_->ink.stops.empty() && !figure_->solid ? 0.4 * artwork.box.height() : 0;
  const bool is_gradient = colors_->ink.is_gradient();
  for (int y = 0; y < image.height(); ++y) {
    Color before;
    Color after;
    for (int x = 0; x < image.width(); ++x) {
      Color& pixel = image.row(y)[x];
      const bool is_new = pixel != std::exchange(before, pixel);
      if (pixel.a == 0) continue;
      // Most pixels are like the last, and an ink's gradient is slow.
      if (is_new || (is_gradient && x % 4 == 0)) {
        const Color own = straight(pixel);
        const bool pictured = artwork.is_pictured(x, y);
        const Vec2 point{artwork.box.left + x * step.x, artwork.box.top + y * step.y + lead};
        after = premultiplied(
            from_picture_ && pictured
                ? (artwork.whole ? own : fit_(own))
                : faded(plain_color(point), own.a / 255.0 * (pictured ? strength_over(own) : 1)));
      }
      pixel = after;
    }
  }
  return image;
}

/// The share of the shape that its letters cover.
double Dye::letter_coverage() const {
  constexpr double kFlatnessEms = 0.01;
  constexpr double kMost = 0.5;  // Past this, the ground would have to leave the artwork's colour.
  std::map<int, double> square_ems;  // By letter.
  double covered = 0;
  for (const Mark& cell : cells_) {
    const Letter& letter = scene_->letters[cell.letter];
    if (letter.shape.picture) continue;
    const auto [entry, fresh] = square_ems.try_emplace(cell.letter);
    if (fresh) entry->second = area_of(letter.shape.outline.flattened(kFlatnessEms));
    covered += entry->second * letter.narrowing(cell.max_advance) * cell.size * cell.size;
  }
  const double area = static_cast<double>(cells_.size()) * figure_->pitch.x * figure_->pitch.y;
  return std::min(covered / area, kMost);
}

Image Dye::tone_artwork(Tone tone) {
  Image artwork = color_artwork();
  if (!figure_->entries.empty()) {
    if (!figure_->artwork->whole) artwork = calmed(std::move(artwork));
    return tone == Tone::kGround ? artwork : toned_for_reading(std::move(artwork));
  }
  if (!spec_->shares_room || !spec_->is_logo())
    return toned(std::move(artwork), tone, letter_coverage());
  // Beside a caption, a logo's letters are only a texture, and must not vie with the words.
  const double row_pixels = figure_->pitch.y * artwork.width() / figure_->artwork->box.width();
  return quietened(toned(artwork, tone, letter_coverage()), tone, artwork, 1.2 * row_pixels);
}

}  // namespace letterstrings
