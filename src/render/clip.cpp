#include "render/clip.h"

#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <set>
#include <utility>
#include <vector>

#include "base/parallel.h"
#include "base/strings.h"
#include "encode/clip_sound.h"
#include "encode/formats.h"
#include "io/files.h"
#include "io/output_file.h"
#include "plan/output.h"
#include "raster/background.h"
#include "raster/blend.h"
#include "raster/canvas.h"
#include "render/fit.h"

namespace letterstrings {
namespace {

void add_colors(const Plan& plan, const Look& whole, std::vector<Color>& pixels) {
  const Colors& look = whole.colors();
  const Color background = look.background.at(0.5);
  const auto add = [&](std::optional<Color> ink) {
    if (ink) pixels.push_back(overlaid(premultiplied(background), premultiplied(*ink), 255));
  };
  // Thin strokes are mostly edge, so a colour that the samples may miss needs its shades too.
  const auto add_with_edges = [&](Color ink) {
    for (const double cover : {1.0, 0.8, 0.6, 0.4, 0.2}) add(faded(ink, cover));
  };

  if (look.accent) add_with_edges(*look.accent);
  if (look.pointer) add_with_edges(*look.pointer);
  if (!plan.scene->cords.empty()) {
    add_with_edges(look.held);
    add(look.pin);
    add(look.node);
    add(look.cord);
  }
  if (!plan.view.page.items.empty()) {
    add(whole.words.title());
    add(whole.words.accent());
    add(whole.words.plate());
  }
  add(whole.strong);
  for (const Color ink : look.ink.colors) add(ink);
  for (const Color stop : look.background.colors) pixels.push_back(premultiplied(stop));
}

/// The premultiplied pixels that the scene's own colours make on its background, for those that it
/// can draw. Colours that show only for a moment come first.
std::vector<Color> declared_colors(const Plan& plan) {
  std::vector<Color> pixels;
  for (const Look& look : plan.view.looks) add_colors(plan, look, pixels);
  return pixels;
}

/// Each worker takes the next frame's list, draws and packs it beside the others, and waits its
/// turn to write. So no frame ever queues, and memory is one frame for each worker.
///
/// While the encoder is the slower part, the later workers rest. Each has a canvas and bitmaps of
/// its own, so fewer of them do less work in all. Who draws a frame never shows in it.
class FrameRelay {
 public:
  FrameRelay(const Plan& plan, const Background& background, Sink& sink, FrameRange range, int held,
             const ClipJob& job)
      : plan_(&plan),
        background_(&background),
        sink_(&sink),
        range_(range),
        held_(held),
        job_(&job),
        playback_(plan.playback()),
        next_to_draw_(range.first),
        next_to_write_(range.first) {}

  void work() {
    const int worker = join();
    Canvas canvas(*background_, plan_->view.atlas);
    const std::unique_ptr<Packer> packer = new_packer();
    DrawList list;
    for (Clock::time_point began = Clock::now(); const std::optional<int> number = take(list);
         began = Clock::now()) {
      // A failure waits its turn too, so that the earliest frame's is the one reported.
      std::exception_ptr failure;
      try {
        packer->pack(canvas.draw(list, std::bind_front(&Packer::update, packer.get())), *number);
      } catch (...) {
        failure = std::current_exception();
      }
      const Clock::duration drawing = Clock::now() - began;
      std::unique_lock lock(write_mutex_);
      turn_.wait(lock, [&] { return next_to_write_ == *number || stopped_; });
      if (stopped_) return;
      if (failure) std::rethrow_exception(failure);
      const Clock::time_point turn = Clock::now();
      packer->write(*number);
      note_times(drawing, Clock::now() - turn);
      job_->on_progress(++next_to_write_ - range_.first);
      turn_.notify_all();
      turn_.wait(lock,
                 [&] { return is_needed(worker) || next_to_write_ > range_.last || stopped_; });
    }
  }

  void stop() {
    const std::lock_guard lock(write_mutex_);
    stopped_ = true;
    turn_.notify_all();
  }

 private:
  using Clock = std::chrono::steady_clock;

  /// Returns the worker's number, from 0.
  int join() {
    const std::lock_guard lock(write_mutex_);
    return workers_++;
  }

  /// Keeps sums in which the last dozen frames or so count.
  void note_times(Clock::duration drawing, Clock::duration writing) {
    drawing_ += drawing - drawing_ / 12;
    writing_ += writing - writing_ / 12;
  }

  /// A worker rests if those before it already spend a third of their time or more in writing.
  [[nodiscard]] bool is_needed(int worker) const { return worker * writing_ <= drawing_ / 2; }

  std::unique_ptr<Packer> new_packer() {
    const std::lock_guard lock(write_mutex_);
    return sink_->new_packer();
  }

