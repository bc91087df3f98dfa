#include "plan/output.h"

#include "base/limits.h"
#include "base/strings.h"
#include "decode/music.h"
#include "encode/formats.h"

namespace letterstrings {
namespace {

std::string formats_with(bool FormatTraits::*trait) {
  std::vector<std::string> names;
  for (const auto& [name, format] : kFormats) {
    if (traits_of(format).*trait && traits_of(format).open != nullptr) names.emplace_back(name);
  }
  return joined(names, ", ");
}

}  // namespace

void check_sound(const Settings& settings, Diagnostics& diagnostics) {
  const AudioSpec& audio = settings.audio;
  const Format format = settings.output.format;
  if (format == Format::kWav && !audio.effects && audio.file.empty())
    refuse(
        {},
        "a WAV file holds only the clip's sound, and this clip has none; add --sound or --audio");
  if (audio.effects && !traits_of(format).sound) {
    diagnostics.note(settings.place_of("audio.effects"),
                     "{} has no sound, so the effects are left out; these formats have: {}",
                     name_of(format), formats_with(&FormatTraits::sound));
  }
  if (audio.file.empty()) return;
  if (!traits_of(format).sound) {
    diagnostics.warn(settings.place_of("audio.file"),
                     "{} has no sound, so it is left out; these formats have: {}", name_of(format),
                     formats_with(&FormatTraits::sound));
  } else if (!SoundSource(audio.file, std::max<std::int64_t>(to_samples(audio.start), 0)).skip(0) &&
             !audio.loops) {
    diagnostics.warn(settings.place_of("audio.start"),
                     "audio.start is past the end of the sound, so the clip is silent");
  }
}

void note_short_music(const Settings& settings, double seconds, Diagnostics& diagnostics) {
  constexpr double kUnnoticedSeconds = 0.1;
  const AudioSpec& audio = settings.audio;
  if (audio.file.empty() || audio.loops || !traits_of(settings.output.format).sound) return;
  const std::int64_t end =
      Music({audio.file, audio.start, 0, seconds - kUnnoticedSeconds}).early_end().value_or(0);
  if (end == 0) return;
  diagnostics.note(settings.place_of("audio.file"),
                   "the music ends {:.1f} s into a clip of {:.1f} s; set audio.loop to repeat it",
                   static_cast<double>(end) / kSampleRate, seconds);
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
  if (settings.output.most_bytes > 0 && most_squeeze(settings.output.format) == 0 &&
      !settings.shared.contains("output.max_size"))
    refuse(settings.place_of("output.max_size"),
           "{} cannot be made to fit a size; mp4, webm and gif can", format);
  return output;
}

namespace {

/// Warns if `value` is outside a site's range, in which 0 is no limit.
void warn_outside(const Destination& site, double value, double least, double most,
                  std::string_view unit, Diagnostics& diagnostics) {
  if (value >= least && (most == 0 || value <= most)) return;
  diagnostics.warn({}, "{:.4g} {} is {} the limit of {} for the preset {}", value, unit,
                   value < least ? "under" : "over",
                   fmt::format("{:g} {}", value < least ? least : most, unit), site.name);
}

double most_megabytes(const SiteLimits& limits, Format format) {
  return format == Format::kGif && limits.most_gif_megabytes > 0 ? limits.most_gif_megabytes
                                                                 : limits.most_megabytes;
}

/// Frames and a sound track are made to be edited, and never go to the site as they are.
bool is_upload(Format format) { return format != Format::kPng && format != Format::kWav; }

void warn_of_format(const Destination& site, const Spec& spec, Diagnostics& diagnostics) {
  const Format format = spec.output.format;
  const std::vector<Format>& taken = site.limits.formats;
  if (is_upload(format) && !taken.empty() && std::ranges::find(taken, format) == taken.end()) {
    std::vector<std::string> names(taken.size());
    std::ranges::transform(taken, names.begin(), [](Format each) { return name_of(each); });
    diagnostics.warn({}, "the site of the preset {} does not take {}; use {}", site.name,
                     name_of(format), joined(names, " or "));
  }
  // Other formats' sound is encoded within the limit, but a MOV's is not compressed.
  constexpr double kPcmKilobitsPerSecond = 2 * 16 * kSampleRate / 1e3;
  if (format == Format::kMov && (spec.audio.effects || !spec.audio.file.empty())) {
    warn_outside(site, kPcmKilobitsPerSecond, 0, site.limits.most_sound_kilobits_per_second,
                 "kbit/s of sound", diagnostics);
  }
}

void warn_of_picture_size(const Destination& site, Size size, Diagnostics& diagnostics) {
  const auto [shorter, longer] = std::minmax(size.width, size.height);
  warn_outside(site, shorter, site.limits.least_side, 0, "pixels a side", diagnostics);
  warn_outside(site, size.width, 0, site.limits.most_width, "pixels across", diagnostics);
  if (const double most = site.limits.most_proportion; most > 0 && longer > most * shorter) {
    diagnostics.warn(
        {}, "{}x{} is beyond the limit of {:g}:1 or 1:{:g} for the preset {}; change --size",
        size.width, size.height, most, most, site.name);
  }
  Size most = site.limits.largest_picture;
  if (size.height > size.width) std::swap(most.width, most.height);
  if (most.width == 0 || (size.width <= most.width && size.height <= most.height)) return;
  diagnostics.warn({},
                   "{}x{} is over the limit of {}x{} for the preset {}; lower --size or --scale",
                   size.width, size.height, most.width, most.height, site.name);
}

void warn_of_gif_frames(const Destination& site, FrameRate rate, int frames,
                        Diagnostics& diagnostics) {
  const int most = site.limits.most_gif_frames;
  if (most == 0 || frames <= most) return;
  diagnostics.warn({},
                   "a GIF of {} frames is over the limit of {} for the preset {}; lower --fps, or "
                   "--duration to {:g} s",
                   frames, most, site.name, std::floor(10 * rate.seconds(most)) / 10);
}

}  // namespace

void warn_of_site_limits(const Spec& spec, Size size, FrameRate rate, int frames,
                         Diagnostics& diagnostics) {
  const std::optional<Destination>& site = spec.site;
  if (!site) return;
  warn_outside(*site, rate.seconds(frames), site->limits.least_seconds, site->limits.most_seconds,
               "s", diagnostics);
  warn_outside(*site, rate.per_second(), site->limits.least_fps, site->limits.most_fps, "fps",
               diagnostics);
  warn_of_picture_size(*site, size, diagnostics);
  warn_of_format(*site, spec, diagnostics);
  if (spec.output.format == Format::kGif) warn_of_gif_frames(*site, rate, frames, diagnostics);
}

void warn_of_piping(const Spec& spec, Diagnostics& diagnostics) {
  const Format format = spec.output.format;
  if (!spec.site || spec.site->limits.takes_edit_list ||
      (format != Format::kMp4 && format != Format::kMov))
    return;
  diagnostics.warn({},
                   "down a pipe, {} comes in fragments and with an edit list, which the site of "
                   "the preset {} does not take; name a file with -o",
                   name_of(format), spec.site->name);
}

double most_bytes_for_site(const Spec& spec, double seconds) {
  if (!spec.site) return 0;
  const double by_size = 1e6 * most_megabytes(spec.site->limits, spec.output.format);
  const double by_rate = 1e6 / 8 * spec.site->limits.most_megabits_per_second * seconds;
  return by_size > 0 && by_rate > 0 ? std::min(by_size, by_rate) : std::max(by_size, by_rate);
}

void warn_of_file_size(const Spec& spec, std::int64_t bytes, double seconds,
                       Diagnostics& diagnostics) {
  const std::optional<Destination>& site = spec.site;
  if (!site || !is_upload(spec.output.format)) return;
  const SiteLimits& limits = site->limits;
  const double megabytes = static_cast<double>(bytes) / 1e6;
  warn_outside(*site, megabytes, limits.least_megabytes, most_megabytes(limits, spec.output.format),
               "MB", diagnostics);
  warn_outside(*site, 8 * megabytes / seconds, 0, limits.most_megabits_per_second, "Mbit/s",
               diagnostics);
}

}  // namespace letterstrings
