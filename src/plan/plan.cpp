#include "plan/plan.h"

#include <future>

#include "assets/font_files.h"
#include "base/limits.h"
#include "picture/camera_work.h"
#include "plan/automatic_path.h"
#include "plan/check_drag.h"
#include "plan/drag_file.h"
#include "plan/duration.h"
#include "plan/output_spec.h"
#include "plan/set_motion.h"
#include "plan/site_limits.h"
#include "script/named_nodes.h"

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

std::vector<ThreadPhrases> phrases_of(std::span<const Settings> figures) {
  std::vector<ThreadPhrases> phrases;
  for (const Settings& figure : figures) phrases.push_back(figure.threads.phrases);
  return phrases;
}

OutputSpec output_for(const Settings& settings, const Purpose& purpose, Diagnostics& diagnostics) {
  return purpose.use == Purpose::Use::kClip
             ? clip_output_spec(settings, diagnostics)
             : OutputSpec{scaled_size(settings), settings.output.fps};
}

Plan plan_for(const Settings& settings, DragPath path, const Purpose& purpose, Assets& assets,
              Diagnostics& diagnostics) {
  const bool is_clip = purpose.use == Purpose::Use::kClip;
  const bool moves = purpose.use != Purpose::Use::kStaticFrame;
  const OutputSpec output = output_for(settings, purpose, diagnostics);
  // Whatever can be refused without the layout comes first, since that can take a while.
  if (settings.camera.view)
    check_magnification(contain(*settings.camera.view, picture_rect(output.size)), settings);
  const std::vector<ShapeRequest> later = later_shapes(settings, path);
  const double seconds = choose_duration(settings, path, static_cast<int>(later.size()));
  const int frames = output.rate.frames(seconds);
  const int ticks = std::max(1, to_ticks(seconds));
  if (frames == 0) {
    refuse(settings.place_of("duration"), "{} s is less than one frame at {:g} fps", seconds,
           output.rate.per_second());
  }
  if (moves) check_path_fits(settings, path, seconds, diagnostics);
  if (is_clip) warn_of_site_limits(settings, output.rate, frames, diagnostics);
  const int loop_ticks = settings.loop && moves ? ticks : 0;

  const std::vector<Settings> figures = figure_settings(settings, later);
  const SceneBuilder builder(figures, later, {ticks + unseen_ticks(loop_ticks), &path}, assets,
                             diagnostics);
  Scene scene = builder.whole();
  const CaptionFonts fonts{
      assets.heading_fonts(settings.caption.fonts, settings, Face::kDisplay, Face::kBold),
      assets.heading_fonts(settings.caption.fonts, settings, Face::kSubtitle, Face::kRegular)};
  const std::vector<CaptionText> texts = caption_texts(settings, path);
  const Framing framing = frame_scene(settings, scene, texts, fonts, output.size,
                                      moves ? Fit::kWholeClip : Fit::kStaticFrame);
  // A loop opens as its end leaves it, so all of its path is needed.
  const std::optional<double> last_moment = settings.loop ? std::nullopt : purpose.last_moment;
  if (settings.drag.type == DragSource::Type::kAuto) {
    path = moves ? automatic_path(settings, scene, builder, later, seconds, last_moment)
                 : opening_path(settings);
  } else if (moves) {
    path = improvised(std::move(path), settings, scene, builder, diagnostics);
  }
  scene.path =
      with_nodes(std::move(path), scene.rig, scene.threads_by_figure(), phrases_of(figures));
  if (loop_ticks > 0) make_loop(scene, settings.seed, loop_ticks);
  follow_motion_keys(scene, figures, diagnostics);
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
  View view = make_view(figures, *finished, framing, diagnostics);
  return {.settings = settings,
          .size = output.size,
          .rate = output.rate,
          .seconds = seconds,
          .frames = frames,
          .ticks = ticks,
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

Dimensions dimensions_of(const Settings& settings, Purpose purpose, Assets& assets) {
  Diagnostics said_by_the_plan;
  const auto [size, rate] = output_for(settings, purpose, said_by_the_plan);
  const DragPath path = load_drag_path(settings, assets, said_by_the_plan);
  const auto changes = static_cast<int>(later_shapes(settings, path).size());
  return {size, rate, rate.frames(choose_duration(settings, path, changes))};
}

Plan make_plan(Settings settings, Purpose purpose, Assets& assets, Diagnostics& diagnostics) {
  const DragPath path = load_drag_path(settings, assets, diagnostics);
  const bool moves = purpose.use != Purpose::Use::kStaticFrame;
  if (moves && settings.loop && path.changes_since > 0)
    give_up_loop(settings, {path.source, path.changes_since},
                 "after this line, the picture is not as it began", diagnostics);
  Plan plan = plan_for(settings, path, purpose, assets, diagnostics);
  if (!plan.opening.closes) {
    give_up_loop(settings, {plan.scene->path.source},
                 "at its end something is cut, undone or still in the picture", diagnostics);
    plan = plan_for(settings, path, purpose, assets, diagnostics);
  }
  if (moves && settings.drag.type == DragSource::Type::kFile) check_drag(plan, diagnostics);
  return plan;
}

}  // namespace letterstrings
