#include <algorithm>
#include <span>

#include "base/portable_math.h"
#include "layout/kinds.h"

namespace letterstrings {
namespace {

constexpr Vec2 kStage{760, 475};
constexpr int kOriginalSegments = 22;
constexpr int kMostLineLetters = 60;  ///< On each of several ropes.
/// Ropes keep to the safe area, which in a taller picture has about these proportions.
constexpr double kMostUprightAspect = 0.8;
constexpr std::string_view kRopeText = "pull one letter and the rest follow";

/// A letter for each node of a single rope of so many segments.
std::vector<int> rope_letters(const LayoutInput& input, int segments) {
  const int capacity = segments + 1;
  std::vector<int> text = input.supply.take(capacity + 1, Alphabet::Spaces::kKept, kRopeText);
  if (std::ssize(text) > capacity) {
    input.diagnostics.note(
        {}, "the rope carries the first {} characters of the text; rope.segments sets how many",
        capacity);
    text.resize(capacity);
  }
  // A short text comes round again after a space.
  text.push_back(Alphabet::kSpace);
  std::vector<int> letters(capacity);
  for (int i = 0; i < capacity; ++i) letters[i] = text[i % text.size()];
  return input.supply.alphabet().in_visual_order(letters);
}

using Lines = std::vector<std::vector<int>>;

/// The text's lines that are not empty, with single spaces and none at their ends.
Lines lines_of(const std::vector<int>& text) {
  Lines lines(1);
  for (const int letter : text) {
    std::vector<int>& line = lines.back();
    if (letter > Alphabet::kSpace) line.push_back(letter);
    if (letter > Alphabet::kSpace || letter == Alphabet::kWordBreak || line.empty()) continue;
    if (letter == Alphabet::kLineBreak) {
      lines.emplace_back();
    } else if (line.back() != Alphabet::kSpace) {
      line.push_back(Alphabet::kSpace);
    }
  }
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

/// Breaks a line at spaces. A word is broken only if it is longer than `kMostLineLetters`.
Lines wrapped(const std::vector<int>& line, std::ptrdiff_t width) {
  Lines lines;
  for (auto first = line.begin(); first != line.end();) {
    auto end = first + std::min(width, line.end() - first);
    while (end != first && end != line.end() && *end != Alphabet::kSpace) --end;
    if (end == first)
      end = std::find(first, first + std::min<std::ptrdiff_t>(kMostLineLetters, line.end() - first),
                      Alphabet::kSpace);
    lines.emplace_back(first, end);
    first = end != line.end() && *end == Alphabet::kSpace ? end + 1 : end;
  }
  return lines;
}

/// Breaks a line into `count` of even length, or into more if they would be too long.
Lines evenly_wrapped(const std::vector<int>& line, std::ptrdiff_t count) {
  count = std::max(count, (std::ssize(line) - 1) / kMostLineLetters + 1);
  std::ptrdiff_t width = std::max<std::ptrdiff_t>(std::ssize(line) / count, 1);
  while (width < kMostLineLetters && std::ssize(wrapped(line, width)) > count) ++width;
  return wrapped(line, width);
}

Lines rope_lines(const LayoutInput& input) {
  constexpr int kMostRopes = 12;
  constexpr double kLettersPerGap = 5;  // From one rope to the next, in letters along a rope.
  constexpr double kLeastWideAspect = 1.2;
  const int most = (kMostRopes + 1) * kMostLineLetters;
  const std::vector<int> text = input.supply.take(most, Alphabet::Spaces::kLines, kRopeText);
  const Lines typed = lines_of(text);
  const double room_aspect = input.spec.room_aspect.value_or(1);
  const bool stacks = typed.size() == 1 && room_aspect < kLeastWideAspect;
  Lines lines;
  for (const std::vector<int>& line : typed) {
    const double filling = std::sqrt(static_cast<double>(line.size()) / kLettersPerGap /
                                     std::max(room_aspect, kMostUprightAspect));
    // Directions and pairs of brackets are those of the whole line, wherever it wraps.
    const auto [levels, base] = input.supply.alphabet().levels_of(line);
    auto next = line.begin();
    for (std::vector<int>& part : evenly_wrapped(line, stacks ? round_to_int(filling) : 1)) {
      if (*next == Alphabet::kSpace) ++next;
      const auto first = levels.begin() + (next - line.begin());
      std::vector<BidiLevel> own(first, first + std::ssize(part));
      next += std::ssize(part);
      part.resize(std::max<std::size_t>(part.size(), 3), Alphabet::kSpace);
      own.resize(part.size(), base);
      lines.push_back(input.supply.alphabet().in_visual_order(part, own));
    }
  }
  if (lines.size() > kMostRopes || std::ssize(text) >= most) {
    lines.resize(std::min<std::size_t>(lines.size(), kMostRopes));
    input.diagnostics.note({}, "the ropes carry the first {} lines of the text", lines.size());
  }
  return lines;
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

void offer_handles(Part& part, int thread) {
  using Gesture = GrabTargets::Gesture;
  const auto [first, count] = part.rig.threads[thread];
  const auto nodes = std::span(part.hanging).subspan(first, count);
  std::vector<double> along = {0};
  for (std::size_t i = 1; i < nodes.size(); ++i) {
    along.push_back(along.back() + distance(nodes[i - 1], nodes[i]));
  }
  const int segments = static_cast<int>(nodes.size()) - 1;
  for (const double share : {0.3, 0.4, 0.5, 0.6, 0.7}) {
    const int node = std::clamp(round_to_int(share * segments), 1, segments - 1);
    part.figure.targets.middles.push_back({{thread, node},
                                           nodes[node],
                                           {{nodes.front(), 0.995 * along[node]},
                                            {nodes.back(), 0.995 * (along.back() - along[node])}}});
  }
  part.figure.targets.gestures = {Gesture::kLift, Gesture::kShake};
}

/// Ropes one below another, whose links are all `link` long. The longest has the whole span.
void string_ropes(Part& part, const FigureSpec& spec, std::span<const int> segments, double link) {
  const RopeSpec& rope = spec.rope;
  const int most = std::ranges::max(segments);
  const double em = part.figure.em;
  const double filling = 0.85 * rope.span /
                         std::max(spec.room_aspect.value_or(1), kMostUprightAspect) /
                         static_cast<double>(segments.size());
  const double gap = std::clamp(filling, 1.7 * em, std::max(3 * em, 0.25 * rope.span));
  Rig& rig = part.rig;
  double down = 0;
  for (const int count : segments) {
    RopeSpec own = rope;
    own.span *= static_cast<double>(count) / most;
    std::vector<Vec2> nodes = rope_nodes(own, count);
    for (Vec2& node : nodes) node.y += down;
    rig.add_thread(nodes, {});
    const int first = rig.threads.back().first;
    rig.modes[first] = rig.modes.back() = NodeMode::kPinned;
    for (int i = first; i < first + count; ++i) rig.links.push_back({i, i + 1, link});
    rig.floor = rope.floor + down;
    down += gap;
  }
  rig.fixed_end_share = 0.5;
  rig.pins_block_press = true;
}

/// The original's stage, grown only if the rope outgrows it.
Rect original_stage(const Part& part, bool lettered) {
  const double border = std::max(4.0, lettered ? part.figure.em : 0);
  Rect stage{0, 0, kStage.x, kStage.y};
  for (const Vec2 node : part.hanging) {
    stage.include(node + Vec2{border + 30, border});
    stage.include(node - Vec2{border + 30, border});
  }
  return stage;
}

/// Close round the ropes, with what height the room has to spare for lifting them.
Rect close_stage(const Figure& figure, double room_aspect) {
  const Rect box = figure.subject.grown(0.03 * figure.subject.width(), 0);
  const double spare = (box.width() / std::max(room_aspect, kMostUprightAspect) - box.height()) / 2;
  return box.grown(0, std::clamp(spare, 0.0, 0.2 * box.width()));
}

}  // namespace

Part rope_layout(const LayoutInput& input) {
  const FigureSpec& spec = input.spec;
  const RopeSpec& rope = spec.rope;
  const bool lettered = spec.threads.style == ThreadStyle::kLetters;
  const Lines lines = spec.has_rope_lines() ? rope_lines(input)
                      : lettered            ? Lines{rope_letters(input, *rope.segments)}
                                            : Lines();
  std::vector<int> letters;
  std::vector<int> segments;
  for (const std::vector<int>& line : lines) {
    letters.insert(letters.end(), line.begin(), line.end());
    segments.push_back(static_cast<int>(line.size()) - 1);
  }
  if (!lettered) segments = {rope.segments.value_or(kOriginalSegments)};
  const int most = std::ranges::max(segments);
  const double link = rope.span * rope.length / most;
  const double max_advance = letter_pitch(input.supply.alphabet());
  Part part;
  Figure& figure = part.figure;
  figure.em = spec.text.size.value_or(
      std::clamp(1.08 * link / max_advance, 0.5, spec.has_rope_lines() ? 96.0 : 56.0));
  figure.cord_width = spec.cord_width.value_or(4);
  figure.dyed_by_thread = lines.size() > 1;
  string_ropes(part, spec, segments, link);
  constexpr Turn::Rule kRule = Turn::Rule::kRunning;
  lettered
      ? add_thread_letters(part, letters,
                           {.size = figure.em, .max_advance = max_advance, .turn = {.rule = kRule}})
      : add_cords(part, kRule);
  // Stretch grows with the square of the segments, and falls with the square of the sub-steps.
  hang(part, input,
       round_to_int(static_cast<double>(most) / kOriginalSegments) + (lettered ? 1 : 0),
       part.rig.start);

  for (const Vec2 node : part.hanging) figure.subject.include(node);
  if (spec.has_rope_lines())
    figure.subject = figure.subject.grown(0.7 * figure.em, 0.7 * figure.em);
  figure.extent = spec.has_rope_lines() ? close_stage(figure, spec.room_aspect.value_or(1))
                                        : original_stage(part, lettered);
  figure.fixed_stage = figure.extent;
  for (const int thread : figure.threads.each()) offer_handles(part, thread);
  return part;
}

}  // namespace letterstrings
