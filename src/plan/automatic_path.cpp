#include "plan/automatic_path.h"

#include "base/limits.h"
#include "base/stage.h"
#include "motion/automatic_drag.h"
#include "motion/automatic_story.h"
#include "script/improvised_steps.h"
#include "script/schedule.h"

namespace letterstrings {
namespace {

/// A script could not name a place out there.
void check_within_reach(const Settings& settings, const Scene& scene) {
  for (const Vec2 node : scene.hanging) {
    if (stage::kWhole.contains(node)) continue;
    refuse(
        settings.place_of(settings.threads.anchors.empty() ? "drag" : "threads.anchors"),
        "a thread hangs to ({:.0f}, {:.0f}), past the limit of {} units, where the automatic drag "
        "cannot follow; move or shorten it",
        node.x, node.y, limits::kCoordinate);
  }
}

std::vector<Command> gestures_on(const SceneBuilder& builder, int figure, std::uint32_t seed,
                                 double seconds,
                                 std::optional<double> needed_until = std::nullopt) {
  return automatic_gestures(builder.alone(figure), {.seed = seed,
                                                    .seconds = seconds,
                                                    .opening = 0.15,
                                                    .closing = 0.5,
                                                    .needed_until = needed_until});
}

}  // namespace

DragPath opening_path(const Settings& settings) {
  if (settings.story.captions.empty()) return {};
  return schedule(
      {{.type = Command::Type::kCaption, .arguments = {{settings.story.captions.front()}, {}}}},
      "");
}

DragPath improvised(DragPath path, const Settings& settings, const Scene& scene,
                    const SceneBuilder& builder, Diagnostics& diagnostics) {
  const auto gestures_for = [&](const Step& step) {
    check_within_reach(settings, scene);
    // A short time needs a short gesture, which the first draw may not be.
    constexpr std::uint32_t kMostDraws = 12;
    std::vector<Command> gestures;
    for (std::uint32_t draw = 0;
         draw < kMostDraws && std::ranges::none_of(gestures, &Command::moves_pointer); ++draw) {
      gestures = gestures_on(builder, step.figure,
                             settings.seed + static_cast<std::uint32_t>(step.start) + draw,
                             to_seconds(step.end - step.start));
    }
    return gestures;
  };
  return with_improvised_steps(std::move(path), gestures_for, diagnostics);
}

DragPath automatic_path(const Settings& settings, const Scene& scene, const SceneBuilder& builder,
                        std::vector<ShapeRequest> later, double seconds,
                        std::optional<double> last_moment) {
  constexpr const char* kSource = "the automatic drag";
  check_within_reach(settings, scene);
  if (!later.empty()) {
    const auto improvise = [&](int figure, double start, double time) {
      return gestures_on(
          builder, figure, settings.seed + static_cast<std::uint32_t>(figure), time,
          last_moment ? std::optional(std::max(*last_moment - start, 0.0)) : std::nullopt);
    };
    return schedule(automatic_story(scene, {.style = settings.story.chosen_style(),
                                            .shapes = std::move(later),
                                            .seconds = seconds,
                                            .loops = settings.loop,
                                            .captions = settings.story.captions,
                                            .reveals = settings.story.reveal && !settings.loop,
                                            .improvise = improvise}),
                    kSource);
  }
  const bool falls_first = start_pose(settings) == StartPose::kBuilt && !settings.loop &&
                           scene.figures.front().targets.falls_into_place;
  const GestureRequest request{.seed = settings.seed,
                               .seconds = seconds,
                               .opening = falls_first ? 1.1 : 0.3,
                               .closing = settings.loop ? 1.4 : 0.9,
                               .needed_until = last_moment};
  return schedule(automatic_gestures(builder.alone(0), request), kSource);
}

}  // namespace letterstrings
