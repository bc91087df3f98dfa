#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/color.h"
#include "base/geometry.h"
#include "base/image.h"
#include "base/timing.h"
#include "physics/pointer.h"
#include "physics/rig.h"
#include "scene/timeline.h"
#include "spec/spec.h"
#include "text/alphabet.h"

namespace letterstrings {

/// A node may be carried `reach` units from `pin` without being pulled past its length.
struct Tether {
  Vec2 pin;
  double reach = 0;
};

/// A node worth grabbing.
struct Handle {
  NodeId id;
  Vec2 rest;  ///< Where it hangs.
  std::vector<Tether> tethers;
};

/// What a kind of scene offers the automatic drag.
struct GrabTargets {
  enum class Gesture {
    kPluck,  ///< Draws a middle aside, and drops it.
    kSwing,  ///< Carries a tip across and back, and throws it.
    kTwirl,  ///< Leads a tip round in a circle.
    kBrush,  ///< Passes through everything with the button up.
    kLift,   ///< Raises a middle, and drops it.
    kShake,  ///< Sends waves from a middle.
    kDraw,   ///< Draws an edge out and up, like a curtain, and throws it back.
    kHem,    ///< Raises a middle a little way, sways it, and drops it.
  };

  std::vector<Gesture> gestures;
  std::vector<Handle> middles;
  std::vector<Handle> tips;
  bool falls_into_place = true;  ///< As built, it needs a moment before it can be grabbed.
  Rect sweep;                    ///< Where a brush goes.
  Rect bounds;                   ///< The pointer stays in here.
};

/// A node beside a mark's own, and the link to it. Either is -1 if there is none.
struct Neighbour {
  int node = -1;
  int link = -1;
};

/// Which way a mark turns. A neighbour counts only while its link is on.
struct Turn {
  enum class Rule {
    kFixed,
    kHanging,  ///< The mark's "down" points along the thread.
    kRunning,  ///< The mark's "right" points along the thread.
    kWoven,    ///< The mark follows both its row and its thread.
  };

  Rule rule = Rule::kFixed;
  double degrees = 0;  ///< Clockwise, if fixed.
  Vec2 right{1, 0};    ///< `degrees` as a unit vector.
  Neighbour before;
  Neighbour after;
  Neighbour left_of;
  Neighbour right_of;
};

/// One letter, or one bead of a cord.
struct Mark {
  enum class Form { kLetter, kBead };

  Form form = Form::kLetter;
  int letter = Alphabet::kNothing;
  double size = 0;         ///< A letter's em, or a bead's radius, in stage units.
  double max_advance = 0;  ///< Ems of width past which the letter is condensed.
  Color picture_color;     ///< The colour of the picture beneath; clear if there is no picture.
  float strength = 1;  ///< Its opacity at home, by which an entry stands apart from its neighbours.
  Vec2 home;
  /// Units from where the mark is attached to where it is drawn: to the right for a wide letter in
  /// a cell, and along its row for a proportional letter on a node.
  double shift = 0;
  double phase = 0;  ///< Where a cell's wobble starts, in radians.
  int row = 0;
  int column = 0;
  int figure = 0;
  int node = -1;    ///< The node that carries the mark; -1 for a cell.
  int thread = -1;  ///< -1 for a cell.
  Turn turn;
};

/// An attached mark's own rightward direction. It comes from the nodes, so between ticks it is that
/// of their mixed positions. `links` says which are on.
Vec2 right_of(const Mark& mark, std::span<const Vec2> nodes, const std::vector<bool>& links);

/// From where it is attached to where it is drawn.
inline Vec2 shift_of(const Mark& mark, Vec2 right) {
  return (mark.thread < 0 ? Vec2{1, 0} : right) * mark.shift;
}

/// A stroke through some marks. It has a gap wherever a link is off.
struct Cord {
  std::vector<int> marks;
  std::vector<int> links;  ///< From each mark to the next.
  int thread = -1;  ///< The thread that the cord runs along, if any, which lights up when held.
};

/// An anchor that moves with a cell.
struct Root {
  int node = 0;
  int cell = 0;
  int figure = 0;
};

/// One appearance, in a shape, of an entry of a list of words.
struct WordEntry {
  std::string text;
  Range marks;  ///< Counted from the figure's first cell.
  Rect box;     ///< One em tall.
};

/// A shape with its threads, a rope or a cloth: its runs in the scene's lists, and its measures.
struct Figure {
  Range cells;         ///< Marks, row by row.
  Range thread_marks;  ///< The marks after the cells: one for each of `nodes`, in order.
  Range threads;
  Range cords;
  Range nodes;  ///< The nodes of the figure's threads.
  Range links;
  /// A node and a link for each cell, if the figure can unravel. They are unused until it does.
  Range yarn_nodes;
  Range yarn_links;

  double density = 1;
  Vec2 pitch;  ///< From cell to cell.
  double em = 0;
  double thread_em = 0;
  double cord_width = 0;
  std::shared_ptr<const Artwork> artwork;  ///< Null if it has no shape.
  bool solid = false;  ///< Its letters lie on its opaque artwork, and take their ground with them.
  bool is_original = false;     ///< It has no strings, and its loose letters have no depth.
  bool is_strung = false;       ///< A fine line runs through the letters of each of its threads.
  bool dyed_by_thread = false;  ///< A palette gives a thread one colour; else it runs along rows.

  Rect extent;             ///< What the fitted camera shows during a clip.
  Rect subject;            ///< The part of `extent` that stays inside the safe area.
  bool hangs_low = false;  ///< The subject is only a texture, and may leave the safe area below.
  std::optional<Rect> fixed_stage;  ///< If set, even the static frame shows this.
  GrabTargets targets;
  std::vector<std::string> phrases;  ///< What its threads say, in their order.
  std::vector<WordEntry> entries;  ///< If a list fills the shape: each entry, and then any repeats.
  int spotlit = -1;  ///< The entry that is marked until the script says otherwise; -1 for none.
  Floor floor;       ///< Where its loose letters heap.

  /// The entry with this text, in any letter case; -1 if there is none.
  [[nodiscard]] int find_entry(std::string_view text) const;
  /// Like `find_entry`, but throws `NoSuchEntry` if there is none. `entries` must not be empty.
  [[nodiscard]] int entry(const PlacedText& text) const;
  [[nodiscard]] bool has_picture() const { return artwork && !artwork->pictured.empty(); }
  [[nodiscard]] Range marks() const { return {cells.first, cells.count + thread_marks.count}; }
  /// The mark on one of the figure's `nodes`.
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

/// A list lacks the entry that was asked for. The clip would be someone else's, so it is refused;
/// but that is a fault of one clip, and the rest of a batch goes ahead.
struct NoSuchEntry : Error {
  using Error::Error;
};

/// A layout, and all that happens to it. It never changes.
struct Scene : Layout, MotionSpec {
  Timeline timeline;
  Track<Rect> in_picture;  ///< The part of the stage that is in view, if the scene `changes`.

  /// All that the picture shows during these ticks. Outside it, letters come and go unseen.
  [[nodiscard]] Rect visible_during(Span span) const;
};

}  // namespace letterstrings
