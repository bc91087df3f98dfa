// Moves loose letters as particles, by semi-implicit Euler steps with drag. They never collide with
// each other. The heap is a height field of narrow columns, as in a sandpile model. A letter that
// meets it walks to the lower neighbouring column until the slope is within its own angle of
// repose, and adds its area there. That place is reserved at once, and the letter then slides to
// it. So the cost is about linear in the letters, and a letter at rest never moves or costs a step
// again.

#include "motion/debris.h"

#include "motion/marks.h"

namespace letterstrings {
namespace {

using Phase = Grain::Phase;

/// The share of its speed that a letter keeps each tick while it rises or drifts, like a scrap.
constexpr double kAirDamping = 0.955;
constexpr double kDampingSpread = 0.012;  ///< Some letters fall a little slower than others.
constexpr double kLeastGravity = 0.4;     ///< For letters that must leave; units a tick squared.
constexpr double kGrowthPerTick = 0.15;   ///< The share of the way to the size of yarn.

constexpr double kRestEms = 0.4;  ///< From the heap's surface to the middle of a letter on it.
constexpr double kBouncingShare = 0.3;
constexpr double kLeastBounceSpeed = 4;  ///< Units a tick.

/// Keeps a place for a letter that lands in `column`, as far downhill as it would slide.
Vec2 keep_place(Heap& heap, int column, double size, double chance) {
  const double steepest = mix(0.4, 0.85, chance) * heap.column_width;
  const int last = static_cast<int>(heap.heights.size()) - 1;
  for (;;) {
    const int left = std::max(column - 1, 0);
    const int right = std::min(column + 1, last);
    const bool leftwards = heap.heights[left] == heap.heights[right]
                               ? chance < 0.5
                               : heap.heights[left] < heap.heights[right];
    const int lower = leftwards ? left : right;
    if (heap.heights[column] - heap.heights[lower] <= steepest) break;
    column = lower;
  }
  const double across = std::fmod(chance * 97, 1);
  const Vec2 place{heap.left + (column + across) * heap.column_width,
                   heap.floor - heap.heights[column] - kRestEms * size};
  constexpr double kSquareEms = 0.3;  // Letters overlap in a heap.
  heap.heights[column] += kSquareEms * size * size / heap.column_width;
  return place;
}

void land(Heap& heap, MarkState& state, Grain& grain, double size) {
  const double column = std::floor((state.position.x - heap.left) / heap.column_width);
  if (column < 0 || column >= double(heap.heights.size())) return;
  const double surface = heap.floor - heap.heights[static_cast<int>(column)] - kRestEms * size;
  if (state.position.y < surface) return;
  // A letter stops where it meets the heap, and is never lifted onto it.
  state.position.y = std::max(surface, state.position.y - grain.velocity.y);
  if (!std::exchange(grain.bounced, true) && grain.chance < kBouncingShare &&
      grain.velocity.y > kLeastBounceSpeed) {
    grain.velocity = {grain.velocity.x + grain.spin * 14,
                      -grain.velocity.y * (0.12 + 0.6 * grain.chance)};
    return;
  }
  grain.phase = Phase::kSliding;
  grain.velocity = {};
  grain.rest = keep_place(heap, static_cast<int>(column), size, grain.chance);
  grain.ticks_left = 3 + round_to_int(mix(1.6, 2.6, grain.chance) *
                                      std::sqrt(distance(state.position, grain.rest)));
}

void fall(const Scene& scene, World& world, int mark) {
  MarkState& state = world.marks[mark];
  Grain& grain = world.debris.grains[mark];
  const Physics& physics = world.solver.physics();
  // What makes way for a new shape must go even in a scene with no weight.
  const double gravity = grain.phase == Phase::kLeaving && std::abs(physics.gravity) < kLeastGravity
                             ? (physics.gravity < 0 ? -kLeastGravity : kLeastGravity)
                             : physics.gravity;
  const bool falling = grain.velocity.y * gravity > 0;
  grain.velocity = {grain.velocity.x * kAirDamping + physics.wind,
                    grain.velocity.y * (falling ? physics.damping - kDampingSpread * grain.chance *
                                                                        physics.damping
                                                : kAirDamping) +
                        gravity};
  state.position += grain.velocity;
  const Mark& letter = scene.marks[mark];
  // With no wash under it, a cell's letter would be too faint to follow.
  if (const Figure& figure = scene.figures[letter.figure]; letter.thread < 0)
    state.scale = static_cast<float>(mix(state.scale, yarn_em(figure) / figure.em, kGrowthPerTick));
  if (grain.spin != 0) {  // Yarn does not tumble, and keeps to one depth.
    state.depth = static_cast<float>(mix(
        state.depth, flying_depth(scene.figures[letter.figure], 1 - grain.chance), kGrowthPerTick));
  }
  const double size = letter.size;
  if (grain.phase == Phase::kFalling && grain.velocity.y > 0) {
    land(world.debris.heap, state, grain, size);
    if (grain.phase == Phase::kSliding) world.tally(Happening::Kind::kLanded, state.position.x);
  }
  if (grain.phase != Phase::kSliding && is_lost(world, state.position, size * state.scale, gravity))
    hide(scene, world, mark);
}

void slide(MarkState& state, Grain& grain) {
  // Its speed falls evenly to nothing.
  state.position = mix(state.position, grain.rest, 2.0 / (grain.ticks_left + 1));
  grain.spin *= 0.85;
  if (--grain.ticks_left == 0) grain = {};
}

}  // namespace

void start_heap(const Scene& scene, World& world, const Figure& figure) {
  Heap& heap = world.debris.heap = {};
  if (figure.floor.type == Floor::Type::kNone) return;
  constexpr double kMostColumns = 2000;
  const bool on_edge = figure.floor.type == Floor::Type::kEdge;
  // The edge is that of the picture in which the letters land, and the camera may be on its way
  // there.
  constexpr int kFallTicks = 45;
  const int landing = on_edge ? world.tick + kFallTicks : world.tick;
  const Rect seen = scene.visible_during({world.tick, landing}).grown(4 * figure.em, 0);
  heap = {on_edge ? scene.in_picture.at(landing).bottom : figure.floor.y,
          seen.left,
          std::max(0.8 * figure.em, seen.width() / kMostColumns),
          {}};
  heap.heights.resize(static_cast<std::size_t>(seen.width() / heap.column_width) + 1);
}

void let_fall(const Scene& scene, World& world, int mark, Phase phase, Vec2 push, double tumble,
              Random& random) {
  loosen(scene, world, mark);
  if (!scene.draws(scene.marks[mark])) return hide(scene, world, mark);
  Grain& grain = world.debris.grains[mark];
  grain.phase = phase;
  grain.velocity += push;
  grain.spin = random.between(-tumble, tumble);
  grain.chance = random.next();
}

void move_debris(const Scene& scene, World& world) {
  for (int mark = 0; mark < std::ssize(world.debris.grains); ++mark) {
    Grain& grain = world.debris.grains[mark];
    if (grain.phase == Phase::kStill) continue;
    MarkState& state = world.marks[mark];
    state.right = unit_or(turned(state.right, {1, grain.spin}), {1, 0});
    grain.phase == Phase::kSliding ? slide(state, grain) : fall(scene, world, mark);
  }
}

}  // namespace letterstrings
