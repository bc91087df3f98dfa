#include <algorithm>

#include "picture/element.h"

namespace letterstrings {
namespace {

/// Wide enough for the largest letter that can be held.
double ring_hole(const FigureSpec& spec, const Scene& scene, const Figure& figure) {
  if (spec.is_original()) return 0;
  double size = 1e-3;
  for (const int i : figure.thread_marks.each()) size = std::max(size, scene.marks[i].size);
  return 0.64 * size;
}

/// Stage units that the ring keeps clear round its centre; if 0, it is filled.
Track<double> hole_track(const Spec& spec, const Scene& scene, const Framing& framing) {
  const auto hole = [&](int figure) {
    return ring_hole(spec.figures[figure], scene, scene.figures[figure]);
  };
  Track track(hole(0));
  for (const CameraMove& move : scene.timeline.camera) {
    if (scene.figures.size() == 1 || move.to != CameraMove::To::kArrival) continue;
    const bool closes_in =
        framing.cameras[move.figure].scale > framing.camera.at(move.span.start).scale;
    track.change(glide_ticks(move.span, closes_in), hole(move.figure));
  }
  return track;
}

/// Light for a dark ink, and dark for a light one.
Color rim_for(Color ink) {
  return faded(Color::from_hex(luma(ink) < 128 ? 0xffffff : 0x101014), ink.a / 255.0);
}

}  // namespace

Element cursor_element(const Spec& spec, const Scene& scene, const Framing& framing) {
  const double unit = std::min(framing.size.width, framing.size.height) / 1080.0;
  // The ring needs a rim to show on unknown footage, and over an opaque shape.
  const bool is_clear = spec.opening_colors().background.at(0.5).a < 128;
  const bool has_solids = std::ranges::any_of(scene.figures, &Figure::solid);
  return [=, bold = spec.bold_ring, holes = hole_track(spec, scene, framing)](const Instant& now,
                                                                              DrawList& list) {
    const Cursor& cursor = now.pose->cursor;
    if (cursor.opacity == 0) return;
    const double pressure = smoothstep(cursor.pressure);
    const double opacity = smoothstep(cursor.opacity);
    const Vec2 centre = quantised(now.camera.to_pixels(cursor.position));
    const double width = std::max(1.0, mix(2.2, 3, pressure) * unit * (bold ? 2.4 : 1));
    const double hole = holes.at(now.pose->tick) * now.camera.scale;
    const double radius = std::max(mix(25, 18, pressure) * unit,
                                   hole == 0 ? 0 : (hole + width) * mix(1.25, 1, pressure));
    const Color ink = now.looks.blended([&](const Look& look) {
      const Color strong = look.strong;
      return look.colors().pointer.value_or(
          mix(strong, look.colors().accent.value_or(strong), pressure));
    });
    const auto add = [&](double outer, double inner, Color color, double strength) {
      list.emplace_back(DiscItem{centre, outer, inner, faded(color, opacity * strength)});
    };
    if (is_clear) {
      add(radius + width, radius - 2 * width, rim_for(ink), 1);
    } else if (has_solids) {
      const Color behind =
          now.looks.blended([](const Look& look) { return look.colors().background.at(0.5); });
      add(radius + 0.6 * width, radius - 1.6 * width, behind, 0.85);
    }
    if (hole == 0) add(radius, 0, ink, mix(0.05, 0.2, pressure));
    add(radius, radius - width, ink, is_clear || bold ? 1 : mix(0.55, 0.95, pressure));
  };
}

}  // namespace letterstrings
