#pragma once

#include <span>

#include "script/drag_path.h"

namespace letterstrings {

/// A step of a script, as its author wrote it.
struct Cue {
  int tick = 0;
  int line = 0;
  std::string text;
  bool shows = false;  ///< It changes the shape or directs, and is no mere motion or wait.
};

/// Each step of a path that was read from `script`.
std::vector<Cue> list_cues(const DragPath& path, std::string_view script);

/// A table of their starts in seconds, their lines' numbers and their texts.
std::string cue_sheet(std::span<const Cue> cues);

}  // namespace letterstrings
