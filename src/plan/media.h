#pragma once

#include "assets/assets.h"
#include "picture/card_faces.h"
#include "plan/projector.h"
#include "settings/settings.h"

namespace letterstrings {

/// Loads the pictures and videos that a clip shows as they are: its backdrop, and those on its
/// cards.
class MediaLoader {
 public:
  /// For a clip of this size.
  MediaLoader(Size size, Assets& assets, Diagnostics& diagnostics)
      : size_(size), assets_(&assets), diagnostics_(&diagnostics) {}

  /// The result has no pixels if the clip has no backdrop.
  BackdropPicture backdrop(const Settings& settings);
  /// Hangs the timeline's cards on the page. The clip lasts so many `ticks`.
  std::vector<DealtCard> deal_cards(const Timeline& timeline, int ticks, const Spec& spec,
                                    const Typography& type, Page& page);
  /// For the videos among all that has been loaded.
  [[nodiscard]] std::shared_ptr<Projector> projector() const {
    return std::make_shared<Projector>(screenings_);
  }

 private:
  /// Adds a card's video to the screenings. Returns a small likeness of the first frame shown.
  Image screen(const std::shared_ptr<const Video>& video, const HungCard& card, Vec2 face_pixels);
  void note_if_cut(const CardCue& cue, int ticks);

  Size size_;
  Assets* assets_;
  Diagnostics* diagnostics_;
  std::vector<Screening> screenings_;
};

}  // namespace letterstrings
