#include "media/sink.h"

#include <array>

namespace letterstrings {

const FormatTraits& traits_of(Format format) {
  // In the order of Format.
  static constexpr std::array<FormatTraits, 6> kFormats = {{
      {.sound = true, .needs_even_size = true, .open = open_mp4},
      {.alpha = true, .open = open_png_sequence},
      {.open = open_y4m},
      // Browsers play a delay under 20 ms as 100 ms.
      {.alpha = true, .most_fps = 50, .open = open_gif},
      {.alpha = true, .sound = true, .open = open_webm},
      {.alpha = true, .sound = true, .open = open_mov},
  }};
  return kFormats[static_cast<std::size_t>(format)];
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
