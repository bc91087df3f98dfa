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
  for (const int node : figure.nodes.each()) nodes.include(scene.rig.start[node]);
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

/// What a camera should show of one figure.
struct Shot {
  Rect extent;
  Rect subject;
};

/// Gives the caption its place, and the scene the rest of `room`.
class Composer {
 public:
  Composer(const Settings& settings, std::vector<Shot> shots, Size size)
      : settings_(&settings),
        shots_(std::move(shots)),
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
    const bool wide = std::all_of(shots_.begin(), shots_.end(), [&](const Shot& shot) {
      return safe_.width() / safe_.height() >
             std::max(1.3, 1.5 * shot.extent.width() / shot.extent.height());
    });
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
    for (const Shot& shot : shots_) {
      const Camera& camera = framing_.cameras.emplace_back(
          view ? contain(*view, picture_rect(framing_.size))
               : contain_above(shot.extent, shot.subject, room_, subject_limit));
      filled_.include(camera.to_pixels({shot.extent.left, shot.extent.top}));
      filled_.include(camera.to_pixels({shot.extent.right, shot.extent.bottom}));
      widest_ = std::max(widest_, shot.extent.width() * camera.scale);
    }
  }

  /// The caption and the scene stand side by side, centred as a pair.
  void put_beside(const Rect& area) {
    const Vec2 block = framing_.caption.size;
    const double gap = kSideGap * framing_.caption.em;
    room_.left = area.left + block.x + gap;
    aim(safe_.bottom);
    const double spare = settings_->camera.view ? 0 : (room_.width() - widest_) / 2;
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
      y = on_top ? filled_.top - gap - block.y : filled_.bottom + gap;
    }
    framing_.caption_corner = {area.centre().x - block.x / 2, y};
  }

  const Settings* settings_;
  std::vector<Shot> shots_;
  Rect filled_;  ///< The pixels that any figure takes.
  double widest_ = 0;
  Rect safe_;
  Rect room_;
  Framing framing_;
};

}  // namespace

Framing frame_scene(const Settings& settings, const Scene& scene, const CaptionFonts& fonts,
                    Size size, Fit fit) {
  std::vector<Shot> shots;
  shots.reserve(scene.figures.size());
  for (const Figure& figure : scene.figures) shots.push_back({figure.extent, figure.subject});
  if (fit == Fit::kStaticFrame) shots.front().extent = static_extent(scene);
  Framing framing = Composer(settings, std::move(shots), size).compose(fonts);
  for (const Camera& camera : framing.cameras) check_magnification(camera, settings);
  return framing;
}

Rect visible_stage(const Framing& framing) {
  Rect stage;
  for (const Camera& camera : framing.cameras) {
    stage.include(camera.to_stage({0, 0}));
    stage.include(camera.to_stage({double(framing.size.width), double(framing.size.height)}));
  }
  return stage;
}

}  // namespace letterstrings
