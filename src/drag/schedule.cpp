#include "drag/schedule.h"

#include <algorithm>

#include "base/limits.h"
#include "base/timing.h"
#include "drag/script_player.h"

namespace letterstrings {
namespace {

using Type = Command::Type;

NodeId find_node(const Command& grab, const std::string& source, const DragTargets& targets) {
  const int threads = static_cast<int>(targets.threads.size());
  if (threads == 0) refuse({source, grab.line, grab.column}, "the scene has no threads to grab");
  const int thread = grab.thread.percent ? round_to_int(grab.thread.value / 100 * (threads - 1))
                                         : static_cast<int>(grab.thread.value) - 1;
  if (thread < 0 || thread >= threads) {
    refuse({source, grab.line, grab.thread.column},
           "there is no thread {}; the scene has threads 1 to {} (a percentage suits any scene)",
           thread + 1, threads);
  }
  const ThreadSpan span = targets.threads[thread];
  const auto pinned = [&](int node) { return targets.pinned[span.first + node]; };
  int node = static_cast<int>(grab.node.value);
  if (grab.node.percent) {
    node = round_to_int(grab.node.value / 100 * (span.count - 1));
    if (pinned(node) && span.count > 1) node += node == 0 ? 1 : -1;
  }
  const Place place{source, grab.line, grab.node.column};
  if (node >= span.count) {
    refuse(place, "there is no node {}; thread {} has nodes 0 to {}", node, thread + 1,
           span.count - 1);
  }
  if (pinned(node)) {
    refuse(place, "node {} of thread {} is pinned, and cannot be grabbed", node, thread + 1);
  }
  return {thread, node};
}

class Script final : public DragPath {
 public:
  Script(std::vector<Command> commands, const std::string& source, const DragTargets& targets)
      : commands_(std::move(commands)), facts_{.source = source} {
    struct Loop {
      std::size_t body;
      int left;
    };
    std::vector<Loop> loops;
    int skipped_depth = 0;  // Inside "repeat 0".
    for (std::size_t i = 0; i < commands_.size(); ++i) {
      const Command& command = commands_[i];
      if (command.type == Type::kRepeat) {
        if (skipped_depth > 0 || command.count == 0) {
          ++skipped_depth;
        } else {
          loops.push_back({i, command.count});
        }
      } else if (skipped_depth > 0) {
        if (command.type == Type::kEnd) --skipped_depth;
      } else if (command.type != Type::kEnd) {
        add(command, targets);
      } else if (--loops.back().left > 0) {
        i = loops.back().body;
      } else {
        loops.pop_back();
      }
    }
    facts_.seconds = to_seconds(now_);
  }

  [[nodiscard]] std::unique_ptr<DragPlayer> play() const override { return play_steps(steps_); }
  [[nodiscard]] const Facts& facts() const override { return facts_; }

 private:
  void add(const Command& command, const DragTargets& targets) {
    const auto place = [&] { return Place{facts_.source, command.line, command.column}; };
    if (command.type == Type::kLinger) {
      facts_.linger = command.seconds;
      return;
    }
    if (!present_ && (command.type == Type::kMoveBy || command.type == Type::kPress)) {
      refuse(place(), "the pointer is away here; bring it in with \"move to\" or \"grab\" first");
    }
    const bool moves = command.type == Type::kGrab || command.type >= Type::kMoveTo;
    // A tick has one position, so a jump waits for the next if the button has just used this one.
    const int least = moves && button_tick_ == now_ ? 1 : 0;
    Step step{&command, now_, now_ + std::max(least, to_ticks(command.seconds))};
    now_ = step.end;
    if (now_ > limits::kSeconds * kTicksPerSecond) {
      refuse(place(), "the script runs past the limit of one hour");
    }
    if (step.end > step.start) visits_ = 0;
    if ((command.type == Type::kPress || command.type == Type::kReset) &&
        ++visits_ > facts_.most_visits) {
      facts_.most_visits = visits_;
      facts_.most_visits_line = command.line;
    }
    present_ = moves || (present_ && command.type != Type::kLeave);
    switch (command.type) {
      case Type::kGrab:
        step.node = find_node(command, facts_.source, targets);
        step.node_index = targets.threads[step.node.thread].first + step.node.node;
        [[fallthrough]];
      case Type::kPress:
        facts_.holding_since = command.line;
        button_tick_ = now_;
        break;
      case Type::kRelease:
      case Type::kLeave:
      case Type::kReset:
        facts_.holding_since = 0;
        button_tick_ = now_;
        break;
      case Type::kStiffness:
        facts_.greatest_stiffness = std::max(facts_.greatest_stiffness, command.count);
        break;
      default: break;
    }
    steps_.push_back(step);
  }

  std::vector<Command> commands_;
  std::vector<Step> steps_;
  Facts facts_;
  int now_ = 0;
  int button_tick_ = -1;
  int visits_ = 0;  ///< In this tick.
  bool present_ = false;
};

}  // namespace

std::shared_ptr<const DragPath> schedule(std::vector<Command> commands, const std::string& source,
                                         const DragTargets& targets) {
  return std::make_shared<Script>(std::move(commands), source, targets);
}

}  // namespace letterstrings
