#include "drag/script_player.h"

#include <utility>

#include "drag/curve.h"

namespace letterstrings {
namespace {

using Type = Command::Type;
using Action = PointerAction::Type;

/// Where a grab starts, from its node, if the pointer was away.
constexpr Vec2 kEntryOffset{40, 50};

double eased(Ease ease, double t) {
  switch (ease) {
    case Ease::kLinear: return t;
    case Ease::kIn: return t * t;
    case Ease::kOut: return t * (2 - t);
    case Ease::kInOut: break;
  }
  return smoothstep(t);
}

class ScriptPlayer final : public DragPlayer {
 public:
  explicit ScriptPlayer(std::span<const Step> steps) : steps_(steps) {}

  PointerInput at(int tick, std::span<const Vec2> nodes) override {
    if (current_ == steps_.size()) return {};
    input_ = {.position = position_};
    for (; current_ < steps_.size(); ++current_, begun_ = false) {
      const Step& step = steps_[current_];
      if (!begun_) begin(step, nodes);
      begun_ = true;
      if (tick > step.start || step.start == step.end) move(step, tick, nodes);
      if (tick < step.end) break;
      finish(step);
    }
    input_.down = down_;
    return input_;
  }

 private:
  void begin(const Step& step, std::span<const Vec2> nodes) {
    const Command& command = *step.command;
    if (command.type == Type::kGrab) {
      let_go(command);
      last_seen_ = nodes[step.node_index];
      from_ = position_.value_or(last_seen_ + kEntryOffset);
    } else if (!command.points.empty()) {
      from_ = position_.value_or(command.points.front());
    }
    if (command.type == Type::kMoveThrough) {
      std::vector<Vec2> points = command.points;
      points.insert(points.begin(), from_);
      curve_ = Curve(std::move(points));
    }
  }

  void move(const Step& step, int tick, std::span<const Vec2> nodes) {
    const Command& command = *step.command;
    const int ticks = step.end - step.start;
    const double t = eased(command.ease, ticks == 0 ? 1 : (tick - step.start) / double(ticks));
    switch (command.type) {
      case Type::kMoveTo: position_ = mix(from_, command.points.front(), t); break;
      case Type::kMoveBy: position_ = from_ + command.points.front() * t; break;
      case Type::kMoveThrough: position_ = curve_.at(t); break;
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

  void finish(const Step& step) {
    const Command& command = *step.command;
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

  void let_go(const Command& command) {
    if (down_) input_.actions.push_back({.type = Action::kRelease, .release = command.release});
    down_ = false;
  }

  std::span<const Step> steps_;
  std::size_t current_ = 0;
  bool begun_ = false;
  std::optional<Vec2> position_;
  bool down_ = false;
  bool left_ = false;
  Vec2 from_;
  Vec2 last_seen_;
  Curve curve_{{Vec2{}}};
  PointerInput input_;
};

}  // namespace

std::unique_ptr<DragPlayer> play_steps(std::span<const Step> steps) {
  return std::make_unique<ScriptPlayer>(steps);
}

}  // namespace letterstrings
