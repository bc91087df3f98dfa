#include "plan/drag_check.h"

#include <set>

#include "motion/step.h"

namespace letterstrings {
namespace {

class DragChecker {
 public:
  DragChecker(const Scene& scene, const View& view, Diagnostics& diagnostics)
      : scene_(&scene), view_(&view), source_(scene.timeline.source), diagnostics_(&diagnostics) {}

  void watch(const World& world, const Events& events) {
    for (const PointerAction& action : world.pointer.actions) {
      if (action.type == PointerAction::Type::kPress) press_ = place_of(action.file, action.line);
    }
    if (const std::optional<Vec2> pointer = world.pointer.position) {
      way_.include(*pointer);
      seen_ = seen_ || in_picture(*pointer, world.tick);
    }
    // A gesture may tear off the thread that a later one was to take.
    if (const std::optional<Miss>& miss = events.miss;
        miss && !(miss->file.empty() && scene_->timeline.improvised_lines.contains(miss->line)))
      warn_of(*miss);
    const std::optional<NodeId> held = world.solver.held();
    if (!held || strayed_) return;
    const Vec2 at = world.solver.positions()[scene_->rig.index(*held)];
    strayed_ = !in_picture(at, world.tick);
    if (!strayed_) return;
    diagnostics_->warn(
        press_,
        "at {:.2f} s the held node is outside the picture, at ({:.0f}, {:.0f}); move "
        "less far, or widen --view",
        to_seconds(world.tick), at.x, at.y);
  }

  void finish() const {
    if (way_.empty() || seen_) return;
    const Camera camera = view_->camera.at(0);
    const Vec2 first = camera.to_stage({0, 0});
    const Vec2 last = camera.to_stage({double(view_->size.width), double(view_->size.height)});
    diagnostics_->note(
        {source_},
        "the pointer stays near ({:.0f}, {:.0f}), outside the picture, which shows x {:.0f} to "
        "{:.0f} and y {:.0f} to {:.0f}; if those are screen pixels, convert them to stage units "
        "(\"still --guides\" draws these)",
        way_.centre().x, way_.centre().y, first.x, last.x, first.y, last.y);
  }

 private:
  [[nodiscard]] Place place_of(std::string_view recording, int line) const {
    return {recording.empty() ? source_ : std::string(recording), line};
  }

  [[nodiscard]] bool in_picture(Vec2 point, int tick) const {
    return picture_rect(view_->size).contains(view_->camera.at(tick).to_pixels(point));
  }

  void warn_of(const Miss& miss) {
    const int thread = scene_->thread_number(miss.nearest);
    const Place place = place_of(miss.file, miss.line);
    if (miss.named)
      return diagnostics_->warn(
          place, "that part of thread {} is gone by then, so the grab takes nothing", thread);
    constexpr std::size_t kMostMisses = 10;
    if (missed_lines_.size() == kMostMisses || !missed_lines_.emplace(miss.file, miss.line).second)
      return;
    if (!miss.nearest_position)
      return diagnostics_->warn(place, "the press takes nothing, since no thread is left");
    const Rig& rig = scene_->rig;
    diagnostics_->warn(place,
                       "the press at ({:.0f}, {:.0f}) takes nothing; the nearest is thread {} node "
                       "{} at ({:.0f}, {:.0f}){}",
                       miss.pointer.x, miss.pointer.y, thread, miss.nearest.node,
                       miss.nearest_position->x, miss.nearest_position->y,
                       rig.pinned(rig.index(miss.nearest)) ? ", which is pinned"
                                                           : "; a script's \"grab\" never misses");
  }

  const Scene* scene_;
  const View* view_;
  std::string source_;
  Diagnostics* diagnostics_;
  std::set<std::pair<std::string_view, int>> missed_lines_;
  Place press_;
  Rect way_;
  bool seen_ = false;
  bool strayed_ = false;
};

}  // namespace

void warn_if_late(Span span, int loop_ticks, const Place& place, Diagnostics& diagnostics) {
  if (loop_ticks == 0 || span.start <= return_tick(loop_ticks)) return;
  diagnostics.warn({place.source, place.line},
                   "this starts in the loop's last {:g} s, when all returns to how it opened, so "
                   "it never shows; start it earlier, or raise --duration",
                   to_seconds(kReturnTicks));
}

void check_script_fits(const Brief& brief, double seconds, Diagnostics& diagnostics) {
  const Synopsis& synopsis = brief.synopsis;
  const std::string& source = brief.script->source;
  const bool cut_short = to_ticks(synopsis.seconds) > to_ticks(seconds);
  if (to_ticks(synopsis.seconds) == 0 && std::ranges::none_of(synopsis.cues, &Cue::shows))
    diagnostics.warn({source}, "the path is empty, or ends within its first tick; check its times");
  if (cut_short) {
    diagnostics.warn(
        {source},
        "the clip ends at {:.2f} s and cuts the path short, which lasts {:.2f} s; raise --duration",
        seconds, synopsis.seconds);
  }
}

void warn_of_late_directions(const Spec& spec, const Timeline& timeline, Diagnostics& diagnostics) {
  const auto check = [&](Span span, int line) {
    warn_if_late(span, spec.motion.loop_ticks, {timeline.source, line}, diagnostics);
  };
  const CaptionText none;
  const auto check_words = [&](const ChangingWords& words, const CaptionText* opening) {
    for (const CaptionChange& change : words.changes) {
      const CaptionText& text = change.text < 0 ? none : words.texts[change.text];
      if (change.span.end == 0) opening = &text;
      if (text != *opening) check(change.span, change.line);
    }
  };
  check_words(timeline.captions, &spec.opening_caption);
  check_words(timeline.headers, &none);
  for (const CameraMove& move : timeline.camera) {
    if (move.to == CameraMove::To::kAim) check(move.span, move.line);
  }
}

void check_drag(const Scene& scene, const Opening& opening, const View& view, int ticks,
                Diagnostics& diagnostics) {
  DragChecker checker(scene, view, diagnostics);
  for_each_tick(scene, opening, std::min(ticks, scene.timeline.end + 1),
                [&](const World& world, const Events& events) { checker.watch(world, events); });
  checker.finish();
}

}  // namespace letterstrings
