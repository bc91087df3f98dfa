#include "plan/duration.h"

#include "base/limits.h"
#include "motion/automatic_story.h"

namespace letterstrings {

void give_up_loop(Settings& settings, const Place& place, std::string_view cause,
                  Diagnostics& diagnostics) {
  if (settings.given.contains("loop")) {
    refuse(place,
           "the clip cannot loop: {}; end as it began (\"morph first\", \"knit first\" or "
           "\"reset\", and then a moment's wait), or use --no-loop",
           cause);
  }
  diagnostics.note(place, "the clip will not loop: {}; --no-loop says that this is meant", cause);
  settings.loop = false;
}

double choose_duration(const Settings& settings, const DragPath& path, int changes) {
  if (settings.drag.type != DragSource::Type::kFile && changes > 0) {
    if (settings.duration && *settings.duration < kLeastSecondsPerChange * changes) {
      refuse(settings.place_of("duration"),
             "a story of {}{} needs at least {:g} s; raise --duration", counted(changes, "change"),
             settings.loop && changes > 1 ? ", with the one that loops back," : "",
             kLeastSecondsPerChange * changes);
    }
    return settings.duration.value_or(usual_story_seconds(changes, settings.loop));
  }
  constexpr double kUsualSeconds = 8;
  if (settings.duration) return *settings.duration;
  if (settings.drag.type != DragSource::Type::kFile) return kUsualSeconds;
  if (path.seconds + path.linger > limits::kSeconds) {
    refuse({path.source}, "the clip would be over the limit of one hour; give a --duration");
  }
  // Rounded, so that a script's ticks and its linger add up to a round figure again.
  return std::floor((path.seconds + path.linger) * 1e5 + 0.5) / 1e5;
}

void check_path_fits(const Settings& settings, const DragPath& path, double seconds,
                     Diagnostics& diagnostics) {
  const bool cut_short = to_ticks(path.seconds) > to_ticks(seconds);
  if (settings.loop && cut_short) {
    refuse({path.source},
           "the path cannot loop: it lasts {:.2f} s and the clip {:.2f} s; raise --duration, or "
           "use --no-loop",
           path.seconds, seconds);
  }
  if (settings.loop && path.holding_since > 0) {
    refuse({path.source, path.holding_since},
           "the path cannot loop: it ends still holding what is pressed here; release first, or "
           "use --no-loop");
  }
  if (settings.drag.type == DragSource::Type::kFile && to_ticks(path.seconds) == 0 &&
      path.cues.empty() && std::ranges::none_of(path.commands, &Command::directs)) {
    diagnostics.warn({path.source},
                     "the path is empty, or ends within its first tick; check its times");
  }
  if (cut_short) {
    diagnostics.warn(
        {path.source},
        "the clip ends at {:.2f} s and cuts the path short, which lasts {:.2f} s; raise --duration",
        seconds, path.seconds);
  }
}

}  // namespace letterstrings
