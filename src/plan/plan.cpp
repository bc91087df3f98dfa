#include "plan/plan.h"

#include <future>
#include <set>

#include "base/limits.h"
#include "direct/automatic.h"
#include "picture/framing.h"
#include "plan/output.h"
#include "plan/scene_builder.h"
#include "plan/specify.h"
#include "sound/harp.h"
#include "sound/score.h"
#include "text/emphasis.h"

namespace letterstrings {
namespace {

class DragChecker {
 public:
  DragChecker(const Plan& plan, Diagnostics& diagnostics)
      : plan_(&plan), source_(plan.scene->timeline.source), diagnostics_(&diagnostics) {}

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
        miss &&
        !(miss->file.empty() && plan_->scene->timeline.improvised_lines.contains(miss->line)))
      warn_of(*miss);
    const std::optional<NodeId> held = world.solver.held();
    if (!held || strayed_) return;
    const Vec2 at = world.solver.positions()[plan_->scene->rig.index(*held)];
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
    const Camera camera = plan_->view.camera.at(0);
    const Vec2 first = camera.to_stage({0, 0});
    const Vec2 last = camera.to_stage({double(plan_->size.width), double(plan_->size.height)});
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
    return picture_rect(plan_->size).contains(plan_->view.camera.at(tick).to_pixels(point));
  }

  void warn_of(const Miss& miss) {
    const int thread = plan_->scene->thread_number(miss.nearest);
    const Place place = place_of(miss.file, miss.line);
    if (miss.named)
      return diagnostics_->warn(
          place, "that part of thread {} is gone by then, so the grab takes nothing", thread);
    constexpr std::size_t kMostMisses = 10;
    if (missed_lines_.size() == kMostMisses || !missed_lines_.emplace(miss.file, miss.line).second)
      return;
    if (!miss.nearest_position)
      return diagnostics_->warn(place, "the press takes nothing, since no thread is left");
    const Rig& rig = plan_->scene->rig;
    diagnostics_->warn(place,
                       "the press at ({:.0f}, {:.0f}) takes nothing; the nearest is thread {} node "
                       "{} at ({:.0f}, {:.0f}){}",
                       miss.pointer.x, miss.pointer.y, thread, miss.nearest.node,
                       miss.nearest_position->x, miss.nearest_position->y,
                       rig.pinned(rig.index(miss.nearest)) ? ", which is pinned"
                                                           : "; a script's \"grab\" never misses");
  }

  const Plan* plan_;
  std::string source_;
  Diagnostics* diagnostics_;
  std::set<std::pair<std::string_view, int>> missed_lines_;
  Place press_;
  Rect way_;
  bool seen_ = false;
  bool strayed_ = false;
};

/// Plays the drag path without drawing, and tells of presses that take nothing and of a pointer
/// outside the picture.
void check_drag(const Plan& plan, Diagnostics& diagnostics) {
  DragChecker checker(plan, diagnostics);
  for_each_tick(*plan.scene, plan.opening, std::min(plan.ticks, plan.scene->timeline.end + 1),
                [&](const World& world, const Events& events) { checker.watch(world, events); });
  checker.finish();
}

/// Motion may follow the picture's proportions, but never its size, so this frames the scene at a
/// size that depends on those alone.
Track<Rect> stage_in_view(const Spec& spec, const Layout& layout, const Timeline& timeline,
                          const CaptionFonts& fonts) {
  constexpr double kSide = 1024;
  const auto [width, height] = spec.output.size;
  const double longer = std::max(width, height);
  const Size size{std::max(1, round_to_int(kSide * (width / longer))),
                  std::max(1, round_to_int(kSide * (height / longer)))};
  return visible_stage(layout, timeline, spec.motion.loop_ticks,
                       frame_scene(spec, layout, fonts, size, Fit::kWholeClip));
}

/// For a clip that cannot loop, since it does not end as it began: refuses it, unless the loop was
/// only its preset's wish.
void give_up_loop(const Brief& brief, const Place& place, std::string_view cause,
                  Diagnostics& diagnostics) {
  if (brief.settings.chosen.loop) {
    refuse(place,
           "the clip cannot loop: {}; end as it began (\"morph first\", \"knit first\" or "
           "\"reset\", and then a moment's wait), or use --no-loop",
           cause);
  }
  diagnostics.note(place, "the clip will not loop: {}; --no-loop says that this is meant", cause);
}

