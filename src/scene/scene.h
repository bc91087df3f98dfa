#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "base/geometry.h"
#include "base/image.h"
#include "base/pointer.h"
#include "base/timing.h"
#include "physics/rig.h"
#include "scene/grab_targets.h"
#include "scene/mark.h"
#include "scene/timeline.h"
#include "spec/spec.h"

namespace letterstrings {

/// A stroke through some marks. It has a gap wherever a link is off.
struct Cord {
  std::vector<int> marks;
  std::vector<int> links;  ///< From each mark to the next.
  int thread = -1;         ///< If it is one, and so lights up when held.
};

/// An anchor that moves with a cell.
struct Root {
  int node = 0;
  int cell = 0;
  int figure = 0;
};

/// A shape with its threads, a rope or a cloth: its runs in the scene's lists, and its measures.
struct Figure {
  Range cells;         ///< Marks, row by row.
  Range thread_marks;  ///< The marks after those: one for each node of its threads, in their order.
  Range threads;
  Range cords;
  Range nodes;  ///< Of its threads.
  Range links;
  /// One of each for every cell, if it can unravel. The links are spare until then.
  Range yarn_nodes;
  Range yarn_links;

  double density = 1;
  Vec2 pitch;  ///< From cell to cell.
  double em = 0;
  double thread_em = 0;
  double cord_width = 0;
  std::shared_ptr<const Artwork> artwork;  ///< Null if it has no shape.
  bool dyed_by_thread = false;  ///< A palette gives a thread one colour; else it runs along rows.

  Rect extent;                      ///< What the fitted camera shows during a clip.
  Rect subject;                     ///< The part of that which stays inside the safe area.
  std::optional<Rect> fixed_stage;  ///< If set, even the static frame shows this.
  GrabTargets targets;
  std::vector<std::string> phrases;  ///< What its threads say, in their order.
  std::optional<double> floor;       ///< The y on which its loose letters heap.

  [[nodiscard]] bool has_picture() const { return artwork && !artwork->pictured.empty(); }
  [[nodiscard]] Range marks() const { return {cells.first, cells.count + thread_marks.count}; }
  /// Of a node of its threads.
  [[nodiscard]] int mark_of(int node) const { return thread_marks.first + node - nodes.first; }
  [[nodiscard]] int yarn_node(int cell) const { return yarn_nodes.first + cell - cells.first; }
  [[nodiscard]] int yarn_link(int cell) const { return yarn_links.first + cell - cells.first; }
};

/// Every node, link and letter that a clip will ever have. It knows no pixels.
struct Layout {
  Rig rig;
  Physics physics;
  std::vector<Vec2> hanging;  ///< Every node at rest, in still air.
  std::vector<Letter> letters;
  std::vector<Mark> marks;
  std::vector<Cord> cords;
  std::vector<Root> roots;
  std::vector<Figure> figures;  ///< The clip opens on the first.

  [[nodiscard]] const Figure& figure_of(NodeId id) const {
    return *std::find_if(figures.begin(), figures.end(),
                         [&](const Figure& figure) { return figure.threads.contains(id.thread); });
  }

  /// As users count: from 1, among the threads of its figure.
  [[nodiscard]] int thread_number(NodeId id) const {
    return id.thread - figure_of(id).threads.first + 1;
  }

  /// False for a space, and for a place with no letter.
  [[nodiscard]] bool draws(const Mark& mark) const {
    return mark.form == Mark::Form::kBead || !letters[mark.letter].shape.outline.empty();
  }
};

/// A layout, and all that happens to it. It never changes.
struct Scene : Layout, MotionSpec {
  Timeline timeline;
  Rect visible;  ///< All of the stage that is ever in view, if the scene `changes`.
};

}  // namespace letterstrings
