#pragma once

#include "base/diagnostics.h"
#include "settings/settings.h"

/// What the output's format allows.
namespace letterstrings {

struct OutputSpec {
  Size size;
  FrameRate rate;
};

/// The size times the scale.
Size scaled_size(const Settings& settings);

/// The size and rate at which the format takes the clip. Refuses what it cannot hold.
OutputSpec clip_output_spec(const Settings& settings, Diagnostics& diagnostics);

/// Opens the sound file, if there is one, to see that it will do.
void check_sound(const Settings& settings, Diagnostics& diagnostics);

}  // namespace letterstrings