/// Refuses a drag file that cannot loop, and warns of one that is empty or cut short.
void check_script_fits(const Brief& brief, double seconds, Diagnostics& diagnostics) {
  const Synopsis& synopsis = brief.synopsis;
  const std::string& source = brief.script->source;
  const bool cut_short = to_ticks(synopsis.seconds) > to_ticks(seconds);
  if (brief.settings.loop && cut_short) {
    refuse({source},
           "the path cannot loop: it lasts {:.2f} s and the clip {:.2f} s; raise --duration, or "
           "use --no-loop",
           synopsis.seconds, seconds);
  }
  if (brief.settings.loop && synopsis.holding_since > 0) {
    refuse({source, synopsis.holding_since},
           "the path cannot loop: it ends still holding what is pressed here; release first, or "
           "use --no-loop");
  }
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
  const CaptionText* opening = &spec.opening_caption;
  for (const CaptionChange& change : timeline.captions) {
    const CaptionText& text = change.text < 0 ? none : timeline.caption_texts[change.text];
    if (change.span.end == 0) opening = &text;
    if (text != *opening) check(change.span, change.line);
  }
  for (const CameraMove& move : timeline.camera) {
    if (move.to == CameraMove::To::kAim) check(move.span, move.line);
  }
}

std::shared_ptr<const Script> script_for(const Brief& brief, const Spec& spec, const Layout& layout,
                                         const FigureAlone& alone, const Purpose& purpose,
                                         bool clears) {
  if (brief.settings.drag.type != DragSource::Type::kAuto) return brief.script;
  if (!purpose.moves()) return std::make_shared<const Script>(opening_script(brief.settings));
  // A loop opens as its end leaves it, so all of its script is needed.
  const std::optional<double> last_moment =
      brief.settings.loop ? std::nullopt : purpose.last_moment;
  return std::make_shared<const Script>(
      automatic_script({brief.settings, layout, alone, spec.figures.front().pose, brief.duration(),
                        last_moment, brief.story, brief.beat, clears}));
}

/// A story's unseen rounds and the view do not need each other. Refusing the view waits for the
/// rounds, though, so only short rounds run beside it.
std::future<Opening> start_opening(const Scene& scene) {
  constexpr double kMostOverlappedSeconds = 30;
  const bool overlaps =
      scene.changes && scene.loop_ticks > 0 && scene.loop_ticks <= to_ticks(kMostOverlappedSeconds);
  return std::async(overlaps ? std::launch::async : std::launch::deferred,
                    [&] { return Opening(scene); });
}

/// Null if there is none.
std::shared_ptr<const Image> load_backdrop(const Settings& settings, Size size, Assets& assets,
                                           Diagnostics& diagnostics) {
  if (settings.look.backdrop.empty()) return nullptr;
  if (!settings.look.background.opaque()) {
    refuse(settings.place_of("look.backdrop"),
           "a backdrop covers the whole picture, so the background cannot be transparent; drop one "
           "of the two");
  }
  return assets.backdrop(settings.look.backdrop, size, diagnostics);
}

