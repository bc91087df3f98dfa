#pragma once

#include "scene/scene.h"
#include "spec/spec.h"

namespace letterstrings {

/// One figure with its own nodes, links and marks, which count from 0.
struct Part {
  Figure figure;
  Rig rig;
  Physics physics;
  std::vector<Vec2> hanging;
  std::vector<Letter> letters;
  std::vector<Mark> marks;
  std::vector<Cord> cords;
  std::vector<Root> roots;
};

/// Gives every node a mark, after the cells: a copy of `like` with each of `letters` in turn.
void add_thread_letters(Part& part, const std::vector<int>& letters, const Mark& like);

/// Gives every node a bead instead, and every thread a cord. Woven threads get cords across too.
void add_cords(Part& part, Turn::Rule rule);

/// Gives every cell a dormant node and a spare link, so that it can become yarn.
void add_yarn(Part& part);

/// Adds a figure after those that the layout has. The first gives the layout its physics.
void append(Layout& layout, Part part);

}  // namespace letterstrings
