#pragma once

#include <optional>
#include <vector>

#include "base/color.h"
#include "base/physics_constants.h"
#include "drag/drag_path.h"
#include "drag/grab_targets.h"
#include "physics/rig.h"
#include "text/alphabet.h"

namespace letterstrings {

/// In stage units at density 1; other densities divide them.
inline constexpr Vec2 kBlobPitch{7.4, 13.5};
/// Other shapes have an outline to show, so their letters stand closer.
inline constexpr Vec2 kShapePitch{7.0, 11.2};
inline constexpr double kLetterEm = 11;
inline constexpr double kThreadLink = 13;

/// A letter of the silhouette.
struct Cell {
  Vec2 home;
  double tilt = 0;   ///< Degrees clockwise.
  double phase = 0;  ///< Of its wobble.
  int row = 0;
  int column = 0;
  Color image_color;  ///< Of the picture beneath it.
  int letter = Alphabet::kNothing;
};

/// How cells move by themselves; the solver never sees it. Lengths are at density 1.
struct CellMotion {
  double wobble = 0;
  double wobble_frequency = 0.9;  ///< Radians a second.
  double push = 0;
  double push_radius = 0;
};

/// Which way a node's letter turns.
enum class Bearing {
  kHanging,  ///< Its "down" points at the next node.
  kRunning,  ///< Its "right" follows the thread.
  kWoven,    ///< It follows both its row and its column.
};

/// Everything that a kind of scene decides: its nodes, links and letters, and where they hang.
/// None of it depends on the picture's size or on the drag.
struct Scene {
  Rig rig;
  Physics physics;
  std::vector<Vec2> hanging;  ///< Every node at rest, in still air.

  std::vector<Cell> cells;
  double density = 1;
  Vec2 pitch = kBlobPitch;  ///< From cell to cell.

  std::vector<Letter> letters;    ///< By number.
  std::vector<int> node_letters;  ///< Empty if threads are cords.
  std::vector<Color> thread_image_colors;
  Bearing bearing = Bearing::kHanging;
  double em = kLetterEm;
  double letter_room = 0.7;  ///< Ems of width past which a narrow letter is condensed.
  double cord_width = 4;

  Rect extent;                      ///< What the fitted camera shows during a clip.
  Rect subject;                     ///< The part of that which stays inside the safe area.
  std::optional<Rect> fixed_stage;  ///< If set, even the static frame shows this.
  GrabTargets targets;

  CellMotion cell_motion;
  DragPath path;
  int loop_ticks = 0;  ///< 0 if the clip does not loop.
};

}  // namespace letterstrings
