#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/geometry.h"
#include "physics/pointer.h"

namespace letterstrings {

enum class NodeMode : std::uint8_t {
  kFree,
  kPinned,
  kHeld,     ///< By the pointer.
  kGuided,   ///< An effect puts it in its place each tick.
  kDormant,  ///< Not in the picture. Its links are passed over.
};

/// Keeps two nodes `rest` units apart.
struct Link {
  int from = 0;
  int to = 0;
  double rest = 0;
  bool slack = false;  ///< Only pulls, like a fibre that folds out of the plane.
  bool on = true;      ///< At tick 0.
};

/// One sine of a thread's breeze: amplitude * sin(frequency * t + phase), t in seconds.
struct Gust {
  double amplitude = 0;
  double frequency = 0;
  double phase = 0;
};

/// What a kind of scene hands to the solver. It never changes during a clip.
struct Rig {
  std::vector<Vec2> start;                ///< Every node at tick 0, thread after thread.
  std::vector<NodeMode> modes;            ///< At tick 0.
  std::vector<Range> threads;             ///< Each a run of nodes, anchor first.
  std::vector<std::vector<Gust>> breeze;  ///< For each thread.
  /// For each thread, a number that it shares with those that it is woven to. Holding one thread
  /// shields all with its number from the stir.
  std::vector<int> weaves;
  std::vector<Range> loose_nodes;  ///< Nodes of no thread, which feel neither breeze nor stir.
  std::vector<Link> links;         ///< Relaxed in this order.

  /// The share of a link's excess that a free end takes opposite a fixed one.
  double fixed_end_share = 1;
  std::optional<double> floor;  ///< No free node goes below this y.
  /// A press nearest a pin takes nothing, rather than passing over it.
  bool pins_block_press = false;

  /// Adds a thread of free nodes, without links, woven to no other.
  void add_thread(const std::vector<Vec2>& nodes, std::vector<Gust> gusts) {
    weaves.push_back(static_cast<int>(threads.size()));
    threads.push_back({static_cast<int>(start.size()), static_cast<int>(nodes.size())});
    start.insert(start.end(), nodes.begin(), nodes.end());
    modes.resize(start.size());
    breeze.push_back(std::move(gusts));
  }

  [[nodiscard]] bool pinned(int node) const { return modes[node] == NodeMode::kPinned; }
  [[nodiscard]] int index(NodeId id) const { return threads[id.thread].first + id.node; }
};

}  // namespace letterstrings
