#include "picture/paint.h"

#include "base/portable_math.h"
#include "picture/strings.h"

namespace letterstrings {
namespace {

constexpr double kCordOpacity = 0.9;

// For a letter that flies at the very front or the very back, as shares of its size and opacity.
constexpr double kNearGrowth = 1.1;
constexpr double kFarShrinking = 0.42;
constexpr double kFarDimming = 0.38;

/// The whole pixels by which a shake has moved the picture.
Vec2 shaken(const Scene& scene, Size size, double tick) {
  constexpr double kReach = 0.016;             // As a share of the picture's shorter side.
  constexpr Vec2 kRadiansPerTick{0.93, 1.27};  // About 9 and 12 times a second.
  constexpr double kSeamTicks = 6;
  const std::vector<Span>& shakes = scene.timeline.shakes;
  const auto next =
      std::ranges::partition_point(shakes, [&](Span span) { return span.start <= tick; });
  if (next == shakes.begin() || tick >= std::prev(next)->end) return {};
  const auto [start, end] = *std::prev(next);
  double left = (end - tick) / (end - start);
  if (scene.loop_ticks > 0) left *= smoothstep((scene.loop_ticks - tick) / kSeamTicks);
  const double reach = kReach * std::min(size.width, size.height) * left * mix(0.4, 1, left);
  const Vec2 angles = kRadiansPerTick * (tick - start);
  return {std::floor(reach * portable::sin(angles.x) + 0.5),
          std::floor(reach * portable::sin(angles.y) + 0.5)};
}

/// Paints one pose.
class Painter {
 public:
  Painter(const Scene& scene, const View& view, const Pose& pose, const VideoFrames& videos,
          DrawList& list)
      : scene_(&scene),
        view_(&view),
        pose_(&pose),
        videos_(&videos),
        list_(&list),
        camera_(view.camera.at(pose.tick)),
        looks_(view.looks, view.look_shares.at(pose.tick)) {
    camera_.origin += shaken(scene, view.size, pose.tick);
    const PixelShift swayed = shift_for(pose.body.offset);
    sway_ = Vec2{double(swayed.x), double(swayed.y)} * (1 / camera_.scale);
    constexpr double kHitShare = 0.06;  // The end of a reveal, in which a hit does all its work.
    for (int i = 0; i < std::ssize(scene.figures); ++i) {
      const double share = std::clamp(view.washes[i].revealed.at(pose.tick), 0.0, 1.0);
      const auto bare = scene.timeline.threadless.find(i);
      threads_gone_.push_back(
          bare != scene.timeline.threadless.end() && pose.tick < bare->second ? 1 : share);
      revealed_.push_back(
          scene.reveal == RevealStyle::kHit ? smoothstep(1 + (share - 1) / kHitShare) : share);
    }
    for (const Spotlight& spotlight : view.spotlights) add_lit(spotlight);
    for (int i = 0; i < std::ssize(scene.figures); ++i) grounds_.push_back(ground_of(i));
  }

  void paint_elements(const std::vector<Element>& elements) const {
    const Instant now{pose_, camera_, looks_, &view_->atlas, videos_};
    for (const Element& element : elements) element(now, *list_);
  }

  void paint_background() const {
    BackgroundItem paints{std::vector<int>(view_->looks.size()),
                          videos_->of(VideoFrames::kBackdrop)};
    if (view_->looks.size() == 1 && !paints.video_frame) return;
    int left = BackgroundItem::kWhole;
    for (const auto& [index, look, share] : looks_.parts) {
      const int part = index == looks_.parts.back().index
                           ? left
                           : std::min(left, round_to_int(share * BackgroundItem::kWhole));
      paints.shares[index] = part;
      left -= part;
    }
    list_->emplace_back(std::move(paints));
  }

  void paint_wash(int index) const {
    const Wash& wash = view_->washes[index];
    if (wash.patches.empty()) return;
    paint_patches(index, &FigurePictures::artwork,
                  mix(std::clamp(wash.opacity.at(pose_->tick), 0.0, 1.0), 1, revealed_[index]));
  }

  /// The ground, the letters that are cut from the other tone, and any revealed artwork over both.
  void paint_solid(int index) const {
    const double revealed = revealed_[index];
    if (revealed < 1) {
      // The ground stays until the artwork has nearly hidden it, or the background would show.
      const double left = 1 - smoothstep(5 * revealed - 4);
      paint_patches(index, &FigurePictures::ground, left);
      for_each_look(index, &FigurePictures::letters, left,
                    [&](const PlacedPicture& placed, double strength) {
                      for (const int cell : scene_->figures[index].cells.each())
                        paint_cutout(cell, placed, strength);
                    });
    }
    if (revealed > 0) paint_patches(index, &FigurePictures::artwork, revealed);
  }