/// If `clears`, an automatic story hurries its last letters out of the picture.
Plan plan_for(const Brief& brief, const Purpose& purpose, bool clears, Assets& assets,
              Diagnostics& diagnostics) {
  // Whatever can be refused without the layout comes first, since that can take a while.
  const Dimensions dimensions = dimensions_of(brief, purpose, diagnostics);
  const int loop_ticks = brief.settings.loop && purpose.moves() ? dimensions.ticks : 0;
  Spec spec =
      specify(brief, loop_ticks,
              load_backdrop(brief.settings, dimensions.size, assets, diagnostics), diagnostics);
  spec.motion.cancellation = purpose.cancellation;
  if (spec.camera.view)
    check_magnification(contain(*spec.camera.view, picture_rect(dimensions.size)), spec);
  if (purpose.moves() && brief.settings.drag.type == DragSource::Type::kFile)
    check_script_fits(brief, dimensions.seconds, diagnostics);
  if (purpose.use == Purpose::Use::kClip)
    warn_of_site_limits(spec, dimensions.size, dimensions.rate, dimensions.frames, diagnostics);

  const std::shared_ptr<const Image> badge =
      spec.badge.file.empty() ? nullptr : assets.badge(spec.badge.file, diagnostics);
  const SceneBuilder builder(spec,
                             {dimensions.ticks + unseen_ticks(loop_ticks), brief.synopsis.demand},
                             assets, diagnostics);
  Layout layout = builder.whole();
  const CaptionFonts fonts{
      assets.heading_fonts(spec.caption.fonts, spec.figures.front(), Face::kDisplay, Face::kBold),
      assets.heading_fonts(spec.caption.fonts, spec.figures.front(), Face::kSubtitle,
                           Face::kRegular)};
  const Framing framing = frame_scene(spec, layout, fonts, dimensions.size,
                                      purpose.moves() ? Fit::kWholeClip : Fit::kStaticFrame);

  const FigureAlone alone = [&](int figure) { return builder.alone(figure); };
  const std::shared_ptr<const Script> script =
      script_for(brief, spec, layout, alone, purpose, clears);
  Improvisations improvisations(brief.settings, layout, spec.motion, alone, diagnostics);
  const Improviser improviser = purpose.moves() ? std::ref(improvisations) : Improviser();
  Timeline timeline =
      compile(*script, layout, script_context(brief.settings, assets, diagnostics), improviser);
  diagnostics.append(timeline.diagnostics);
  warn_of_late_directions(spec, timeline, diagnostics);
  const Track<Rect> in_picture = spec.motion.changes ? stage_in_view(spec, layout, timeline, fonts)
                                                     : Track(layout.figures.front().extent);
  const auto scene = std::make_shared<const Scene>(
      with_whole_cycles({std::move(layout), spec.motion, std::move(timeline), in_picture}));
  std::future<Opening> opening = start_opening(*scene);
  View view = make_view(spec, *scene, framing, badge.get(), diagnostics);
  return {dimensions, std::move(spec), script, scene, opening.get(), std::move(view)};
}

/// Gives the keys the plan's colours, if one set of them holds for every shape and moment. Else the
/// colours that the user left alone must stay free to follow the script.
void pin_colors(Settings& settings, const Plan& plan) {
  const std::vector<FigureColors>& figures = plan.spec.looks.front().figures;
  if (plan.spec.looks.size() > 1 || plan.spec.backdrop.pixels ||
      std::ranges::count(figures, figures.front()) < std::ssize(figures))
    return;
  static_cast<Colors&>(settings.look) = figures.front();
  settings.shape.own_colors = figures.front().from_picture;
  if (!plan.view.captions.empty()) settings.caption.color = plan.view.looks.front().caption;
  for (const Key& key : all_keys()) {
    if (key.takes_colors && key.applies_to(settings)) settings.given.try_emplace(key.name);
  }
}

}  // namespace

double Plan::tick_of(int frame) const {
  // A loop's frames divide its ticks evenly, even where the rate does not.
  if (scene->loop_ticks > 0)
    return static_cast<double>(std::int64_t{frame % frames} * ticks) / frames;
  return static_cast<double>(std::int64_t{frame} * kTicksPerSecond * rate.denominator) /
         rate.numerator;
}

Backdrop Plan::backdrop() const {
  std::vector<Paint> pages(spec.looks.size());
  std::ranges::transform(spec.looks, pages.begin(), &LookSpec::page);
  return {pages, size, spec.backdrop};
}

bool Plan::has_shades() const {
  return spec.backdrop.pixels ||
         std::ranges::any_of(spec.looks, &Paint::is_gradient, &LookSpec::page);
}

std::optional<SoundSpec> Plan::sound() const {
  const AudioSpec& audio = spec.audio;
  if (!has_sound()) return std::nullopt;
  constexpr double kVolumeUnderMusic = 0.35;
  SoundSpec sound{audio.file,           audio.start,  audio.fade,
                  rate.seconds(frames), audio.volume, audio.loops};
  if (!audio.effects) return sound;
  const bool loops = scene->loop_ticks > 0;
  const std::int64_t samples = to_samples(sound.clip_seconds);
  Harp harp(*scene,
            loops ? static_cast<double>(samples) / ticks : double{kSampleRate} / kTicksPerSecond);
  for_each_tick(*scene, opening, ticks, [&](const World& world, const Events& events) {
    harp.hear(world.tick, world.figure, events.happenings);
  });
  sound.effects = [score = std::make_shared<const Score>(harp.notes(), samples, loops)](
                      std::int64_t index) { return score->block(index); };
  sound.effects_volume = audio.effects_volume.value_or(audio.file.empty() ? 1 : kVolumeUnderMusic);
  return sound;
}

