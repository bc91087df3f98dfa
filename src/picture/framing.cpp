#include "picture/framing.h"

#include "base/limits.h"
#include "picture/badge.h"
#include "spec/stage.h"

namespace letterstrings {
namespace {

/// Between a caption and the scene beside it, in ems.
constexpr double kSideGap = 0.8;

Rect static_extent(const Layout& layout) {
  const Figure& figure = layout.figures.front();
  if (figure.fixed_stage) return *figure.fixed_stage;
  Rect nodes;
  for (const int node : figure.nodes.each()) nodes.include(layout.rig.start[node]);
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

/// Thread tips may hang into the bottom of the unsafe area.
Rect hanging_room(Size size, CameraSpec camera) {
  camera.safe_area.bottom *= 0.3;
  return safe_rect(size, camera);
}

/// What a camera should show of one figure.
struct Extents {
  Rect extent;
  Rect subject;
  bool centres_subject = false;  ///< If false, the extent is centred.
  bool hangs_low = false;
};

/// Gives the caption its place, and the scene the rest of `room`.
class Composer {
 public:
  Composer(const Spec& spec, std::vector<Extents> extents, Size size)
      : spec_(&spec),
        extents_(std::move(extents)),
        margins_(clear_of_badge(spec.camera, spec.badge, size)),
        safe_(safe_rect(size, margins_)),
        room_(hanging_room(size, margins_)) {
    framing_.size = size;
  }

  Framing compose(std::span<const CaptionText> texts, const CaptionFonts& fonts) {
    if (texts.empty()) {
      aim(safe_.bottom);
      centre_end_cards(safe_.centre().y);
      return framing_;
    }
    const bool wide = std::all_of(extents_.begin(), extents_.end(), [&](const Extents& each) {
      return safe_.width() / safe_.height() >
             std::max(1.3, 1.5 * each.extent.width() / each.extent.height());
    });
    const CaptionPosition position = spec_->caption.position.value_or(
        wide && !spec_->camera.view ? CaptionPosition::kLeft : CaptionPosition::kTop);
    // A caption needs a margin even where the scene has none.
    CameraSpec margins = margins_;
    margins.margin = std::max(margins.margin, CameraSpec().margin);
    const Rect area = safe_rect(framing_.size, margins);
    const auto [width, height] = framing_.size;
    const double em = 0.062 * std::sqrt(double(width) * height) * spec_->caption.size;
    if (position == CaptionPosition::kLeft) {
      // The gap grows with the letters, so a few huge ones could leave the scene no room.
      double wanted = 1.35 * em;
      do {
        set_all(texts, fonts, wanted, {0.44 * area.width(), 0.8 * area.height()}, Align::kLeft);
        wanted = 0.92 * em_ / std::ranges::max(texts, {}, [](const CaptionText& text) {
                                return text.style.size;
                              }).style.size;
      } while (!spec_->camera.view && block_.x + kSideGap * em_ > 0.8 * area.width());
      put_beside(area);
    } else {
      set_all(texts, fonts, em, {area.width(), 0.3 * area.height()}, Align::kCentre);
      put_across(area, position);
    }
    return framing_;
  }

 private:
  void set_all(std::span<const CaptionText> texts, const CaptionFonts& fonts, double em, Vec2 room,
               Align align) {
    framing_.captions.clear();
    block_ = {};
    em_ = 0;
    for (const CaptionText& text : texts) {
      const CaptionBlock& block =
          framing_.captions.emplace_back(set_caption(*spec_, text, fonts, em, room, align));
      block_ = {std::max(block_.x, block.size.x), std::max(block_.y, block.size.y)};
      em_ = std::max(em_, block.em);
    }
  }

  /// `share` is how much of its spare room each caption has to its left, and above it.
  void place_captions(Vec2 corner, Vec2 share) {
    for (const CaptionBlock& block : framing_.captions) {
      const Vec2 spare = block_ - block.size;
      framing_.caption_corners.push_back(corner + Vec2{spare.x * share.x, spare.y * share.y});
    }
  }

  void centre_end_cards(double y) {
    for (std::size_t i = 0; i < extents_.size() && !spec_->camera.view; ++i) {
      Camera& card = framing_.end_cards[i];
      card.origin.y += y - card.to_pixels(extents_[i].subject.centre()).y;
    }
  }

  [[nodiscard]] Camera fit(const Extents& each, double subject_limit) const {
    if (each.hangs_low) return contain(each.extent, room_);
    Camera camera = contain_above(each.extent, each.subject, room_, subject_limit);
    if (!each.centres_subject) return camera;
    const auto origin_for = [&](double y, double pixel_row) {
      return pixel_row - y * camera.scale;
    };
    // With no threads to balance it, the shape belongs in the very middle.
    const double share = each.extent.bottom > each.subject.bottom ? stage::kOpticalCentre : 0.5;
    camera.origin.y =
        std::max(origin_for(each.extent.top, room_.top),
                 std::min({origin_for(each.subject.centre().y, mix(room_.top, room_.bottom, share)),
                           origin_for(each.extent.bottom, room_.bottom),
                           origin_for(each.subject.bottom, subject_limit)}));
    return camera;
  }

  void aim(double subject_limit) {
    const std::optional<Rect>& view = spec_->camera.view;
    for (const Extents& each : extents_) {
      const Camera& camera = framing_.cameras.emplace_back(
          view ? contain(*view, picture_rect(framing_.size)) : fit(each, subject_limit));
      framing_.end_cards.push_back(camera);
      filled_.include(camera.to_pixels({each.extent.left, each.extent.top}));
      filled_.include(camera.to_pixels({each.extent.right, each.extent.bottom}));
      widest_ = std::max(widest_, each.extent.width() * camera.scale);
    }
  }

  /// The caption and the scene stand side by side, centred as a pair.
  void put_beside(const Rect& area) {
    const double gap = kSideGap * em_;
    room_.left = area.left + block_.x + gap;
    aim(safe_.bottom);
    const double spare = spec_->camera.view ? 0 : (room_.width() - widest_) / 2;
    place_captions({area.left + 0.8 * spare, area.centre().y - block_.y / 2}, {0, 0.5});
    centre_end_cards(area.centre().y);
  }

  void put_across(const Rect& area, CaptionPosition position) {
    const bool on_top = position == CaptionPosition::kTop;
    const double gap = 0.6 * em_;
    double y = on_top ? area.top : area.bottom - block_.y;
    on_top ? room_.top = y + block_.y + gap : room_.bottom = y - gap;
    aim(on_top ? safe_.bottom : room_.bottom);
    // The caption keeps close to a scene that does not fill its room.
    if (!spec_->camera.view) {
      y = on_top ? filled_.top - gap - block_.y : filled_.bottom + gap;
    }
    place_captions({area.centre().x - block_.x / 2, y}, {0.5, 0.5});
    centre_end_cards(on_top ? (filled_.top + std::min(filled_.bottom, safe_.bottom)) / 2
                            : filled_.centre().y);
  }

  const Spec* spec_;
  std::vector<Extents> extents_;
  Rect filled_;  ///< The pixels that any figure takes.
  double widest_ = 0;
  Vec2 block_;  ///< Holds any of the captions.
  double em_ = 0;
  CameraSpec margins_;
  Rect safe_;
  Rect room_;
  Framing framing_;
};

}  // namespace

double room_aspect_of(Size size, const CameraSpec& camera, bool has_caption) {
  constexpr double kCaptionSides = 0.12;  // About a line and its gap, as a share of the mean side.
  const Rect room = hanging_room(size, camera);
  const double caption =
      has_caption ? kCaptionSides * std::sqrt(double(size.width) * size.height) : 0;
  const double aspect = room.width() / std::max(room.height() - caption, 0.6 * room.height());
  // Rounded, so that a size which is a pixel off these proportions has the same motion.
  return std::clamp(round_to_int(50 * aspect) / 50.0, 0.1, 10.0);
}

Framing frame_scene(const Spec& spec, const Layout& layout, const CaptionFonts& fonts, Size size,
                    Fit fit) {
  std::vector<Extents> extents;
  extents.reserve(layout.figures.size());
  for (std::size_t i = 0; i < layout.figures.size(); ++i) {
    const Figure& figure = layout.figures[i];
    extents.push_back({figure.extent, figure.subject,
                       figure.artwork && !spec.figures[i].is_original(), figure.hangs_low});
  }
  if (fit == Fit::kStaticFrame) extents.front().extent = static_extent(layout);
  Framing framing = Composer(spec, std::move(extents), size).compose(spec.captions, fonts);
  for (const Camera& camera : framing.cameras) check_magnification(camera, spec);
  return framing;
}

namespace {

/// With no point, it closes in on the shape.
Camera aimed(const Camera& fitted, const Figure& figure, const CameraMove& aim) {
  const Vec2 middle = figure.extent.centre();
  const Vec2 point = aim.point.value_or(
      mix(middle, figure.subject.centre(), std::clamp(2 * (aim.zoom - 1), 0.0, 1.0)));
  const double scale = fitted.scale * aim.zoom;
  return {scale, fitted.to_pixels(middle) - point * scale};
}

void check_zoom(const Camera& camera, const Figure& figure, const Place& place) {
  const double em = std::max(figure.em, figure.thread_em) * camera.scale;
  if (camera.scale > limits::kPixelsPerUnit || em > limits::kLetterPixels) {
    refuse(place,
           "this zoom gives {:.0f} pixels to a stage unit, and letters {:.0f} pixels tall; the "
           "limits are {} and {}",
           camera.scale, em, limits::kPixelsPerUnit, limits::kLetterPixels);
  }
}

}  // namespace

Span glide_ticks(Span arrival, bool closes_in) {
  // The camera arrives before the last letters do, so that they land on a steady picture. It waits
  // for a heap to lift off, and longer before it closes in, which would crop what is leaving.
  const auto tick_at = [&](int percent) {
    return arrival.start + (arrival.end - arrival.start) * percent / 100;
  };
  return {tick_at(closes_in ? 25 : 12), tick_at(closes_in ? 78 : 62)};
}

Track<Camera> camera_work(const Layout& layout, const Timeline& timeline, int loop_ticks,
                          const Framing& framing) {
  Track track(framing.cameras.front());
  for (const CameraMove& move : timeline.camera) {
    const Camera& fitted = framing.cameras[move.figure];
    switch (move.to) {
      case CameraMove::To::kArrival:
        track.change(glide_ticks(move.span, fitted.scale > track.at(move.span.start).scale),
                     fitted);
        break;
      case CameraMove::To::kFitted: track.change(move.span, fitted, move.ease); break;
      case CameraMove::To::kEndCard: track.change(move.span, framing.end_cards[move.figure]); break;
      case CameraMove::To::kAim: {
        const Figure& figure = layout.figures[move.figure];
        const Camera camera = aimed(fitted, figure, move);
        check_zoom(camera, figure, {timeline.source, move.line, move.column});
        track.change(move.span, camera, move.ease);
      }
    }
  }
  track.close_loop(loop_ticks);
  return track;
}

Track<Rect> visible_stage(const Layout& layout, const Timeline& timeline, int loop_ticks,
                          const Framing& framing) {
  return camera_work(layout, timeline, loop_ticks, framing).converted([&](const Camera& camera) {
    const Vec2 from = camera.to_stage({0, 0});
    const Vec2 to = camera.to_stage({double(framing.size.width), double(framing.size.height)});
    return Rect{from.x, from.y, to.x, to.y};
  });
}

}  // namespace letterstrings
