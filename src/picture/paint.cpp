#include "picture/paint.h"

#include "scene/turns.h"

namespace letterstrings {
namespace {

constexpr double kCordOpacity = 0.9;

/// Paints one pose.
class Painter {
 public:
  Painter(const Scene& scene, const View& view, const Pose& pose, DrawList& list)
      : scene_(&scene),
        view_(&view),
        pose_(&pose),
        list_(&list),
        camera_(view.camera.at(pose.tick)) {}

  void paint_wash(const Figure& figure, const Wash& wash) const {
    if (wash.patches.empty()) return;
    const Rect& box = figure.artwork->box;
    const Vec2 corner = camera_.to_pixels({box.left, box.top});
    const PlacedPicture placed{wash.picture, float(corner.x), float(corner.y),
                               float(box.width() * camera_.scale),
                               float(box.height() * camera_.scale)};
    const Rect picture = picture_rect(view_->size);
    for (const WashPatch& patch : wash.patches) {
      const Vec2 from = picture.clamp(camera_.to_pixels({patch.area.left, patch.area.top}));
      const Vec2 to = picture.clamp(camera_.to_pixels({patch.area.right, patch.area.bottom}));
      // It is gone by the time that its letter is a row or two from home.
      const double rows =
          distance(pose_->marks[patch.cell], scene_->marks[patch.cell].home) / figure.pitch.y;
      const MarkState state = pose_->state_of(patch.cell);
      const double share = state.attached() ? 1 - smoothstep((rows - 0.4) / 1.3) : state.wash;
      list_->emplace_back(PatchItem{
          placed,
          {round_to_int(from.x), round_to_int(from.y), round_to_int(to.x), round_to_int(to.y)},
          static_cast<std::uint8_t>(round_to_int(255 * wash.opacity * share))});
    }
  }

  void paint_figure(const Figure& figure) const {
    for (const int i : figure.cells.each()) paint_letter(i);
    for (const int i : figure.cords.each()) paint_cord(scene_->cords[i], figure.cord_width);
    for (const int i : figure.thread_marks.each())
      scene_->marks[i].form == Mark::Form::kBead ? paint_bead(i) : paint_letter(i);
  }

  void paint_caption(const Caption& caption) const {
    const double opacity = caption.opacity.at(pose_->tick);
    for (GlyphItem glyph : caption.glyphs) {
      glyph.color = faded(glyph.color, opacity);
      list_->emplace_back(glyph);
    }
  }

  void paint_cursor() const {
    const Cursor& cursor = pose_->cursor;
    if (cursor.opacity == 0) return;
    const double unit = std::min(view_->size.width, view_->size.height) / 1080.0;
    const double pressure = smoothstep(cursor.pressure);
    const double opacity = smoothstep(cursor.opacity);
    const Vec2 centre = quantised(camera_.to_pixels(cursor.position));
    // Where it sets things off, it must be seen against the shape and among flying letters.
    const bool bold = scene_->changes;
    const double width = std::max(1.0, mix(2.2, 3, pressure) * unit * (bold ? 2.4 : 1));
    const double hole = view_->ring_hole.at(pose_->tick) * camera_.scale;
    const double radius = std::max(mix(25, 18, pressure) * unit,
                                   hole == 0 ? 0 : (hole + width) * mix(1.25, 1, pressure));
    const Color strong = view_->inks.strong;
    const Color ink =
        view_->look.pointer.value_or(mix(strong, view_->look.accent.value_or(strong), pressure));
    const auto add = [&](double outer, double inner, Color color, double strength) {
      list_->emplace_back(DiscItem{centre, outer, inner, faded(color, opacity * strength)});
    };
    if (view_->outlined) add(radius + width, radius - 2 * width, rim_for(ink), 1);
    if (hole == 0) add(radius, 0, ink, mix(0.05, 0.2, pressure));
    add(radius, radius - width, ink, view_->outlined || bold ? 1 : mix(0.55, 0.95, pressure));
  }

