#pragma once

#include <optional>
#include <vector>

#include "base/pointer.h"

namespace letterstrings {

/// Keeps two nodes `rest` units apart.
struct Link {
  int from = 0;
  int to = 0;
  double rest = 0;
  bool slack = false;  ///< Only pulls, like a fibre that folds out of the plane.
};

/// One sine of a thread's breeze: amplitude * sin(frequency * t + phase), t in seconds.
struct Gust {
  double amplitude = 0;
  double frequency = 0;
  double phase = 0;
};

/// What a kind of scene hands to the solver. It never changes during a clip.
struct Rig {
  std::vector<Vec2> start;  ///< Every node at tick 0, thread after thread.
  std::vector<bool> pinned;
  std::vector<ThreadSpan> threads;
  std::vector<std::vector<Gust>> breeze;  ///< For each thread.
  std::vector<Link> links;                ///< Relaxed in this order.

  double fixed_end_share = 1;   ///< Of a link's excess, taken by a free end opposite a fixed one.
  std::optional<double> floor;  ///< No free node goes below this y.
  bool pins_block_press =
      false;           ///< A press nearest a pin takes nothing, rather than passing over.
  bool woven = false;  ///< The threads are one body, so holding one shields them all from the stir.

  /// Adds a thread of free nodes, without links.
  void add_thread(const std::vector<Vec2>& nodes, std::vector<Gust> gusts) {
    threads.push_back({static_cast<int>(start.size()), static_cast<int>(nodes.size())});
    start.insert(start.end(), nodes.begin(), nodes.end());
    pinned.resize(start.size());
    breeze.push_back(std::move(gusts));
  }

  [[nodiscard]] int index(NodeId id) const { return threads[id.thread].first + id.node; }
};

}  // namespace letterstrings
