#include "media/sink.h"

#include <array>

namespace letterstrings {

const FormatTraits& traits_of(Format format) {
  static constexpr auto kTraits = std::to_array<FormatTraits>({
      {.value = Format::kMp4, .sound = true, .needs_even_size = true, .open = open_mp4},
      {.value = Format::kPng, .alpha = true, .open = open_png_sequence},
      {.value = Format::kY4m, .open = open_y4m},
      // Browsers play a delay under 20 ms as 100 ms.
      {.value = Format::kGif, .alpha = true, .most_fps = 50, .open = open_gif},
      {.value = Format::kWebm, .alpha = true, .sound = true, .open = open_webm},
      {.value = Format::kMov, .alpha = true, .sound = true, .open = open_mov},
  });
  static_assert(kTraits.size() == kFormats.size());
  return row_of(kTraits, format);
}

void try_format(Format format, const std::filesystem::path& sound) {
  ClipSpec spec{.path = "/dev/null",
                .size = {16, 16},
                .rate = {25, 1},
                .sample_frames = [](const auto& visit) {
                  visit(Image({16, 16}));
                }};
  if (!sound.empty()) spec.sound = {sound};
  traits_of(format).open(spec);
}

}  // namespace letterstrings
