#include "picture/camera_work.h"

#include "base/limits.h"

namespace letterstrings {
namespace {

using Type = Command::Type;

/// What the script last asked the camera for.
struct Aim {
  std::optional<Vec2> point;
  double zoom = 1;
  bool on_end_card = false;
};

Vec2 middle_of_thread(const Scene& scene, int thread) {
  const auto [first, count] = scene.rig.threads[thread];
  return mix(scene.hanging[first + (count - 1) / 2], scene.hanging[first + count / 2], 0.5);
}

/// With no point, it closes in on the shape.
Camera aimed(const Camera& fitted, const Figure& figure, const Aim& aim) {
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

std::pair<int, int> glide_ticks(const Step& arrival, bool closes_in) {
  // It is there before the last letters are, so that they land on a steady picture. It waits for a
  // heap to lift off, and longer before it closes in, which would crop what is leaving.
  const auto tick_at = [&](int percent) {
    return arrival.start + (arrival.done - arrival.start) * percent / 100;
  };
  return {tick_at(closes_in ? 25 : 12), tick_at(closes_in ? 78 : 62)};
}

Track<Camera> camera_work(const Scene& scene, const Framing& framing) {
  Track track(framing.cameras.front());
  Aim aim;
  for (const Step& step : scene.path.steps) {
    const Command& command = scene.path.command_of(step);
    const Camera& fitted = framing.cameras[step.figure];
    if (command.type == Type::kCamera) {
      if (!command.points.empty()) aim.point = command.points.front();
      if (command.names_thread) aim.point = middle_of_thread(scene, step.node.thread);
      aim.on_end_card = false;
      aim.zoom = command.amount.value_or(aim.zoom);
      const Camera camera = aimed(fitted, scene.figures[step.figure], aim);
      check_zoom(camera, scene.figures[step.figure], scene.path.place_of(step));
      track.change(step.start, step.done, camera);
    } else if (command.shape) {
      const auto [leaves, there] = glide_ticks(step, fitted.scale > track.at(step.start).scale);
      track.change(leaves, there, fitted);
      aim = {};
    } else if (command.type == Type::kCameraBack || command.type == Type::kReset) {
      track.change(step.start, step.done, fitted);
      aim = {};
    } else if (command.type == Type::kReveal && !aim.point && aim.zoom == 1) {
      track.change(step.start, step.done, framing.end_cards[step.figure]);
      aim.on_end_card = true;
    } else if (aim.on_end_card && command.ends_reveal()) {
      constexpr int kTicks = 20;  // The threads need their room again.
      track.change(step.start, step.start + kTicks, fitted);
      aim = {};
    }
  }
  track.close_loop(scene.loop_ticks);
  return track;
}

Rect visible_stage(const Scene& scene, const Framing& framing) {
  Rect stage;
  for (const Camera& camera : camera_work(scene, framing).stops()) {
    stage.include(camera.to_stage({0, 0}));
    stage.include(camera.to_stage({double(framing.size.width), double(framing.size.height)}));
  }
  return stage;
}

}  // namespace letterstrings
