#pragma once

#include <memory>
#include <optional>
#include <variant>

#include "base/image.h"
#include "base/timing.h"
#include "page/wording.h"

namespace letterstrings {

/// Something that the page shows, with its place through the clip. Lengths are in page units.
struct PageItem {
  struct Words {
    std::shared_ptr<const TextBlock> block;
    Entrance entrance = Entrance::kRise;
    double clearance = 0;  ///< How far round them a figure at rest keeps away.
    /// If the camera ever closes in, the side of the page that is kept clear for them from edge to
    /// edge.
    std::optional<CaptionPosition> band;
    Span count{};  ///< The ticks in which its number counts up, if it does.
  };
  /// A badge, or a header's logo.
  struct Logo {
    std::shared_ptr<const Artwork> artwork;
  };
  /// Lies behind words, and shows only if they could not be read without it.
  struct Plate {
    double radius = 0;
  };

  /// A fine line that keeps a wordmark from running on into the words beside it.
  struct Rule {};

  std::variant<Words, Logo, Plate, Rule> what;
  Vec2 size;
  Track<Vec2> corner;
  Track<double> presence;  ///< From 0 to 1, and past that if its ease overshoots.
  Rect reach;              ///< Round every place at which it rests; empty if it never shows.
};

}  // namespace letterstrings
