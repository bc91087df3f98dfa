#include "script/player.h"

#include <utility>

#include "script/recording.h"

namespace letterstrings {
namespace {

using Type = Command::Type;
using Action = PointerAction::Type;

/// Where a grab starts, from its node, if the pointer was away.
constexpr Vec2 kEntryOffset{40, 50};

}  // namespace

PointerInput DragPlayer::next(std::span<const Vec2> nodes) {
  ++tick_;
  if (current_ == path_->steps.size()) return {};
  input_ = {.position = position_};
  for (; current_ < path_->steps.size(); ++current_, begun_ = false) {
    const Step& step = path_->steps[current_];
    if (!std::exchange(begun_, true)) begin(step, nodes);
    if (path_->command_of(step).type == Type::kPlay) {
      replay(step);
    } else if (tick_ > step.start || step.start == step.end) {
      move(step, nodes);
    }
    if (tick_ < step.end) break;
    finish(step);
  }
  input_.down = down_;
  return input_;
}

void DragPlayer::begin(const Step& step, std::span<const Vec2> nodes) {
  const Command& command = path_->command_of(step);
  if (command.type == Type::kGrab) {
    let_go(command);
    last_seen_ = nodes[step.node_index];
    from_ = position_.value_or(last_seen_ + kEntryOffset);
  } else if (command.type == Type::kPlay) {
    let_go(command);
    left_ = std::exchange(position_, std::nullopt).has_value() || left_;
  } else if (command.moves_pointer()) {
    from_ = position_.value_or(command.points.front());
  }
  if (command.type == Type::kMoveThrough) {
    std::vector<Vec2> points = command.points;
    points.insert(points.begin(), from_);
    curve_ = Curve(std::move(points));
  }
  if (command.type == Type::kCutThrough) {
    let_go(command);
    // The way there is no part of the curve, or it would bend the cut.
    curve_ = Curve(command.points);
    const double lead = distance(from_, command.points.front());
    blade_from_ = std::min(lead / std::max(lead + curve_.length(), 1e-9), 0.9);
    travelled_ = 0;
  }
}

void DragPlayer::move(const Step& step, std::span<const Vec2> nodes) {
  const Command& command = path_->command_of(step);
  const int ticks = step.end - step.start;
  const double t = eased(command.ease, ticks == 0 ? 1 : (tick_ - step.start) / double(ticks));
  switch (command.type) {
    case Type::kMoveTo: position_ = mix(from_, command.points.front(), t); break;
    case Type::kMoveBy: position_ = from_ + command.points.front() * t; break;
    case Type::kMoveThrough: position_ = curve_.at(t); break;
    case Type::kCutThrough: slash(t); break;
    case Type::kGrab: {
      // Aim where the node is about to be, so that taking it does not jerk it back.
      const Vec2 node = nodes[step.node_index];
      position_ = mix(from_, node * 2 - last_seen_, t);
      last_seen_ = node;
      input_.aimed_at = step.node.thread;
      break;
    }
    default: return;
  }
  input_.position = position_;
  input_.arrives = input_.arrives || std::exchange(left_, false);
}

void DragPlayer::slash(double t) {
  if (t < blade_from_) {
    position_ = mix(from_, curve_.at(0), t / blade_from_);
    return;
  }
  const double along = (t - blade_from_) / (1 - blade_from_);
  // A tick may span a bend, so the blade is given a few points.
  for (int i = 0; i <= 4; ++i) input_.blade.push_back(curve_.at(mix(travelled_, along, i / 4.0)));
  position_ = curve_.at(travelled_ = along);
}

void DragPlayer::replay(const Step& step) {
  const std::optional<Sample> sample =
      sample_at(*path_->command_of(step).samples, tick_ - step.start);
  if (!sample) return;
  input_.position = position_ = sample->position;
  input_.arrives = input_.arrives || std::exchange(left_, false);
  if (std::exchange(down_, sample->down) == sample->down) return;
  input_.actions.push_back(
      {.type = down_ ? Action::kPress : Action::kRelease, .line = sample->line});
}

void DragPlayer::finish(const Step& step) {
  const Command& command = path_->command_of(step);
  switch (command.type) {
    case Type::kGrab:
      input_.actions.push_back({.type = Action::kPress, .line = command.line, .node = step.node});
      down_ = true;
      break;
    case Type::kPress:
      if (!down_) input_.actions.push_back({.type = Action::kPress, .line = command.line});
      down_ = true;
      break;
    case Type::kLeave:
      position_.reset();  // From the next tick.
      left_ = true;
      [[fallthrough]];
    case Type::kRelease: let_go(command); break;
    case Type::kStiffness:
      input_.actions.push_back({.type = Action::kStiffness, .stiffness = command.count});
      break;
    case Type::kReset:
      input_.actions.push_back({.type = Action::kReset});
      down_ = false;
      break;
    default: break;
  }
}

void DragPlayer::let_go(const Command& command) {
  if (down_) input_.actions.push_back({.type = Action::kRelease, .release = command.release});
  down_ = false;
}

}  // namespace letterstrings
