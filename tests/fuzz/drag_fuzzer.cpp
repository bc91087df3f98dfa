#include "base/limits.h"
#include "fuzz.h"
#include "script/named_nodes.h"
#include "script/player.h"
#include "script/schedule.h"

namespace letterstrings::fuzz {
namespace {

/// A script or, if it has the word "down", a recording. Played, it must stay finite.
void read_drag(std::string_view text) {
  Rig rig;
  rig.add_thread({{0, 0}, {0, 13}, {0, 26}}, {});
  rig.add_thread({{50, 0}, {50, 13}}, {});
  for (const Range& thread : rig.threads) rig.modes[thread.first] = NodeMode::kPinned;
  const bool table = text.find("down") != std::string_view::npos;
  Diagnostics diagnostics;
  const DragPath path =
      with_nodes(read_drag_path(text, table ? "any.csv" : "any.drag", diagnostics), rig,
                 std::vector<Range>(limits::kShapes, {0, 2}));
  DragPlayer player(path);
  for (int tick = 0; tick < 400; ++tick) {
    if (!std::isfinite(length(player.next(rig.start).position.value_or(Vec2{})))) std::abort();
  }
}

}  // namespace
}  // namespace letterstrings::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return letterstrings::fuzz::attempt(bytes, size, letterstrings::fuzz::read_drag);
}
