#include "script/schedule.h"

#include <algorithm>

#include "base/limits.h"
#include "base/timing.h"
#include "script/plot.h"
#include "script/recording.h"
#include "script/script_clock.h"
#include "script/script_parser.h"

namespace letterstrings {
namespace {

using Type = Command::Type;

/// Calls `visit` with the index of each command in the order in which they run.
template <typename Visit>
void unroll(std::span<const Command> commands, const Visit& visit) {
  struct Loop {
    int body;
    int left;
  };
  std::vector<Loop> loops;
  int skipped_depth = 0;  // Inside "repeat 0".
  for (int i = 0; i < std::ssize(commands); ++i) {
    const Command& command = commands[i];
    if (command.type == Type::kRepeat) {
      if (skipped_depth > 0 || command.count == 0) {
        ++skipped_depth;
      } else {
        loops.push_back({i, command.count});
      }
    } else if (skipped_depth > 0) {
      if (command.type == Type::kEnd) --skipped_depth;
    } else if (command.type != Type::kEnd) {
      visit(i);
    } else if (--loops.back().left > 0) {
      i = loops.back().body;
    } else {
      loops.pop_back();
    }
  }
}

class Scheduler {
 public:
  explicit Scheduler(DragPath& path) : path_(&path), plot_(path) {}

  void add(int index) {
    const Command& command = path_->commands[index];
    const auto place = [&] { return Place{path_->source, command.line, command.column}; };
    if (command.type == Type::kLinger) {
      const bool is_moment = command.time_form.is_moment;
      path_->linger =
          clock_.seconds_of(command, is_moment ? to_ticks(path_->seconds) : now_, place());
      return;
    }
    if (command.type == Type::kTempo) clock_.set_tempo(command);
    if (!present_ && (command.type == Type::kMoveBy || command.type == Type::kPress)) {
      refuse(place(), "the pointer is away here; bring it in with \"move to\" or \"grab\" first");
    }
    Step step{index, now_, end_of(command, place())};
    step.done = step.end;
    plot_.follow(step);
    if (command.shape) arrival_tick_ = step.end;
    path_->seconds = std::max(path_->seconds, to_seconds(step.end));
    if (command.meanwhile) step.end = step.start;
    const int ticks = step.end - step.start;
    path_->steps.push_back(step);
    now_ = step.end;
    if (path_->seconds > limits::kSeconds) {
      refuse(place(), "the script runs past the limit of one hour");
    }
    if (ticks > 0) visits_ = 0;
    present_ = command.moves_pointer() || (present_ && command.type != Type::kLeave);
    note_effects(command);
  }

 private:
  int end_of(const Command& command, const Place& place) {
    if (command.type == Type::kTempo) return now_;
    if (command.type == Type::kPlay) {
      if (!command.samples) refuse(place, "only a script in a file can play a recording");
      return now_ + last_tick_of(*command.samples);
    }
    // A tick has one position, so a jump waits for the next if the button has just used this one.
    // A shape, too, is only there to be taken a tick after it has arrived.
    const bool jumps = command.moves_pointer() && (button_tick_ == now_ || arrival_tick_ == now_);
    const bool gradual = command.shape || command.type == Type::kUnravel ||
                         command.type == Type::kCrumble || command.type == Type::kCutThrough;
    return clock_.end_of(command, now_, jumps || gradual ? 1 : 0, place);
  }

  void note_effects(const Command& command) {
    switch (command.type) {
      case Type::kPlay:
        present_ = command.samples->back().position.has_value();
        path_->holding_since = command.samples->back().down ? command.line : 0;
        button_tick_ = now_;
        break;
      case Type::kGrab:
      case Type::kPress:
        path_->holding_since = command.line;
        button_tick_ = now_;
        break;
      case Type::kCutThrough: path_->holding_since = 0; break;
      case Type::kImprovise: present_ = false; [[fallthrough]];
      case Type::kRelease:
      case Type::kLeave:
      case Type::kReset:
        path_->holding_since = 0;
        button_tick_ = now_;
        break;
      case Type::kStiffness:
        path_->greatest_stiffness = std::max(path_->greatest_stiffness, command.count);
        break;
      default: break;
    }
    if ((command.type == Type::kPress || command.type == Type::kReset || command.is_cue()) &&
        ++visits_ > path_->most_visits) {
      path_->most_visits = visits_;
      path_->most_visits_line = command.line;
    }
  }

  DragPath* path_;
  Plot plot_;
  ScriptClock clock_;
  int now_ = 0;
  int arrival_tick_ = -1;
  int button_tick_ = -1;
  int visits_ = 0;  ///< In this tick.
  bool present_ = false;
};

DragPath schedule_recording(std::vector<Sample> samples, const std::string& source) {
  DragPath path{
      .source = source, .steps = {{.end = last_tick_of(samples)}}, .seconds = samples.back().time};
  for (auto sample = samples.rbegin(); sample != samples.rend() && sample->down; ++sample) {
    path.holding_since = sample->line;
  }
  path.commands = {{.type = Type::kPlay,
                    .samples = std::make_shared<const std::vector<Sample>>(std::move(samples))}};
  return path;
}

}  // namespace

DragPath schedule(std::vector<Command> commands, std::string source) {
  DragPath path{.source = std::move(source), .commands = std::move(commands)};
  Scheduler scheduler(path);
  unroll(path.commands, [&](int index) { scheduler.add(index); });
  return path;
}

DragPath read_drag_path(std::string_view text, const std::string& source, Diagnostics& diagnostics,
                        const std::function<void(Command&)>& complete) {
  if (names_recording(source))
    return schedule_recording(read_recording(text, source, diagnostics), source);
  std::vector<Command> commands = parse_script(text, source);
  if (complete) std::ranges::for_each(commands, complete);
  return schedule(std::move(commands), source);
}

}  // namespace letterstrings
