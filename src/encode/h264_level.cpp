#include "encode/h264_level.h"

#include <algorithm>
#include <array>
#include <fstream>

namespace letterstrings {
namespace {

/// A row of table A-1 of H.264. A block is 16x16 pixels.
struct Level {
  int number;  ///< 32 for level 3.2.
  double blocks_per_second;
  double blocks_per_frame;
  double rate_units;
  double buffer_units;
  double least_compression;

  static constexpr double kHighProfileUnit = 1250;
  [[nodiscard]] double bits_per_second() const { return kHighProfileUnit * rate_units; }
  [[nodiscard]] double buffer_bits() const { return kHighProfileUnit * buffer_units; }
};

constexpr std::array<Level, 19> kLevels = {{
    {10, 1'485, 99, 64, 175, 2},
    {11, 3'000, 396, 192, 500, 2},
    {12, 6'000, 396, 384, 1'000, 2},
    {13, 11'880, 396, 768, 2'000, 2},
    {20, 11'880, 396, 2'000, 2'000, 2},
    {21, 19'800, 792, 4'000, 4'000, 2},
    {22, 20'250, 1'620, 4'000, 4'000, 2},
    {30, 40'500, 1'620, 10'000, 10'000, 2},
    {31, 108'000, 3'600, 14'000, 14'000, 4},
    {32, 216'000, 5'120, 20'000, 20'000, 4},
    {40, 245'760, 8'192, 20'000, 25'000, 4},
    {41, 245'760, 8'192, 50'000, 62'500, 2},
    {42, 522'240, 8'704, 50'000, 62'500, 2},
    {50, 589'824, 22'080, 135'000, 135'000, 2},
    {51, 983'040, 36'864, 240'000, 240'000, 2},
    {52, 2'073'600, 36'864, 240'000, 240'000, 2},
    {60, 4'177'920, 139'264, 240'000, 240'000, 2},
    {61, 8'355'840, 139'264, 480'000, 480'000, 2},
    {62, 16'711'680, 139'264, 800'000, 800'000, 2},
}};

/// The levels between which a pipe's is guessed: any player takes the first, and few take more than
/// the second.
constexpr int kLeastPipeLevel = 41;
constexpr int kMostPipeLevel = 51;

/// Follows a stream, to see whether it keeps within one level.
class LevelMeter {
 public:
  LevelMeter(const Level& level, const ClipSpec& spec)
      : level_(level),
        fps_(spec.rate.per_second()),
        blocks_(((spec.size.width + 15) >> 4) * ((spec.size.height + 15) >> 4)),
        broken_(blocks_ > level.blocks_per_frame || blocks_ * fps_ > level.blocks_per_second) {}

  void add_frame(double bits) {
    constexpr double kRawBlockBits = 384 * 8;
    const double blocks = total_bits_ == 0 ? std::max(blocks_, level_.blocks_per_second / 172)
                                           : level_.blocks_per_second / fps_;
    buffered_bits_ = std::max(0.0, buffered_bits_ - level_.bits_per_second() / fps_) + bits;
    broken_ = broken_ || buffered_bits_ > level_.buffer_bits() ||
              bits > kRawBlockBits * blocks / level_.least_compression;
    total_bits_ += bits;
    seconds_ += 1 / fps_;
  }

  [[nodiscard]] const Level& level() const { return level_; }
  /// Over at least a second, or a lone keyframe would count as a torrent.
  [[nodiscard]] double bits_per_second() const { return total_bits_ / std::max(seconds_, 1.0); }
  [[nodiscard]] bool holds() const {
    return !broken_ && bits_per_second() <= level_.bits_per_second();
  }

 private:
  Level level_;
  double fps_;
  double blocks_;
  bool broken_;
  double buffered_bits_ = 0;
  double total_bits_ = 0;
  double seconds_ = 0;
};

/// Where the level is in the first sequence parameter set from `start` on.
std::size_t find_level_byte(std::string_view bytes, std::size_t start) {
  constexpr std::string_view kHighProfileSet = "\x67\x64";
  const std::size_t set = bytes.find(kHighProfileSet, start);
  if (set == std::string_view::npos || set + 3 >= bytes.size()) {
    fail({}, "cannot find the level in this FFmpeg's H.264 header; choose another format");
  }
  return set + 3;
}

class LevelEditor final : public StreamEditor {
 public:
  LevelEditor(const ClipSpec& spec, double likely_bits_per_pixel)
      : likely_bits_per_second_(likely_bits_per_pixel * spec.size.width * spec.size.height *
                                spec.rate.per_second()) {
    for (const Level& level : kLevels) meters_.emplace_back(level, spec);
  }

  void edit_header(AVCodecContext& encoder, const OutputFile& file) override {
    place_ = {file.name()};
    const std::string_view header(reinterpret_cast<const char*>(encoder.extradata),
                                  encoder.extradata_size);
    std::uint8_t& number = encoder.extradata[find_level_byte(header, 0)];
    raise_until([&](const LevelMeter& meter) { return meter.level().number >= number; });
    if (file.seekable()) return;
    raise_until([&](const LevelMeter& meter) {
      const Level& level = meter.level();
      return level.number >= kMostPipeLevel || (level.number >= kLeastPipeLevel &&
                                                level.bits_per_second() >= likely_bits_per_second_);
    });
    number = static_cast<std::uint8_t>(tagged().level().number);
  }

  void edit_packet(AVPacket& packet) override {
    for (LevelMeter& meter : meters_) meter.add_frame(8.0 * packet.size);
  }

  void edit_file(OutputFile& file) override {
    if (!file.seekable() || tagged().holds()) return;
    raise_until([](const LevelMeter& meter) { return meter.holds(); });
    // The index is first in the file, and the video's header is early in that.
    std::string start(4096, '\0');
    std::ifstream(file.temporary(), std::ios::binary).read(start.data(), std::ssize(start));
    const std::size_t box = start.find("avcC");
    for (const std::size_t offset : {box + 7, find_level_byte(start, box)}) {
      file.seek(static_cast<std::int64_t>(offset));
      file.write(std::string(1, static_cast<char>(tagged().level().number)));
    }
  }

  void diagnose(Diagnostics& diagnostics) const override {
    if (tagged().holds()) return;
    diagnostics.warn(place_,
                     "the video ({:.0f} Mbit/s) is beyond its H.264 level, {:.1f}, so a player may "
                     "refuse it; {}",
                     tagged().bits_per_second() / 1e6, tagged().level().number / 10.0,
                     meters_.back().holds()
                         ? "write to a file, whose level can be raised at the end"
                         : "no level holds it, so lower --size, --fps or --quality");
  }

 private:
  [[nodiscard]] const LevelMeter& tagged() const { return meters_[tagged_]; }

  template <typename Test>
  void raise_until(const Test& suits) {
    while (tagged_ + 1 < meters_.size() && !suits(tagged())) ++tagged_;
  }

  double likely_bits_per_second_;
  Place place_;
  std::vector<LevelMeter> meters_;
  std::size_t tagged_ = 0;
};

}  // namespace

std::unique_ptr<StreamEditor> new_h264_level_editor(const ClipSpec& spec,
                                                    double likely_bits_per_pixel) {
  return std::make_unique<LevelEditor>(spec, likely_bits_per_pixel);
}

}  // namespace letterstrings
