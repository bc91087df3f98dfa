// Finds the darkest and the lightest colour behind any of a clip's words, by sampling the
// background on a grid. Contrast by luminance falls towards the ink's own lightness and nowhere
// else, so an ink that can be read on those two, and does not lie between them, can be read on all
// the rest. If neither black nor white is such an ink, the words get plates of one colour.

#include "picture/page_inks.h"

#include <algorithm>
#include <tuple>

#include "raster/background.h"
#include "raster/blend.h"

namespace letterstrings {
namespace {

constexpr int kSamplesAcross = 128;
constexpr double kEasyContrast = 4.5;
constexpr double kSpare = 1.03;  ///< For the rounding of `contrast`, and of a video's colours.
constexpr Color kBlack = Color::from_hex(0);
constexpr Color kWhite = Color::from_hex(0xffffff);

/// A measure that rises with luminance.
double brightness(Color color) { return contrast(opaque(color), kBlack); }

struct ToneRange {
  Color darkest;
  Color lightest;
};

/// The share `ignored` of the samples is left out at each end. There must be some samples.
ToneRange range_of(std::vector<Color> samples, double ignored) {
  const auto at = [&](std::ptrdiff_t index) {
    std::ranges::nth_element(samples, samples.begin() + index, [&](Color a, Color b) {
      return std::tuple(brightness(a), a.r, a.g, a.b, a.a) <
             std::tuple(brightness(b), b.r, b.g, b.b, b.a);
    });
    return samples[index];
  };
  const auto skipped = static_cast<std::ptrdiff_t>(ignored * static_cast<double>(samples.size()));
  return {at(skipped), at(std::ssize(samples) - 1 - skipped)};
}

/// Adds what shows at a sample's place, with `dim` of the background's colour in it. A video may
/// show anything there, from black to white.
void add_samples(const BackdropPicture& backdrop, int column, int row, Color background, double dim,
                 std::vector<Color>& samples) {
  const auto add = [&](Color pixel) {
    samples.push_back(overlaid(background, pixel, round_to_int(255 * (1 - dim))));
  };
  const auto pixel = [](int sample, int size) {
    return (2 * sample + 1) * size / (2 * kSamplesAcross);
  };
  if (backdrop.is_video) {
    add(kBlack);
    add(kWhite);
  } else if (const std::shared_ptr<const Image>& picture = backdrop.pixels) {
    add(picture->row(pixel(row, picture->height()))[pixel(column, picture->width())]);
  } else {
    samples.push_back(background);
  }
}

/// The background where the page has words; its middle if there are none.
std::vector<Color> samples_behind(const Page& page, const Paint& background,
                                  const BackdropPicture& backdrop) {
  Coverage under_words({kSamplesAcross, kSamplesAcross});
  for (const PageItem& item : page.items) {
    if (!std::holds_alternative<PageItem::Words>(item.what) || item.reach.empty()) continue;
    const Rect area = page.in_pixels(item.reach, under_words.size());
    const PixelBox box = under_words.box().clipped(
        {int(area.left), int(area.top), int(area.right) + 1, int(area.bottom) + 1});
    for (int y = box.top; y < box.bottom; ++y)
      std::fill_n(under_words.row(y) + box.left, box.width(), 1);
  }
  const GradientMap map(background, picture_rect(page.size));
  std::vector<Color> samples;
  for (int y = 0; y < kSamplesAcross; ++y) {
    for (int x = 0; x < kSamplesAcross; ++x) {
      if (under_words.row(y)[x] == 0) continue;
      const Color color =
          background.at(map.at(Vec2{(x + 0.5) * page.size.width, (y + 0.5) * page.size.height} *
                               (1.0 / kSamplesAcross)));
      add_samples(backdrop, x, y, color, backdrop.dim, samples);
    }
  }
  if (samples.empty())
    add_samples(backdrop, kSamplesAcross / 2, kSamplesAcross / 2, background.at(0.5), backdrop.dim,
                samples);
  return samples;
}

Color plain_on(Color color) {
  return contrast(kPlainLight, color) > contrast(kPlainDark, color) ? kWhite : kPlainDark;
}

}  // namespace

PageInks::PageInks(const Page& page, const Paint& background, const BackdropPicture& backdrop,
                   Color ink, bool is_chosen) {
  constexpr int kLeastSolidAlpha = 230;  // Through anything clearer, unknown footage shows.
  const std::vector<Color> samples = samples_behind(page, background, backdrop);
  constexpr double kSpeckShare = 0.002;  // The glints in a photograph hide no letter.
  const auto [darkest, lightest] = range_of(samples, kSpeckShare);
  darkest_ = opaque(darkest);
  lightest_ = opaque(lightest);
  const bool is_clear = std::ranges::min(samples, {}, &Color::a).a < kLeastSolidAlpha;
  if (is_clear || least_contrast(plain()) < kLeastWordContrast) {
    const Color own = background.at(0.5);
    const bool suits = !is_clear && contrast(opaque(ink), own) >= kLeastWordContrast;
    plate_ = darkest_ = lightest_ = suits                             ? own
                                    : plain_on(opaque(ink)) == kWhite ? kWhite
                                                                      : Color::from_hex(0x121215);
  }
  // On a picture, an ink that is only just readable would look weak.
  const double least = backdrop.pixels ? kEasyContrast : kLeastWordContrast;
  const bool is_lost_grey = to_oklab(ink).chroma() < 0.04 && least_contrast(ink) < least;
  title_ =
      is_lost_grey && !is_chosen ? plain() : readable(ink, is_chosen ? kLeastWordContrast : least);
}

PageInks PageInks::on(Color board) const {
  PageInks inks = *this;
  inks.darkest_ = inks.lightest_ = board;
  // On a strong colour, white looks better than black for as long as it can be read.
  const bool is_strong = to_oklab(board).chroma() > 0.1;
  inks.title_ = !is_strong && contrast(title_, board) >= kEasyContrast ? title_
                : contrast(kWhite, board) >= 3.3                       ? kWhite
                                                                       : kPlainDark;
  if (accent_)
    inks.accent_ = color_distance(*accent_, board) < 0.1
                       ? std::nullopt
                       : std::optional(inks.readable(*accent_, kLeastWordContrast));
  return inks;
}

double PageInks::least_contrast(Color ink) const {
  if (brightness(ink) > brightness(darkest_) && brightness(ink) < brightness(lightest_)) return 1;
  return std::min(contrast(ink, darkest_), contrast(ink, lightest_));
}

Color PageInks::plain() const {
  return least_contrast(kPlainLight) > least_contrast(kPlainDark) ? kPlainLight : kPlainDark;
}

Color PageInks::readable(Color ink, double least) const {
  // A colour that is partly clear is meant to be faint.
  if (ink.a < 255 || least_contrast(ink) >= least) return ink;
  const Color moved = lifted(ink, plain() == kPlainLight ? lightest_ : darkest_, kSpare * least);
  return least_contrast(moved) >= least ? moved : plain();
}

Color PageInks::softened(Color ink, double share, double least) const {
  constexpr int kSteps = 6;
  for (int step = kSteps; step > 0; --step) {
    const Color soft = mix(ink, behind(), share * step / kSteps);
    if (least_contrast(soft) >= least) return soft;
  }
  return ink;
}

bool PageInks::offer_accent(Color color, bool is_chosen) {
  constexpr double kMostChange = 0.2;
  constexpr double kLeastFromTitle = 0.1;
  // An eyebrow is small, so it gets more than the least. A colour can be lightened further than it
  // can be darkened before it turns muddy.
  const bool on_dark = plain() == kPlainLight;
  const Color shown = readable(color, is_chosen ? kLeastWordContrast
                                      : on_dark ? std::min(6.5, 0.7 * least_contrast(plain()))
                                                : 3.6);
  if (least_contrast(shown) < kLeastWordContrast && shown.a == 255) return false;
  if (color_distance(shown, title_) < kLeastFromTitle ||
      (!is_chosen && color_distance(shown, color) > kMostChange))
    return false;
  accent_ = shown;
  return true;
}

Color PageInks::color_of(TextRole role, Stress stress, std::optional<Color> own) const {
  constexpr double kSmallTextContrast = 6;
  const Color ink = own ? readable(*own, kLeastWordContrast) : title_;
  const Color accent = accent_.value_or(ink);
  // The pill is opaque, so that an address has one contrast on any backdrop.
  const Color pill = plain() == kPlainLight ? mix(darkest_, kPlainLight, 0.1)
                                            : mix(lightest_, accent, accent_ ? 0.14 : 0.08);
  if (stress == Stress::kEmphasised) return accent;
  switch (role) {
    case TextRole::kEyebrow: return accent_.value_or(softened(ink, 0.28, kSmallTextContrast));
    case TextRole::kSubtitle: return softened(ink, 0.28, kSmallTextContrast);
    case TextRole::kAddressTint: return pill;
    case TextRole::kAddress: return lifted(accent, pill, kEasyContrast);
    case TextRole::kCodeTint: return faded(ink, least_contrast(ink) >= kEasyContrast ? 0.12 : 0);
    case TextRole::kTitle: break;
  }
  return stress == Stress::kBesideEmphasis && !accent_ ? softened(ink, 0.45, 3.6) : ink;
}

double scrim_for_words(const BackdropPicture& backdrop, Color background) {
  constexpr int kLeastPercent = 40;
  constexpr int kMostPercent = 80;  // Past this the picture is lost, and plates do better.
  constexpr double kRareShare = 0.04;
  std::vector<Color> samples;
  for (int y = 0; y < kSamplesAcross; ++y) {
    for (int x = 0; x < kSamplesAcross; ++x) add_samples(backdrop, x, y, background, 0, samples);
  }
  const bool is_dark = plain_on(background) == kWhite;
  const auto hardest = [&](double ignored) {
    const ToneRange range = range_of(samples, ignored);
    return is_dark ? range.lightest : range.darkest;
  };
  const Color anywhere = hardest(0);
  const Color mostly = hardest(kRareShare);
  int percent = kLeastPercent;
  const auto contrast_on = [&](Color pixel) {
    return contrast(is_dark ? kPlainLight : kPlainDark, mix(pixel, background, percent / 100.0));
  };
  while (percent < kMostPercent && (contrast_on(anywhere) < kSpare * kLeastWordContrast ||
                                    contrast_on(mostly) < kEasyContrast))
    ++percent;
  return percent / 100.0;
}

}  // namespace letterstrings