 private:
  /// With the accent, if `thread` is held.
  [[nodiscard]] Color ink_of(int mark, int thread) const {
    const Color ink = view_->inks.marks[mark];
    if (!view_->look.accent || thread < 0 || thread != pose_->cursor.lit_thread) return ink;
    return mix(ink, *view_->look.accent, smoothstep(pose_->cursor.light));
  }

  void paint_letter(int i) const {
    if (view_->mark_glyphs[i] < 0) return;
    const Mark& mark = scene_->marks[i];
    const MarkState state = pose_->state_of(i);
    if (state.hidden()) {
      list_->emplace_back(GlyphItem{});  // It keeps its slot, and draws nothing.
      return;
    }
    const Vec2 right = state.attached() ? right_of(mark, pose_->nodes, pose_->links) : state.right;
    const Vec2 position = pose_->marks[i] + (state.attached() ? shift_of(mark, right) : Vec2{});
    Color ink = ink_of(i, mark.thread);
    int shown = i;
    if (state.guise >= 0) {
      ink = mix(ink_of(state.guise, scene_->marks[state.guise].thread), ink, state.own);
      if (state.own < 0.5F) shown = state.guise;
    }
    const Mark& looks_like = scene_->marks[shown];
    const double scale = state.scale * (mark.size / looks_like.size) *
                         (camera_.scale / view_->glyph_scales[looks_like.figure]);
    list_->emplace_back(view_->glyphs.place(view_->mark_glyphs[shown], camera_.to_pixels(position),
                                            right, ink, scale));
  }

  void paint_bead(int i) const {
    const Mark& mark = scene_->marks[i];
    const LookSettings& look = view_->look;
    const bool pinned = scene_->rig.pinned(mark.node);
    const bool held = pose_->held && scene_->rig.index(*pose_->held) == mark.node;
    const Color loose = held ? look.held : look.node.value_or(ink_of(i, mark.thread));
    const MarkState state = pose_->state_of(i);
    const double radius = mark.size * camera_.scale * state.scale;
    if (state.hidden()) {
      list_->emplace_back(DiscItem{});
      return;
    }
    list_->emplace_back(DiscItem{quantised(camera_.to_pixels(pose_->marks[i])),
                                 pinned ? 1.5 * radius : radius, 0, pinned ? look.pin : loose});
  }

  void paint_cord(const Cord& cord, double units_wide) const {
    const double width = units_wide * camera_.scale;
    const double glow = view_->look.glow;
    const Color ink = ink_of(cord.marks[cord.marks.size() / 2], cord.thread);
    StrokeItem stroke{.width = width,
                      .color = faded(ink, kCordOpacity),
                      .glow_sigma = glow > 0 ? std::max(1.5 * width, 0.5) : 0,
                      .glow_color = faded(ink, kCordOpacity * glow)};
    for (std::size_t i = 0; i < cord.marks.size(); ++i) {
      const bool shows = !pose_->state_of(cord.marks[i]).hidden();
      if (shows) stroke.points.push_back(quantised(camera_.to_pixels(pose_->marks[cord.marks[i]])));
      if (shows && i < cord.links.size() && pose_->links[cord.links[i]]) continue;
      if (stroke.points.size() > 1) list_->emplace_back(stroke);
      stroke.points.clear();
    }
  }

  const Scene* scene_;
  const View* view_;
  const Pose* pose_;
  DrawList* list_;
  Camera camera_;
};

}  // namespace

void paint(const Scene& scene, const View& view, const Pose& pose, DrawList& list) {
  list.clear();
  const Painter painter(scene, view, pose, list);
  for (std::size_t i = 0; i < scene.figures.size(); ++i) {
    if (pose.shown[i]) painter.paint_wash(scene.figures[i], view.washes[i]);
  }
  for (std::size_t i = 0; i < scene.figures.size(); ++i) {
    if (pose.shown[i]) painter.paint_figure(scene.figures[i]);
  }
  for (const Caption& caption : view.captions) painter.paint_caption(caption);
  if (view.look.cursor == CursorStyle::kRing) painter.paint_cursor();
}

}  // namespace letterstrings
