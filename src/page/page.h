#pragma once

#include <optional>
#include <span>
#include <vector>

#include "page/item.h"
#include "page/spread.h"
#include "scene/scene.h"

namespace letterstrings {

/// A move of the camera, and where the figure stands when the camera is not aimed.
struct Reframing {
  CameraMove move;
  Placement placement;
  std::optional<Rect> free_area{};  ///< All that the figure could take, if the shot has no words.
};

/// All that is laid out round a clip's figures, as rectangles over time.
struct Page {
  Size size;        ///< In page units.
  double unit = 0;  ///< That of its `PageGrid`.
  std::vector<PageItem> items;
  /// The first takes no time, and opens the clip. The rest are the script's moves, and those that
  /// make way for words.
  std::vector<Reframing> reframings;
  /// For each figure, where it stands with its threads when it first shows.
  std::vector<Placement> figures;
  std::string script;  ///< The file of the script's moves, for messages.
  Rect cards;          ///< Round every place at which a card rests; empty if there are none.
  /// The plate of a strip holds the figure as well as its words.
  bool has_figure_on_plate = false;

  /// Round every place at which an item or a figure rests; the whole page if the camera is ever
  /// aimed.
  [[nodiscard]] Rect used() const;
  /// A frame of the page in a picture, whose proportions may be a pixel off the page's.
  [[nodiscard]] Rect in_pixels(const Rect& frame, Size picture) const;
  /// Pixels to a page unit. Whatever is drawn at this scale keeps within its frame.
  [[nodiscard]] double scale_for(Size picture) const;
};

/// `extents` are what a camera should show of each figure.
Page compose_page(const Spec& spec, const Typography& type, const Layout& layout,
                  std::span<const Rect> extents, const Timeline& timeline);

/// The ticks between which the picture goes over to a shape that arrives.
Span glide_ticks(Span arrival, bool closes_in);

}  // namespace letterstrings
