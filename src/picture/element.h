#pragma once

#include <functional>
#include <map>
#include <vector>

#include "picture/card_faces.h"
#include "picture/look.h"
#include "raster/draw_list.h"
#include "scene/pose.h"

/// The parts of a picture other than its background and its figures. Each kind has a file of its
/// own, in which it prepares what it needs, and returns a function that paints it.
namespace letterstrings {

/// What the videos on screen show at one moment, each under the number of its card.
struct VideoFrames : std::map<int, std::shared_ptr<const Image>> {
  static constexpr int kBackdrop = -1;

  /// Null if that is no video.
  [[nodiscard]] std::shared_ptr<const Image> of(int number) const {
    const auto found = find(number);
    return found == end() ? nullptr : found->second;
  }
};

/// One moment of a clip.
struct Instant {
  const Pose* pose = nullptr;
  Camera camera;
  LookMix looks;
  const Atlas* atlas = nullptr;
  const VideoFrames* videos = nullptr;
};

/// An opacity from 0 to 1 as a draw item takes it.
inline std::uint8_t opacity_level(double opacity) {
  return static_cast<std::uint8_t>(round_to_int(255 * opacity));
}

/// Adds its items to a frame's list. It must give the same ones whenever it is called, on any
/// thread.
using Element = std::function<void(const Instant&, DrawList&)>;

/// A page's item in a picture of one size.
class PlacedItem {
 public:
  PlacedItem(const Page& page, const PageItem& item, Size picture);

  /// Pixels to a page unit.
  [[nodiscard]] double scale() const { return scale_; }
  [[nodiscard]] Vec2 size() const { return size_; }
  /// Its corner is on a whole pixel, so that it is as sharp in one place as in another.
  [[nodiscard]] Rect frame_at(double tick) const;
  [[nodiscard]] double presence_at(double tick) const { return presence_.at(tick); }

 private:
  double scale_;
  Vec2 size_;
  Track<Vec2> corner_;
  Track<double> presence_;
};

Element words_element(const PageItem::Words& words, const PlacedItem& placed, Atlas& atlas);

/// Fades what passes behind words into the background. It lies under all words.
Element veil_element(const PageItem::Words& words, const PlacedItem& placed, Size picture);

/// In the colours that suit each of the looks.
Element logo_element(const PageItem::Logo& logo, const PlacedItem& placed,
                     const std::vector<Look>& looks, Atlas& atlas);

Element plate_element(const PageItem::Plate& plate, const PlacedItem& placed, Atlas& atlas);

Element rule_element(const PlacedItem& placed, Atlas& atlas);

Element card_element(DealtCard card, const Page& page, Size picture, const std::vector<Look>& looks,
                     Atlas& atlas);

/// The ring that shows the pointer.
Element cursor_element(const Spec& spec, const Scene& scene, const Framing& framing);

}  // namespace letterstrings
