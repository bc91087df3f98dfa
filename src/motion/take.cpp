#include "motion/take.h"

namespace letterstrings {
namespace {

/// A step towards 1 or 0, at a pace that gets there in `ticks`.
double eased_towards(double value, bool on, int ticks) {
  return std::clamp(value + (on ? 1.0 : -1.0) / ticks, 0.0, 1.0);
}

}  // namespace

Take::Take(TakeState start, const DragPath& path)
    : state_(std::move(start)),
      player_(path.play()),
      input_(player_->at(0, state_.simulation.positions())) {
  state_.simulation.restore_stiffness();
  state_.simulation.act(input_);
  if (input_.position)
    state_.cursor = {*input_.position, 1, input_.down ? 1.0 : 0.0, state_.cursor.lit_thread,
                     state_.cursor.light};
}

void Take::advance() {
  const bool was_away = !input_.position;
  input_ = player_->at(++tick_, state_.simulation.positions());
  state_.simulation.advance(tick_, input_);

  Cursor& cursor = state_.cursor;
  // A cursor that still shows when the pointer comes back elsewhere fades out first, and quickly.
  constexpr int kHurriedTicks = 4;
  leaving_ = input_.position && cursor.opacity > 0 && (leaving_ || was_away || input_.arrives);
  if (leaving_) {
    cursor.opacity = eased_towards(cursor.opacity, false, kHurriedTicks);
  } else {
    cursor.position = input_.position.value_or(cursor.position);
    cursor.opacity =
        eased_towards(cursor.opacity, input_.position.has_value(), input_.position ? 6 : 12);
  }
  cursor.pressure = eased_towards(cursor.pressure, input_.down, 4);
  const std::optional<NodeId> held = state_.simulation.held();
  if (held && held->thread != cursor.lit_thread) {
    cursor.lit_thread = held->thread;
    cursor.light = 0;
  }
  cursor.light = eased_towards(cursor.light, held.has_value(), held ? 6 : 20);
}

Pose Take::pose() const {
  const std::span<const Vec2> nodes = state_.simulation.positions();
  return {.nodes = {nodes.begin(), nodes.end()},
          .pointer = input_.position,
          .down = input_.down,
          .held = state_.simulation.held(),
          .cursor = state_.cursor};
}

}  // namespace letterstrings
