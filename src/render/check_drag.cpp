#include "render/check_drag.h"

#include <set>

namespace letterstrings {

void check_drag(const Choreography& choreography, int ticks, const Camera& camera, Size size,
                Diagnostics& diagnostics) {
  constexpr std::size_t kMostMisses = 10;
  const DragPath::Facts& path = choreography.path->facts();
  const Rig& rig = choreography.layout->rig;
  std::set<int> missed_lines;
  bool strayed = false;
  int press_line = 0;
  Rect way;
  bool seen = false;
  Take take(choreography.opening, *choreography.path);
  for (const int last = std::min(ticks, to_ticks(path.seconds) + 1); take.tick() <= last;
       take.advance()) {
    const Simulation& simulation = take.state().simulation;
    for (const PointerAction& action : take.input().actions) {
      if (action.type == PointerAction::Type::kPress) press_line = action.line;
    }
    if (const std::optional<Vec2> pointer = take.input().position) {
      way.include(*pointer);
      seen = seen || picture_rect(size).contains(camera.to_pixels(*pointer));
    }
    if (const std::optional<Miss>& miss = simulation.miss();
        miss && missed_lines.size() < kMostMisses && missed_lines.insert(miss->line).second) {
      diagnostics.warn(
          {path.source, miss->line},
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
      diagnostics.warn(
          {path.source, press_line},
          "at {:.2f} s the held node is outside the picture, at ({:.0f}, {:.0f}); move "
          "less far, or widen --view",
          to_seconds(take.tick()), at.x, at.y);
    }
  }
  if (!way.empty() && !seen) {
    const Vec2 first = camera.to_stage({0, 0});
    const Vec2 last = camera.to_stage({double(size.width), double(size.height)});
    diagnostics.note(
        {path.source},
        "the pointer stays near ({:.0f}, {:.0f}), outside the picture, which shows x {:.0f} "
        "to {:.0f} and y {:.0f} to {:.0f}; if those are screen pixels, convert them to "
        "stage units (\"still --guides\" draws these)",
        way.centre().x, way.centre().y, first.x, last.x, first.y, last.y);
  }
}

}  // namespace letterstrings
