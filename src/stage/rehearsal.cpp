#include "stage/rehearsal.h"

#include <set>

namespace letterstrings {

void rehearse(const Choreography& choreography, int ticks, const Camera& camera, Size size,
              Remarks& remarks) {
  constexpr std::size_t kMostMisses = 10;
  const DragPath::Facts& path = choreography.path->facts();
  const Rig& rig = choreography.layout->rig;
  std::set<int> missed_lines;
  bool strayed = false;
  int press_line = 0;
  Take take(choreography.opening, *choreography.path);
  for (const int last = std::min(ticks, to_ticks(path.seconds) + 1); take.tick() <= last;
       take.advance()) {
    const Simulation& simulation = take.state().simulation;
    for (const PointerAction& action : take.input().actions) {
      if (action.type == PointerAction::Type::kPress) press_line = action.line;
    }
    if (const std::optional<Miss>& miss = simulation.miss();
        miss && missed_lines.size() < kMostMisses && missed_lines.insert(miss->line).second) {
      remarks.warn({path.source, miss->line},
                   "the press at ({:.0f}, {:.0f}) takes nothing; the nearest is thread {} node {} "
                   "at ({:.0f}, {:.0f}){}",
                   miss->pointer.x, miss->pointer.y, miss->nearest.thread + 1, miss->nearest.node,
                   miss->nearest_position.x, miss->nearest_position.y,
                   rig.pinned[rig.index(miss->nearest)] ? ", which is pinned"
                                                        : "; a script's \"grab\" never misses");
    }
    const std::optional<NodeId> held = simulation.held();
    if (!held || strayed) continue;
    const Vec2 at = simulation.positions()[rig.index(*held)];
    strayed = !picture_rect(size).contains(camera.to_pixels(at));
    if (strayed) {
      remarks.warn({path.source, press_line},
                   "at {:.2f} s the held node is outside the picture, at ({:.0f}, {:.0f}); move "
                   "less far, or widen --view",
                   to_seconds(take.tick()), at.x, at.y);
    }
  }
}

}  // namespace letterstrings
