#pragma once

#include "settings/bundles.h"
#include "settings/settings.h"

namespace letterstrings {

/// What a scene's `version` chooses. Nothing else tests the version's number. These initial values
/// are version 1's.
struct Edition {
  Behaviour behaviour;
  bool breaks_captions = false;  ///< At a backslash and an n.

  // What `auto` stands for in the keys of these names.
  StartPose pose = StartPose::kBuilt;
  LetterWeight weight;
  std::optional<double> room;
  double wash = 0;
  double wobble = 0.4;
  double subtitle_size = 0.5;
  bool own_colors = false;  ///< Unless the user chose an ink.
};

/// The blob and the rope are the original pieces: only their captions and outlines follow the
/// version.
Edition edition_of(const Settings& settings);

/// The keys whose defaults a version changes. From version 3 on, that is all that a version is.
KeyTexts version_defaults(const Settings& settings);

/// A GIF stores every letter that moves at all, so its shape and its camera hold still.
bool is_for_a_gif(const Settings& settings);

/// Whether the newest version would draw this scene otherwise.
bool has_newer_look(const Settings& settings);

}  // namespace letterstrings
