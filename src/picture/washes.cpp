#include "picture/washes.h"

#include "settings/live_keys.h"
#include "settings/versions.h"

namespace letterstrings {
namespace {

using Type = Command::Type;

void follow_step(Wash& wash, int figure, Settings& settings, const Scene& scene, const Step& step) {
  const Command& command = scene.path.command_of(step);
  if (command.type == Type::kSet) {
    const auto& [value, place] = command.arguments[1];
    const Key& key = live_key(command.arguments[0].text, place);
    if (key.name != "shape.wash") return;
    set_live(settings, key, value, place);
    wash.opacity.change(step.start, step.done,
                        settings.shape.wash.value_or(behaviour_of(settings).wash));
  } else if (command.type == Type::kReveal && step.figure == figure) {
    if (!scene.figures[figure].artwork) {
      refuse(scene.path.place_of(step),
             "there is no artwork to reveal; give --shape-file, --shape-text or a --shape other "
             "than the blob");
    }
    wash.revealed.change(step.start, step.done, 1);
  } else if ((command.is_cue() || command.type == Type::kGrab || command.type == Type::kReset) &&
             wash.revealed.at(step.start) > 0) {
    // The letters are wanted again.
    constexpr int kTicks = 15;
    wash.revealed.change(step.start, step.start + (command.type == Type::kReset ? 0 : kTicks), 0);
  }
}

}  // namespace

std::vector<Wash> washes_of(std::span<const Settings> figures, const Scene& scene) {
  std::vector<Wash> washes;
  for (int figure = 0; figure < std::ssize(figures); ++figure) {
    Settings settings = figures[figure];
    Wash wash{Track(settings.shape.wash.value_or(behaviour_of(settings).wash))};
    for (const Step& step : scene.path.steps) follow_step(wash, figure, settings, scene, step);
    wash.opacity.close_loop(scene.loop_ticks);
    const bool shows =
        std::ranges::max(wash.opacity.stops()) + std::ranges::max(wash.revealed.stops()) > 0;
    if (shows && scene.figures[figure].artwork)
      wash.patches = wash_patches(scene, scene.figures[figure]);
    washes.push_back(std::move(wash));
  }
  return washes;
}

}  // namespace letterstrings
