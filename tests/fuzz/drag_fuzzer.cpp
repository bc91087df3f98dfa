#include "base/limits.h"
#include "fuzz.h"
#include "motion/player.h"
#include "script/compile.h"
#include "script/recording.h"

namespace letterstrings::fuzz {
namespace {

/// A script or, if it has the word "down", a recording. Played, it must stay finite.
void read_drag(std::string_view text) {
  Scene scene;
  Rig& rig = scene.rig;
  rig.add_thread({{0, 0}, {0, 13}, {0, 26}}, {});
  rig.add_thread({{50, 0}, {50, 13}}, {});
  for (const Range& thread : rig.threads) rig.modes[thread.first] = NodeMode::kPinned;
  const bool table = text.find("down") != std::string_view::npos;
  Diagnostics diagnostics;
  scene.hanging = rig.start;
  scene.figures.assign(limits::kShapes, {.threads = {0, 2}});
  ScriptContext context{.find_beat = [] { return Beat{107.3, 0.25}; }, .may_snap = true};
  context.placeholders.values = {{"release", "1.0"}, {"name", "a \"{b}\" *c*"}, {"title", ""}};
  context.placeholders.lists = {{"item", {"One", "", "Two\n"}}};
  const Timeline timeline = compile(table ? parse_recording(text, "any.csv", diagnostics)
                                          : parse_script(std::string(text), "any.drag"),
                                    scene, context);
  const Simulation solver(rig, {});
  PointerPlayer player(timeline);
  for (int tick = 0; tick < 400; ++tick) {
    if (!std::isfinite(length(player.next(solver).position.value_or(Vec2{})))) std::abort();
  }
}

}  // namespace
}  // namespace letterstrings::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return letterstrings::fuzz::attempt(bytes, size, letterstrings::fuzz::read_drag);
}
