#include "scene/scene.h"

#include "base/limits.h"
#include "base/strings.h"
#include "base/typed.h"
#include "text/unicode.h"

namespace letterstrings {

Vec2 right_of(const Mark& mark, std::span<const Vec2> nodes, const std::vector<bool>& links) {
  const Turn& turn = mark.turn;
  if (turn.rule == Turn::Rule::kFixed) return turn.right;
  const Vec2 own = nodes[mark.node];
  const auto holds = [&](Neighbour other) { return other.link >= 0 && links[other.link]; };
  const auto at = [&](Neighbour other) { return holds(other) ? nodes[other.node] : own; };
  const auto right_of_down = [](Vec2 down) { return unit_or({down.y, -down.x}, {1, 0}); };
  if (turn.rule == Turn::Rule::kHanging)
    return right_of_down(holds(turn.after) ? at(turn.after) - own : own - at(turn.before));
  const Vec2 along = at(turn.after) - at(turn.before);
  if (turn.rule == Turn::Rule::kRunning) return unit_or(along, {1, 0});
  const Vec2 across = unit_or(at(turn.right_of) - at(turn.left_of), {});
  return unit_or(across * 2 + right_of_down(along), {1, 0});
}

Rect Scene::visible_during(Span span) const {
  constexpr double kSlack = 0.02;  // For any rounding of the picture's size.
  Rect stage;
  for (int tick = span.start; tick <= span.end; ++tick) stage.enclose(in_picture.at(tick));
  return stage.grown(kSlack * stage.width(), kSlack * stage.height());
}

int Figure::find_entry(std::string_view text) const {
  const std::string wanted = composed(trimmed(text));
  auto found = std::ranges::find(entries, wanted, &WordEntry::text);
  if (found == entries.end())
    found = std::ranges::find(entries, caseless(wanted),
                              [](const WordEntry& each) { return caseless(each.text); });
  return found == entries.end() ? -1 : static_cast<int>(found - entries.begin());
}

int Figure::entry(const PlacedText& text) const {
  if (const int found = find_entry(text.text); found >= 0) return found;
  const std::string wanted = caseless(trimmed(text.text).substr(0, limits::kEntryBytes));
  // A part of an entry, such as a first name, is nearer than any slip.
  const auto unlikeness = [&](const WordEntry& each) {
    const std::string own = caseless(each.text);
    return std::pair(own.find(wanted) == std::string::npos, edit_distance(wanted, own));
  };
  throw NoSuchEntry(Error::Blame::kInput,
                    text.place.prefixed(fmt::format(
                        "no entry of the list is {}; the nearest is {}", in_quotes(text.text),
                        in_quotes(std::ranges::min_element(entries, {}, unlikeness)->text))));
}

}  // namespace letterstrings