  void paint_strings(const Figure& figure) const {
    letterstrings::paint_strings(
        *scene_, figure, *pose_, camera_,
        [&](int mark) { return dimmed(ink_of(mark, scene_->marks[mark].thread), mark); }, *list_);
  }

  /// A rounded bar behind each marked entry, for as long as its letters are in their places.
  void paint_spotlights() const {
    constexpr double kBarEms = 1.24;
    constexpr double kInsetEms = 0.25;  // From the entry's ends to the centres of the bar's.
    for (const Lit& lit : lit_) {
      const Rect& box = lit.box;
      const double inset = std::min(kInsetEms * box.height(), box.width() / 2);
      const auto end = [&](double x) { return quantised(camera_.to_pixels({x, box.centre().y})); };
      list_->emplace_back(StrokeItem{.points = {end(box.left + inset), end(box.right - inset)},
                                     .width = kBarEms * box.height() * camera_.scale,
                                     .color = faded(lit.color, lit.presence * lit.in_place)});
    }
  }

  void paint_figure(const Figure& figure) const {
    const bool all_cut = figure.solid && pose_->states.empty();
    for (const int i : figure.cells.each()) {
      if (!all_cut || is_picture(i) || lit_for(i) != nullptr) paint_letter(i);
    }
    for (const int i : figure.cords.each()) paint_cord(scene_->cords[i], figure.cord_width);
    for (const int i : figure.thread_marks.each())
      scene_->marks[i].form == Mark::Form::kBead ? paint_bead(i) : paint_letter(i);
  }

 private:
  /// A spotlight as it is now.
  struct Lit {
    Rect box;
    Range marks;
    double presence = 0;
    double in_place = 1;  ///< Falls to 0 as the entry's letters leave.
    Color color;
  };

  void add_lit(const Spotlight& spotlight) {
    const Figure& figure = scene_->figures[spotlight.figure];
    const WordEntry& entry = figure.entries[spotlight.entry];
    Lit lit{moved(figure, entry.box, sway_),
            {figure.cells.first + entry.marks.first, entry.marks.count},
            spotlight.presence.at(pose_->tick) * (1 - revealed_[spotlight.figure])};
    if (lit.presence == 0 || !pose_->shown[spotlight.figure]) return;
    for (const int mark : lit.marks.each()) {
      const MarkState state = pose_->state_of(mark);
      if (!state.attached()) lit.in_place = std::min<double>(lit.in_place, state.wash);
    }
    lit.color = looks_.blended([&](const Look& look) {
      return marker_color(look.accent,
                          {look.marks[lit.marks.first], look.colors().background.at(kBehindShape)});
    });
    lit_.push_back(lit);
  }

  /// Null unless the mark's entry is marked.
  [[nodiscard]] const Lit* lit_for(int mark) const {
    const auto found =
        std::ranges::find_if(lit_, [&](const Lit& lit) { return lit.marks.contains(mark); });
    return found == lit_.end() ? nullptr : &*found;
  }

  /// With the accent, if `thread` is held.
  [[nodiscard]] Color ink_in(const Look& look, int mark, int thread) const {
    const Color ink = look.marks[mark];
    if (!look.colors().accent || thread < 0 || thread != pose_->cursor.lit_thread) return ink;
    return mix(ink, *look.colors().accent, smoothstep(pose_->cursor.light));
  }

  [[nodiscard]] Color ink_of(int mark, int thread) const {
    return looks_.blended([&](const Look& look) { return ink_in(look, mark, thread); });
  }

  /// `color`, less what the revealed artwork takes from the mark.
  [[nodiscard]] Color dimmed(Color color, int mark) const {
    const std::vector<double>& gone = scene_->marks[mark].thread < 0 ? revealed_ : threads_gone_;
    const double share = 1 - gone[scene_->marks[mark].figure];
    return share == 1 ? color : faded(color, share);
  }

  /// Calls `paint` with each look's picture of a figure, and the strength at which to draw it so
  /// that together they come to `opacity`.
  template <typename PaintPicture>
  void for_each_look(int figure, int FigurePictures::*picture, double opacity,
                     const PaintPicture& paint) const {
    const Rect box = moved(scene_->figures[figure], scene_->figures[figure].artwork->box, {});
    const Vec2 corner = camera_.to_pixels(box.corner());
    // Each covers some of those before it, so they are made stronger by as much.
    double later = 1;
    for (const auto& [index, look, share] : looks_.parts) {
      later -= share;
      paint(PlacedPicture{look->pictures[figure].*picture, float(corner.x), float(corner.y),
                          float(box.width() * camera_.scale), float(box.height() * camera_.scale)},
            std::min(1.0, opacity * share / std::max(1 - opacity * later, 1e-9)));
    }
  }

