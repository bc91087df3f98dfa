#include "picture/spotlight.h"

#include <map>

namespace letterstrings {

std::vector<Spotlight> spotlights_of(const Scene& scene) {
  constexpr int kFadeTicks = 12;
  std::vector<Spotlight> spotlights;
  for (int figure = 0; figure < std::ssize(scene.figures); ++figure) {
    std::map<int, Track<double>> presences;  // By entry.
    int lit = -1;
    const auto light = [&](int entry, int tick) {
      const Span span{tick, tick == 0 ? 0 : tick + kFadeTicks};
      if (lit >= 0) presences[lit].change(span, 0);
      if (entry >= 0) presences[entry].change(span, 1);
      lit = entry;
    };
    light(scene.figures[figure].spotlit, 0);
    for (const auto& [tick, entries] : scene.timeline.spotlights) light(entries[figure], tick);
    for (auto& [entry, presence] : presences) {
      presence.close_loop(scene.loop_ticks);
      spotlights.push_back({figure, entry, presence});
    }
  }
  return spotlights;
}

}  // namespace letterstrings
