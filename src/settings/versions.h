#pragma once

#include "settings/settings.h"

namespace letterstrings {

/// What a scene's `version` chooses: the meaning of `auto` for some keys, and behaviour that has no
/// key. Nothing else tests the version's number. These initial values are version 1's.
struct Behaviour {
  StartPose pose = StartPose::kBuilt;
  double wash = 0;
  double wobble = 0.4;
  double cell_height = 1;  ///< Cells' letters are this many times as tall, and hardly wider.
  double subtitle_size = 0.5;
  bool own_colors = false;  ///< Unless the user chose an ink.

  bool fine_grid = false;    ///< The grid follows colours too, and each cell takes a pure one.
  bool fits_colors = false;  ///< A picture's lightness shifts to stand out from the background.
  bool gradient_spans_shape = false;  ///< An ink's gradient, rather than the threads as well.
  bool fills_room = false;      ///< Words wrap, and threads take their size, to fill the picture.
  bool rooted_threads = false;  ///< A thread starts below its cell, and moves with it.
  bool bold_cloth = false;
  bool spaced_by_advances = false;  ///< On a cloth, in a proportional font.
  bool hollow_ring = false;
  bool outlines_on_clear = false;  ///< Round the caption and the ring, if there is no background.
  bool breaks_captions = false;    ///< At a backslash and an n.
  bool weighs_fonts =
      false;  ///< A variable font gets the weight of the bundled one that it replaces.
  bool prefers_emoji = false;  ///< To a text font's outline of one, in words and captions.
  bool emoji_letters = false;  ///< Else they are skipped, unless the text has nothing else.
  bool display_face = false;   ///< For words and captions, which are larger too.

  friend bool operator==(const Behaviour&, const Behaviour&) = default;
};

/// The blob and the rope are the original pieces: only their captions and outlines follow the
/// version.
Behaviour behaviour_of(const Settings& settings);

/// Whether the newest version would draw this scene otherwise.
bool has_newer_look(const Settings& settings);

}  // namespace letterstrings
