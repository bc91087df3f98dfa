#include "script/plot.h"

#include "base/limits.h"
#include "base/timing.h"

namespace letterstrings {

using Type = Command::Type;

void Plot::follow(Step& step) {
  const Command& command = path_->command_of(step);
  step.figure = figure_;
  if (command.type == Type::kStartEmpty) {
    if (acted_) refuse(path_->place_of(step), "\"start empty\" must come before any other action");
    path_->starts_empty = true;
    gone_since_ = command.line;
  } else if (command.type == Type::kReset) {
    reset(step.end);
    step.figure = 0;
    path_->changes_since = path_->starts_empty ? command.line : 0;
  } else if (command.type == Type::kGrab) {
    refuse_if_gone(step, step.end);
  } else if (command.type == Type::kImprovise) {
    refuse_if_gone(step, step.start);
  } else if (command.type == Type::kReveal) {
    refuse_if_gone(step, step.start);
    path_->changes_since = command.line;
  } else if (command.is_cue()) {
    start_effect(step);
  }
  acted_ = acted_ || !command.directs() || step.end > step.start;
}

void Plot::refuse_if_gone(const Step& step, int tick) const {
  if (gone_since_ > 0) {
    refuse(
        path_->place_of(step),
        "the shape and its threads are gone since line {}; bring one in with morph, knit or reset",
        gone_since_);
  }
  if (latest_ && tick < latest_->end + (path_->command_of(step).type == Type::kGrab ? 1 : 0)) {
    refuse(path_->place_of(step), "the shape of line {} is still arriving; wait {:.2f} s more",
           path_->command_of(*latest_).line, to_seconds(std::max(1, latest_->end - tick)));
  }
}

void Plot::start_effect(Step& step) {
  const Command& command = path_->command_of(step);
  // These take over whatever letters there are, unless those are on their way into a shape.
  const bool takes_over = command.shape || command.type == Type::kBurst;
  if (!takes_over || gone_since_ == 0) refuse_if_gone(step, step.start);
  path_->changes_since = command.line;
  if (command.shape) {
    if (++figures_ > limits::kShapes)
      refuse(path_->place_of(step), "the clip is over the limit of {} shapes", limits::kShapes);
    figure_ = step.figure = figures_ - 1;
    gone_since_ = 0;
    latest_ = step;
    const bool is_first =
        command.shape->source == ShapeRequest::Source::kFirst && command.shape->overrides.empty();
    if (is_first && !path_->starts_empty) path_->changes_since = 0;
  } else if (command.type != Type::kCutThread) {
    gone_since_ = command.line;
    if (path_->starts_empty) path_->changes_since = 0;
  }
  path_->cues.push_back(step);
}

void Plot::reset(int tick) {
  // Those of this very tick would only start after it.
  for (auto cue = path_->cues.rbegin(); cue != path_->cues.rend() && cue->start == tick; ++cue)
    cue->end = -1;
  figure_ = gone_since_ = 0;
  latest_.reset();
}

}  // namespace letterstrings
