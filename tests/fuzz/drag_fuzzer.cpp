#include "drag/drag_path.h"
#include "fuzz.h"

namespace letterstrings::fuzz {
namespace {

/// A script or, if it has the word "down", a recording. Played, it must stay finite.
void read_drag(std::string_view text) {
  const std::vector<Vec2> nodes = {{0, 0}, {0, 13}, {0, 26}, {50, 0}, {50, 13}};
  const DragTargets targets{{{0, 3}, {3, 2}}, {true, false, false, true, false}};
  const bool table = text.find("down") != std::string_view::npos;
  Diagnostics diagnostics;
  const auto path = read_drag_path(text, table ? "any.csv" : "any.drag", targets, diagnostics);
  const auto player = path->play();
  for (int tick = 0; tick < 400; ++tick) {
    if (!std::isfinite(length(player->at(tick, nodes).position.value_or(Vec2{})))) std::abort();
  }
}

}  // namespace
}  // namespace letterstrings::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return letterstrings::fuzz::attempt(bytes, size, letterstrings::fuzz::read_drag);
}
