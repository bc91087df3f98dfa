#include "plan/site_limits.h"

#include "base/limits.h"

namespace letterstrings {
namespace {

/// Warns if `value` is outside a site's range, in which 0 is no limit.
void warn_outside(const Destination& site, double value, double least, double most,
                  std::string_view unit, Diagnostics& diagnostics) {
  if (value >= least && (most == 0 || value <= most)) return;
  diagnostics.warn({}, "{:.4g} {} is {} the limit of {} for the preset {}", value, unit,
                   value < least ? "under" : "over",
                   fmt::format("{:g} {}", value < least ? least : most, unit), site.name);
}

void warn_of_picture_size(const Destination& site, Size size, Diagnostics& diagnostics) {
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
  if (spec.output.format == Format::kGif) warn_of_gif_frames(*site, rate, frames, diagnostics);
}

void warn_of_file_size(const Spec& spec, std::int64_t bytes, double seconds,
                       Diagnostics& diagnostics) {
  const std::optional<Destination>& site = spec.site;
  if (!site || spec.output.format == Format::kPng) return;
  const SiteLimits& limits = site->limits;
  const double megabytes = static_cast<double>(bytes) / 1e6;
  const bool own_limit = spec.output.format == Format::kGif && limits.most_gif_megabytes > 0;
  warn_outside(*site, megabytes, limits.least_megabytes,
               own_limit ? limits.most_gif_megabytes : limits.most_megabytes, "MB", diagnostics);
  warn_outside(*site, 8 * megabytes / seconds, 0, limits.most_megabits_per_second, "Mbit/s",
               diagnostics);
}

}  // namespace letterstrings