  /// A part of a figure, swollen with its body and then moved.
  [[nodiscard]] Rect moved(const Figure& figure, const Rect& area, Vec2 by) const {
    const Vec2 from = pose_->body.swollen(figure, area.corner()) + by;
    const Vec2 to = pose_->body.swollen(figure, {area.right, area.bottom}) + by;
    return {from.x, from.y, to.x, to.y};
  }

  [[nodiscard]] PixelBox pixels_of(const Rect& area) const {
    const Vec2 from = kDrawableArea.clamp(camera_.to_pixels(area.corner()));
    const Vec2 to = kDrawableArea.clamp(camera_.to_pixels({area.right, area.bottom}));
    return rounded({from.x, from.y, to.x, to.y});
  }

  [[nodiscard]] double rows_from_home(int cell) const {
    const Mark& mark = scene_->marks[cell];
    const Figure& figure = scene_->figures[mark.figure];
    return distance(pose_->marks[cell], pose_->body.placed(figure, mark.home)) / figure.pitch.y;
  }

  /// How far a cell is in its place, from 0 to 1.
  [[nodiscard]] double presence_of(int cell) const {
    const MarkState state = pose_->state_of(cell);
    const Mark& mark = scene_->marks[cell];
    if (!state.attached()) return std::min(state.wash, 1.0F);
    if (scene_->figures[mark.figure].solid) return 1;
    // A wash is gone by the time that its letter has been pushed a row or two from home.
    return mix(1 - smoothstep((rows_from_home(cell) - 0.4) / 1.3), 1, revealed_[mark.figure]);
  }

  [[nodiscard]] Ground ground_of(int figure) const {
    const Wash& wash = view_->washes[figure];
    if (!pose_->shown[figure] || wash.patches.empty()) return {};
    return {wash, [&](int cell) { return presence_of(cell); }};
  }

  [[nodiscard]] PixelShift shift_for(Vec2 travel) const {
    const Vec2 pixels = kDrawableArea.clamp(travel * camera_.scale);
    return {round_to_int(pixels.x), round_to_int(pixels.y)};
  }

  /// Every patch has a slot in the list, whether it shows or not. Whole ones that lie side by side
  /// are drawn as one, which is quicker.
  void paint_patches(int index, int FigurePictures::*picture, double opacity) const {
    for_each_look(index, picture, opacity, [&](const PlacedPicture& placed, double strength) {
      std::size_t run = list_->size();
      for (const WashPatch& patch : view_->washes[index].patches) {
        list_->emplace_back(PatchItem{});
        const auto corners = grounds_[index].corners_of(patch);
        if (!corners) continue;
        const PatchItem item{placed, pixels_of(moved(scene_->figures[index], patch.area, sway_)),
                             opacity_level(strength), shift_for(sway_), *corners};
        if (auto& before = std::get<PatchItem>((*list_)[run]); before.is_continued_by(item)) {
          before.box.right = item.box.right;
        } else {
          run = list_->size() - 1;
          list_->back() = item;
        }
      }
    });
  }

  [[nodiscard]] bool is_picture(int mark) const {
    const int glyph = view_->mark_glyphs[mark];
    return glyph >= 0 && view_->atlas[glyph].picture >= 0;
  }

  void paint_cutout(int cell, const PlacedPicture& placed, double strength) const {
    if (view_->mark_glyphs[cell] < 0 || is_picture(cell)) return;
    auto& item = std::get<CutoutItem>(list_->emplace_back(CutoutItem{}));
    if (cut_share(cell) == 0) return;
    const double level = 255 * strength * cut_share(cell) * scene_->marks[cell].strength;
    const Color opacity{.a = static_cast<std::uint8_t>(round_to_int(level))};
    // Tone on tone, a quarter of a pixel cannot be seen, and a zoom needs a fifth of the bitmaps.
    constexpr double kQuarterPixelPace = 0.5;
    item = {glyph_of(cell, opacity, kQuarterPixelPace), placed, shift_for(sway_)};
  }

  /// How far a letter is cut from its ground's other tone, and not whole in its own colour. Those
  /// at the edge of what is left are whole, so the shape seems to fray into them.
  [[nodiscard]] double cut_share(int i) const {
    const Mark& mark = scene_->marks[i];
    if (mark.thread >= 0 || !scene_->figures[mark.figure].solid || is_picture(i) ||
        pose_->state_of(i).hidden())
      return 0;
    const double depth = grounds_[mark.figure].depth_at(mark.home);
    return pose_->state_of(i).attached() ? depth : depth * smoothstep(1.5 - 2 * rows_from_home(i));
  }

