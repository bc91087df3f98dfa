#include "picture/guides.h"

#include <array>

#include "picture/labels.h"

namespace letterstrings {
namespace {

constexpr Color kPathColor = Color::from_hex(0xe8336d);
constexpr Color kNumberColor = Color::from_hex(0x1f7ae0);

/// The least of 1, 2, 5, 10, 20 and so on, in thousandths, that reaches `least`.
double round_step(double least) {
  for (double power = 0.001;; power *= 10) {
    for (const double factor : std::array{1.0, 2.0, 5.0}) {
      if (factor * power >= least) return factor * power;
    }
  }
}

void add_grid(const View& view, const Camera& camera, double em, Atlas& atlas, DrawList& list) {
  LabelWriter labels(atlas, em, Face::kRegular);
  const Rect picture = picture_rect(view.size);
  const double step = round_step(4.5 * em / camera.scale);
  const Vec2 first = camera.to_stage({0, 0}) * (1 / step);
  const Vec2 last = camera.to_stage({picture.right, picture.bottom}) * (1 / step);
  const auto rule = [&](Vec2 from, Vec2 to, double value, Vec2 label) {
    list.emplace_back(StrokeItem{
        {quantised(from), quantised(to)}, em / 15, faded(view.looks.front().strong, 0.16)});
    labels.write(fmt::format("{:.9g}", value), label, faded(view.looks.front().strong, 0.75), list);
  };
  for (auto i = static_cast<std::int64_t>(std::ceil(first.x)); double(i) <= last.x; ++i) {
    const double x = camera.to_pixels({double(i) * step, 0}).x;
    rule({x, 0}, {x, picture.bottom}, double(i) * step, {x + 0.25 * em, 0.8 * em});
  }
  for (auto i = static_cast<std::int64_t>(std::ceil(first.y)); double(i) <= last.y; ++i) {
    const double y = camera.to_pixels({0, double(i) * step}).y;
    // The top row of labels belongs to x.
    rule({0, y}, {picture.right, y}, double(i) * step,
         {0.3 * em, y < 2.2 * em ? -2 * em : y - 0.6 * em});
  }
}

/// Thin while the button is up, thick while it is down, and with a dot at each press.
void add_path(const Camera& camera, std::span<const PointerInput> way, double em, DrawList& list) {
  StrokeItem stroke;
  const auto end_stroke = [&] {
    if (stroke.points.size() > 1) list.emplace_back(stroke);
    stroke.points.clear();
  };
  bool down = false;
  for (const PointerInput& input : way) {
    if (!input.position) {
      end_stroke();
      continue;
    }
    const Vec2 point = quantised(camera.to_pixels(*input.position));
    if (stroke.points.empty() || stroke.points.back() != point) stroke.points.push_back(point);
    if (input.down != down) {
      end_stroke();
      stroke.points.push_back(point);
      if (input.down) list.emplace_back(DiscItem{point, 0.35 * em, 0, kPathColor});
    }
    down = input.down;
    stroke.width = em * (down ? 0.22 : 0.09);
    stroke.color = faded(kPathColor, down ? 0.85 : 0.6);
  }
  end_stroke();
}

void add_thread_numbers(const Camera& camera, const Scene& scene, const Pose& pose, double em,
                        Atlas& atlas, DrawList& list) {
  LabelWriter labels(atlas, em, Face::kBold);
  std::optional<Vec2> previous;
  const Range threads = scene.figures[pose.figure].threads;
  for (const int thread : threads.each()) {
    const Vec2 at = quantised(camera.to_pixels(pose.nodes[scene.rig.threads[thread].first]));
    if (previous && distance(*previous, at) < 2 * em) continue;  // No space for every column.
    previous = at;
    const std::string number = std::to_string(thread - threads.first + 1);
    list.emplace_back(DiscItem{at, 0.9 * em, 0, kNumberColor});
    labels.write(number, at - Vec2{labels.advance() * double(number.size()) / 2, 0},
                 Color::from_hex(0xffffff), list);
  }
}

}  // namespace

void add_guides(const Scene& scene, const View& view, const Pose& pose,
                std::span<const PointerInput> way, Atlas& atlas, DrawList& list) {
  const double em = std::max(9.0, std::min(view.size.width, view.size.height) / 64.0);
  const Camera camera = view.camera.at(pose.tick);
  add_grid(view, camera, em, atlas, list);
  add_path(camera, way, em, list);
  add_thread_numbers(camera, scene, pose, em, atlas, list);
}

}  // namespace letterstrings
