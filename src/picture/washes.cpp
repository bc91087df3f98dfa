#include "picture/washes.h"

#include "settings/versions.h"

namespace letterstrings {
namespace {

Track<double> opacity_track(const Settings& settings, std::span<const KeyChange> changes,
                            const Scene& scene) {
  const auto opacity = [](const Settings& now) {
    return now.shape.wash.value_or(behaviour_of(now).wash);
  };
  Track track(opacity(settings));
  follow_keys(
      changes, settings, [](const Key& key) { return key.name == "shape.wash"; },
      [&](const KeyChange& change, const Settings& now) {
        track.change(change.span, opacity(now));
      });
  track.close_loop(scene.loop_ticks);
  return track;
}

}  // namespace

std::vector<Wash> washes_of(std::span<const Settings> figures, std::span<const KeyChange> changes,
                            const Scene& scene) {
  std::vector<Wash> washes;
  for (int figure = 0; figure < std::ssize(figures); ++figure) {
    Wash wash{opacity_track(figures[figure], changes, scene)};
    if (figure < std::ssize(scene.timeline.revealed))
      wash.revealed = scene.timeline.revealed[figure];
    const bool shows =
        std::ranges::max(wash.opacity.stops()) + std::ranges::max(wash.revealed.stops()) > 0;
    if (shows && scene.figures[figure].artwork)
      wash.patches = wash_patches(scene, scene.figures[figure]);
    washes.push_back(std::move(wash));
  }
  return washes;
}

}  // namespace letterstrings
