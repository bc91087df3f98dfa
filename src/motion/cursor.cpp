#include "motion/cursor.h"

namespace letterstrings {
namespace {

/// Ticks that a value takes from 0 to 1, and from 1 to 0.
struct Pace {
  int rising;
  int falling;
};

void ease(double& value, bool rises, Pace pace) {
  value = std::clamp(value + (rises ? 1.0 / pace.rising : -1.0 / pace.falling), 0.0, 1.0);
}

}  // namespace

void show_at_once(Cursor& cursor, const PointerInput& pointer) {
  cursor.leaving = false;
  if (!pointer.position) return;
  cursor.position = *pointer.position;
  cursor.opacity = 1;
  cursor.pressure = pointer.down ? 1 : 0;
}

void follow(Cursor& cursor, const PointerInput& pointer, std::optional<NodeId> held) {
  // A cursor that still shows when the pointer comes back elsewhere fades out first, and quickly.
  cursor.leaving = pointer.position && cursor.opacity > 0 && (cursor.leaving || pointer.arrives);
  const bool shows = pointer.position && !cursor.leaving;
  if (shows) cursor.position = *pointer.position;
  ease(cursor.opacity, shows, {.rising = 6, .falling = cursor.leaving ? 4 : 12});
  ease(cursor.pressure, pointer.down, {.rising = 4, .falling = 4});
  if (held && held->thread != cursor.lit_thread) {
    cursor.lit_thread = held->thread;
    cursor.light = 0;
  }
  ease(cursor.light, held.has_value(), {.rising = 6, .falling = 20});
}

}  // namespace letterstrings
