#include <algorithm>

#include "base/portable_math.h"
#include "layout/kinds.h"

namespace letterstrings {
namespace {

constexpr Vec2 kStage{760, 475};
constexpr int kOriginalSegments = 22;
constexpr int kMostLetters = 100;  ///< Unless rope.segments makes room for more.
constexpr std::string_view kRopeText = "pull one letter and the rest follow";

std::vector<int> rope_letters(const LayoutInput& input) {
  const std::optional<int> segments = input.spec.rope.segments;
  const int room = segments ? *segments + 1 : kMostLetters;
  std::vector<int> text = input.supply.take(room + 1, Alphabet::Spaces::kKept, kRopeText);
  if (std::ssize(text) > room) {
    input.diagnostics.note(
        {}, "the rope carries the first {} characters of the text; rope.segments sets how many",
        room);
    text.resize(room);
  }
  // A short text comes round again after a space. Pins, and one node between, are the least rope.
  const std::size_t nodes = segments ? room : std::max<std::size_t>(text.size(), 3);
  text.push_back(Alphabet::kSpace);
  std::vector<int> letters(nodes);
  for (std::size_t i = 0; i < nodes; ++i) letters[i] = text[i % text.size()];
  return input.supply.alphabet().in_visual_order(letters);
}

/// A straight line; or, with slack, the arc of a circle, so that no link starts compressed.
std::vector<Vec2> rope_nodes(const RopeSpec& rope, int segments) {
  const Vec2 left{(kStage.x - rope.span) / 2, 0.25 * kStage.y};
  double half_angle = 0;
  double too_wide = portable::kPi;
  for (int halving = 0; rope.length > 1 && halving < 50; ++halving) {
    const double angle = (half_angle + too_wide) / 2;
    const double length = segments * portable::sin(angle / segments) / portable::sin(angle);
    (length < rope.length ? half_angle : too_wide) = angle;
  }
  std::vector<Vec2> nodes;
  for (int i = 0; i <= segments; ++i) {
    const double along = static_cast<double>(i) / segments;
    nodes.push_back(left + Vec2{rope.span * along, 0});
    if (half_angle < 1e-6 || i == 0 || i == segments) continue;
    const double radius = rope.span / 2 / portable::sin(half_angle);
    const Vec2 out = portable::direction(half_angle * (2 * along - 1));
    nodes.back() = {kStage.x / 2 + radius * out.y,
                    std::min(rope.floor, left.y + radius * (out.x - portable::cos(half_angle)))};
  }
  return nodes;
}

void offer_handles(Part& part) {
  using Gesture = GrabTargets::Gesture;
  const std::vector<Vec2>& nodes = part.hanging;
  std::vector<double> along = {0};
  for (std::size_t i = 1; i < nodes.size(); ++i) {
    along.push_back(along.back() + distance(nodes[i - 1], nodes[i]));
  }
  const int segments = static_cast<int>(nodes.size()) - 1;
  for (const double share : {0.3, 0.4, 0.5, 0.6, 0.7}) {
    const int node = std::clamp(round_to_int(share * segments), 1, segments - 1);
    part.figure.targets.middles.push_back({{0, node},
                                           nodes[node],
                                           {{nodes.front(), 0.995 * along[node]},
                                            {nodes.back(), 0.995 * (along.back() - along[node])}}});
  }
  part.figure.targets.gestures = {Gesture::kLift, Gesture::kShake};
}

}  // namespace

Part rope_layout(const LayoutInput& input) {
  const FigureSpec& spec = input.spec;
  const RopeSpec& rope = spec.rope;
  Part part;
  const bool lettered = spec.threads.style == ThreadStyle::kLetters;
  const std::vector<int> letters = lettered ? rope_letters(input) : std::vector<int>();
  const int segments =
      lettered ? static_cast<int>(letters.size()) - 1 : rope.segments.value_or(kOriginalSegments);
  const double link = rope.span * rope.length / segments;
  const double room = letter_pitch(input.supply.alphabet());
  part.figure.em = spec.text.size.value_or(std::clamp(1.08 * link / room, 0.5, 56.0));
  part.figure.cord_width = spec.cord_width.value_or(4);

  Rig& rig = part.rig;
  rig.add_thread(rope_nodes(rope, segments), {});
  rig.modes.front() = rig.modes.back() = NodeMode::kPinned;
  for (int i = 0; i < segments; ++i) rig.links.push_back({i, i + 1, link});
  rig.fixed_end_share = 0.5;
  rig.floor = rope.floor;
  rig.pins_block_press = true;
  constexpr Turn::Rule kRule = Turn::Rule::kRunning;
  lettered ? add_thread_letters(part, letters,
                                {.size = part.figure.em, .room = room, .turn = {.rule = kRule}})
           : add_cords(part, kRule);
  // Stretch grows with the square of the segments, and falls with the square of the sub-steps.
  hang(part, input,
       round_to_int(static_cast<double>(segments) / kOriginalSegments) + (lettered ? 1 : 0),
       rig.start);

  // The original's stage, grown only if the rope outgrows it.
  const double border = std::max(4.0, lettered ? part.figure.em : 0);
  Rect stage{0, 0, kStage.x, kStage.y};
  for (const Vec2 node : part.hanging) {
    part.figure.subject.include(node);
    stage.include(node + Vec2{border + 30, border});
    stage.include(node - Vec2{border + 30, border});
  }
  part.figure.extent = stage;
  part.figure.fixed_stage = stage;
  offer_handles(part);
  return part;
}

}  // namespace letterstrings
