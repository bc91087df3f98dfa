#include "picture/paint.h"

#include "scene/scene.h"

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
        camera_(view.camera.at(pose.tick)) {
    const LookShares shares = view.look_shares.at(pose.tick);
    for (std::size_t i = 0; i < view.looks.size(); ++i) {
      if (shares.of[i] > 0) looks_.emplace_back(&view.looks[i], shares.of[i]);
    }
    for (const Wash& wash : view.washes) revealed_.push_back(wash.revealed.at(pose.tick));
    for (const Caption& caption : view.captions) {
      const double presence = caption.presence.at(pose.tick);
      if (view.shields_captions && presence > 0) shields_.emplace_back(&caption, presence);
    }
  }

  void paint_ground() const {
    if (view_->looks.size() == 1) return;
    GroundItem ground{std::vector<int>(view_->looks.size())};
    int left = GroundItem::kWhole;
    for (const auto& [look, share] : looks_) {
      const int part = look == looks_.back().first
                           ? left
                           : std::min(left, round_to_int(share * GroundItem::kWhole));
      ground.shares[look - view_->looks.data()] = part;
      left -= part;
    }
    list_->emplace_back(std::move(ground));
  }

  void paint_wash(int figure) const {
    const Wash& wash = view_->washes[figure];
    if (wash.patches.empty()) return;
    const double opacity = mix(wash.opacity.at(pose_->tick), 1, revealed_[figure]);
    // Each covers some of those before it, so they are made stronger by as much.
    double later = 1;
    for (const auto& [look, share] : looks_) {
      later -= share;
      paint_patches(figure, look->wash_pictures[figure],
                    std::min(1.0, opacity * share / std::max(1 - opacity * later, 1e-9)));
    }
  }

  void paint_patches(int index, int wash_picture, double opacity) const {
    const Figure& figure = scene_->figures[index];
    const Wash& wash = view_->washes[index];
    const Rect& box = figure.artwork->box;
    const Vec2 corner = camera_.to_pixels({box.left, box.top});
    const PlacedPicture placed{wash_picture, float(corner.x), float(corner.y),
                               float(box.width() * camera_.scale),
                               float(box.height() * camera_.scale)};
    const Rect picture = picture_rect(view_->size);
    for (const WashPatch& patch : wash.patches) {
      const Vec2 from = picture.clamp(camera_.to_pixels({patch.area.left, patch.area.top}));
      const Vec2 to = picture.clamp(camera_.to_pixels({patch.area.right, patch.area.bottom}));
      // A patch is gone by the time that its letter is a row or two from home.
      const double rows =
          distance(pose_->marks[patch.cell], scene_->marks[patch.cell].home) / figure.pitch.y;
      const MarkState state = pose_->state_of(patch.cell);
      const double share = state.attached()
                               ? mix(1 - smoothstep((rows - 0.4) / 1.3), 1, revealed_[index])
                               : state.wash;
      list_->emplace_back(PatchItem{
          placed,
          {round_to_int(from.x), round_to_int(from.y), round_to_int(to.x), round_to_int(to.y)},
          static_cast<std::uint8_t>(
              round_to_int(255 * opacity * share * clear_of_caption(mix(from, to, 0.5))))});
    }
  }

  void paint_figure(const Figure& figure) const {
    for (const int i : figure.cells.each()) paint_letter(i);
    for (const int i : figure.cords.each()) paint_cord(scene_->cords[i], figure.cord_width);
    for (const int i : figure.thread_marks.each())
      scene_->marks[i].form == Mark::Form::kBead ? paint_bead(i) : paint_letter(i);
  }

  void paint_captions() const {
    const Color ink = blended([](const Look& look) { return look.caption; });
    for (const Caption& caption : view_->captions) paint_caption(caption, pose_->tick, ink, *list_);
  }

  void paint_cursor() const {
    const Cursor& cursor = pose_->cursor;
    if (cursor.opacity == 0) return;
    const double unit = std::min(view_->size.width, view_->size.height) / 1080.0;
    const double pressure = smoothstep(cursor.pressure);
    const double opacity = smoothstep(cursor.opacity);
    const Vec2 centre = quantised(camera_.to_pixels(cursor.position));
    const bool bold = view_->bold_ring;
    const double width = std::max(1.0, mix(2.2, 3, pressure) * unit * (bold ? 2.4 : 1));
    const double hole = view_->ring_hole.at(pose_->tick) * camera_.scale;
    const double radius = std::max(mix(25, 18, pressure) * unit,
                                   hole == 0 ? 0 : (hole + width) * mix(1.25, 1, pressure));
    const Color ink = blended([&](const Look& look) {
      const Color strong = look.strong;
      return look.colors().pointer.value_or(
          mix(strong, look.colors().accent.value_or(strong), pressure));
    });
    const auto add = [&](double outer, double inner, Color color, double strength) {
      list_->emplace_back(DiscItem{centre, outer, inner, faded(color, opacity * strength)});
    };
    if (view_->outlined) add(radius + width, radius - 2 * width, rim_for(ink), 1);
    if (hole == 0) add(radius, 0, ink, mix(0.05, 0.2, pressure));
    add(radius, radius - width, ink, view_->outlined || bold ? 1 : mix(0.55, 0.95, pressure));
  }

 private:
  /// The colour that `of` picks from each look, mixed as the looks are now.
  template <typename Choice>
  [[nodiscard]] Color blended(const Choice& of) const {
    Color color = of(*looks_.front().first);
    double sum = looks_.front().second;
    for (const auto& [look, share] : std::span(looks_).subspan(1)) {
      sum += share;
      color = mix(color, of(*look), share / sum);
    }
    return color;
  }

  /// With the accent, if `thread` is held.
  [[nodiscard]] Color ink_in(const Look& look, int mark, int thread) const {
    const Color ink = look.marks[mark];
    if (!look.colors().accent || thread < 0 || thread != pose_->cursor.lit_thread) return ink;
    return mix(ink, *look.colors().accent, smoothstep(pose_->cursor.light));
  }

  [[nodiscard]] Color ink_of(int mark, int thread) const {
    return blended([&](const Look& look) { return ink_in(look, mark, thread); });
  }

  /// How much shows of what is at this pixel, where the shape passes behind a caption.
  [[nodiscard]] double clear_of_caption(Vec2 pixel) const {
    double share = 1;
    for (const auto& [caption, presence] : shields_) {
      const double away = distance(pixel, caption->box.clamp(pixel)) / (0.55 * caption->em);
      share = std::min(share, 1 - 0.92 * presence * (1 - smoothstep(away)));
    }
    return share;
  }

  /// `color`, less what the caption or the revealed artwork takes from the mark.
  [[nodiscard]] Color dimmed(Color color, int mark) const {
    double share = 1 - revealed_[scene_->marks[mark].figure];
    if (!shields_.empty()) share *= clear_of_caption(camera_.to_pixels(pose_->marks[mark]));
    return share == 1 ? color : faded(color, share);
  }

  void paint_letter(int i) const {
    if (view_->mark_glyphs[i] < 0) return;
    const Mark& mark = scene_->marks[i];
    const MarkState state = pose_->state_of(i);
    if (state.hidden()) {
      list_->emplace_back(GlyphItem{});  // A hidden letter keeps its slot in the list.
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
                                            right, dimmed(ink, i), scale,
                                            state.attached() ? 0 : state.pace * camera_.scale));
  }

  void paint_bead(int i) const {
    const Mark& mark = scene_->marks[i];
    const bool pinned = scene_->rig.pinned(mark.node);
    const bool held = pose_->held && scene_->rig.index(*pose_->held) == mark.node;
    const Color color = blended([&](const Look& look) {
      if (pinned) return look.colors().pin;
      return held ? look.colors().held : look.colors().node.value_or(ink_in(look, i, mark.thread));
    });
    const MarkState state = pose_->state_of(i);
    const double radius = mark.size * camera_.scale * state.scale;
    if (state.hidden()) {
      list_->emplace_back(DiscItem{});
      return;
    }
    list_->emplace_back(DiscItem{quantised(camera_.to_pixels(pose_->marks[i])),
                                 pinned ? 1.5 * radius : radius, 0, dimmed(color, i)});
  }

  void paint_cord(const Cord& cord, double units_wide) const {
    const double width = units_wide * camera_.scale;
    const double glow = view_->glow;
    const int middle = cord.marks[cord.marks.size() / 2];
    const Color ink = dimmed(ink_of(middle, cord.thread), middle);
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
  std::vector<std::pair<const Look*, double>> looks_;  ///< The looks that show, with their shares.
  std::vector<std::pair<const Caption*, double>> shields_;
  std::vector<double> revealed_;  ///< For each figure.
};

}  // namespace

void paint(const Scene& scene, const View& view, const Pose& pose, DrawList& list) {
  list.clear();
  const Painter painter(scene, view, pose, list);
  painter.paint_ground();
  for (int i = 0; i < std::ssize(scene.figures); ++i) {
    if (pose.shown[i]) painter.paint_wash(i);
  }
  for (std::size_t i = 0; i < scene.figures.size(); ++i) {
    if (pose.shown[i]) painter.paint_figure(scene.figures[i]);
  }
  painter.paint_captions();
  if (view.shows_ring) painter.paint_cursor();
}

}  // namespace letterstrings