  /// The mark must have a glyph. It is rounded as if it moved at `least_pace` or faster.
  [[nodiscard]] GlyphItem glyph_of(int i, Color color, double least_pace = 0) const {
    const Mark& mark = scene_->marks[i];
    const MarkState state = pose_->state_of(i);
    const Vec2 right = state.attached() ? right_of(mark, pose_->nodes, pose_->links) : state.right;
    const bool in_body = state.attached() && mark.thread < 0;
    const Vec2 position = pose_->marks[i] + (state.attached() ? shift_of(mark, right) : Vec2{}) +
                          (in_body ? sway_ - pose_->body.offset : Vec2{});
    const int shown = state.guise >= 0 && state.own < 0.5F ? state.guise : i;
    const Mark& looks_like = scene_->marks[shown];
    const double scale =
        state.scale * (1 + (state.depth > 0 ? kNearGrowth : kFarShrinking) * state.depth) *
        (mark.size / looks_like.size) * (camera_.scale / view_->glyph_scales[looks_like.figure]) *
        (in_body ? 1 + pose_->body.swell : 1);
    return view_->atlas.place(
        view_->mark_glyphs[shown], camera_.to_pixels(position), right, color, scale,
        std::max(least_pace, state.attached() ? 0 : length(state.travel) * camera_.scale));
  }

  /// The item, smeared along the way that its letter goes while the shutter is open.
  [[nodiscard]] GlyphItem blurred(GlyphItem item, const MarkState& state) const {
    constexpr double kMostRadii = 5;  // A longer streak would be too faint to see.
    const Atlas::Glyph& glyph = view_->atlas[item.glyph];
    constexpr double kYarnShare = 0.45;  // The eye follows yarn, and so sees it sharper.
    const Vec2 way = state.travel *
                     (view_->blur_ticks * camera_.scale * (state.strung_to >= 0 ? kYarnShare : 1));
    if (state.attached() || glyph.picture >= 0 || length(way) < 1.5) return item;
    const Vec2 streak =
        way * std::min(1.0, std::min(kMostRadii * glyph.radius * item.scale, double{INT8_MAX}) /
                                length(way));
    item.blur_x = static_cast<std::int8_t>(round_to_int(streak.x));
    item.blur_y = static_cast<std::int8_t>(round_to_int(streak.y));
    return item;
  }

  void paint_letter(int i) const {
    if (view_->mark_glyphs[i] < 0) return;
    const MarkState state = pose_->state_of(i);
    const Lit* lit = lit_for(i);
    const double cut = (lit == nullptr ? 1 : 1 - lit->presence) * cut_share(i);
    if (state.hidden() || cut == 1) {
      list_->emplace_back(GlyphItem{});  // A letter that does not show keeps its slot in the list.
      return;
    }
    Color ink = ink_of(i, scene_->marks[i].thread);
    if (state.guise >= 0)
      ink = mix(ink_of(state.guise, scene_->marks[state.guise].thread), ink, state.own);
    // On its bar the entry is plain; in the air it takes the bar's colour, and so can be followed.
    if (lit != nullptr)
      ink = mix(ink,
                mix(lit->color, luma(lit->color) > 140 ? kPlainDark : kPlainLight, lit->in_place),
                lit->presence);
    const double opacity = (1 - cut) * (1 + kFarDimming * std::min(state.depth, 0.0F));
    list_->emplace_back(blurred(glyph_of(i, faded(dimmed(ink, i), opacity)), state));
  }

  void paint_bead(int i) const {
    const Mark& mark = scene_->marks[i];
    const bool pinned = scene_->rig.pinned(mark.node);
    const bool held = pose_->held && scene_->rig.index(*pose_->held) == mark.node;
    const Color color = looks_.blended([&](const Look& look) {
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
  const VideoFrames* videos_;
  DrawList* list_;
  Camera camera_;
  LookMix looks_;
  /// The body's offset, rounded to whole pixels so that the artwork and its letters are moved and
  /// not drawn anew.
  Vec2 sway_;
  std::vector<double> revealed_;      ///< For each figure.
  std::vector<double> threads_gone_;  ///< For each figure, how far a reveal has faded its threads.
  std::vector<Ground> grounds_;       ///< For each figure.
  std::vector<Lit> lit_;
};

}  // namespace

void paint(const Scene& scene, const View& view, const Pose& pose, const VideoFrames& videos,
           DrawList& list) {
  list.clear();
  const Painter painter(scene, view, pose, videos, list);
  painter.paint_background();
  painter.paint_elements(view.under_figures);
  for (int i = 0; i < std::ssize(scene.figures); ++i) {
    if (!pose.shown[i]) continue;
    painter.paint_strings(scene.figures[i]);
    scene.figures[i].solid ? painter.paint_solid(i) : painter.paint_wash(i);
  }
  painter.paint_spotlights();
  for (std::size_t i = 0; i < scene.figures.size(); ++i) {
    if (pose.shown[i]) painter.paint_figure(scene.figures[i]);
  }
  painter.paint_elements(view.over_figures);
}

}  // namespace letterstrings
