#include "batch/batch.h"

#include <atomic>
#include <utility>

#include "base/parallel.h"
#include "base/strings.h"
#include "batch/clip_files.h"
#include "batch/journal.h"
#include "batch/preflight.h"
#include "render/clip.h"

namespace letterstrings {
namespace {

class ClipMaker {
 public:
  ClipMaker(const BatchOrder& order, const BatchJob& job, const ClipList& clip_list, Assets& assets,
            int clips)
      : order_(&order), job_(&job), clip_list_(&clip_list), assets_(&assets), clips_(clips) {}

  /// Makes what the record has no hash for, and fills it in, with an error if need be.
  void make(ClipRecord& record) {
    double reported = 0;
    const auto report = [&](double share) { advance(share - std::exchange(reported, share)); };
    try {
      Entry entry = clip_list_->entry(record.index);
      const Plan plan =
          make_plan(entry.settings, clip_list_->purpose(), *assets_, entry.diagnostics);
      if (job_->strict) entry.diagnostics.refuse_warnings();
      describe(plan, record);
      if (record.sha256.empty()) {
        // Sound is streamed from its file, where other inputs are loaded and checked whole.
        assets_->while_unchanged(entry.settings.audio.file,
                                 [&] { render(plan, record.path, report, entry.diagnostics); });
        record.warnings = entry.diagnostics.warnings;
        read_back(record);
      }
      if (record.poster && order_->poster) {
        render_still(plan, *order_->poster, record.poster->path);
        read_back(*record.poster);
      }
    } catch (const std::exception& error) {
      record.error = error.what();
    }
    report(1);
  }

  /// The clip's record, if an earlier run made it.
  std::optional<ClipRecord> find_finished(const Journal& journal, const ClipRecord& planned) {
    try {
      return journal.finished(planned, [&](ClipRecord& record) {
        Entry entry = clip_list_->entry(record.index);
        describe(make_plan(entry.settings, clip_list_->purpose(), *assets_, entry.diagnostics),
                 record);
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

  template <typename Output>
  static void read_back(Output& output) {
    if (!measure_output(output)) fail({output.path.string()}, "cannot read back what was written");
  }

  void render(const Plan& plan, const std::filesystem::path& path,
              const std::function<void(double)>& report, Diagnostics& diagnostics) const {
    if (order_->still) {
      render_still(plan, *order_->still, path);
      return;
    }
    render_clip(
        plan,
        {.path = path,
         .jobs = std::max(1, job_->jobs / clips_),
         .strict = job_->strict,
         .on_progress = [&](int frames) { report(static_cast<double>(frames) / plan.frames); }},
        diagnostics);
  }

  const BatchOrder* order_;
  const BatchJob* job_;
  const ClipList* clip_list_;
  Assets* assets_;
  int clips_;
  std::mutex mutex_;
  double done_ = 0;
};

}  // namespace

BatchResult run_batch(const BatchOrder& order, const BatchJob& job, Diagnostics& diagnostics) {
  Assets assets;
  const ClipList clip_list(order, assets);
  const Reports& reports = job.reports;
  const Paths report_files =
      reports.files((clip_list.size() - order.shard.index + order.shard.count) / order.shard.count);
  if (clip_list.table()) clip_list.table()->describe(clip_list.wanted(), diagnostics);
  Manifest manifest = check_batch(order, clip_list, assets, report_files, job.jobs, diagnostics);
  job.on_checked();
  reports.check_writable();

  std::vector<ClipRecord>& clips = manifest.clips;
  Journal journal(clip_list.folder(), order.shard);
  if (job.resume) {
    journal.recall(reports.manifest);
    sweep_temporaries(clips, report_files);
  }
  if (!clips.empty()) journal.open();
  ClipMaker maker(order, job, clip_list, assets, static_cast<int>(clips.size()));
  std::atomic<int> kept = 0;
  for_each_index(static_cast<int>(clips.size()), job.jobs, [&](int i) {
    if (const std::optional<ClipRecord> earlier = maker.find_finished(journal, clips[i])) {
      clips[i] = *earlier;
      if (!earlier->poster || !earlier->poster->sha256.empty()) {
        ++kept;
        maker.advance(1);
        return;
      }
    }
    maker.make(clips[i]);
    journal.add(clips[i]);
  });
  for (const ClipRecord& clip : clips) diagnostics.append({.warnings = clip.warnings});

  try {
    reports.write(manifest, job.jobs, diagnostics);
    if (!clips.empty()) journal.close(manifest, !reports.manifest.empty());
  } catch (const Error& error) {
    // A full disk fails the clips and then their manifest, which would have told of them.
    if (manifest.failed() == 0) throw;
    throw Error(error.blame(),
                fmt::format("{}; {} failed too:", error.what(), counted(manifest.failed(), "clip")),
                manifest.failures());
  }
  return {std::move(manifest), kept};
}

}  // namespace letterstrings
