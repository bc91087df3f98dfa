#pragma once

#include <string>
#include <vector>

#include "script/command.h"

namespace letterstrings {

/// A command at its time. A motion shows from the tick after `start`, and arrives at `end`.
struct Step {
  int command = 0;
  int start = 0;
  int end = 0;
  int done = 0;    ///< When what it started is over; after `end` if the script goes on meanwhile.
  int figure = 0;  ///< That it acts on, or that arrives. Each arrival is a figure of its own.
  NodeId node;     ///< Of a grab or a cut; only its thread, of any other that names one.
  int node_index = 0;  ///< The same, among all nodes.
};

/// A script or a recording, with its repeats unrolled and each step at its tick.
struct DragPath {
  std::string source;  ///< The file, for messages.
  std::vector<Command> commands;
  std::vector<Step> steps;
  std::vector<Step>
      cues;  ///< Effects, in the order of their starts. One that ends at -1 never runs.

  bool starts_empty = false;
  int changes_since = 0;  ///< The line after which the shape is not as at the start; else 0.

  double seconds = 0;     ///< Until its last step.
  double linger = 3;      ///< Seconds that a clip of no stated duration runs on after that.
  int holding_since = 0;  ///< The line of a press that is never released; else 0.
  int greatest_stiffness = 0;
  /// A press or a reset visits every node. These are the most in any one tick, and its line.
  int most_visits = 0;
  int most_visits_line = 0;

  [[nodiscard]] Place place_of(const Step& step) const {
    return {source, command_of(step).line, command_of(step).column};
  }
  [[nodiscard]] const Command& command_of(const Step& step) const { return commands[step.command]; }
};

}  // namespace letterstrings
