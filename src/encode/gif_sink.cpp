// Writes a GIF with one palette for the whole clip.
//
// We count the colours of frames from all through the clip, and libimagequant picks the palette: it
// splits the colours into groups (median cut), and then moves each entry to the middle of the
// colours nearest to it (k-means). A middle is an average, and would shift a brand's colour a
// little. So the scene's own colours, and those that fill flat areas, get fixed entries first. Each
// pixel then takes its nearest entry, without dither. A pixel that stays the same therefore keeps
// its index, so nothing shimmers and the encoder stores only what moved.

#include <dlfcn.h>
#include <libimagequant.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <unordered_map>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/image.h"
#include "base/owned.h"
#include "base/random.h"
#include "encode/muxer.h"
#include "encode/quality_tuning.h"
#include "encode/sink.h"

namespace letterstrings {
namespace {

/// A GIF's pixel is clear or solid. The threshold is below half, so that thin strokes survive.
constexpr bool is_clear(Color pixel) { return pixel.a < 96; }

/// A solid colour, and how many of the sampled pixels have it.
struct Shade {
  Color color;
  std::int64_t count = 0;
  std::int64_t flat_count = 0;  ///< Those in a run along a row, as edges and dither seldom are.
};

/// Counts the solid colours of some frames, and picks a palette for them.
class PaletteMaker {
 public:
  void add(const Image& image);
  /// Keeps an exact entry for a colour, whether or not a frame shows it. Half the palette can be
  /// reserved; later colours take their chance with the frames.
  void reserve(Color premultiplied_pixel);

  /// At most 255 colours, and `most_shades` besides those reserved; fewer if they are enough for
  /// `quality`, on libimagequant's scale of 0 to 100. A colour that fills an area is kept exactly.
  [[nodiscard]] std::vector<Color> palette(int quality, int most_shades) const;

 private:
  std::unordered_map<std::uint32_t, Shade> shades_;
  std::vector<Color> reserved_;
};

/// Finds the nearest entry of a palette. It depends on the colour alone, so nothing shimmers.
class PaletteMatcher {
 public:
  static constexpr std::uint8_t kClear = 255;

  explicit PaletteMatcher(std::vector<Color> palette);
  std::uint8_t index_of(Color premultiplied_pixel);

 private:
  struct Match {
    Color pixel;
    std::uint8_t index = kClear;
  };

