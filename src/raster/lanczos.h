#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/image.h"

/// Resampling through a filter that keeps small text sharp. A flat colour stays exact.
namespace letterstrings {

/// Rows of samples that somebody else owns: one of a video's planes, or all of an image.
struct SampleRows {
  const std::uint8_t* first = nullptr;
  std::ptrdiff_t stride = 0;  ///< In bytes.
};

/// How such rows are laid out, and which part of them fills the result.
struct SampleLayout {
  Size size;
  Rect window;           ///< In the rows' own pixels.
  int channels = 1;      ///< The samples of a pixel, which lie side by side.
  bool is_wide = false;  ///< A sample has 16 bits, and not 8.
};

/// Red, green and blue from 0 to 255. Each is the first three channels by their weights, plus an
/// offset.
using ColorMatrix = std::array<std::array<float, 4>, 3>;

/// Brings pictures of one layout to one size. Threads may share it.
class Resampler {
 public:
  /// The planes have three channels in all, or four if the last is premultiplied alpha.
  Resampler(std::span<const SampleLayout> planes, const ColorMatrix& matrix, Size size);

  /// `planes` are in the order of their layouts.
  [[nodiscard]] Image operator()(std::span<const SampleRows> planes) const;

  /// The pixels of a line that make one of the result's.
  struct Taps {
    int first = 0;
    std::vector<float> weights;
  };
  struct Filter {
    SampleLayout layout;
    Range columns;  ///< Those that are read. The taps `across` count from the first.
    std::vector<Taps> across;
    std::vector<Taps> down;
  };

 private:
  std::vector<Filter> filters_;
  ColorMatrix matrix_;
  Size size_;
};

/// The part of an image in `window`, at another size.
Image resampled_sharply(const Image& image, const Rect& window, Size size);

}  // namespace letterstrings