Settings resolved_settings(const Brief& brief, const Plan& plan) {
  const Scene& scene = *plan.scene;
  const Figure& figure = scene.figures.front();

  Settings made = brief.settings;
  // What these brought is now among the keys and the vars.
  made.changelog = made.look.brand = "";
  made.duration = plan.seconds;
  made.loop = scene.loop_ticks > 0;
  pin_colors(made, plan);
  for (std::string* text : {&made.caption.text, &made.caption.subtitle}) *text = write_stars(*text);
  for (std::string& text : made.story.captions) text = write_stars(text);
  // Another processor might hear another beat, or hear one where this did not.
  if (!made.audio.file.empty()) made.story.on_beat = made.story.on_beat && brief.beat;
  if (brief.beat) {
    made.audio.tempo = brief.beat->beats_a_minute;
    made.audio.first_beat = brief.beat->first;
  }
  made.cells.wobble = scene.cell_motion.wobble.stops().front();
  made.substeps = scene.physics.substeps;
  made.pose = plan.spec.figures.front().pose;
  for (FontChoices* fonts :
       {&made.text.fonts, &made.text.heading_fonts, &made.shape.fonts, &made.caption.fonts})
    std::ranges::transform(*fonts, fonts->begin(), by_file);
  if (scene.figures.size() > 1) return made;  // Each shape makes the other choices for itself.
  made.text.weight = plan.spec.figures.front().weight;
  made.threads.count = figure.threads.count;
  if (!figure.entries.empty()) return made;  // A list chooses its own size.
  // At the ends of its range, the density implies a size that could not be stated.
  if (figure.em >= limits::kLeastEm && figure.em <= limits::kMostEm) made.text.size = figure.em;
  if (figure.density <= limits::kMostDensity) made.shape.density = figure.density;
  if (figure.cord_width >= 0.05 && figure.cord_width <= 40)
    made.look.cord_width = figure.cord_width;
  if (!has_rope_lines(plan.spec.figures.front()))
    made.rope.segments = figure.thread_marks.count - 1;
  return made;
}

Dimensions dimensions_of(const Brief& brief, Purpose purpose, Diagnostics& diagnostics) {
  const bool is_clip = purpose.use == Purpose::Use::kClip;
  const auto [size, rate] = purpose.raster ? *purpose.raster
                            : is_clip      ? raster_for_format(brief.settings, diagnostics)
                                           : scaled_raster(brief.settings);
  if (is_clip) check_sound(brief.settings, diagnostics);
  const double seconds = brief.duration();
  if (rate.frames(seconds) == 0)
    refuse(brief.settings.place_of("duration"), "{} s is less than one frame at {:g} fps", seconds,
           rate.per_second());
  return {size, rate, seconds, rate.frames(seconds), std::max(1, to_ticks(seconds))};
}

Plan make_plan(const Brief& brief, Purpose purpose, Assets& assets, Diagnostics& diagnostics) {
  const auto unlooped = [&](const Place& place, std::string_view cause) {
    give_up_loop(brief, place, cause, diagnostics);
    return make_plan(without_loop(brief), purpose, assets, diagnostics);
  };

  if (purpose.moves() && brief.settings.loop && brief.synopsis.changed_since > 0)
    return unlooped({brief.script->source, brief.synopsis.changed_since},
                    "after this line, the picture is not as it began");
  Plan plan = plan_for(brief, purpose, /*clears=*/false, assets, diagnostics);
  if (!plan.opening.closes && plan.script != brief.script)
    plan = plan_for(brief, purpose, /*clears=*/true, assets, diagnostics);
  if (!plan.opening.closes)
    return unlooped({plan.script->source},
                    "at its end something is cut, undone or still in the picture");
  if (purpose.moves() && brief.settings.drag.type == DragSource::Type::kFile)
    check_drag(plan, diagnostics);
  return plan;
}

std::vector<ListedCue> cues_of(const Brief& brief, const Plan& plan) {
  return list_cues(plan.script == brief.script ? brief.synopsis.cues : survey(*plan.script).cues,
                   *plan.script);
}

}  // namespace letterstrings
