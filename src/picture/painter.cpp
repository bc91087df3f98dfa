#include "picture/painter.h"

#include "base/limits.h"
#include "base/portable_math.h"

namespace letterstrings {
namespace {

constexpr double kLeastReadablePixels = 4.5;
constexpr double kCordOpacity = 0.9;

void check_letter_size(const Settings& settings, const Scene& scene, const Framing& framing,
                       Diagnostics& diagnostics) {
  const std::size_t letters = scene.cells.size() + scene.node_letters.size();
  const double em = scene.em * framing.camera.scale;
  const Place place = settings.place_of(settings.camera.view ? "camera.view" : "text.size");
  if (letters > 0 && em > limits::kLetterPixels) {
    refuse(place, "letters would be {:.0f} pixels tall; the limit is {}", em,
           limits::kLetterPixels);
  }
  const Rect seen = picture_rect(framing.size).grown(em, em);
  double area = 0;
  for (const Cell& cell : scene.cells)
    area += seen.contains(framing.camera.to_pixels(cell.home)) ? em * em : 0;
  for (std::size_t node = 0; node < scene.node_letters.size(); ++node) {
    area += seen.contains(framing.camera.to_pixels(scene.hanging[node])) ? em * em : 0;
  }
  if (area > limits::kLetterPixelsPerFrame) {
    refuse(place,
           "the letters would cover {:.0f} megapixels a frame; the limit is {:.0f}, so make them "
           "smaller or fewer",
           area / 1e6, limits::kLetterPixelsPerFrame / 1e6);
  }
  if (letters > 0 && em < kLeastReadablePixels) {
    diagnostics.warn(
        {}, "letters are {:.1f} pixels tall, too small to read; raise --size or text.size", em);
  }
}

}  // namespace

Painter::Painter(const Settings& settings, std::shared_ptr<const Scene> scene,
                 const Framing& framing, Diagnostics& diagnostics)
    : scene_(std::move(scene)),
      look_(settings.look),
      size_(framing.size),
      camera_(framing.camera),
      inks_(choose_inks(settings, *scene_, framing, diagnostics)) {
  check_letter_size(settings, *scene_, framing, diagnostics);
  add_letters();
  add_caption(framing, settings.caption.color);
  for (const Cell& cell : scene_->cells) {
    cell_rightwards_.push_back(portable::direction(portable::radians(cell.tilt)));
  }
}

void Painter::add_letters() {
  const double em = scene_->em * camera_.scale;
  for (const Letter& letter : scene_->letters) {
    // A proportional font's widest letters are condensed, or they would overlap their neighbours.
    const double room =
        letter.wide && !scene_->cells.empty() ? 2 * scene_->letter_room : scene_->letter_room;
    const double narrowing = letter.advance > room ? room / letter.advance : 1;
    // An outline far outside its box, as in a damaged font, is shrunk to a size that can be drawn.
    const Rect box = letter.outline.bounds();
    const double reach = box.empty() ? 0 : std::max({-box.left, -box.top, box.right, box.bottom});
    const double size = reach > 2 ? 2 * em / reach : em;
    glyphs_.add(letter.outline.placed({size * narrowing, size}, {}));
  }
}

void Painter::add_caption(const Framing& framing, std::optional<Color> color) {
  const Color ink = color.value_or(inks_.strong);
  for (const CaptionBlock::Glyph& glyph : framing.caption.glyphs) {
    const Rect box = glyph.outline.bounds();
    if (std::max(box.width(), box.height()) > 2 * limits::kPixelsPerSide) continue;
    const int number = glyphs_.add(glyph.outline.placed({1, 1}, box.centre() * -1));
    caption_.emplace_back(glyphs_.place(number, framing.caption_corner + box.centre(), {1, 0},
                                        glyph.in_subtitle ? faded(ink, 0.72) : ink));
  }
}

void Painter::paint(const Pose& pose, DrawList& list) const {
  list.clear();
  paint_cells(pose, list);
  if (scene_->node_letters.empty()) {
    paint_cords(pose, list);
    paint_beads(pose, list);
  } else {
    paint_thread_letters(pose, list);
  }
  list.insert(list.end(), caption_.begin(), caption_.end());
  if (look_.cursor == CursorStyle::kRing) paint_cursor(pose.cursor, list);
}

void Painter::paint_cells(const Pose& pose, DrawList& list) const {
  for (std::size_t i = 0; i < pose.cells.size(); ++i) {
    const int letter = scene_->cells[i].letter;
    if (letter == Alphabet::kNothing) continue;
    const double spread = scene_->letters[letter].wide ? scene_->pitch.x / 2 : 0;
    list.emplace_back(glyphs_.place(letter, camera_.to_pixels(pose.cells[i] + Vec2{spread, 0}),
                                    cell_rightwards_[i], inks_.cells[i]));
  }
}

Color Painter::node_ink(const Pose& pose, int thread, int node) const {
  const Color ink = inks_.nodes[scene_->rig.index({thread, node})];
  if (!look_.accent || thread != pose.cursor.lit_thread) return ink;
  return mix(ink, *look_.accent, smoothstep(pose.cursor.light));
}

Vec2 Painter::rightward(const Pose& pose, int thread, int node) const {
  const Rig& rig = scene_->rig;
  const int last = rig.threads[thread].count - 1;
  const auto at = [&](int column, int row) {
    return pose.nodes[rig.index({std::clamp(column, 0, static_cast<int>(rig.threads.size()) - 1),
                                 std::clamp(row, 0, last)})];
  };
  const auto right_of_down = [](Vec2 down) { return unit_or({down.y, -down.x}, {1, 0}); };
  if (scene_->bearing == Bearing::kHanging) {
    const int from = std::min(node, last - 1);
    return right_of_down(at(thread, from + 1) - at(thread, from));
  }
  const Vec2 along = at(thread, node + 1) - at(thread, node - 1);
  if (scene_->bearing == Bearing::kRunning) return unit_or(along, {1, 0});
  const Vec2 across = unit_or(at(thread + 1, node) - at(thread - 1, node), {});
  return unit_or(across * 2 + right_of_down(along), {1, 0});
}

void Painter::paint_thread_letters(const Pose& pose, DrawList& list) const {
  for (int thread = 0; thread < std::ssize(scene_->rig.threads); ++thread) {
    const auto [first, count] = scene_->rig.threads[thread];
    for (int node = 0; node < count; ++node) {
      const int letter = scene_->node_letters[first + node];
      if (letter <= Alphabet::kSpace) continue;
      list.emplace_back(glyphs_.place(letter, camera_.to_pixels(pose.nodes[first + node]),
                                      rightward(pose, thread, node), node_ink(pose, thread, node)));
    }
  }
}

void Painter::paint_cords(const Pose& pose, DrawList& list) const {
  const Rig& rig = scene_->rig;
  const double width = scene_->cord_width * camera_.scale;
  const auto add = [&](int first, int stride, int count, Color ink) {
    StrokeItem stroke{.width = width,
                      .color = faded(ink, kCordOpacity),
                      .glow_sigma = look_.glow > 0 ? std::max(1.5 * width, 0.5) : 0,
                      .glow_color = faded(ink, kCordOpacity * look_.glow)};
    stroke.points.reserve(count);
    for (int i = 0; i < count; ++i) {
      stroke.points.push_back(quantised(camera_.to_pixels(pose.nodes[first + i * stride])));
    }
    list.emplace_back(std::move(stroke));
  };
  const int threads = static_cast<int>(rig.threads.size());
  for (int row = 0; rig.woven && row < rig.threads.front().count; ++row) {
    add(row, rig.threads.front().count, threads, inks_.nodes[rig.index({threads / 2, row})]);
  }
  for (int thread = 0; thread < threads; ++thread) {
    const auto [first, count] = rig.threads[thread];
    add(first, 1, count, node_ink(pose, thread, count / 2));
  }
}

void Painter::paint_beads(const Pose& pose, DrawList& list) const {
  const Rig& rig = scene_->rig;
  const double radius = scene_->cord_width * camera_.scale;
  for (int thread = 0; thread < std::ssize(rig.threads); ++thread) {
    for (int node = 0; node < rig.threads[thread].count; ++node) {
      const int index = rig.index({thread, node});
      const bool pinned = rig.pinned[index];
      const bool held = pose.held && rig.index(*pose.held) == index;
      const Color free = look_.node.value_or(node_ink(pose, thread, node));
      const Color loose = held ? look_.held : free;
      list.emplace_back(DiscItem{quantised(camera_.to_pixels(pose.nodes[index])),
                                 pinned ? 1.5 * radius : radius, 0, pinned ? look_.pin : loose});
    }
  }
}

void Painter::paint_cursor(const Cursor& cursor, DrawList& list) const {
  if (cursor.opacity == 0) return;
  const double unit = std::min(size_.width, size_.height) / 1080.0;
  const double pressure = smoothstep(cursor.pressure);
  const double opacity = smoothstep(cursor.opacity);
  const Vec2 centre = quantised(camera_.to_pixels(cursor.position));
  const double radius = mix(25, 18, pressure) * unit;
  const Color ink = mix(inks_.strong, look_.accent.value_or(inks_.strong), pressure);
  list.emplace_back(DiscItem{centre, radius, 0, faded(ink, opacity * mix(0.05, 0.2, pressure))});
  list.emplace_back(DiscItem{centre, radius, radius - std::max(1.0, mix(2.2, 3, pressure) * unit),
                             faded(ink, opacity * mix(0.55, 0.95, pressure))});
}

}  // namespace letterstrings
