#include "picture/washes.h"

#include "picture/key_changes.h"
#include "settings/versions.h"

namespace letterstrings {
namespace {

using Type = Command::Type;

Track<double> opacity_track(const Settings& settings, const Scene& scene) {
  const auto opacity = [](const Settings& now) {
    return now.shape.wash.value_or(behaviour_of(now).wash);
  };
  Track track(opacity(settings));
  follow_keys(
      scene.path, settings, [](const Key& key) { return key.name == "shape.wash"; },
      [&](const Step& step, const Key&, const Settings& now) {
        track.change(step.start, step.done, opacity(now));
      });
  track.close_loop(scene.loop_ticks);
  return track;
}

void follow_reveal(Wash& wash, int figure, const Scene& scene, const Step& step) {
  const Command& command = scene.path.command_of(step);
  if (command.type == Type::kReveal && step.figure == figure) {
    if (!scene.figures[figure].artwork) {
      refuse(scene.path.place_of(step),
             "there is no artwork to reveal; give --shape-file, --shape-text or a --shape other "
             "than the blob");
    }
    wash.revealed.change(step.start, step.done, 1);
  } else if (command.ends_reveal() && wash.revealed.at(step.start) > 0) {
    constexpr int kTicks = 15;
    wash.revealed.change(step.start, step.start + (command.type == Type::kReset ? 0 : kTicks), 0);
  }
}

}  // namespace

std::vector<Wash> washes_of(std::span<const Settings> figures, const Scene& scene) {
  std::vector<Wash> washes;
  for (int figure = 0; figure < std::ssize(figures); ++figure) {
    Wash wash{opacity_track(figures[figure], scene)};
    for (const Step& step : scene.path.steps) follow_reveal(wash, figure, scene, step);
    const bool shows =
        std::ranges::max(wash.opacity.stops()) + std::ranges::max(wash.revealed.stops()) > 0;
    if (shows && scene.figures[figure].artwork)
      wash.patches = wash_patches(scene, scene.figures[figure]);
    washes.push_back(std::move(wash));
  }
  return washes;
}

}  // namespace letterstrings
