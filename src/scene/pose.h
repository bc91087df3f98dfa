#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "physics/pointer.h"
#include "scene/scene.h"

namespace letterstrings {

/// How the pointer shows. It fades in and out, and eases into a press.
struct Cursor {
  Vec2 position;
  double opacity = 0;
  double pressure = 0;   ///< From 0 to 1, as the button goes down.
  int lit_thread = -1;   ///< The thread that is held, or was last.
  double light = 0;      ///< How far that thread has lit up, from 0 to 1.
  bool leaving = false;  ///< The cursor is fading in its old place; the pointer is elsewhere.
};

/// What has become of a mark, in a scene whose letters can leave their places.
struct MarkState {
  enum class Where : std::uint8_t {
    kAttached,  ///< In its cell, or on its thread.
    kYarn,      ///< A cell on a node of its own.
    kLoose,
    kHidden,
  };

  Where where = Where::kAttached;
  int guise = -1;  ///< The mark that this one has replaced, and looks like at first.
  Vec2 position;   ///< This and `right` hold only while the mark is not attached.
  Vec2 right{1, 0};
  float scale = 1;     ///< A multiple of the mark's own size.
  float own = 1;       ///< How far it has changed from its guise to itself.
  Vec2 travel{};       ///< How it moved in the last tick, unless attached.
  float depth = 0;     ///< From -1, far off and dim, to 1, near and large.
  int strung_to = -1;  ///< The mark that a length of yarn joins it to.
  /// How much of its patch of artwork shows. A value above 1 delays the start of its fading.
  float wash = 1;

  [[nodiscard]] bool attached() const { return where == Where::kAttached; }
  [[nodiscard]] bool hidden() const { return where == Where::kHidden; }
};

/// How far a shape as a whole is from its place and its size.
struct Body {
  Vec2 offset;
  double swell = 0;  ///< 0.05 is 5% larger.

  /// Where a point of the figure would be with the swell alone.
  [[nodiscard]] Vec2 swollen(const Figure& figure, Vec2 point) const {
    return point + (point - figure.subject.centre()) * swell;
  }
  [[nodiscard]] Vec2 placed(const Figure& figure, Vec2 point) const {
    return swollen(figure, point) + offset;
  }
};

/// Where everything is at one moment.
struct Pose {
  double tick = 0;
  std::vector<Vec2> nodes;
  std::vector<bool> links;  ///< For each link, whether it is on.
  std::vector<Vec2> marks;
  std::vector<MarkState> states;  ///< For each mark; empty if all are always attached.
  std::vector<bool> shown;        ///< For each figure, whether any of it shows.
  int figure = 0;                 ///< The figure that commands now act on.
  std::optional<Vec2> pointer;
  bool down = false;
  std::optional<NodeId> held;
  Cursor cursor;
  Body body;

  [[nodiscard]] MarkState state_of(int mark) const {
    return states.empty() ? MarkState{} : states[mark];
  }
};

/// `t` of the way from one pose to another. What cannot be mixed comes from the nearer.
Pose mix(const Pose& from, const Pose& to, double t);

}  // namespace letterstrings
