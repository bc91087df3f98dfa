#include "render/plan.h"

#include "base/limits.h"
#include "drag/named_nodes.h"
#include "drag/schedule.h"
#include "layout/layout.h"
#include "motion/automatic_drag.h"
#include "render/check_drag.h"
#include "render/output_spec.h"

namespace letterstrings {
namespace {

constexpr double kUsualSeconds = 8;

/// Fills in the weight on the way.
Scene lay_out(Settings& settings, Assets& assets, Diagnostics& diagnostics) {
  const bool strings = settings.kind == Kind::kStrings;
  const bool blob = settings.shape.is_built_in() && settings.shape.name == "blob";
  const LetterWeight weight = settings.text.weight.value_or(
      strings && !blob ? LetterWeight::kBold : LetterWeight::kRegular);
  settings.text.weight = weight;
  LayoutAssets loaded{
      .text = settings.text.content,
      .text_place = settings.place_of(settings.text.content ? "text.content" : "text.offset"),
      .fonts = assets.fonts({&settings.text.fonts},
                            weight == LetterWeight::kBold ? Weight::kBold : Weight::kRegular)};
  std::shared_ptr<const std::string> file_text;
  if (!settings.text.files.empty()) {
    file_text = assets.text(settings.text.files, "text");
    loaded.text = *file_text;
    loaded.text_place = {settings.text.files.front().string()};
  }
  if (strings && !uses_original_blob(settings))
    loaded.silhouette = assets.silhouette(settings, diagnostics);
  return make_layout(settings, loaded, diagnostics);
}

void fill_in(Settings& settings, const Scene& layout) {
  settings.substeps = layout.physics.substeps;
  // At the ends of its range, the density implies a size that could not be stated.
  if (layout.em >= limits::kLeastEm && layout.em <= limits::kMostEm) settings.text.size = layout.em;
  settings.shape.density = layout.density;
  settings.look.cord_width = layout.cord_width;
  settings.threads.count = static_cast<int>(layout.rig.threads.size());
  if (settings.kind == Kind::kRope) settings.rope.segments = layout.rig.threads.front().count - 1;
}

double choose_duration(const Settings& settings, const DragPath& path) {
  if (settings.duration) return *settings.duration;
  if (settings.drag.type != DragSource::Type::kFile) return kUsualSeconds;
  if (path.seconds + path.linger > limits::kSeconds) {
    refuse({path.source}, "the clip would be over the limit of one hour; give a --duration");
  }
  // Rounded, so that a script's ticks and its linger add up to a round figure again.
  return std::floor((path.seconds + path.linger) * 1e5 + 0.5) / 1e5;
}

void check_visits(const DragPath& path, const Rig& rig) {
  const double work = static_cast<double>(rig.start.size()) * path.most_visits;
  if (work > limits::kLinkUpdatesPerTick) {
    refuse({path.source, path.most_visits_line},
           "presses and resets x nodes is {:.3g}; the limit is {:.3g} a tick, so wait between them",
           work, limits::kLinkUpdatesPerTick);
  }
}

/// A script could not name a place out there.
void check_within_reach(const Settings& settings, const Scene& layout) {
  const Rect stage = Rect{0, 0, 0, 0}.grown(limits::kCoordinate, limits::kCoordinate);
  for (const Vec2 node : layout.hanging) {
    if (stage.contains(node)) continue;
    refuse(
        settings.place_of(settings.threads.anchors.empty() ? "drag" : "threads.anchors"),
        "a thread hangs to ({:.0f}, {:.0f}), past the limit of {} units, where the automatic drag "
        "cannot follow; move or shorten it",
        node.x, node.y, limits::kCoordinate);
  }
}

void check_path_fits(const Settings& settings, const DragPath& path, double seconds,
                     Diagnostics& diagnostics) {
  const bool cut_short = to_ticks(path.seconds) > to_ticks(seconds);
  if (settings.loop && cut_short) {
    refuse({path.source},
           "the path cannot loop: it lasts {:.2f} s and the clip {:.2f} s; raise --duration, or "
           "use --no-loop",
           path.seconds, seconds);
  }
  if (settings.loop && path.holding_since > 0) {
    refuse({path.source, path.holding_since},
           "the path cannot loop: it ends still holding what is pressed here; release first, or "
           "use --no-loop");
  }
  if (settings.drag.type == DragSource::Type::kFile && to_ticks(path.seconds) == 0) {
    diagnostics.warn({path.source},
                     "the path is empty, or ends within its first tick; check its times");
  }
  if (cut_short) {
    diagnostics.warn(
        {path.source},
        "the clip ends at {:.2f} s and cuts the path short, which lasts {:.2f} s; raise --duration",
        seconds, path.seconds);
  }
}

}  // namespace

double Plan::tick_of(int frame) const {
  // A loop's frames divide its ticks evenly, even where the rate does not.
  if (settings.loop) return static_cast<double>(std::int64_t{frame % frames} * ticks) / frames;
  return static_cast<double>(std::int64_t{frame} * kTicksPerSecond * rate.denominator) /
         rate.numerator;
}

Plan make_plan(Settings settings, Purpose purpose, Assets& assets, Diagnostics& diagnostics) {
  const OutputSpec output = purpose == Purpose::kClip
                                ? clip_output_spec(settings, diagnostics)
                                : OutputSpec{scaled_size(settings), settings.output.fps};
  // Before the layout, which can take a while.
  if (settings.camera.view)
    check_magnification(contain(*settings.camera.view, picture_rect(output.size)), settings);
  const auto layout = std::make_shared<Scene>(lay_out(settings, assets, diagnostics));

  const bool moves = purpose != Purpose::kStaticFrame;
  const CaptionFonts fonts{
      assets.fonts({&settings.caption.fonts, &settings.text.fonts}, Weight::kBold),
      assets.fonts({&settings.caption.fonts, &settings.text.fonts}, Weight::kRegular)};
  Painter painter(settings, layout, frame_scene(settings, *layout, fonts, output.size, !moves),
                  diagnostics);

  const bool from_file = settings.drag.type == DragSource::Type::kFile;
  DragPath path;
  if (from_file) {
    path = read_drag_path(*assets.text({settings.drag.file}, "drag path"),
                          settings.drag.file.string(), diagnostics);
  } else if (moves && settings.drag.type == DragSource::Type::kAuto) {
    check_within_reach(settings, *layout);
    const bool falls_first =
        settings.pose == StartPose::kBuilt && !settings.loop && !layout->rig.woven;
    path =
        schedule(automatic_gestures(*layout, {.seed = settings.seed,
                                              .seconds = settings.duration.value_or(kUsualSeconds),
                                              .opening = falls_first ? 1.1 : 0.3,
                                              .closing = settings.loop ? 1.4 : 0.9}),
                 "the automatic drag");
  }
  layout->path = with_nodes(path, layout->rig);
  check_visits(path, layout->rig);
  const double seconds = settings.duration.emplace(choose_duration(settings, path));
  const int frames = output.rate.frames(seconds);
  const int ticks = std::max(1, to_ticks(seconds));
  if (frames == 0) {
    refuse(settings.place_of("duration"), "{} s is less than one frame at {:g} fps", seconds,
           output.rate.per_second());
  }

  if (moves) check_path_fits(settings, path, seconds, diagnostics);
  if (purpose == Purpose::kClip) warn_of_site_limits(settings, output.rate, frames, diagnostics);
  const int loop_ticks = settings.loop && moves ? ticks : 0;
  check_work(*layout, path.greatest_stiffness, ticks + unseen_ticks(loop_ticks), settings);
  if (loop_ticks > 0) make_loop(*layout, settings.seed, loop_ticks);

  fill_in(settings, *layout);
  Plan plan{std::move(settings), output.size,       output.rate, frames, ticks, layout,
            Opening(*layout),    std::move(painter)};
  if (moves && from_file) check_drag(plan, diagnostics);
  return plan;
}

}  // namespace letterstrings
