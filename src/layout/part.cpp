#include "layout/part.h"

namespace letterstrings {
namespace {

void find_neighbours(Part& part) {
  const auto mark_of = [&](int node) -> Mark& { return part.marks[part.figure.mark_of(node)]; };
  for (int link = 0; link < std::ssize(part.rig.links); ++link) {
    Mark& from = mark_of(part.rig.links[link].from);
    Mark& to = mark_of(part.rig.links[link].to);
    if (to.thread == from.thread && to.row == from.row + 1) {
      from.turn.after = {to.node, link};
      to.turn.before = {from.node, link};
    } else if (to.thread == from.thread + 1 && to.row == from.row) {
      from.turn.right_of = {to.node, link};
      to.turn.left_of = {from.node, link};
    }
  }
}

void add_thread_marks(Part& part, Mark like) {
  Figure& figure = part.figure;
  figure.cells = {0, static_cast<int>(part.marks.size())};
  figure.thread_marks = {figure.cells.end(), static_cast<int>(part.rig.start.size())};
  figure.nodes = {0, figure.thread_marks.count};
  figure.links = {0, static_cast<int>(part.rig.links.size())};
  figure.threads = {0, static_cast<int>(part.rig.threads.size())};
  for (const int thread : figure.threads.each()) {
    like.thread = like.column = thread;
    for (like.row = 0; like.row < part.rig.threads[thread].count; ++like.row) {
      like.node = part.rig.index({thread, like.row});
      part.marks.push_back(like);
    }
  }
  find_neighbours(part);
}

/// Where a part's lists start among the scene's.
struct Offsets {
  int figure = 0;
  int node = 0;
  int link = 0;
  int thread = 0;
  int letter = 0;
  int mark = 0;
  int cord = 0;
};

/// -1 stays, since it means none.
void shift(int& index, int offset) { index += index < 0 ? 0 : offset; }

void renumber(Part& part, const Offsets& by) {
  for (Mark& mark : part.marks) {
    mark.figure = by.figure;
    shift(mark.letter, by.letter);
    shift(mark.node, by.node);
    shift(mark.thread, by.thread);
    for (Neighbour* other :
         {&mark.turn.before, &mark.turn.after, &mark.turn.left_of, &mark.turn.right_of}) {
      shift(other->node, by.node);
      shift(other->link, by.link);
    }
  }
  for (Cord& cord : part.cords) {
    for (int& mark : cord.marks) mark += by.mark;
    for (int& link : cord.links) link += by.link;
    shift(cord.thread, by.thread);
  }
  for (Root& root : part.roots) root = {root.node + by.node, root.cell + by.mark, by.figure};
  for (Range& thread : part.rig.threads) thread.first += by.node;
  for (int& weave : part.rig.weaves) weave += by.thread;
  for (Range& nodes : part.rig.loose_nodes) nodes.first += by.node;
  for (Link& link : part.rig.links) {
    link.from += by.node;
    link.to += by.node;
  }
  Figure& figure = part.figure;
  for (Range* marks : {&figure.cells, &figure.thread_marks}) marks->first += by.mark;
  for (Range* nodes : {&figure.nodes, &figure.yarn_nodes}) nodes->first += by.node;
  for (Range* links : {&figure.links, &figure.yarn_links}) links->first += by.link;
  figure.threads.first += by.thread;
  figure.cords.first += by.cord;
}

template <typename T>
void extend(std::vector<T>& list, std::vector<T>& more) {
  list.insert(list.end(), std::make_move_iterator(more.begin()),
              std::make_move_iterator(more.end()));
}

/// From `first`, along one kind of neighbour to the end.
Cord cord_from(const Part& part, int first, Neighbour Turn::*next) {
  Cord cord{.marks = {first}};
  for (Neighbour step = part.marks[first].turn.*next; step.node >= 0;
       step = part.marks[cord.marks.back()].turn.*next) {
    cord.marks.push_back(part.figure.mark_of(step.node));
    cord.links.push_back(step.link);
  }
  return cord;
}

}  // namespace

void add_thread_letters(Part& part, const std::vector<int>& letters, const Mark& like) {
  add_thread_marks(part, like);
  for (const int i : part.figure.thread_marks.each())
    part.marks[i].letter = letters[part.marks[i].node];
}

void add_cords(Part& part, Turn::Rule rule) {
  add_thread_marks(part, {.form = Mark::Form::kBead, .size = part.figure.cord_width});
  const int first = part.figure.thread_marks.first;
  for (int row = 0; rule == Turn::Rule::kWoven && row < part.rig.threads.front().count; ++row) {
    part.cords.push_back(cord_from(part, first + row, &Turn::right_of));
  }
  for (const int thread : part.figure.threads.each()) {
    part.cords.push_back(cord_from(part, first + part.rig.threads[thread].first, &Turn::after));
    part.cords.back().thread = thread;
  }
  part.figure.cords = {0, static_cast<int>(part.cords.size())};
}

void add_yarn(Part& part) {
  Figure& figure = part.figure;
  figure.yarn_nodes = {figure.nodes.end(), figure.cells.count};
  figure.yarn_links = {figure.links.end(), figure.cells.count};
  part.rig.loose_nodes.push_back(figure.yarn_nodes);
  for (const int cell : figure.cells.each()) {
    part.rig.start.push_back(part.marks[cell].home);
    part.hanging.push_back(part.marks[cell].home);
    part.rig.modes.push_back(NodeMode::kDormant);
    part.rig.links.push_back({.on = false});
  }
}

void append(Layout& layout, Part part) {
  const auto size = [](const auto& list) { return static_cast<int>(list.size()); };
  Rig& rig = layout.rig;
  if (layout.figures.empty()) {
    layout.physics = part.physics;
    rig.fixed_end_share = part.rig.fixed_end_share;
    rig.floor = part.rig.floor;
    rig.pins_block_press = part.rig.pins_block_press;
  }
  renumber(part, {.figure = size(layout.figures),
                  .node = size(rig.start),
                  .link = size(rig.links),
                  .thread = size(rig.threads),
                  .letter = size(layout.letters),
                  .mark = size(layout.marks),
                  .cord = size(layout.cords)});
  extend(rig.start, part.rig.start);
  extend(rig.modes, part.rig.modes);
  extend(rig.threads, part.rig.threads);
  extend(rig.breeze, part.rig.breeze);
  extend(rig.weaves, part.rig.weaves);
  extend(rig.loose_nodes, part.rig.loose_nodes);
  extend(rig.links, part.rig.links);
  extend(layout.hanging, part.hanging);
  extend(layout.letters, part.letters);
  extend(layout.marks, part.marks);
  extend(layout.cords, part.cords);
  extend(layout.roots, part.roots);
  layout.figures.push_back(std::move(part.figure));
}

}  // namespace letterstrings
