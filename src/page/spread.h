#pragma once

#include <optional>

#include "page/subject.h"

/// How the page is shared at one moment.
namespace letterstrings {

/// A part of the stage, and the frame on the page that it fills.
struct Placement {
  Rect stage;
  /// None if the figure has the picture to itself, and so fills the safe area.
  std::optional<Rect> frame;

  /// 0 with no frame.
  [[nodiscard]] double scale() const { return frame ? frame->width() / stage.width() : 0; }
  friend bool operator==(const Placement&, const Placement&) = default;
};

/// Where words stand, and how much room is kept for them.
struct WordSlot {
  CaptionPosition position = CaptionPosition::kTop;
  Align align = Align::kCentre;
  Vec2 size;
};

struct SpreadRequest {
  Subject subject;
  bool is_end_card = false;  ///< The subject is crisp, and has no threads.
  std::optional<WordSlot> words;
  bool has_header = false;
};

struct Spread {
  Placement subject;
  Rect words;
  Rect group;  ///< Round both, with a strip's padding.
};

/// Makes one group of the subject and its words, and places that.
Spread spread_of(const SpreadRequest& request, const Spec& spec, const Typography& type);

/// The top left corner of a block in the frame of its slot. It keeps to the side of the subject, so
/// that the gap between them is the same for any caption.
Vec2 corner_in(const Rect& frame, const WordSlot& slot, const TextBlock& block);

struct HeaderFrames {
  Rect logo;  ///< Empty if there is none.
  Rect words;
  Rect whole;
};

/// At the left of a wide page, and in the middle of any other, unless the badge is in the way.
HeaderFrames place_header(const TextBlock& words, const Spec& spec, const Typography& type);

/// The clip must have a badge.
Rect place_badge(const Spec& spec, const Typography& type);

}  // namespace letterstrings
