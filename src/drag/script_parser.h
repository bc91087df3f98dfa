#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/pointer.h"

namespace letterstrings {

enum class Ease { kLinear, kIn, kOut, kInOut };

/// A thread or a node, by its number or by how far along it is.
struct Pick {
  double value = 0;
  bool percent = false;
  int column = 0;
};

/// One line of a drag script.
struct Command {
  /// In the order of the parser's keywords, with the three moves last.
  enum class Type {
    kWait,
    kGrab,
    kPress,
    kRelease,
    kLeave,
    kStiffness,
    kReset,
    kLinger,
    kRepeat,
    kEnd,
    kMoveTo,
    kMoveBy,
    kMoveThrough,
  };

  Type type = Type::kWait;
  int line = 0;
  int column = 0;
  double seconds = 0;
  Ease ease = Ease::kInOut;
  std::vector<Vec2> points;
  Pick thread;
  Pick node;
  int count = 0;  ///< Of repeats, or of passes.
  std::optional<Release> release;
};

/// Checks the syntax, that repeats are closed, and that unrolling them stays within the limit.
std::vector<Command> parse_script(std::string_view text, const std::string& source);

}  // namespace letterstrings
