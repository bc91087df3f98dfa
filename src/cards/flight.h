#pragma once

#include <array>
#include <span>
#include <vector>

#include "page/grid.h"
#include "scene/timeline.h"

/// How a card moves. Lengths are in page units.
namespace letterstrings {

struct FacePose {
  Vec2 offset;       ///< Of its middle, from where that rests.
  Vec2 right{1, 0};  ///< A unit vector along its top edge.

  /// Where a point of a face with this resting frame is now.
  [[nodiscard]] Vec2 placed(const Rect& frame, Vec2 point) const {
    return frame.centre() + offset + turned(point - frame.centre(), right);
  }
};

struct CardThread {
  std::vector<Vec2> nodes;  ///< From the card upwards.
  /// How many of them hang together with the card; the rest have been cut off.
  std::size_t held = 0;
};

struct CardPose {
  std::vector<FacePose> faces;
  std::array<CardThread, 2> threads;  ///< They have no nodes unless the card hangs.
  double opacity = 1;
  double knitted = 1;  ///< How far a knit has come, from 0 to 1.
};

/// Where a card's two threads hold it, and where they leave the top of the page.
struct Hanging {
  std::array<Vec2, 2> hooks;
  std::array<Vec2, 2> anchors;
};

/// All of a card's motion, worked out while planning, so that any moment of it can be looked up.
class Flight {
 public:
  /// `frames` are where the faces rest. `way` is 1 or -1, for the side that it swings from.
  Flight(const CardCue& cue, std::span<const Rect> frames, const Hanging& hanging,
         const PageGrid& grid, double way);

  /// The ticks between which any of it may show.
  [[nodiscard]] Span span() const { return {first_tick_, leaves_ + CardCue::kTicksToLeave}; }
  [[nodiscard]] bool spans(double tick) const { return tick >= first_tick_ && tick < span().end; }
  /// Between two ticks, poses are mixed. The flight must span the tick.
  [[nodiscard]] CardPose at(double tick) const;

 private:
  [[nodiscard]] const CardPose& at_whole(int tick) const;

  int first_tick_;
  int leaves_;
  /// For each tick from the first. The last of them holds until the card leaves.
  std::vector<CardPose> arriving_;
  std::vector<CardPose> leaving_;  ///< For each tick from `leaves_`.
};

}  // namespace letterstrings
