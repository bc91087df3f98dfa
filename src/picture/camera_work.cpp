#include "picture/camera_work.h"

#include "base/limits.h"

namespace letterstrings {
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
  // It is there before the last letters are, so that they land on a steady picture. It waits for a
  // heap to lift off, and longer before it closes in, which would crop what is leaving.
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
      case CameraMove::To::kFitted: track.change(move.span, fitted); break;
      case CameraMove::To::kEndCard: track.change(move.span, framing.end_cards[move.figure]); break;
      case CameraMove::To::kAim: {
        const Figure& figure = layout.figures[move.figure];
        const Camera camera = aimed(fitted, figure, move);
        check_zoom(camera, figure, {timeline.source, move.line, move.column});
        track.change(move.span, camera);
      }
    }
  }
  track.close_loop(loop_ticks);
  return track;
}

Rect visible_stage(const Layout& layout, const Timeline& timeline, int loop_ticks,
                   const Framing& framing) {
  Rect stage;
  for (const Camera& camera : camera_work(layout, timeline, loop_ticks, framing).stops()) {
    stage.include(camera.to_stage({0, 0}));
    stage.include(camera.to_stage({double(framing.size.width), double(framing.size.height)}));
  }
  return stage;
}

}  // namespace letterstrings
