#include <algorithm>

#include "base/portable_math.h"
#include "base/random.h"
#include "base/stage.h"
#include "layout/cloth_text.h"

namespace letterstrings {
namespace {

constexpr double kUsualEm = 19;

/// The cloth's size in nodes.
struct Grid {
  int columns = 0;
  int rows = 0;
  bool diagonals = false;
};

std::vector<int> pinned_columns(const FigureSpec& spec, int columns) {
  const ClothPins& pins = spec.cloth.pins;
  std::vector<int> pinned;
  for (const int column : pins.columns) {
    if (column > columns) {
      refuse(spec.places.of("cloth.pins"), "there is no column {}; the cloth has columns 1 to {}",
             column, columns);
    }
    pinned.push_back(column - 1);
  }
  const int count = pins.count == 0 ? columns : std::min(pins.count, columns);
  for (int pin = 0; pins.columns.empty() && pin < count; ++pin) {
    pinned.push_back(round_to_int((count == 1 ? 0.5 : pin / (count - 1.0)) * (columns - 1)));
  }
  return pinned;
}

void add_letters(Part& part, const ClothText& text, Vec2 pitch) {
  std::vector<int> letters;  // Like the nodes, column by column.
  for (int column = 0; column < text.columns; ++column) {
    for (const std::vector<SetLetter>& row : text.rows) letters.push_back(row[column].letter);
  }
  add_thread_letters(part, letters,
                     {.size = part.figure.em,
                      .room = text.proportional ? 2 : text.pitch,
                      .turn = {.rule = Turn::Rule::kWoven}});
  if (!text.proportional) return;
  // Each letter rides on the nearest node of its row, and turns with that.
  const std::vector<Mark> on_grid = part.marks;
  for (Mark& mark : part.marks) {
    const double x = text.rows[mark.row][mark.column].x;
    const int column = std::clamp(round_to_int(x), 0, text.columns - 1);
    mark.node = part.rig.index({column, mark.row});
    mark.turn = on_grid[mark.node].turn;
    mark.shift = (x - column) * pitch.x;
  }
}

void weave(Rig& rig, const Grid& cloth, Vec2 pitch) {
  for (int row = 0; row < cloth.rows; ++row) {
    // Even columns and then odd ones, so that neither side is favoured.
    for (const int parity : {0, 1}) {
      for (int column = parity; column + 1 < cloth.columns; column += 2) {
        const int left = rig.index({column, row});
        const int right = rig.index({column + 1, row});
        rig.links.push_back({left, right, pitch.x});
        // A link that skips a node resists creases, so a pushed row bows instead of crumpling.
        if (column + 2 < cloth.columns)
          rig.links.push_back({left, rig.index({column + 2, row}), 2 * pitch.x});
        if (!cloth.diagonals || row + 1 == cloth.rows) continue;
        rig.links.push_back({left, right + 1, length(pitch), true});
        rig.links.push_back({left + 1, right, length(pitch), true});
      }
    }
    for (int column = 0; row + 1 < cloth.rows && column < cloth.columns; ++column) {
      rig.links.push_back({rig.index({column, row}), rig.index({column, row + 1}), pitch.y, true});
    }
  }
}

void offer_handles(Part& part, const Grid& cloth, const std::vector<int>& pins, Vec2 pitch) {
  using Gesture = GrabTargets::Gesture;
  const auto handle = [&](double across, double down) {
    const NodeId id{round_to_int(across * (cloth.columns - 1)),
                    std::max(1, round_to_int(down * (cloth.rows - 1)))};
    Handle made{id, part.hanging[part.rig.index(id)], {}};
    // The way to a pin runs along the fibres; diagonals cut that corner.
    for (const int column : pins) {
      const Vec2 pin = part.hanging[part.rig.index({column, 0})];
      const Vec2 way{std::abs(column - id.thread) * pitch.x, id.node * pitch.y};
      made.tethers.push_back({pin, cloth.diagonals ? length(way) : way.x + way.y});
    }
    return made;
  };
  GrabTargets& targets = part.figure.targets;
  targets.tips = {handle(0, 0.85), handle(1, 0.85)};
  targets.middles = {handle(0.4, 1), handle(0.6, 1)};
  const Rect& box = part.figure.subject;
  targets.sweep = {box.left - 30, mix(box.top, box.bottom, 0.4), box.right + 30, box.bottom};
  targets.falls_into_place = false;
  targets.gestures = {Gesture::kDraw, Gesture::kBrush, Gesture::kHem};
}

}  // namespace

Part cloth_layout(const LayoutInput& input) {
  const FigureSpec& spec = input.spec;
  const ClothText text = set_cloth_text(input);
  const Grid cloth{text.columns, static_cast<int>(text.rows.size()), spec.cloth.diagonals};
  Part part;
  part.figure.em = spec.text.size.value_or(kUsualEm);
  part.figure.cord_width = spec.cord_width.value_or(1.6);
  const Vec2 pitch = Vec2{text.pitch, text.row_pitch} * part.figure.em;

  Random random(spec.seed, "cloth");
  const Vec2 phases{portable::kTau * random.next(), portable::kTau * random.next()};
  for (int column = 0; column < cloth.columns; ++column) {
    std::vector<Vec2> nodes(cloth.rows);
    for (int row = 0; row < cloth.rows; ++row) {
      nodes[row] =
          stage::kTopCentre + Vec2{(column - (cloth.columns - 1) / 2.0) * pitch.x, row * pitch.y};
    }
    // A slow sway, and a ripple that travels across.
    const double across = static_cast<double>(column) / cloth.columns;
    part.rig.add_thread(nodes, {{0.5, 0.8, phases.x - across}, {0.5, 1.7, phases.y - 5 * across}});
  }
  const std::vector<int> pins = pinned_columns(spec, cloth.columns);
  for (const int column : pins) part.rig.modes[part.rig.index({column, 0})] = NodeMode::kPinned;
  part.rig.bodies.assign(cloth.columns, 0);
  weave(part.rig, cloth, pitch);
  spec.threads.style == ThreadStyle::kLetters ? add_letters(part, text, pitch)
                                              : add_cords(part, Turn::Rule::kWoven);
  // The more nodes hang from each pin, the more sub-steps keep the links beside it short.
  const double load = static_cast<double>(part.rig.start.size()) / static_cast<double>(pins.size());
  hang(part, input, std::clamp(round_to_int(0.5 * std::sqrt(load)), 3, 16), part.rig.start);

  for (const Vec2 node : part.hanging) part.figure.subject.include(node);
  part.figure.subject = part.figure.subject.grown(0.7 * part.figure.em, 0.7 * part.figure.em);
  const double swing = spec.behaviour.fills_room ? 0.1 : 0.18;
  part.figure.extent = part.figure.subject.grown(swing * part.figure.subject.height(),
                                                 0.02 * part.figure.subject.height());
  offer_handles(part, cloth, pins, pitch);
  return part;
}

}  // namespace letterstrings
