#pragma once

#include "base/error.h"
#include "settings/settings.h"

/// What the output's format allows.
namespace letterstrings {

/// The size and rate of the picture that is drawn.
struct Raster {
  Size size;
  FrameRate rate;
};

/// The size times the scale, at the rate that was asked for.
Raster scaled_raster(const Settings& settings);

/// The same, as the format takes it. Refuses what the format cannot hold.
Raster raster_for_format(const Settings& settings, Diagnostics& diagnostics);

/// Opens the sound file, if there is one, to see that it will do.
void check_sound(const Settings& settings, Diagnostics& diagnostics);

}  // namespace letterstrings
