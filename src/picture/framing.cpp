#include "picture/framing.h"

#include "base/limits.h"
#include "spec/stage.h"

namespace letterstrings {
namespace {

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

/// For a figure that has the picture to itself.
Camera filling(const Spec& spec, int index, const Figure& figure, const Rect& extent, Size size) {
  const Rect room = hanging_rect(size, spec.camera);
  if (figure.hangs_low) return contain(extent, room);
  const double subject_limit = safe_rect(size, spec.camera).bottom;
  const Rect& subject = figure.subject;
  Camera camera = contain_above(extent, subject, room, subject_limit);
  if (!figure.artwork || spec.figures[index].is_original()) return camera;
  const auto origin_for = [&](double y, double pixel_row) { return pixel_row - y * camera.scale; };
  // With no threads to balance it, the shape belongs in the very middle.
  const double share = extent.bottom > subject.bottom ? stage::kOpticalCentre : 0.5;
  camera.origin.y =
      std::max(origin_for(extent.top, room.top),
               std::min({origin_for(subject.centre().y, mix(room.top, room.bottom, share)),
                         origin_for(extent.bottom, room.bottom),
                         origin_for(subject.bottom, subject_limit)}));
  return camera;
}

/// With no point, it closes in on the shape. `free_area` is in pixels, and may be empty.
Camera aimed(const Camera& fitted, const Figure& figure, const CameraMove& aim,
             const Rect& free_area) {
  const Vec2 middle = (aim.is_end_card ? figure.subject : figure.extent).centre();
  const Vec2 point = aim.point.value_or(
      mix(middle, figure.subject.centre(), std::clamp(2 * (aim.zoom - 1), 0.0, 1.0)));
  constexpr double kMostZoom = 20;
  const double room = free_area.empty() ? figure.subject.width() : free_area.width() / fitted.scale;
  const double scale =
      fitted.scale * (aim.width ? std::clamp(room / *aim.width, 1.0, kMostZoom) : aim.zoom);
  return {scale,
          (free_area.empty() ? fitted.to_pixels(middle) : free_area.centre()) - point * scale};
}

void check_zoom(const Camera& camera, const Figure& figure, const Place& place) {
  const double em = std::max(figure.em, figure.thread_em) * camera.scale;
  if (camera.scale > limits::kPixelsPerUnit || em > limits::kLetterPixels) {
    refuse(place,
           "this zoom gives {:.0f} pixels to a stage unit, and letters {:.0f} pixels tall; the "
           "limits are {} and {}, so zoom less",
           camera.scale, em, limits::kPixelsPerUnit, limits::kLetterPixels);
  }
}

/// `camera` so much closer to a point of the stage, which keeps its place in the picture.
Camera closer(const Camera& camera, Vec2 point, double zoom) {
  return {camera.scale * zoom, camera.to_pixels(point) - point * (camera.scale * zoom)};
}

/// Closes in on the first rows, and draws back as the shape grows. A shape that leaves room beside
/// it is never cropped. One that fills the picture is, but only while it cannot yet be read.
void follow_knit(const CameraMove& move, const Camera& fitted, const Layout& layout, Size size,
                 Track<Camera>& track) {
  constexpr double kMostZoom = 2;
  constexpr double kCroppingZoom = 1.6;
  constexpr double kLeastZoom = 1.35;
  const Figure& figure = layout.figures[move.figure];
  const Rect& shape = figure.subject;
  const double middle = fitted.to_pixels(shape.centre()).x;
  const double whole_zoom =
      1.76 * std::min(middle, size.width - middle) / (shape.width() * fitted.scale);
  const bool crops = whole_zoom < kLeastZoom;
  const double zoom = crops ? kCroppingZoom : std::min(whole_zoom, kMostZoom);
  // It looks where most is knitted first, and not into the gap between two letters.
  const auto merit = [&](double across) {
    const Rect seen = Rect::at({shape.left + across * shape.width() * (1 - 1 / zoom), shape.top},
                               {shape.width() / zoom, 0.45 * shape.height()});
    const auto cells = std::ranges::count_if(
        figure.cells.each(), [&](int cell) { return seen.contains(layout.marks[cell].home); });
    const double wanted = move.knits_from == Side::kLeft    ? 0
                          : move.knits_from == Side::kRight ? 1
                                                            : 0.5;
    return static_cast<double>(cells) * (1 - 0.5 * std::abs(across - wanted));
  };
  const double across =
      crops ? std::ranges::max({0.5, 0.35, 0.65, 0.2, 0.8, 0.05, 0.95}, {}, merit) : 0.5;
  const auto ticks = [&](double from, double to) {
    return Span{round_to_int(mix(move.span.start, move.span.end, from)),
                round_to_int(mix(move.span.start, move.span.end, to))};
  };
  track.change(
      ticks(0, 0.3),
      closer(fitted, {mix(shape.left, shape.right, across), shape.top + 0.1 * shape.height()},
             zoom));
  track.change(crops ? ticks(0.32, 0.58) : ticks(0.58, 0.96), fitted);
}

/// Draws back very slowly, so that nothing that is in view can leave it.
void drift(Span hold, const Rect& shape, Track<Camera>& track) {
  constexpr int kLeastTicks = 30;
  constexpr int kMostTicks = 240;
  constexpr double kSharePerSecond = 0.014;
  hold.end = std::min(hold.end, hold.start + kMostTicks);
  if (hold.end - hold.start < kLeastTicks) return;
  track.change(hold,
               closer(track.at(hold.start), shape.centre(),
                      1 - kSharePerSecond * to_seconds(hold.end - hold.start)),
               hold.end - hold.start < kMostTicks ? Ease::kLinear : Ease::kOut);
}

}  // namespace

std::vector<Rect> extents_of(const Layout& layout, Fit fit) {
  std::vector<Rect> extents(layout.figures.size());
  std::ranges::transform(layout.figures, extents.begin(), &Figure::extent);
  if (fit == Fit::kStaticFrame) extents.front() = static_extent(layout);
  return extents;
}

Framing frame_page(const Page& page, const Spec& spec, const Layout& layout, Size size) {
  const auto camera_for = [&](int figure, const Placement& placement) {
    const Camera camera =
        spec.camera.view  ? contain(*spec.camera.view, picture_rect(size))
        : placement.frame ? contain(placement.stage, page.in_pixels(*placement.frame, size))
                          : filling(spec, figure, layout.figures[figure], placement.stage, size);
    check_magnification(camera, spec);
    return camera;
  };
  Framing framing{size, {}, Track(camera_for(0, page.reframings.front().placement))};
  for (int i = 0; i < std::ssize(page.figures); ++i)
    framing.cameras.push_back(camera_for(i, page.figures[i]));
  Track<Camera>& track = framing.camera;
  const int loop_ticks = spec.motion.loop_ticks;
  for (std::size_t i = 1; i < page.reframings.size(); ++i) {
    const auto& [move, placement, area] = page.reframings[i];
    const Rect free_area = area ? page.in_pixels(*area, size) : Rect();
    Camera fitted = camera_for(move.figure, placement);
    const Figure& figure = layout.figures[move.figure];
    const bool is_lively =
        spec.camera.is_lively && !figure.is_original && !page.has_figure_on_plate;
    switch (move.to) {
      case CameraMove::To::kArrival:
        // An end card forms large, and takes its place as it is revealed.
        if (is_lively && move.is_end_card && !free_area.empty()) {
          const Camera large = contain(figure.subject, free_area.grown(-0.07 * free_area.width(),
                                                                       -0.12 * free_area.height()));
          if (large.scale > fitted.scale) fitted = large;
        }
        if (is_lively && move.knits_from) {
          follow_knit(move, fitted, layout, size, track);
        } else {
          const bool closes_in = fitted.scale > track.at(move.span.start).scale;
          track.change(glide_ticks(move.span, closes_in), fitted);
        }
        break;
      case CameraMove::To::kFitted: track.change(move.span, fitted, move.ease); break;
      case CameraMove::To::kAim: {
        const Camera camera = aimed(fitted, figure, move, free_area);
        check_zoom(camera, figure, {page.script, move.line, move.column});
        track.change(move.span, camera, move.ease);
      }
    }
    // An end card stands still, and so does the shape that leads a loop back to its start.
    const bool is_last = i + 1 == page.reframings.size();
    if (is_lively && move.figure > 0 && move.to != CameraMove::To::kAim && !move.is_end_card &&
        !(is_last && loop_ticks > 0))
      drift({move.span.end, is_last ? CardCue::kNever : page.reframings[i + 1].move.span.start},
            figure.subject, track);
  }
  track.close_loop(loop_ticks);
  return framing;
}

Track<Rect> Framing::visible_stage() const {
  return camera.converted([&](const Camera& each) {
    const Vec2 from = each.to_stage({0, 0});
    const Vec2 to = each.to_stage({double(size.width), double(size.height)});
    return Rect{from.x, from.y, to.x, to.y};
  });
}

}  // namespace letterstrings
