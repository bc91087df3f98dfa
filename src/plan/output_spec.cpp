#include "plan/output_spec.h"

#include "base/limits.h"
#include "base/strings.h"
#include "media/sink.h"
#include "media/sound.h"

namespace letterstrings {
namespace {

std::string formats_with(bool FormatTraits::*trait) {
  std::vector<std::string> names;
  for (const auto& [name, format] : kFormats) {
    if (traits_of(format).*trait) names.emplace_back(name);
  }
  return joined(names, ", ");
}

}  // namespace

void check_sound(const Settings& settings, Diagnostics& diagnostics) {
  const AudioSpec& audio = settings.audio;
  if (audio.file.empty()) return;
  if (!traits_of(settings.output.format).sound) {
    diagnostics.warn(settings.place_of("audio.file"),
                     "{} has no sound, so it is left out; these formats have: {}",
                     name_of(settings.output.format), formats_with(&FormatTraits::sound));
  } else if (!SoundSource(audio.file).skip(to_samples(audio.start))) {
    diagnostics.warn(settings.place_of("audio.start"),
                     "audio.start is past the end of the sound, so the clip is silent");
  }
}

Raster scaled_raster(const Settings& settings) {
  const OutputSettings& output = settings.output;
  const Size size{round_to_int(output.size.width * output.scale),
                  round_to_int(output.size.height * output.scale)};
  if (std::min(size.width, size.height) < 1 ||
      std::max(size.width, size.height) > limits::kPixelsPerSide) {
    refuse(settings.place_of("output.scale"),
           "the scale makes the picture {}x{}; the limit is 1 to {} pixels a side", size.width,
           size.height, limits::kPixelsPerSide);
  }
  return {size, output.fps};
}

Raster raster_for_format(const Settings& settings, Diagnostics& diagnostics) {
  const std::string format = name_of(settings.output.format);
  const FormatTraits& traits = traits_of(settings.output.format);
  Raster output = scaled_raster(settings);
  const Size size = output.size;
  if (const Size even{size.width + size.width % 2, size.height + size.height % 2};
      traits.needs_even_size && even != size) {
    if (settings.output.scale == 1) {
      refuse(settings.place_of("output.size"),
             "{} needs an even width and height, not {}x{}; use {}x{}", format, size.width,
             size.height, even.width, even.height);
    }
    diagnostics.note({}, "{} needs an even width and height, so the scaled picture is {}x{}",
                     format, even.width, even.height);
    output.size = even;
  }
  if (traits.most_fps > 0 && output.rate.per_second() > traits.most_fps) {
    diagnostics.note({}, "browsers slow down a {} of over {} fps, so this one has {} fps", format,
                     traits.most_fps, traits.most_fps);
    output.rate = {traits.most_fps, 1};
  }
  if (!traits.alpha && !settings.look.background.opaque()) {
    refuse(settings.place_of("look.background"),
           "{} cannot hold a transparent background; these formats can: {}", format,
           formats_with(&FormatTraits::alpha));
  }
  check_sound(settings, diagnostics);
  return output;
}

}  // namespace letterstrings
