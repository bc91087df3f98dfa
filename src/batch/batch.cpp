#include "batch/batch.h"

#include <atomic>
#include <utility>

#include "base/parallel.h"
#include "batch/clip_files.h"
#include "batch/journal.h"
#include "batch/preflight.h"
#include "render/clip.h"

namespace letterstrings {
namespace {

class Workshop {
 public:
  Workshop(const BatchOrder& order, const BatchJob& job, const Roster& roster, Assets& assets,
           int clips)
      : order_(&order), job_(&job), roster_(&roster), assets_(&assets), clips_(clips) {}

  /// Fills in the record, with an error if need be.
  void make(ClipRecord& record) {
    double reported = 0;
    const auto report = [&](double share) { advance(share - std::exchange(reported, share)); };
    try {
      Entry entry = roster_->entry(record.index);
      // Sound is streamed from its file, where other inputs are loaded and checked whole.
      assets_->while_unchanged(entry.settings.audio.file, [&] { render(entry, record, report); });
      record.warnings = entry.remarks.warnings;
      if (!measure_output(record))
        fail({record.path.string()}, "cannot read back what was written");
    } catch (const std::exception& error) {
      record.error = error.what();
    }
    report(1);
  }

  /// The clip's record, if an earlier run made it.
  std::optional<ClipRecord> find_finished(const Journal& journal, const ClipRecord& planned) {
    try {
      return journal.finished(planned, [&](ClipRecord& record) {
        Entry entry = roster_->entry(record.index);
        describe(make_plan(entry.settings, roster_->purpose(), *assets_, entry.remarks), record);
      });
    } catch (const Error&) {
      return std::nullopt;  // Making it reports the error.
    }
  }

  void advance(double clips) {
    const std::lock_guard lock(mutex_);
    job_->on_progress(done_ += clips, clips_);
  }

 private:
  void describe(const Plan& plan, ClipRecord& record) const {
    record.size = plan.size;
    record.frames = order_->still ? 1 : plan.frames;
    record.duration = order_->still ? 0 : plan.rate.seconds(plan.frames);
  }

  void render(Entry& entry, ClipRecord& record, const std::function<void(double)>& report) {
    const Plan plan = make_plan(entry.settings, roster_->purpose(), *assets_, entry.remarks);
    if (job_->strict) entry.remarks.refuse_warnings();
    describe(plan, record);
    if (order_->still) {
      render_still(plan, *order_->still, record.path);
      return;
    }
    render_clip(
        plan,
        {.path = record.path,
         .jobs = std::max(1, job_->jobs / clips_),
         .strict = job_->strict,
         .on_progress = [&](int frames) { report(static_cast<double>(frames) / plan.frames); }},
        entry.remarks);
  }

  const BatchOrder* order_;
  const BatchJob* job_;
  const Roster* roster_;
  Assets* assets_;
  int clips_;
  std::mutex mutex_;
  double done_ = 0;
};

}  // namespace

BatchResult run_batch(const BatchOrder& order, const BatchJob& job, Remarks& remarks) {
  Assets assets;
  const Roster roster(order, assets);
  const Reports& reports = job.reports;
  const Paths report_files =
      reports.files((roster.size() - order.shard.index + order.shard.count) / order.shard.count);
  if (roster.table()) roster.table()->describe(roster.wanted(), remarks);
  Manifest manifest = check_batch(order, roster, assets, report_files, job.jobs, remarks);
  job.on_checked();
  reports.check_writable();

  std::vector<ClipRecord>& clips = manifest.clips;
  Journal journal(roster.folder(), order.shard);
  if (job.resume) {
    journal.recall(reports.manifest);
    sweep_temporaries(clips, report_files);
  }
  if (!clips.empty()) journal.open();
  Workshop workshop(order, job, roster, assets, static_cast<int>(clips.size()));
  std::atomic<int> kept = 0;
  for_each_index(static_cast<int>(clips.size()), job.jobs, [&](int i) {
    if (const std::optional<ClipRecord> earlier = workshop.find_finished(journal, clips[i])) {
      clips[i] = *earlier;
      ++kept;
      workshop.advance(1);
      return;
    }
    workshop.make(clips[i]);
    journal.add(clips[i]);
  });
  for (const ClipRecord& clip : clips) remarks.append({.warnings = clip.warnings});

  reports.write(manifest, job.jobs, remarks);
  if (!clips.empty()) journal.close(manifest, !reports.manifest.empty());
  return {std::move(manifest), kept};
}

}  // namespace letterstrings
