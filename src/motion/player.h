#pragma once

#include <optional>
#include <vector>

#include "physics/simulation.h"
#include "scene/pose.h"
#include "scene/timeline.h"

namespace letterstrings {

/// A centripetal Catmull-Rom curve, travelled by arc length.
class Curve {
 public:
  /// Needs at least one point.
  explicit Curve(std::vector<Vec2> through);

  /// The point `share` of the way along, from 0 to 1.
  [[nodiscard]] Vec2 at(double share) const;
  [[nodiscard]] double length() const { return lengths_.back(); }

 private:
  std::vector<Vec2> samples_;
  std::vector<double> lengths_;  ///< From the start to each sample.
};

/// Plays a timeline's pointer once, a tick at a time. A copy carries on independently; the timeline
/// must outlive them all.
class PointerPlayer {
 public:
  explicit PointerPlayer(const Timeline& timeline) : timeline_(&timeline) {}

  /// The pointer at tick 0, then 1, and so on; `solver` is as it was before that tick.
  PointerInput next(const Simulation& solver);

 private:
  /// One tick of a move.
  struct Moment {
    const PointerMove& move;
    const Simulation& solver;
    bool begins = false;
    bool ends = false;
    std::optional<double> progress;  ///< Eased; none on the tick before a motion shows.
  };

  void play(const PointerMove::To& to, const Moment& now);
  void play(const PointerMove::By& by, const Moment& now);
  void play(const PointerMove::Through& through, const Moment& now);
  void play(const PointerMove::Slash& slash, const Moment& now);
  void play(const PointerMove::Grab& grab, const Moment& now);
  void play(const PointerMove::Replay& replay, const Moment& now);
  void play(const PointerMove::Leave& leave, const Moment& now);
  void play(const PointerAction& action, const Moment& now);
  void go_to(std::optional<Vec2> position);
  void let_go(std::optional<Release> mode = std::nullopt);

  const Timeline* timeline_;
  int tick_ = -1;
  std::size_t current_ = 0;
  bool begun_ = false;
  std::optional<Vec2> position_;
  bool down_ = false;
  bool left_ = false;      ///< The pointer has been away since its last position.
  double blade_from_ = 0;  ///< The share of a slash that only leads up to its curve.
  double travelled_ = 0;   ///< The share of that curve which has been cut.
  Vec2 from_;
  Vec2 last_seen_;  ///< Where the node of a grab was a tick ago.
  Vec2 shift_;      ///< Of a recording's pointer, to where its thread hangs in this clip.
  /// Where a recording pressed a tick ago, if it named the node.
  std::optional<Vec2> named_press_;
  Curve curve_{{Vec2{}}};
  PointerInput input_;
};

// How the cursor that is drawn follows the pointer.

/// Shows the cursor with no fade, if the pointer is there.
void show_at_once(Cursor& cursor, const PointerInput& pointer);

/// Advances the cursor's place, fades and light by one tick.
void follow(Cursor& cursor, const PointerInput& pointer, std::optional<NodeId> held);

}  // namespace letterstrings
