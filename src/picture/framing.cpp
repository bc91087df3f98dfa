#include "picture/framing.h"

#include "settings/versions.h"

namespace letterstrings {
namespace {

/// Between a caption and the scene beside it, in ems.
constexpr double kSideGap = 0.8;

Rect static_extent(const Scene& scene) {
  const Figure& figure = scene.figures.front();
  if (figure.fixed_stage) return *figure.fixed_stage;
  Rect nodes;
  for (const Vec2 node : scene.rig.start) nodes.include(node);
  Rect extent = figure.subject;
  if (!nodes.empty()) {
    extent.include({nodes.left - figure.em, nodes.top});
    extent.include({nodes.right + figure.em, nodes.bottom + figure.em});
  }
  // Centred on the shape, which the eye takes for the middle.
  const double middle = figure.subject.centre().x;
  const double half = std::max(middle - extent.left, extent.right - middle);
  return Rect{middle - half, extent.top, middle + half, extent.bottom}.grown(figure.em, figure.em);
}

/// Gives the caption its place, and the scene the rest of `room`.
class Composer {
 public:
  Composer(const Settings& settings, const Rect& subject, Size size, const Rect& extent)
      : settings_(&settings),
        subject_(subject),
        extent_(extent),
        safe_(safe_rect(size, settings.camera)),
        room_(safe_) {
    framing_.size = size;
    // Thread tips may hang into the bottom of the unsafe area.
    CameraSettings margins = settings.camera;
    margins.safe_area.bottom *= 0.3;
    room_.bottom = safe_rect(size, margins).bottom;
  }

  Framing compose(const CaptionFonts& fonts) {
    if (settings_->caption.empty()) {
      aim(safe_.bottom);
      return framing_;
    }
    const bool wide =
        safe_.width() / safe_.height() > std::max(1.3, 1.5 * extent_.width() / extent_.height());
    const CaptionPosition position = settings_->caption.position.value_or(
        wide && !settings_->camera.view ? CaptionPosition::kLeft : CaptionPosition::kTop);
    // A caption needs a margin even where the scene has none.
    CameraSettings margins = settings_->camera;
    margins.margin = std::max(margins.margin, CameraSettings().margin);
    const Rect area = safe_rect(framing_.size, margins);
    const auto [width, height] = framing_.size;
    const double side = behaviour_of(*settings_).display_face ? std::sqrt(double(width) * height)
                                                              : std::min(width, height);
    const double em = 0.062 * side * settings_->caption.size;
    if (position == CaptionPosition::kLeft) {
      // The gap grows with the letters, so a few huge ones could leave the scene no room.
      double wanted = 1.35 * em;
      do {
        framing_.caption = set_caption(*settings_, fonts, wanted,
                                       {0.44 * area.width(), 0.8 * area.height()}, Align::kLeft);
        wanted = 0.92 * framing_.caption.em;
      } while (!settings_->camera.view &&
               framing_.caption.size.x + kSideGap * framing_.caption.em > 0.8 * area.width());
      put_beside(area);
    } else {
      framing_.caption =
          set_caption(*settings_, fonts, em, {area.width(), 0.3 * area.height()}, Align::kCentre);
      put_across(area, position);
    }
    return framing_;
  }

 private:
  void aim(double subject_limit) {
    const std::optional<Rect>& view = settings_->camera.view;
    framing_.camera = view ? contain(*view, picture_rect(framing_.size))
                           : contain_above(extent_, subject_, room_, subject_limit);
  }

  /// The caption and the scene stand side by side, centred as a pair.
  void put_beside(const Rect& area) {
    const Vec2 block = framing_.caption.size;
    const double gap = kSideGap * framing_.caption.em;
    room_.left = area.left + block.x + gap;
    aim(safe_.bottom);
    const double spare =
        settings_->camera.view ? 0 : (room_.width() - extent_.width() * framing_.camera.scale) / 2;
    framing_.caption_corner = {area.left + 0.8 * spare, area.centre().y - block.y / 2};
  }

  void put_across(const Rect& area, CaptionPosition position) {
    const bool on_top = position == CaptionPosition::kTop;
    const Vec2 block = framing_.caption.size;
    const double gap = 0.6 * framing_.caption.em;
    double y = on_top ? area.top : area.bottom - block.y;
    on_top ? room_.top = y + block.y + gap : room_.bottom = y - gap;
    aim(on_top ? safe_.bottom : room_.bottom);
    // It keeps close to a scene that does not fill its room.
    if (!settings_->camera.view) {
      y = on_top ? framing_.camera.to_pixels({0, extent_.top}).y - gap - block.y
                 : framing_.camera.to_pixels({0, extent_.bottom}).y + gap;
    }
    framing_.caption_corner = {area.centre().x - block.x / 2, y};
  }

  const Settings* settings_;
  Rect subject_;
  Rect extent_;
  Rect safe_;
  Rect room_;
  Framing framing_;
};

}  // namespace

Framing frame_scene(const Settings& settings, const Scene& scene, const CaptionFonts& fonts,
                    Size size, Fit fit) {
  const Figure& figure = scene.figures.front();
  const Rect extent = fit == Fit::kStaticFrame ? static_extent(scene) : figure.extent;
  Framing framing = Composer(settings, figure.subject, size, extent).compose(fonts);
  check_magnification(framing.camera, settings);
  return framing;
}

}  // namespace letterstrings
