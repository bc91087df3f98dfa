#include "render/frame_relay.h"

#include <condition_variable>
#include <exception>
#include <mutex>

#include "base/parallel.h"
#include "media/sink.h"
#include "raster/canvas.h"

namespace letterstrings {
namespace {

/// Each worker takes the next frame's list, draws and packs it beside the others, and waits its
/// turn to write. So no frame ever queues, and memory is one frame for each worker.
class FrameRelay {
 public:
  FrameRelay(const Plan& plan, const Backdrop& backdrop, Sink& sink, FrameRange range,
             const ClipJob& job)
      : plan_(&plan),
        backdrop_(&backdrop),
        sink_(&sink),
        range_(range),
        job_(&job),
        playback_(plan.playback()),
        next_to_draw_(range.first),
        next_to_write_(range.first) {}

  void work() {
    Canvas canvas(*backdrop_, plan_->view.glyphs);
    const std::unique_ptr<Packer> packer = new_packer();
    DrawList list;
    while (const std::optional<int> number = take(list)) {
      // A failure waits its turn too, so that the earliest frame's is the one reported.
      std::exception_ptr failure;
      try {
        packer->pack(canvas.draw(list), *number);
      } catch (...) {
        failure = std::current_exception();
      }
      std::unique_lock lock(write_mutex_);
      turn_.wait(lock, [&] { return next_to_write_ == *number || stopped_; });
      if (stopped_) return;
      if (failure) std::rethrow_exception(failure);
      packer->write(*number);
      job_->on_progress(++next_to_write_ - range_.first);
      turn_.notify_all();
    }
  }

  void stop() {
    const std::lock_guard lock(write_mutex_);
    stopped_ = true;
    turn_.notify_all();
  }

 private:
  std::unique_ptr<Packer> new_packer() {
    const std::lock_guard lock(write_mutex_);
    return sink_->new_packer();
  }

  std::optional<int> take(DrawList& list) {
    std::unique_lock lock(draw_mutex_);
    if (next_to_draw_ > range_.last) return std::nullopt;
    const int number = next_to_draw_++;
    const Pose pose = playback_.at(plan_->tick_of(number));
    lock.unlock();
    plan_->paint(pose, list);
    return number;
  }

  const Plan* plan_;
  const Backdrop* backdrop_;
  Sink* sink_;
  FrameRange range_;
  const ClipJob* job_;

  std::mutex draw_mutex_;
  Playback playback_;
  int next_to_draw_;

  std::mutex write_mutex_;
  std::condition_variable turn_;
  int next_to_write_;
  bool stopped_ = false;
};

}  // namespace

void relay_frames(const Plan& plan, const Backdrop& backdrop, Sink& sink, FrameRange range,
                  const ClipJob& job) {
  // A packer holds about as much again as its canvas.
  constexpr std::size_t kWorkerBytes = std::size_t{1} << 30;
  const auto affordable = static_cast<int>(kWorkerBytes / (2 * Canvas::bytes_for(plan.size)));
  FrameRelay relay(plan, backdrop, sink, range, job);
  run_workers(
      std::min({job.jobs, range.count(), affordable}), [&] { relay.work(); },
      [&] { relay.stop(); });
}

}  // namespace letterstrings
