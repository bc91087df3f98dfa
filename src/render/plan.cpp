#include "render/plan.h"

#include "base/limits.h"
#include "drag/named_nodes.h"
#include "drag/schedule.h"
#include "layout/layout.h"
#include "motion/automatic_drag.h"
#include "render/check_drag.h"
#include "render/output_spec.h"
#include "render/timing.h"

namespace letterstrings {
namespace {

Part load_part(const Settings& settings, const Workload& workload, Assets& assets,
               Diagnostics& diagnostics) {
  const bool bold = letter_weight(settings) == LetterWeight::kBold;
  LayoutAssets loaded{
      .text_place = settings.place_of("text.offset"),
      .fonts = assets.fonts({&settings.text.fonts}, {bold ? Face::kBold : Face::kRegular})};
  std::shared_ptr<const std::string> file_text;
  if (const auto* content = std::get_if<TextContent>(&settings.text.source)) {
    loaded.text = content->value;
    loaded.text_place = settings.place_of("text.content");
  } else if (const auto* files = std::get_if<TextFiles>(&settings.text.source)) {
    file_text = assets.text(files->value, "text");
    loaded.text = *file_text;
    loaded.text_place = {files->value.front().string()};
  }
  if (needs_silhouette(settings)) loaded.silhouette = assets.silhouette(settings, diagnostics);
  return lay_out(settings, loaded, workload, diagnostics);
}

/// A script could not name a place out there.
void check_within_reach(const Settings& settings, const Scene& scene) {
  const Rect stage = Rect{0, 0, 0, 0}.grown(limits::kCoordinate, limits::kCoordinate);
  for (const Vec2 node : scene.hanging) {
    if (stage.contains(node)) continue;
    refuse(
        settings.place_of(settings.threads.anchors.empty() ? "drag" : "threads.anchors"),
        "a thread hangs to ({:.0f}, {:.0f}), past the limit of {} units, where the automatic drag "
        "cannot follow; move or shorten it",
        node.x, node.y, limits::kCoordinate);
  }
}

DragPath automatic_path(const Settings& settings, const Scene& scene, double seconds,
                        const Purpose& purpose) {
  check_within_reach(settings, scene);
  const bool falls_first = start_pose(settings) == StartPose::kBuilt && !settings.loop &&
                           scene.figures.front().targets.falls_into_place;
  const GestureRequest request{.seed = settings.seed,
                               .seconds = seconds,
                               .opening = falls_first ? 1.1 : 0.3,
                               .closing = settings.loop ? 1.4 : 0.9,
                               .needed_until = settings.loop ? std::nullopt : purpose.last_moment};
  return schedule(automatic_gestures(scene, request), "the automatic drag");
}

}  // namespace

double Plan::tick_of(int frame) const {
  // A loop's frames divide its ticks evenly, even where the rate does not.
  if (settings.loop) return static_cast<double>(std::int64_t{frame % frames} * ticks) / frames;
  return static_cast<double>(std::int64_t{frame} * kTicksPerSecond * rate.denominator) /
         rate.numerator;
}

Settings Plan::resolved_settings() const {
  const Figure& figure = scene->figures.front();
  Settings made = settings;
  made.duration = seconds;
  made.pose = start_pose(settings);
  made.cells.wobble = scene->cell_motion.wobble;
  made.substeps = scene->physics.substeps;
  made.text.weight = letter_weight(settings);
  // At the ends of its range, the density implies a size that could not be stated.
  if (figure.em >= limits::kLeastEm && figure.em <= limits::kMostEm) made.text.size = figure.em;
  made.shape.own_colors = settings.shape.own_colors.value_or(behaviour_of(settings).own_colors);
  if (figure.density <= limits::kMostDensity) made.shape.density = figure.density;
  if (figure.cord_width >= 0.05 && figure.cord_width <= 40)
    made.look.cord_width = figure.cord_width;
  made.threads.count = figure.threads.count;
  made.rope.segments = figure.thread_marks.count - 1;
  return made;
}

Plan make_plan(Settings settings, Purpose purpose, Assets& assets, Diagnostics& diagnostics) {
  const bool is_clip = purpose.use == Purpose::Use::kClip;
  const bool moves = purpose.use != Purpose::Use::kStaticFrame;
  const OutputSpec output = is_clip ? clip_output_spec(settings, diagnostics)
                                    : OutputSpec{scaled_size(settings), settings.output.fps};
  // Whatever can be refused without the layout comes first, since that can take a while.
  if (settings.camera.view)
    check_magnification(contain(*settings.camera.view, picture_rect(output.size)), settings);
  const bool from_file = settings.drag.type == DragSource::Type::kFile;
  DragPath path;
  if (from_file) {
    path = read_drag_path(*assets.text({settings.drag.file}, "drag path"),
                          settings.drag.file.string(), diagnostics);
  }
  const double seconds = choose_duration(settings, path);
  const int frames = output.rate.frames(seconds);
  const int ticks = std::max(1, to_ticks(seconds));
  if (frames == 0) {
    refuse(settings.place_of("duration"), "{} s is less than one frame at {:g} fps", seconds,
           output.rate.per_second());
  }
  if (moves) check_path_fits(settings, path, seconds, diagnostics);
  if (is_clip) warn_of_site_limits(settings, output.rate, frames, diagnostics);
  const int loop_ticks = settings.loop && moves ? ticks : 0;

  Scene scene =
      scene_of(load_part(settings, {ticks + unseen_ticks(loop_ticks), &path}, assets, diagnostics),
               settings);
  const CaptionFonts fonts{
      assets.heading_fonts(settings.caption.fonts, settings, Face::kDisplay, Face::kBold),
      assets.heading_fonts(settings.caption.fonts, settings, Face::kSubtitle, Face::kRegular)};
  const Framing framing =
      frame_scene(settings, scene, fonts, output.size, moves ? Fit::kWholeClip : Fit::kStaticFrame);
  View view = make_view(settings, scene, framing, diagnostics);
  if (moves && settings.drag.type == DragSource::Type::kAuto)
    path = automatic_path(settings, scene, seconds, purpose);
  scene.path = with_nodes(std::move(path), scene.rig);
  if (loop_ticks > 0) make_loop(scene, settings.seed, loop_ticks);

  const auto finished = std::make_shared<const Scene>(std::move(scene));
  Plan plan{.settings = std::move(settings),
            .size = output.size,
            .rate = output.rate,
            .seconds = seconds,
            .frames = frames,
            .ticks = ticks,
            .scene = finished,
            .opening = Opening(*finished),
            .view = std::move(view)};
  if (moves && from_file) check_drag(plan, diagnostics);
  return plan;
}

}  // namespace letterstrings
