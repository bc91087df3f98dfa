#pragma once

#include <vector>

#include "page/item.h"
#include "scene/timeline.h"

namespace letterstrings {

/// One of a page's items, and its top left corner.
struct ShownItem {
  int item = 0;
  Vec2 corner;
};

/// Times the comings and goings at one place of the page, such as the caption's.
class Handover {
 public:
  struct Cause {
    int tick = 0;
    const CaptionChange* change = nullptr;  ///< Null to wait for the page to be rearranged.
    Entrance entrance = Entrance::kFade;
    Span glide;  ///< When the page is rearranged, if it is.
  };

  /// Makes `next` all that shows there. Items that showed before leave, or glide to their new
  /// place. The first call fills the first frame.
  void show(std::vector<ShownItem> next, const Cause& cause, std::vector<PageItem>& items);
  [[nodiscard]] bool is_empty() const { return shown_.empty(); }

 private:
  std::vector<ShownItem> shown_;
  std::vector<ShownItem> leaving_;
  int gone_ = 0;                     ///< The tick by which those are gone.
  Entrance exit_ = Entrance::kFade;  ///< How those that show will leave.
  bool has_opened_ = false;
};

}  // namespace letterstrings
