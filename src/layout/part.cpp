#include "layout/part.h"

#include "settings/versions.h"

namespace letterstrings {
namespace {

void find_neighbours(Part& part) {
  const auto mark_of = [&](int node) -> Mark& {
    return part.marks[part.figure.thread_marks.first + node];
  };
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

/// From `first`, along one kind of neighbour to the end.
Cord cord_from(const Part& part, int first, Neighbour Turn::*next) {
  Cord cord{.marks = {first}};
  for (Neighbour step = part.marks[first].turn.*next; step.node >= 0;
       step = part.marks[cord.marks.back()].turn.*next) {
    cord.marks.push_back(part.figure.thread_marks.first + step.node);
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

Scene scene_of(Part part, const Settings& settings) {
  return {.rig = std::move(part.rig),
          .physics = part.physics,
          .hanging = std::move(part.hanging),
          .letters = std::move(part.letters),
          .marks = std::move(part.marks),
          .cords = std::move(part.cords),
          .roots = std::move(part.roots),
          .figures = {std::move(part.figure)},
          .cell_motion = {.wobble = settings.cells.wobble.value_or(behaviour_of(settings).wobble),
                          .push = settings.cells.push,
                          .push_radius = settings.cells.push_radius}};
}

}  // namespace letterstrings
