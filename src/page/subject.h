#pragma once

#include <span>

#include "page/typography.h"
#include "scene/scene.h"

/// What kind of thing a caption describes, and so where it belongs if nobody has said.
namespace letterstrings {

/// A figure as the page sees it, in stage units.
struct Subject {
  enum class Kind {
    kLogo,     ///< Words describe it, so beside them it keeps to a modest size.
    kLockup,   ///< A logo with a label.
    kPair,     ///< Two logos.
    kContent,  ///< It is itself there to be read or looked at, and takes the room that there is.
    kTexture,  ///< Content that may hang out of the safe area below.
  };

  Kind kind = Kind::kContent;
  Rect body;    ///< Without its threads.
  Rect whole;   ///< With them.
  Rect extent;  ///< With space for them to swing.

  [[nodiscard]] bool is_logo() const { return kind != Kind::kContent && kind != Kind::kTexture; }
  [[nodiscard]] bool is_wordmark() const { return is_logo() && body.width() > 2.5 * body.height(); }
  friend bool operator==(const Subject&, const Subject&) = default;
};

/// `extent` is what a camera should show of the figure.
Subject subject_of(const FigureSpec& spec, const Layout& layout, const Figure& figure,
                   const Rect& extent);

/// The side for a caption that has been given none. It is one side for all of a clip's `subjects`,
/// so that a caption can stay while they change. Only an end card has a side of its own.
CaptionPosition usual_position(std::span<const Subject> subjects, int figure, bool is_end_card,
                               const Spec& spec, const Typography& type);

Align usual_align(CaptionPosition position, bool is_end_card, const Typography& type);

}  // namespace letterstrings
