#pragma once

#include "base/color.h"
#include "base/geometry.h"
#include "text/alphabet.h"

namespace letterstrings {

/// A node beside a mark's own, and the link to it. Either is -1 if there is none.
struct Neighbour {
  int node = -1;
  int link = -1;
};

/// Which way a mark turns. A neighbour counts only while its link is on.
struct Turn {
  enum class Rule {
    kFixed,
    kHanging,  ///< Its "down" points along the thread.
    kRunning,  ///< Its "right" does.
    kWoven,    ///< It follows both its row and its thread.
  };

  Rule rule = Rule::kFixed;
  double degrees = 0;  ///< Clockwise, if fixed.
  Vec2 right{1, 0};    ///< The same as a direction.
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
  double size = 0;      ///< A letter's em, or a bead's radius, in stage units.
  double room = 0;      ///< Ems of width past which the letter is condensed.
  Color picture_color;  ///< Of the picture beneath it, if there is one. The view makes its ink.
  Vec2 home;
  /// It is drawn this far to the right of its cell, as a wide letter is; or along its own row from
  /// its node, as a proportional one is.
  double shift = 0;
  double phase = 0;  ///< Of a cell's wobble.
  int row = 0;
  int column = 0;
  int figure = 0;
  int node = -1;    ///< That it rides on.
  int thread = -1;  ///< None for a cell.
  Turn turn;
};

}  // namespace letterstrings
