#pragma once

#include <memory>
#include <span>
#include <string>

#include "base/diagnostics.h"
#include "base/pointer.h"

namespace letterstrings {

/// Plays a path once, from its start.
class DragPlayer {
 public:
  virtual ~DragPlayer() = default;

  /// Call with ticks 0, 1, 2 and so on; `nodes` are the positions before that tick.
  virtual PointerInput at(int tick, std::span<const Vec2> nodes) = 0;
};

/// The nodes that a path may name.
struct DragTargets {
  std::vector<ThreadSpan> threads;
  std::vector<bool> pinned;
};

/// A script or a recording, checked against its scene. It must outlive its players.
class DragPath {
 public:
  struct Facts {
    std::string source;     ///< The file, for messages.
    double seconds = 0;     ///< Until its last step.
    double linger = 3;      ///< Seconds that a clip of no stated duration runs on after that.
    int holding_since = 0;  ///< The line of a press that is never released; else 0.
    int greatest_stiffness = 0;
    /// A press or a reset visits every node. These are the most in any one tick, and its line.
    int most_visits = 0;
    int most_visits_line = 0;
  };

  virtual ~DragPath() = default;

  [[nodiscard]] virtual std::unique_ptr<DragPlayer> play() const = 0;
  [[nodiscard]] virtual const Facts& facts() const = 0;
};

/// Reads `text` as a recording if `source` ends in .csv or .tsv, and else as a script.
std::shared_ptr<const DragPath> read_drag_path(std::string_view text, const std::string& source,
                                               const DragTargets& targets,
                                               Diagnostics& diagnostics);

}  // namespace letterstrings
