#pragma once

#include "physics/pointer.h"

namespace letterstrings {

/// Something that a tick reports, so that it can be heard. It has no effect on the motion.
struct Happening {
  enum class Kind {
    kLetGo,       ///< Of `node`, at `speed`.
    kBrushed,     ///< The pointer has crossed the thread at `node`, at `speed`.
    kUnravelled,  ///< `count` cells have been drawn out.
    kKnitted,     ///< `count` cells have been laid.
    kLanded,      ///< `count` letters have met the heap, or their cells.
    kSnapped,     ///< `count` links have been cut or torn.
    kBurst,
    kMorphBegan,  ///< It will take `count` ticks.
    kArrived,
    kRevealComing,  ///< It will land in `count` ticks.
    kRevealed,
    kPulsed,
    kCaught,  ///< The threads of card number `count` have stopped its fall.
  };

  Kind kind = Kind::kLetGo;
  double x = 0;  ///< On the stage; for several letters, their mean.
  int count = 1;
  NodeId node;
  double speed = 0;  ///< Units a tick.
};

}  // namespace letterstrings
