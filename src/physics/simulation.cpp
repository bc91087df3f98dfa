// Position Verlet integration, with Gauss-Seidel relaxation of distance constraints.
//
// A node stores its position x and its previous position x', and no velocity. Whatever moves x, be
// it a link, the floor or the pointer, therefore changes the velocity too, and no constraint needs
// a force. Each of a tick's n sub-steps integrates the free nodes, with a in units a tick squared:
//   v = damping^(1/n) (x - x'),  x' <- x,  x <- x + v + a / n^2
// It then makes `stiffness` passes over the links. A link from p to q moves its ends at once, by
// their shares w, so the next link sees the result. A slack link takes max(d - rest, 0) instead.
//   d = |q - p|,  e = (q - p) (d - rest) / d,  p <- p + w_p e,  q <- q - w_q e
// The passes stop before they converge, which is why a thread stretches a little under its weight.

#include "physics/simulation.h"

#include <algorithm>
#include <limits>

#include "base/portable_math.h"
#include "base/timing.h"

namespace letterstrings {

Simulation::Simulation(const Rig& rig, const Physics& physics)
    : rig_(&rig), physics_(physics), force_scale_(1.0 / (physics.substeps * physics.substeps)) {
  set_physics(physics);
  reset();
}

void Simulation::reset() {
  grip_.reset();
  position_ = previous_ = rig_->start;
  modes_ = rig_->modes;
  links_ = rig_->links;
  links_changed_ = true;
  links_on_.resize(rig_->links.size());
  for (int link = 0; link < std::ssize(links_on_); ++link) switch_link(link, rig_->links[link].on);
}

void Simulation::set_mode(int node, NodeMode mode) {
  if (modes_[node] == NodeMode::kHeld) let_go(Release::kThrow);
  links_changed_ =
      links_changed_ || (modes_[node] == NodeMode::kDormant) != (mode == NodeMode::kDormant);
  modes_[node] = mode;
}

void Simulation::place(int node, Vec2 position, Vec2 velocity) {
  position_[node] = position;
  previous_[node] = position - velocity * (1.0 / physics_.substeps);
}

void Simulation::switch_link(int link, bool on) {
  links_changed_ = links_changed_ || links_on_[link] != on;
  links_on_[link] = on;
}

void Simulation::tie(int link, const Link& to_be) {
  links_[link] = to_be;
  links_on_[link] = links_changed_ = true;
}

void Simulation::gather_live_links() {
  std::vector<Link> live;
  for (int link = 0; link < std::ssize(links_); ++link) {
    if (is_live(link)) live.push_back(links_[link]);
  }
  live_links_ = LinkWaves(live, position_.size());
  links_changed_ = false;
}

void Simulation::set_physics(const Physics& physics) {
  require(physics.substeps == physics_.substeps, "velocities keep their unit");
  physics_ = physics;
  damping_ = portable::root(physics.damping, physics.substeps);
}

std::optional<NodeId> Simulation::held() const {
  return grip_ ? std::optional(grip_->id) : std::nullopt;
}

void Simulation::advance(int tick, const PointerInput& input) {
  if (!input.position) let_go(physics_.release);
  if (links_changed_) gather_live_links();
  live_links_.share_out(modes_, rig_->fixed_end_share);
  const Vec2 pointer_to = input.position.value_or(Vec2{});
  const Vec2 pointer_from = pointer_.value_or(pointer_to);
  const Vec2 held_from = grip_ ? position_[rig_->index(grip_->id)] : Vec2{};
  for (int step = 1; step <= physics_.substeps; ++step) {
    const double part = static_cast<double>(step) / physics_.substeps;
    carry(mix(held_from, pointer_to, part));
    integrate(to_seconds(tick - 1 + part));
    if (input.position) {
      stir(mix(pointer_from, pointer_to, part), grip_ ? grip_->id.thread : input.aimed_at);
    }
    for (int pass = 0; pass < physics_.stiffness; ++pass) relax();
  }
}

std::optional<Miss> Simulation::act(const PointerInput& input) {
  pointer_ = input.position;
  std::optional<Miss> miss;
  for (const PointerAction& action : input.actions) {
    switch (action.type) {
      case PointerAction::Type::kPress:
        if (!input.position || grip_) break;
        if (const std::optional<Miss> missed = press(action, *input.position)) miss = missed;
        break;
      case PointerAction::Type::kRelease: let_go(action.release.value_or(physics_.release)); break;
      case PointerAction::Type::kStiffness: physics_.stiffness = action.stiffness; break;
      case PointerAction::Type::kReset: reset(); break;
    }
  }
  return miss;
}

void Simulation::carry(Vec2 to) {
  if (!grip_) return;
  const int node = rig_->index(grip_->id);
  previous_[node] = position_[node];
  position_[node] = to;
  grip_->hand = to;
}

void Simulation::integrate(double seconds) {
  const double gravity = physics_.gravity * force_scale_;
  const double steady = physics_.wind * force_scale_;
  const auto move = [&](int node, double push) {
    if (modes_[node] != NodeMode::kFree) return;
    const Vec2 velocity = (position_[node] - previous_[node]) * damping_;
    previous_[node] = position_[node];
    position_[node] += velocity + Vec2{push, gravity};
  };
  for (std::size_t thread = 0; thread < rig_->threads.size(); ++thread) {
    const auto [first, count] = rig_->threads[thread];
    double wind = 0;
    for (const Gust& gust : rig_->breeze[thread]) {
      wind += gust.amplitude * portable::sin(gust.frequency * seconds + gust.phase);
    }
    wind *= physics_.breeze * force_scale_ / count;
    for (int i = 0; i < count; ++i) move(first + i, wind * i + steady);
  }
  for (const Range nodes : rig_->loose_nodes) {
    for (const int node : nodes.each()) move(node, steady);
  }
}

void Simulation::stir(Vec2 pointer, std::optional<int> exempt_thread) {
  if (physics_.stir == 0) return;
  for (int thread = 0; thread < std::ssize(rig_->threads); ++thread) {
    if (exempt_thread && rig_->weaves[thread] == rig_->weaves[*exempt_thread]) continue;
    const auto [first, count] = rig_->threads[thread];
    for (int node = first; node < first + count; ++node) {
      const Vec2 away = position_[node] - pointer;
      const double d = length(away);
      if (modes_[node] != NodeMode::kFree || d <= 0.01 || d >= physics_.stir_radius) continue;
      position_[node] += away * ((1 - d / physics_.stir_radius) * physics_.stir * force_scale_ / d);
    }
  }
}

void Simulation::relax() {
  live_links_.relax(position_);
  if (const std::optional<double> floor = rig_->floor) {
    for (std::size_t node = 0; node < position_.size(); ++node) {
      const bool loose = modes_[node] == NodeMode::kFree || modes_[node] == NodeMode::kHeld;
      if (position_[node].y > *floor && loose) position_[node].y = *floor;
    }
  }
}

std::optional<Miss> Simulation::press(const PointerAction& action, Vec2 pointer) {
  if (rig_->threads.empty()) return std::nullopt;
  NodeId chosen = action.node.value_or(NodeId{});
  if (action.node && modes_[rig_->index(chosen)] != NodeMode::kFree)
    return Miss{action.line, action.file, pointer, chosen, std::nullopt, /*named=*/true};
  if (!action.node) {
    double least = std::numeric_limits<double>::infinity();
    for (int thread = 0; thread < std::ssize(rig_->threads); ++thread) {
      for (int node = 0; node < rig_->threads[thread].count; ++node) {
        const int index = rig_->index({thread, node});
        const bool blocks = modes_[index] == NodeMode::kPinned && rig_->pins_block_press;
        if (modes_[index] != NodeMode::kFree && !blocks) continue;
        if (const double d = distance(position_[index], pointer); d < least) {
          least = d;
          chosen = {thread, node};
        }
      }
    }
    if (least >= physics_.grab_radius || modes_[rig_->index(chosen)] != NodeMode::kFree) {
      return Miss{action.line, action.file, pointer, chosen,
                  std::isinf(least) ? std::nullopt : std::optional(position_[rig_->index(chosen)])};
    }
  }
  modes_[rig_->index(chosen)] = NodeMode::kHeld;
  grip_ = Grip{chosen, previous_[rig_->index(chosen)], std::nullopt};
  return std::nullopt;
}

void Simulation::let_go(Release mode) {
  if (!grip_) return;
  const Grip grip = *grip_;
  grip_.reset();
  const int node = rig_->index(grip.id);
  modes_[node] = NodeMode::kFree;
  if (!grip.hand) return;  // Never carried, so it keeps the speed that it had.
  if (mode == Release::kDrop) previous_[node] = *grip.hand;
  if (mode == Release::kSling) {
    previous_[node] = mix(position_[node], grip.sling_origin, 1.0 / physics_.substeps);
  }
}

double work_per_tick(const Rig& rig, const Physics& physics) {
  return static_cast<double>(rig.links.size()) * physics.stiffness * physics.substeps;
}

std::vector<Vec2> settle(Rig rig, Physics physics, std::vector<Vec2> guess) {
  constexpr int kTicksPerLook = 20;
  constexpr double kStill = 0.005;  // Units moved between two looks.
  constexpr double kMostWork = 2e8;
  // The rest position does not depend on the damping; this much is near critical for a thread.
  physics.damping = 0.92;
  physics.breeze = physics.wind = 0;
  rig.start = std::move(guess);
  const double affordable = kMostWork / std::max(1.0, work_per_tick(rig, physics) * kTicksPerLook);
  const int looks = static_cast<int>(std::clamp(affordable, 1.0, 150.0));

  Simulation simulation(rig, physics);
  std::vector<Vec2> rest = rig.start;
  for (int look = 0; look < looks; ++look) {
    for (int tick = 0; tick < kTicksPerLook; ++tick) simulation.advance(1, {});
    double moved = 0;
    for (std::size_t node = 0; node < rest.size(); ++node) {
      moved = std::max(moved, distance(rest[node], simulation.positions()[node]));
      rest[node] = simulation.positions()[node];
    }
    if (moved < kStill) break;
  }
  return rest;
}

}  // namespace letterstrings
