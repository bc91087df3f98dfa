#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/image.h"
#include "base/timing.h"
#include "encode/clip_sound.h"
#include "spec/output_format.h"

namespace letterstrings {

/// How the files of a PNG sequence are named.
class FramePattern {
 public:
  /// From a file name with `%d` or `%05d` in it, or a folder with a slash at its end.
  static std::optional<FramePattern> parse(const std::filesystem::path& path);

  [[nodiscard]] std::filesystem::path file(int number) const;
  /// The frame that a file of this name would be.
  [[nodiscard]] std::optional<int> number_of(const std::string& file_name) const;
  /// The numbers of the frames that are in the folder now, in order.
  [[nodiscard]] std::vector<int> existing() const;
  /// The path with `mark` in place of the number.
  [[nodiscard]] std::string around(char mark) const {
    return (folder_ / (prefix_ + mark + suffix_)).string();
  }

 private:
  std::filesystem::path folder_;
  std::string prefix_;
  int digits_ = 5;
  std::string suffix_ = ".png";
};

/// What a sink needs to know before the first frame.
struct ClipSpec {
  std::filesystem::path path;
  Size size;
  FrameRate rate;
  FrameRange frames;
  Quality quality = Quality::kGood;
  /// Steps below that quality, up to `most_squeeze`. About six halve the size.
  int squeeze = 0;
  int sound_bits_per_second = 0;  ///< For AAC and Opus.
  bool repeats = true;            ///< For a GIF.
  bool has_alpha = false;
  bool has_gradient = false;  ///< The background is dithered, and bands if that is lost.
  bool is_sparse = false;     ///< So little is drawn on it that keeping the dither is cheap.
  bool has_artwork = false;   ///< There are areas of colour, and not only letters.
  bool has_cards = false;     ///< Much of it is then at rest.
  bool only_sways = false;    ///< Most letters keep their places, or move by whole pixels.
  Color matte;  ///< The colour under fully clear pixels, which lossy codecs bleed into edges.
  std::optional<SoundSpec> sound;
  /// Premultiplied pixels that a palette must hold even if no sample shows them, the most needed
  /// first.
  std::vector<Color> declared_colors;
  /// Shows frames from all through the clip, for a format that needs one palette.
  std::function<void(const std::function<void(const Image&)>&)> sample_frames;
};

/// One worker's way into a sink. It keeps what it made of the last frame, and updates what changed.
class Packer {
 public:
  virtual ~Packer() = default;

  /// Converts a part of the next frame that has changed. Workers do this and the next at the same
  /// time, each always with the same image.
  virtual void update(const Image& /*image*/, const PixelBox& /*part*/) {}
  /// For a format that must have the whole frame to compress it.
  virtual void pack(const Frame& /*frame*/, int /*number*/) {}
  /// Hands over what was packed. Workers do this one at a time, in the order of `number`.
  virtual void write(int number) = 0;
};

/// Where a clip's frames go. Unless it is committed, it leaves any earlier file as it was.
class Sink {
 public:
  virtual ~Sink() = default;

  virtual std::unique_ptr<Packer> new_packer() = 0;
  /// Writes whatever is left, and returns the bytes written in all.
  virtual std::int64_t finish() = 0;
  /// Once finished, warns of any fault in what was written.
  virtual void diagnose(Diagnostics& /*diagnostics*/) const {}
  virtual void commit() = 0;
};

/// For how many frames a squeezed clip holds each picture.
int held_frames(Format format, int squeeze);

std::unique_ptr<Sink> open_mp4(const ClipSpec& spec);
std::unique_ptr<Sink> open_png_sequence(const ClipSpec& spec);
std::unique_ptr<Sink> open_y4m(const ClipSpec& spec);
std::unique_ptr<Sink> open_gif(const ClipSpec& spec);
std::unique_ptr<Sink> open_webm(const ClipSpec& spec);
std::unique_ptr<Sink> open_mov(const ClipSpec& spec);

}  // namespace letterstrings