  std::vector<Color> palette_;
  std::vector<Match> recent_;
};

Color solid(Color pixel) {
  Color color = straight(pixel);
  color.a = 255;
  return color;
}

void add_once(std::vector<Color>& colors, Color color) {
  if (std::find(colors.begin(), colors.end(), color) == colors.end()) colors.push_back(color);
}

void PaletteMaker::reserve(Color premultiplied_pixel) {
  if (is_clear(premultiplied_pixel) || reserved_.size() == PaletteMatcher::kClear / 2) return;
  add_once(reserved_, solid(premultiplied_pixel));
}

void PaletteMaker::add(const Image& image) {
  constexpr int kShortestFlatRun = 4;  // In pixels.
  for (int y = 0; y < image.height(); ++y) {
    const Color* row = image.row(y);
    for (int x = 0, run = 0; x < image.width(); x += run) {
      for (run = 1; x + run < image.width() && row[x + run] == row[x];) ++run;
      if (is_clear(row[x])) continue;
      const Color color = solid(row[x]);
      Shade& shade = shades_[std::bit_cast<std::uint32_t>(color)];
      shade.color = color;
      shade.count += run;
      if (run >= kShortestFlatRun) shade.flat_count += run;
    }
  }
}

/// Debian builds libimagequant with OpenMP, and its sums then round differently for each number of
/// threads. The function is looked up by name because other builds have no OpenMP to link to.
void keep_openmp_to_this_thread() {
  void* const set_threads = dlsym(RTLD_DEFAULT, "omp_set_num_threads");
  if (set_threads != nullptr) reinterpret_cast<void (*)(int)>(set_threads)(1);
}

/// At most `most` colours for the shades, of which the first are those that are `fixed`.
std::vector<Color> quantised(const std::vector<Shade>& shades, const std::vector<Color>& fixed,
                             int quality, int most) {
  const auto check = [](bool worked) {
    if (!worked) fail({}, "cannot choose the GIF's palette");
  };
  const Owned<liq_attr> options(liq_attr_create(), liq_attr_destroy);
  check(options != nullptr);
  const Owned<liq_histogram> histogram(liq_histogram_create(options.get()), liq_histogram_destroy);
  check(histogram != nullptr);
  check(liq_set_max_colors(options.get(), most) == LIQ_OK);
  check(liq_set_quality(options.get(), 0, quality) == LIQ_OK);

  // A shade weighs the root of its count, so that a vast background does not starve the letters'
  // edges. Weights are whole numbers, so we count them in sixteenths.
  std::vector<liq_histogram_entry> entries;
  entries.reserve(shades.size());
  for (const Shade& shade : shades) {
    entries.push_back(
        {std::bit_cast<liq_color>(shade.color), unsigned(16 * std::sqrt(double(shade.count)))});
  }
  constexpr double kSrgb = 0;  // The library's word for its default gamma.
  // Release 2 of the library reserves memory by the square of the first call's count, which for a
  // photograph would be gigabytes. This many take 22 MB.
  constexpr std::size_t kEntriesAtOnce = 4096;
  for (std::size_t first = 0; first < entries.size(); first += kEntriesAtOnce) {
    const auto count = static_cast<int>(std::min(kEntriesAtOnce, entries.size() - first));
    check(liq_histogram_add_colors(histogram.get(), options.get(), &entries[first], count, kSrgb) ==
          LIQ_OK);
  }
  for (const Color color : fixed) {
    check(liq_histogram_add_fixed_color(histogram.get(), std::bit_cast<liq_color>(color), kSrgb) ==
          LIQ_OK);
  }

  keep_openmp_to_this_thread();
  liq_result* made = nullptr;
  check(liq_histogram_quantize(histogram.get(), options.get(), &made) == LIQ_OK);
  const Owned<liq_result> result(made, liq_result_destroy);
  const liq_palette& palette = *liq_get_palette(result.get());
  std::vector<Color> colors = fixed;
  for (unsigned i = 0; i < palette.count && std::ssize(colors) < most; ++i) {
    add_once(colors, {palette.entries[i].r, palette.entries[i].g, palette.entries[i].b, 255});
  }
  return colors;
}

/// Letters are too thin to count as flat, but their ink far outnumbers the shades near it. So each
/// entry from `first` on becomes its commonest shade, if that has over a third of its pixels.
void snap_to_inks(std::vector<Color>& colors, std::size_t first, const std::vector<Shade>& shades) {
  PaletteMatcher matcher(colors);
  std::vector<Shade> commonest(colors.size());
  std::vector<std::int64_t> pixels(colors.size());
  for (const Shade& shade : shades) {
    const std::uint8_t index = matcher.index_of(shade.color);
    pixels[index] += shade.count;
    if (shade.count > commonest[index].count) commonest[index] = shade;
  }
  for (std::size_t i = first; i < colors.size(); ++i) {
    if (3 * commonest[i].count > pixels[i]) colors[i] = commonest[i].color;
  }
}

std::vector<Color> PaletteMaker::palette(int quality, int most_shades) const {
  if (shades_.empty()) return reserved_.empty() ? std::vector{Color::from_hex(0)} : reserved_;
  std::vector<Shade> shades;
  std::int64_t pixels = 0;
  for (const auto& [bits, shade] : shades_) {
    shades.push_back(shade);
    pixels += shade.count;
  }
  // The flattest come first. Ties go by colour, since a hash table's order differs between systems.
  std::ranges::sort(shades, {}, [](const Shade& shade) {
    return std::pair(-shade.flat_count, std::bit_cast<std::uint32_t>(shade.color));
  });

  // A flat colour fills at least a two-thousandth of the samples. A smooth gradient has many such,
  // so they are limited, to leave entries for the edges.
  const int reserved = static_cast<int>(reserved_.size());
  const int most_fixed = reserved + std::min(32, most_shades * 2 / 3);
  std::vector<Color> fixed = reserved_;
  for (const Shade& shade : shades) {
    if (2000 * shade.flat_count < pixels || std::ssize(fixed) == most_fixed) break;
    add_once(fixed, shade.color);
  }
  std::vector<Color> colors = quantised(
      shades, fixed, quality, std::min<int>(PaletteMatcher::kClear, reserved + most_shades));
  snap_to_inks(colors, fixed.size(), shades);
  return colors;
}

PaletteMatcher::PaletteMatcher(std::vector<Color> palette)
    : palette_(std::move(palette)), recent_(1 << 16) {}

std::uint8_t PaletteMatcher::index_of(Color premultiplied_pixel) {
  if (is_clear(premultiplied_pixel)) return kClear;
  Match& match =
      recent_[scramble(std::bit_cast<std::uint32_t>(premultiplied_pixel)) % recent_.size()];
  if (match.pixel == premultiplied_pixel) return match.index;
  const Color color = solid(premultiplied_pixel);
  const auto apart = [&](Color entry) {
    const auto square = [](int difference) { return difference * difference; };
    return 3 * square(entry.r - color.r) + 4 * square(entry.g - color.g) +
           2 * square(entry.b - color.b);
  };
  const auto nearest = std::min_element(palette_.begin(), palette_.end(),
                                        [&](Color a, Color b) { return apart(a) < apart(b); });
  match = {premultiplied_pixel, static_cast<std::uint8_t>(nearest - palette_.begin())};
  return match.index;
}

/// Fewer colours compress far better, and one ink on paper needs few.
std::vector<Color> clip_palette(const ClipSpec& spec) {
  PaletteMaker maker;
  for (const Color pixel : spec.declared_colors) maker.reserve(pixel);
  spec.sample_frames([&](const Image& image) { maker.add(image); });
  return maker.palette(spec.has_gradient ? 100 : tuning_of(spec.quality).palette_quality,
                       spec.squeeze == 0 ? PaletteMatcher::kClear : 6 + 100 / (spec.squeeze + 1));
}

/// libav's encoder stores only what changed, given a clear entry to mark the rest with.
class GifSink final : public Sink {
 public:
  explicit GifSink(const ClipSpec& spec)
      : rate_(spec.rate),
        frames_(spec.frames),
        encoder_(av::new_encoder("gif", "GIF")),
        muxer_(spec.path, "gif"),
        palette_(clip_palette(spec)) {
    encoder_->width = spec.size.width;
    encoder_->height = spec.size.height;
    encoder_->pix_fmt = AV_PIX_FMT_PAL8;
    encoder_->time_base = {1, 100};
    av::open_encoder(*encoder_, {});
    muxer_.add_stream(*encoder_);
    muxer_.start({{"loop", spec.repeats ? "0" : "-1"},
                  {"final_delay", std::to_string(delay(frames_.last))}});
  }

