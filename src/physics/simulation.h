#pragma once

#include <optional>
#include <span>
#include <vector>

#include "physics/link_waves.h"
#include "physics/pointer.h"
#include "physics/rig.h"

namespace letterstrings {

/// A press that took nothing.
struct Miss {
  int line = 0;
  std::string_view file;  ///< As in `PointerAction`.
  Vec2 pointer;
  NodeId nearest;
  std::optional<Vec2> nearest_position;  ///< None if no node is there to take.
  bool named = false;                    ///< The press named that very node.
};

/// The Verlet solver that every kind of scene shares. A copy carries on independently; the rig must
/// outlive them all.
class Simulation {
 public:
  Simulation(const Rig& rig, const Physics& physics);

  /// Moves the nodes to tick number `tick`.
  void advance(int tick, const PointerInput& input);
  /// Applies the pointer's actions to the positions as they are. Returns the last press that
  /// missed.
  std::optional<Miss> act(const PointerInput& input);

  /// The number of sub-steps must not change, since velocities are stored per sub-step.
  void set_physics(const Physics& physics);

  /// The node keeps its velocity. If the pointer holds it, the pointer lets go.
  void set_mode(int node, NodeMode mode);
  /// `velocity` is in units a tick.
  void place(int node, Vec2 position, Vec2 velocity);
  void switch_link(int link, bool on);
  /// Switches a spare link on, between other nodes or at another length.
  void tie(int link, const Link& to_be);
  /// Puts the nodes and links back as they were at tick 0. The physics stays as it is.
  void reset();

  [[nodiscard]] NodeMode mode(int node) const { return modes_[node]; }
  /// In units a tick.
  [[nodiscard]] Vec2 velocity(int node) const {
    return (position_[node] - previous_[node]) * physics_.substeps;
  }
  [[nodiscard]] const Link& link(int index) const { return links_[index]; }
  /// On, and between nodes that are awake.
  [[nodiscard]] bool is_live(int link) const {
    return links_on_[link] && modes_[links_[link].from] != NodeMode::kDormant &&
           modes_[links_[link].to] != NodeMode::kDormant;
  }
  [[nodiscard]] const Rig& rig() const { return *rig_; }
  [[nodiscard]] const Physics& physics() const { return physics_; }
  /// For each link, whether it is on.
  [[nodiscard]] const std::vector<bool>& links() const { return links_on_; }
  [[nodiscard]] std::span<const Vec2> positions() const { return position_; }
  [[nodiscard]] std::optional<NodeId> held() const;

 private:
  struct Grip {
    NodeId id;
    Vec2 sling_origin;         ///< The node's previous position when it was taken.
    std::optional<Vec2> hand;  ///< Where the pointer last put it.
  };

  void gather_live_links();
  void carry(Vec2 to);
  void integrate(double seconds);
  void stir(Vec2 pointer, std::optional<int> exempt_thread);
  void relax();
  std::optional<Miss> press(const PointerAction& action, Vec2 pointer);
  void let_go(Release mode);

  const Rig* rig_;
  Physics physics_;
  double damping_ = 1;  ///< Per sub-step.
  double force_scale_;  ///< Turns a force per tick into one per sub-step.
  std::vector<Vec2> position_;
  std::vector<Vec2> previous_;
  std::vector<NodeMode> modes_;
  std::vector<Link> links_;
  std::vector<bool> links_on_;
  LinkWaves live_links_;
  bool links_changed_ = true;
  std::optional<Vec2> pointer_;
  std::optional<Grip> grip_;
};

/// Where the nodes come to rest in still air, starting from `guess`.
std::vector<Vec2> settle(Rig rig, Physics physics, std::vector<Vec2> guess);

/// How many link updates one tick takes.
double work_per_tick(const Rig& rig, const Physics& physics);

}  // namespace letterstrings