  std::optional<int> take(DrawList& list) {
    std::unique_lock lock(draw_mutex_);
    if (next_to_draw_ > range_.last) return std::nullopt;
    const int number = next_to_draw_++;
    const Pose pose = playback_.at(plan_->tick_of(number - number % held_));
    // Under the lock, so that videos are asked for their frames in order.
    const PendingFrames videos = plan_->projector->at(pose.tick);
    lock.unlock();
    plan_->paint(pose, videos, list);
    return number;
  }

  const Plan* plan_;
  const Background* background_;
  Sink* sink_;
  FrameRange range_;
  int held_;  ///< Frames that show the same picture.
  const ClipJob* job_;

  std::mutex draw_mutex_;
  Playback playback_;
  int next_to_draw_;

  std::mutex write_mutex_;
  std::condition_variable turn_;
  int next_to_write_;
  bool stopped_ = false;
  int workers_ = 0;
  Clock::duration drawing_{};
  Clock::duration writing_{};
};

/// Draws the frames on as many workers as the job and memory allow, and writes them in order.
void relay_frames(const Plan& plan, const Background& background, Sink& sink, FrameRange range,
                  int held, const ClipJob& job) {
  // A packer holds about as much again as its canvas.
  constexpr std::size_t kWorkerBytes = std::size_t{1} << 30;
  const auto affordable = static_cast<int>(kWorkerBytes / (2 * Canvas::bytes_for(plan.size)));
  FrameRelay relay(plan, background, sink, range, held, job);
  run_workers(
      std::min({job.jobs, range.count(), affordable}), [&] { relay.work(); },
      [&] { relay.stop(); });
}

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

void sample_frames(const Plan& plan, const Background& background,
                   const std::function<void(const Image&)>& visit) {
  Playback playback = plan.playback();
  Canvas canvas(background, plan.view.atlas);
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

/// Whether the clip is one shape that keeps its letters, under a fixed camera.
bool only_sways(const Plan& plan) {
  return plan.scene->figures.front().cells.count > 0 && !plan.scene->changes &&
         !plan.spec.has_cards && !plan.spec.backdrop.is_video &&
         plan.view.camera.stops().size() == 1;
}

ClipSpec clip_spec(const Plan& plan, const Background& background, const ClipJob& job,
                   FrameRange range) {
  return {
      .path = job.path,
      .size = plan.size,
      .rate = plan.rate,
      .frames = range,
      .quality = plan.spec.output.quality,
      .repeats = plan.spec.output.repeats,
      .has_alpha = plan.has_alpha(),
      .has_gradient = plan.has_shades(),
      .is_sparse = !plan.spec.backdrop.pixels && is_sparse(*plan.scene),
      .has_artwork = std::ranges::any_of(plan.scene->figures, &Figure::solid) ||
                     std::ranges::any_of(plan.view.washes,
                                         [](const Wash& wash) { return !wash.patches.empty(); }),
      .has_cards = plan.spec.has_cards,
      .only_sways = only_sways(plan),
      .matte = plan.view.looks.front().strong,
      .declared_colors = declared_colors(plan),
      .sample_frames = [&](const auto& visit) { sample_frames(plan, background, visit); }};
}

std::int64_t render_wave(const Plan& plan, const ClipJob& job, FrameRange range) {
  OutputFile file(job.path);
  WaveFile wave(plan.sound().value(), plan.rate.seconds(range.first),
                plan.rate.seconds(range.count()));
  while (std::cmp_less(file.size(), wave.size())) file.write(wave.read(file.size(), SIZE_MAX));
  file.commit();
  return file.size();
}

/// Only frames past the whole clip's end count, since --frames builds a sequence in parts.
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
  if (is_stream(job.path)) warn_of_piping(plan.spec, diagnostics);
  if (job.strict) diagnostics.refuse_warnings();

  if (plan.spec.output.format == Format::kWav) return render_wave(plan, job, range);
  const Format format = plan.spec.output.format;
  const Background background = plan.background();
  ClipSpec spec = clip_spec(plan, background, job, range);
  if (traits_of(format).sound) spec.sound = plan.sound();
  std::unique_ptr<Sink> sink;
  const auto encode = [&](const std::filesystem::path& path, int squeeze,
                          int sound_bits_per_second) {
    sink.reset();
    spec.path = path;
    spec.squeeze = squeeze;
    spec.sound_bits_per_second = sound_bits_per_second;
    sink = traits_of(format).open(spec);
    relay_frames(plan, background, *sink, range, held_frames(format, squeeze), job);
    return sink->finish();
  };
  const std::int64_t bytes = encode_to_fit(plan, job, encode, diagnostics);
  sink->diagnose(diagnostics);
  if (!job.frames) warn_of_file_size(plan.spec, bytes, plan.rate.seconds(plan.frames), diagnostics);
  if (job.strict) diagnostics.refuse_warnings();
  sink->commit();
  return bytes;
}

}  // namespace letterstrings
