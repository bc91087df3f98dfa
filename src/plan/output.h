#pragma once

#include <cstdint>

#include "base/error.h"
#include "settings/settings.h"
#include "spec/spec.h"

/// What the output's format and its site allow.
namespace letterstrings {

/// The size and rate of the picture that is drawn.
struct Raster {
  Size size;
  FrameRate rate;
};

/// The size times the scale, at the rate that was asked for.
Raster scaled_raster(const Settings& settings);

/// The scaled size and the rate, adjusted to suit the format. Refuses what the format cannot hold.
Raster raster_for_format(const Settings& settings, Diagnostics& diagnostics);

/// Opens the sound file, if there is one, to see that it will do.
void check_sound(const Settings& settings, Diagnostics& diagnostics);
/// Gives a notice if the music ends well before a clip of this length does.
void note_short_music(const Settings& settings, double seconds, Diagnostics& diagnostics);

/// Warns of a format, a length, a rate or a size that the preset's site would not take.
void warn_of_site_limits(const Spec& spec, Size size, FrameRate rate, int frames,
                         Diagnostics& diagnostics);
/// For a clip that goes down a pipe: warns if the site refuses the form that it then has.
void warn_of_piping(const Spec& spec, Diagnostics& diagnostics);
/// Warns of a finished file that the site would find too large or too small.
void warn_of_file_size(const Spec& spec, std::int64_t bytes, double seconds,
                       Diagnostics& diagnostics);

/// What the preset's site takes of a clip of this length; 0 if it has no limit.
double most_bytes_for_site(const Spec& spec, double seconds);

}  // namespace letterstrings
