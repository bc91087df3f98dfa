#include "encode/formats.h"

#include <array>

namespace letterstrings {

int most_squeeze(Format format) {
  // Enough to take the finest quantiser of either video codec to its coarsest.
  return format == Format::kGif ? 18 : format == Format::kMp4 || format == Format::kWebm ? 45 : 0;
}

const FormatTraits& traits_of(Format format) {
  static constexpr auto kTraits = std::to_array<FormatTraits>({
      {.value = Format::kMp4,
       .sound = true,
       .sound_bits_per_second = 192'000,
       .needs_even_size = true,
       .open = open_mp4},
      {.value = Format::kPng, .alpha = true, .open = open_png_sequence},
      {.value = Format::kY4m, .open = open_y4m},
      // Browsers play a delay under 20 ms as 100 ms.
      {.value = Format::kGif, .alpha = true, .most_fps = 50, .open = open_gif},
      {.value = Format::kWebm,
       .alpha = true,
       .sound = true,
       .sound_bits_per_second = 128'000,
       .open = open_webm},
      {.value = Format::kMov, .alpha = true, .sound = true, .open = open_mov},
      {.value = Format::kWav, .alpha = true, .sound = true},
  });
  static_assert(kTraits.size() == kFormats.size());
  return row_of(kTraits, format);
}

void try_format(Format format, const std::filesystem::path& sound) {
  ClipSpec spec{.path = "/dev/null",
                .size = {16, 16},
                .rate = {25, 1},
                .sound_bits_per_second = traits_of(format).sound_bits_per_second,
                .sample_frames = [](const auto& visit) {
                  visit(Image({16, 16}));
                }};
  if (!sound.empty()) spec.sound = {.music = {sound}};
  if (traits_of(format).open != nullptr) traits_of(format).open(spec);
}

}  // namespace letterstrings