  std::unique_ptr<Packer> new_packer() override { return std::make_unique<GifPacker>(*this); }

  std::int64_t finish() override {
    muxer_.encode(*encoder_, 0, nullptr);
    return muxer_.finish();
  }

  void commit() override { muxer_.commit(); }

 private:
  /// In hundredths of a second. Each is rounded by itself, so that errors do not add up.
  [[nodiscard]] int start_of(int number) const {
    return round_to_int(100 * rate_.seconds(number - frames_.first));
  }
  [[nodiscard]] int delay(int number) const { return start_of(number + 1) - start_of(number); }

  class GifPacker final : public Packer {
   public:
    explicit GifPacker(GifSink& sink)
        : sink_(&sink), matcher_(sink.palette_), picture_(av::new_picture(*sink.encoder_)) {
      std::array<std::uint32_t, AVPALETTE_COUNT> entries{};
      entries.fill(0xff000000U);
      entries[PaletteMatcher::kClear] = 0;
      for (std::size_t i = 0; i < sink.palette_.size(); ++i) {
        entries[i] |= sink.palette_[i].r << 16 | sink.palette_[i].g << 8 | sink.palette_[i].b;
      }
      std::memcpy(picture_->data[1], entries.data(), sizeof entries);
    }

    void update(const Image& image, const PixelBox& part) override {
      av::check(av_frame_make_writable(picture_.get()), "allocate a picture");
      for (int y = part.top; y < part.bottom; ++y) {
        std::uint8_t* indices = picture_->data[0] + std::ptrdiff_t{y} * picture_->linesize[0];
        for (int x = part.left; x < part.right; ++x)
          indices[x] = matcher_.index_of(image.row(y)[x]);
      }
    }

    void write(int number) override {
      picture_->pts = sink_->start_of(number);
      sink_->muxer_.encode(*sink_->encoder_, 0, picture_.get(), sink_->delay(number));
    }

   private:
    GifSink* sink_;
    PaletteMatcher matcher_;
    av::FramePointer picture_;
  };

  FrameRate rate_;
  FrameRange frames_;
  av::CodecContext encoder_;
  Muxer muxer_;
  std::vector<Color> palette_;
};

}  // namespace

std::unique_ptr<Sink> open_gif(const ClipSpec& spec) { return std::make_unique<GifSink>(spec); }

}  // namespace letterstrings
