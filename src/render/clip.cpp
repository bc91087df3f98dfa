#include "render/clip.h"

#include <set>

#include "base/strings.h"
#include "media/sink.h"
#include "plan/site_limits.h"
#include "raster/canvas.h"
#include "render/declared_colors.h"
#include "render/frame_relay.h"

namespace letterstrings {
namespace {

/// Enough that every shape of a story is among them, and every stage of a change of colour.
std::set<int> sampled_frames(const Plan& plan) {
  constexpr std::size_t kMost = 1000;
  std::set<int> frames;
  const int even = std::min(plan.frames, 24 * static_cast<int>(plan.scene->figures.size()));
  for (int sample = 0; sample < even; ++sample)
    frames.insert(static_cast<int>(std::int64_t{sample} * plan.frames / even));
  for (const Span& span : plan.scene->timeline.recolorings) {
    for (int sixth = 1; sixth <= 6 && frames.size() < kMost; ++sixth) {
      const double seconds = to_seconds(mix(span.start, span.end, sixth / 6.0));
      frames.insert(std::min(plan.rate.frames(seconds) + 1, plan.frames - 1));
    }
  }
  return frames;
}

void sample_frames(const Plan& plan, const Backdrop& backdrop,
                   const std::function<void(const Image&)>& visit) {
  Playback playback = plan.playback();
  Canvas canvas(backdrop, plan.view.glyphs);
  DrawList list;
  for (const int frame : sampled_frames(plan)) {
    plan.paint(playback.at(plan.tick_of(frame)), list);
    visit(canvas.draw(list).image);
  }
}

/// Whether the marks cover little of the stage that is in view, as those of one rope do.
bool is_sparse(const Scene& scene) {
  double covered = 0;
  for (const Mark& mark : scene.marks)
    covered += mark.size * mark.size * (mark.form == Mark::Form::kBead ? 16 : 1);  // With its cord.
  const Rect& stage = scene.figures.front().extent;
  return covered < 0.08 * stage.width() * stage.height();
}

ClipSpec clip_spec(const Plan& plan, const Backdrop& backdrop, const ClipJob& job,
                   FrameRange range) {
  ClipSpec spec{.path = job.path,
                .size = plan.size,
                .rate = plan.rate,
                .frames = range,
                .quality = plan.spec.output.quality,
                .has_alpha = plan.has_alpha(),
                .has_gradient = std::ranges::any_of(plan.view.backgrounds(), &Paint::is_gradient),
                .is_sparse = is_sparse(*plan.scene),
                .matte = plan.view.looks.front().strong,
                .declared_colors = declared_colors(plan),
                .sample_frames = [&](const auto& visit) { sample_frames(plan, backdrop, visit); }};
  spec.sound = plan.sound();
  return spec;
}

/// Only those past the whole clip's end count, since --frames builds a sequence in parts.
void warn_of_stale_frames(const Plan& plan, const ClipJob& job, Diagnostics& diagnostics) {
  const std::optional<FramePattern> pattern = FramePattern::parse(job.path);
  if (!pattern || plan.spec.output.format != Format::kPng) return;
  const std::vector<int> numbers = pattern->existing();
  const auto stale = std::lower_bound(numbers.begin(), numbers.end(), plan.frames);
  if (stale == numbers.end()) return;
  diagnostics.warn(
      {job.path.string()},
      "{} left over from a longer clip, {} to {}; delete them, or a player will show them too",
      counted(numbers.end() - stale, "frame"), pattern->file(*stale).filename().string(),
      pattern->file(numbers.back()).filename().string());
}

}  // namespace

std::int64_t render_clip(const Plan& plan, const ClipJob& job, Diagnostics& diagnostics) {
  const FrameRange range = job.frames.value_or(FrameRange{0, plan.frames - 1});
  if (range.last >= plan.frames) {
    refuse({"--frames"}, "there is no frame {}; the clip has frames 0 to {}", range.last,
           plan.frames - 1);
  }
  warn_of_stale_frames(plan, job, diagnostics);
  if (job.strict) diagnostics.refuse_warnings();

  const Backdrop backdrop(plan.view.backgrounds(), plan.size);
  const std::unique_ptr<Sink> sink =
      traits_of(plan.spec.output.format).open(clip_spec(plan, backdrop, job, range));
  relay_frames(plan, backdrop, *sink, range, job);
  const std::int64_t bytes = sink->finish();
  sink->diagnose(diagnostics);
  if (!job.frames) warn_of_file_size(plan.spec, bytes, plan.rate.seconds(plan.frames), diagnostics);
  if (job.strict) diagnostics.refuse_warnings();
  sink->commit();
  return bytes;
}

}  // namespace letterstrings
