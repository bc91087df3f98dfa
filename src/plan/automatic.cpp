#include "plan/automatic.h"

#include "base/stage.h"
#include "plan/story.h"

namespace letterstrings {
namespace {

constexpr const char* kSource = "the automatic drag";

/// A script could not name a place out there.
void check_within_reach(const Settings& settings, const Layout& layout) {
  for (const Vec2 node : layout.hanging) {
    if (stage::kWhole.contains(node)) continue;
    refuse(
        settings.place_of(settings.threads.anchors.empty() ? "drag" : "threads.anchors"),
        "a thread hangs to ({:.0f}, {:.0f}), past the limit of {} units, where the automatic drag "
        "cannot follow; move or shorten it",
        node.x, node.y, limits::kCoordinate);
  }
}

/// For gestures that fill a gap between other things.
GestureRequest interlude(std::uint32_t seed, double seconds) {
  return {.seed = seed, .seconds = seconds, .opening = 0.15, .closing = 0.5};
}

std::string story_lines(const Brief& brief, const Layout& layout, const SceneBuilder& builder,
                        std::optional<double> last_moment) {
  const Settings& settings = brief.settings;
  const auto improvise = [&](int figure, double start, double seconds) {
    GestureRequest request = interlude(settings.seed + static_cast<std::uint32_t>(figure), seconds);
    if (last_moment) request.needed_until = std::max(*last_moment - start, 0.0);
    return make_up_gestures(builder.alone(figure), request);
  };
  return automatic_story(layout, {.seed = settings.seed,
                                  .style = settings.story.chosen_style(),
                                  .shapes = brief.later_shapes(),
                                  .seconds = brief.duration(),
                                  .loops = settings.loop,
                                  .captions = settings.story.captions,
                                  .reveals = settings.story.reveal && !settings.loop,
                                  .improvise = improvise});
}

std::string gesture_lines(const Settings& settings, StartPose pose, const Scene& scene,
                          double seconds, std::optional<double> last_moment) {
  const bool falls_first =
      pose == StartPose::kBuilt && !settings.loop && scene.figures.front().targets.falls_into_place;
  const auto [lines, ticks] = make_up_gestures(scene, {.seed = settings.seed,
                                                       .seconds = seconds,
                                                       .opening = falls_first ? 1.1 : 0.3,
                                                       .closing = settings.loop ? 1.4 : 0.9,
                                                       .needed_until = last_moment});
  return lines + script_line::linger(std::max(seconds - to_seconds(ticks), 0.0));
}

}  // namespace

Script automatic_script(const Brief& brief, StartPose pose, const Layout& layout,
                        const SceneBuilder& builder, std::optional<double> last_moment) {
  const Settings& settings = brief.settings;
  check_within_reach(settings, layout);
  const std::string lines =
      layout.figures.size() > 1
          ? story_lines(brief, layout, builder, last_moment)
          : gesture_lines(settings, pose, builder.alone(0), brief.duration(), last_moment);
  return parse_script(
      fmt::format("version {}\n# The automatic drag for seed {}, in a clip of {} s.\n{}",
                  settings.version, settings.seed, brief.duration(), lines),
      kSource);
}

Script opening_script(const Settings& settings) {
  const std::vector<std::string>& captions = settings.story.captions;
  return parse_script(captions.empty() ? "" : "caption " + quoted_for_script(captions.front()),
                      kSource);
}

Script improvisation(const Settings& settings, const Layout& layout, const SceneBuilder& builder,
                     int figure, Span span, const Place& place, Diagnostics& diagnostics) {
  constexpr int kLeastTicks = 45;  // No gesture fits in less.
  // A short time needs a short gesture, which the first draw may not be.
  constexpr std::uint32_t kMostDraws = 12;
  const int ticks = span.end - span.start;
  for (std::uint32_t draw = 0; draw < kMostDraws && ticks >= kLeastTicks; ++draw) {
    check_within_reach(settings, layout);
    const std::uint32_t seed = settings.seed + static_cast<std::uint32_t>(span.start) + draw;
    Gestures gestures = make_up_gestures(builder.alone(figure), interlude(seed, to_seconds(ticks)));
    if (!gestures.lines.empty()) return parse_script(std::move(gestures.lines), kSource);
  }
  diagnostics.warn(place,
                   "no gesture fits here, so this only waits; it needs threads, and about 2 s");
  return {};
}

}  // namespace letterstrings
