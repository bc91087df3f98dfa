#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "base/diagnostics.h"
#include "drag/improviser.h"
#include "physics/rig.h"
#include "settings/settings.h"
#include "shape/silhouette.h"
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

/// Which way a node's letter turns.
enum class Bearing {
  kHanging,  ///< Its "down" points at the next node.
  kRunning,  ///< Its "right" follows the thread.
  kWoven,    ///< It follows both its row and its column.
};

/// Everything that a kind of scene decides: its nodes, links and letters, and where they hang.
/// None of it depends on the picture's size or on the drag.
struct Layout {
  Rig rig;
  Physics physics;
  std::vector<Vec2> hanging;  ///< Every node at rest, in still air.

  std::vector<Cell> cells;
  double density = 1;
  Vec2 pitch = kBlobPitch;        ///< From cell to cell.
  double wobble_frequency = 0.9;  ///< Radians a second.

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
};

/// What a layout needs from files.
struct LayoutAssets {
  std::optional<std::string_view> text;  ///< None for the kind's built-in text.
  Place text_place;
  FontList fonts;
  std::shared_ptr<const Silhouette> silhouette;  ///< Null for the original blob.
};

Layout make_layout(const Settings& settings, const LayoutAssets& loaded, Diagnostics& diagnostics);

/// Refuses a simulation too large to be meant, if a script may raise the stiffness to `stiffness`.
void check_work(const Layout& layout, int stiffness, int ticks, const Settings& settings);

/// Gives the breeze and the wobble whole numbers of cycles in a loop.
void make_periodic(Layout& layout, std::uint32_t seed, int loop_ticks);

/// Whether the scene has the original blob's own grid, which needs no silhouette.
bool uses_original_blob(const Settings& settings);

}  // namespace letterstrings
