#include "plan/plan.h"

#include <future>

#include "assets/font_files.h"
#include "base/limits.h"
#include "picture/camera_work.h"
#include "plan/automatic.h"
#include "plan/check_drag.h"
#include "plan/output_spec.h"
#include "plan/set_motion.h"
#include "plan/site_limits.h"

namespace letterstrings {
namespace {

/// Motion may follow the picture's proportions, but never its size, so this frames the scene at a
/// size that depends on those alone.
Rect stage_in_view(const Settings& settings, const Scene& scene, std::span<const CaptionText> texts,
                   const CaptionFonts& fonts) {
  constexpr double kSide = 1024;
  const auto [width, height] = settings.output.size;
  const double longer = std::max(width, height);
  const Size size{std::max(1, round_to_int(kSide * (width / longer))),
                  std::max(1, round_to_int(kSide * (height / longer)))};
  const Rect stage =
      visible_stage(scene, frame_scene(settings, scene, texts, fonts, size, Fit::kWholeClip));
  return stage.grown(0.02 * stage.width(), 0.02 * stage.height());  // For any rounding of the size.
}

/// For a clip that cannot loop, since it does not end as it began: refuses it, unless the loop was
/// only its preset's wish.
Brief without_loop(Brief brief, const Place& place, std::string_view cause,
                   Diagnostics& diagnostics) {
  if (brief.settings.given.contains("loop")) {
    refuse(place,
           "the clip cannot loop: {}; end as it began (\"morph first\", \"knit first\" or "
           "\"reset\", and then a moment's wait), or use --no-loop",
           cause);
  }
  diagnostics.note(place, "the clip will not loop: {}; --no-loop says that this is meant", cause);
  brief.settings.loop = false;
  return brief;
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

OutputSpec output_for(const Settings& settings, const Purpose& purpose, Diagnostics& diagnostics) {
  return purpose.use == Purpose::Use::kClip
             ? clip_output_spec(settings, diagnostics)
             : OutputSpec{scaled_size(settings), settings.output.fps};
}

Plan plan_for(const Brief& brief, const Purpose& purpose, Assets& assets,
              Diagnostics& diagnostics) {
  const Settings& settings = brief.settings;
  const bool is_clip = purpose.use == Purpose::Use::kClip;
  const bool moves = purpose.use != Purpose::Use::kStaticFrame;
  const OutputSpec output = output_for(settings, purpose, diagnostics);
  // Whatever can be refused without the layout comes first, since that can take a while.
  if (settings.camera.view)
    check_magnification(contain(*settings.camera.view, picture_rect(output.size)), settings);
  const double seconds = brief.duration();
  const int frames = output.rate.frames(seconds);
  const int ticks = std::max(1, to_ticks(seconds));
  if (frames == 0) {
    refuse(settings.place_of("duration"), "{} s is less than one frame at {:g} fps", seconds,
           output.rate.per_second());
  }
  if (moves && settings.drag.type == DragSource::Type::kFile)
    check_script_fits(brief, seconds, diagnostics);
  if (is_clip) warn_of_site_limits(settings, output.rate, frames, diagnostics);
  const int loop_ticks = settings.loop && moves ? ticks : 0;

  const std::vector<Settings> figures = brief.figures();
  const SceneBuilder builder(figures, brief.later_shapes(), brief.synopsis,
                             ticks + unseen_ticks(loop_ticks), assets, diagnostics);
  Scene scene = builder.whole();
  const CaptionFonts fonts{
      assets.heading_fonts(settings.caption.fonts, settings, Face::kDisplay, Face::kBold),
      assets.heading_fonts(settings.caption.fonts, settings, Face::kSubtitle, Face::kRegular)};
  const std::vector<CaptionText> texts = caption_texts(settings, brief.synopsis.captions);
  const Framing framing = frame_scene(settings, scene, texts, fonts, output.size,
                                      moves ? Fit::kWholeClip : Fit::kStaticFrame);
  // A loop opens as its end leaves it, so all of its path is needed.
  const std::optional<double> last_moment = settings.loop ? std::nullopt : purpose.last_moment;
  const std::shared_ptr<const Script> script =
      settings.drag.type != DragSource::Type::kAuto
          ? brief.script
          : std::make_shared<const Script>(
                moves ? automatic_script(brief, scene, builder, last_moment)
                      : opening_script(settings));
  const Improviser improviser = [&](int figure, Span span, const Place& place) {
    return moves ? improvisation(settings, scene, builder, figure, span, place, diagnostics)
                 : Script();
  };
  scene.timeline =
      compile(*script, scene, script_context(settings, assets, diagnostics), improviser);
  if (loop_ticks > 0) make_loop(scene, settings.seed, loop_ticks);
  follow_motion_keys(scene, figures, brief.synopsis.key_changes, diagnostics);
  if (scene.changes) scene.visible = stage_in_view(settings, scene, texts, fonts);

  const auto finished = std::make_shared<const Scene>(std::move(scene));
  // A story's unseen rounds and the view do not need each other. Refusing the view waits for the
  // rounds, though, so only short ones run beside it.
  constexpr double kMostOverlappedSeconds = 30;
  std::future<Opening> opening = std::async(
      loop_ticks > 0 && finished->changes && loop_ticks <= to_ticks(kMostOverlappedSeconds)
          ? std::launch::async
          : std::launch::deferred,
      [&] { return Opening(*finished); });
  View view = make_view(figures, brief.synopsis.key_changes, *finished, framing, diagnostics);
  return {.settings = settings,
          .size = output.size,
          .rate = output.rate,
          .seconds = seconds,
          .frames = frames,
          .ticks = ticks,
          .script = script,
          .scene = finished,
          .opening = opening.get(),
          .view = std::move(view)};
}

}  // namespace

double Plan::tick_of(int frame) const {
  // A loop's frames divide its ticks evenly, even where the rate does not.
  if (settings.loop) return static_cast<double>(std::int64_t{frame % frames} * ticks) / frames;
  return static_cast<double>(std::int64_t{frame} * kTicksPerSecond * rate.denominator) /
         rate.numerator;
}

std::optional<SoundSpec> Plan::sound() const {
  const AudioSettings& audio = settings.audio;
  if (audio.file.empty()) return std::nullopt;
  return SoundSpec{audio.file, audio.start, audio.fade, rate.seconds(frames)};
}

Settings Plan::resolved_settings() const {
  const Figure& figure = scene->figures.front();
  Settings made = settings;
  made.duration = seconds;
  made.look = view.looks.front().settings;
  if (!view.captions.empty() && view.looks.size() == 1)
    made.caption.color = view.looks.front().caption;
  made.cells.wobble = scene->cell_motion.wobble.stops().front();
  made.substeps = scene->physics.substeps;
  made.shape.own_colors = settings.shape.own_colors.value_or(behaviour_of(settings).own_colors);
  made.pose = start_pose(settings);
  for (FontChoices* fonts : {&made.text.fonts, &made.shape.fonts, &made.caption.fonts})
    std::ranges::transform(*fonts, fonts->begin(), by_file);
  if (scene->figures.size() > 1) return made;  // Each shape makes the other choices for itself.
  made.text.weight = letter_weight(settings);
  // At the ends of its range, the density implies a size that could not be stated.
  if (figure.em >= limits::kLeastEm && figure.em <= limits::kMostEm) made.text.size = figure.em;
  if (figure.density <= limits::kMostDensity) made.shape.density = figure.density;
  if (figure.cord_width >= 0.05 && figure.cord_width <= 40)
    made.look.cord_width = figure.cord_width;
  made.threads.count = figure.threads.count;
  made.rope.segments = figure.thread_marks.count - 1;
  return made;
}

Dimensions dimensions_of(const Brief& brief, Purpose purpose) {
  Diagnostics said_by_the_plan;
  const auto [size, rate] = output_for(brief.settings, purpose, said_by_the_plan);
  return {size, rate, rate.frames(brief.duration())};
}

Plan make_plan(const Brief& brief, Purpose purpose, Assets& assets, Diagnostics& diagnostics) {
  const auto unlooped = [&](const Place& place, std::string_view cause) {
    return make_plan(without_loop(brief, place, cause, diagnostics), purpose, assets, diagnostics);
  };
  const bool moves = purpose.use != Purpose::Use::kStaticFrame;
  if (moves && brief.settings.loop && brief.synopsis.changed_since > 0)
    return unlooped({brief.script->source, brief.synopsis.changed_since},
                    "after this line, the picture is not as it began");
  Plan plan = plan_for(brief, purpose, assets, diagnostics);
  if (!plan.opening.closes)
    return unlooped({plan.script->source},
                    "at its end something is cut, undone or still in the picture");
  if (moves && brief.settings.drag.type == DragSource::Type::kFile) check_drag(plan, diagnostics);
  return plan;
}

std::vector<ListedCue> cues_of(const Brief& brief, const Plan& plan) {
  return list_cues(plan.script == brief.script ? brief.synopsis.cues : survey(*plan.script).cues,
                   *plan.script);
}

}  // namespace letterstrings
