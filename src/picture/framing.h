#pragma once

#include "page/page.h"
#include "picture/camera.h"

namespace letterstrings {

enum class Fit { kWholeClip, kStaticFrame };

/// What a camera should show of each figure.
std::vector<Rect> extents_of(const Layout& layout, Fit fit);

/// The cameras that put figures where their page has them, in a picture of one size.
struct Framing {
  Size size;
  std::vector<Camera> cameras;  ///< For each figure, as it first shows with its threads.
  /// Through the clip. It glides to each shape as that arrives, cuts back at a reset, makes way for
  /// words, and obeys the script.
  Track<Camera> camera;

  /// The part of the stage that is in view through the clip.
  [[nodiscard]] Track<Rect> visible_stage() const;
};

/// Refuses a view or a zoom too deep to be meant.
Framing frame_page(const Page& page, const Spec& spec, const Layout& layout, Size size);

}  // namespace letterstrings
