#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <unordered_map>
#include <vector>

#include "base/image.h"
#include "base/random.h"
#include "encode/muxer.h"
#include "encode/quality_tuning.h"
#include "encode/sink.h"

namespace letterstrings {
namespace {

/// A GIF's pixel is clear or solid. The threshold is below half, so that thin strokes survive.
constexpr bool is_clear(Color pixel) { return pixel.a < 96; }

/// Counts the solid colours of some frames, and picks a palette for them.
class PaletteMaker {
 public:
  void add(const Image& image);
  /// Keeps an exact entry for a colour, whether or not a frame shows it. Half the palette can be
  /// reserved; later colours take their chance with the frames.
  void reserve(Color premultiplied_pixel);

  /// At most 255 colours, and `most_shades` besides those reserved; fewer if they are then within
  /// `tolerance` levels on average. A colour that fills an area is kept exactly.
  [[nodiscard]] std::vector<Color> palette(double tolerance, std::size_t most_shades) const;

 private:
  std::unordered_map<std::uint32_t, std::int64_t> counts_;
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

struct Shade {
  std::array<int, 3> rgb{};
  std::int64_t count = 0;
  /// The root of the count, so that a vast background does not starve the letters' edges.
  [[nodiscard]] double weight() const { return std::sqrt(static_cast<double>(count)); }
};

struct Cluster {
  std::span<Shade> shades;
  std::array<double, 3> mean{};
  std::array<double, 3> scatter{};  ///< Weighted sums of squared distances from the mean.
  double weight = 0;

  explicit Cluster(std::span<Shade> members) : shades(members) {
    for (const Shade& shade : shades) weight += shade.weight();
    for (int c = 0; c < 3; ++c) {
      for (const Shade& shade : shades) mean[c] += shade.weight() * shade.rgb[c] / weight;
      for (const Shade& shade : shades) {
        scatter[c] += shade.weight() * (shade.rgb[c] - mean[c]) * (shade.rgb[c] - mean[c]);
      }
    }
  }

  [[nodiscard]] double error() const {
    return shades.size() < 2 ? 0 : scatter[0] + scatter[1] + scatter[2];
  }

  [[nodiscard]] Color color() const {
    std::array<double, 3> rgb = mean;
    std::int64_t total = 0;
    for (const Shade& shade : shades) total += shade.count;
    for (const Shade& shade : shades) {
      if (3 * shade.count > total) std::copy(shade.rgb.begin(), shade.rgb.end(), rgb.begin());
      if (2 * shade.count > total) break;
    }
    const auto level = [&](int c) { return static_cast<std::uint8_t>(round_to_int(rgb[c])); };
    return {level(0), level(1), level(2), 255};
  }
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
  for (int y = 0; y < image.height(); ++y) {
    const Color* row = image.row(y);
    for (int x = 0, run = 0; x < image.width(); x += run) {
      for (run = 1; x + run < image.width() && row[x + run] == row[x];) ++run;
      if (!is_clear(row[x])) counts_[std::bit_cast<std::uint32_t>(solid(row[x]))] += run;
    }
  }
}

std::vector<Color> PaletteMaker::palette(double tolerance, std::size_t most_shades) const {
  std::vector<Shade> shades;
  for (const auto& [bits, count] : counts_) {
    const auto color = std::bit_cast<Color>(bits);
    shades.push_back({{color.r, color.g, color.b}, count});
  }
  if (shades.empty()) return reserved_.empty() ? std::vector{Color::from_hex(0)} : reserved_;
  std::sort(shades.begin(), shades.end(),
            [](const Shade& a, const Shade& b) { return a.rgb < b.rgb; });

  // Splits the cluster with the most error at its mean, across its longest axis.
  std::vector<Cluster> clusters{Cluster(shades)};
  double error = clusters[0].error();
  const double enough = 3 * tolerance * tolerance * clusters[0].weight;
  while (clusters.size() + reserved_.size() < PaletteMatcher::kClear &&
         clusters.size() < most_shades && error > enough) {
    Cluster& worst =
        *std::max_element(clusters.begin(), clusters.end(),
                          [](const Cluster& a, const Cluster& b) { return a.error() < b.error(); });
    if (worst.error() == 0) break;
    const auto axis =
        std::max_element(worst.scatter.begin(), worst.scatter.end()) - worst.scatter.begin();
    const auto middle =
        std::stable_partition(worst.shades.begin(), worst.shades.end(),
                              [&](const Shade& s) { return s.rgb[axis] <= worst.mean[axis]; });
    const Cluster lower({worst.shades.begin(), middle});
    const Cluster upper({middle, worst.shades.end()});
    error += lower.error() + upper.error() - worst.error();
    worst = lower;
    clusters.push_back(upper);
  }
  std::vector<Color> colors = reserved_;
  for (const Cluster& cluster : clusters) add_once(colors, cluster.color());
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
  return maker.palette(spec.has_gradient ? 0 : tuning_of(spec.quality).palette_tolerance,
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

    void pack(const Frame& frame, int /*number*/) override {
      av::check(av_frame_make_writable(picture_.get()), "allocate a picture");
      for (const PixelBox& box : frame.changed) {
        for (int y = box.top; y < box.bottom; ++y) {
          std::uint8_t* indices = picture_->data[0] + std::ptrdiff_t{y} * picture_->linesize[0];
          for (int x = box.left; x < box.right; ++x)
            indices[x] = matcher_.index_of(frame.image.row(y)[x]);
        }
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
