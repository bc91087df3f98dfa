#include "script/improvised_steps.h"

#include <algorithm>
#include <utility>

#include "script/schedule.h"

namespace letterstrings {
namespace {

using Type = Command::Type;

/// No gesture fits in less.
constexpr int kLeastTicks = 45;

}  // namespace

DragPath with_improvised_steps(DragPath path, const GestureSource& gestures_for,
                               Diagnostics& diagnostics) {
  for (const Step& step : std::exchange(path.steps, {})) {
    path.steps.push_back(step);
    if (path.command_of(step).type != Type::kImprovise) continue;
    path.steps.back().end = step.start;
    const Place place = path.place_of(step);
    const auto add = [&](Command command, int start, int end) {
      command.line = place.line;
      command.column = place.column;
      command.improvised = true;
      path.steps.push_back({static_cast<int>(path.commands.size()), start, end, end, step.figure});
      path.commands.push_back(std::move(command));
    };
    add({.type = Type::kLeave}, step.start, step.start);
    const DragPath gestures =
        schedule(step.end - step.start < kLeastTicks ? std::vector<Command>() : gestures_for(step),
                 path.source);
    if (std::ranges::none_of(gestures.commands, &Command::moves_pointer))
      diagnostics.warn(place,
                       "no gesture fits here, so this only waits; it needs threads, and about 2 s");
    for (const Step& made : gestures.steps) {
      if (step.start + made.end > step.end) break;
      add(gestures.command_of(made), step.start + made.start, step.start + made.end);
    }
    const int last = path.steps.back().end;
    add({.type = Type::kLeave}, last, last);
    add({.type = Type::kWait}, last, step.end);
  }
  return path;
}

}  // namespace letterstrings
