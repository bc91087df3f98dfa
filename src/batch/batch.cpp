#include "batch/batch.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "base/parallel.h"
#include "base/strings.h"
#include "batch/journal.h"
#include "batch/preflight.h"
#include "plan/make_plan.h"
#include "render/clip.h"

namespace letterstrings {
namespace {

class ClipMaker {
 public:
  ClipMaker(const BatchOrder& order, const BatchJob& job, const ClipList& clip_list, Assets& assets,
            int clips)
      : order_(&order), job_(&job), clip_list_(&clip_list), assets_(&assets), clips_(clips) {}

  /// Makes what the record has no hash for, and fills it in, with an error if need be.
  void make(ClipRecord& record, Journal& journal) {
    double reported = 0;
    const auto report = [&](double share) { advance(share - std::exchange(reported, share)); };
    try {
      ListedClip listed = clip_list_->at(record.index);
      const Plan plan =
          make_plan(listed.brief, clip_list_->purpose(), *assets_, listed.diagnostics);
      if (job_->strict) listed.diagnostics.refuse_warnings();
      describe(plan, record);
      if (record.sha256.empty()) {
        // Sound and video are streamed, where other inputs are loaded and checked whole.
        Paths streamed = plan.projector->files();
        streamed.push_back(listed.brief.settings.audio.file);
        assets_->while_unchanged(streamed,
                                 [&] { render(plan, record.path, report, listed.diagnostics); });
        record.warnings = listed.diagnostics.warnings;
        read_back(record);
        journal.add(record);
      }
      if (record.poster && order_->poster) {
        render_still(plan, *order_->poster, record.poster->path);
        read_back(*record.poster);
        journal.add(record);
      }
    } catch (const std::exception& error) {
      record.error = error.what();
    }
    report(1);
  }

  /// Fills the record in, if an earlier run made the clip.
  void recall(ClipRecord& record, const Journal& journal) const {
    const std::optional<ClipRecord> earlier = journal.finished(record);
    if (!earlier) return;
    // A record may be damaged, so it must agree with the settings.
    const auto agrees_with = [&](const Dimensions& dimensions) {
      describe(dimensions, record);
      return record.size == earlier->size && record.frames == earlier->frames &&
             record.duration == earlier->duration;
    };
    try {
      ListedClip listed = clip_list_->at(record.index);
      const Purpose purpose = clip_list_->purpose();
      if (agrees_with(dimensions_of(listed.brief, purpose, listed.diagnostics)) ||
          agrees_with(make_plan(listed.brief, purpose, *assets_, listed.diagnostics)))
        record = *earlier;
      record.strip = order_->strip;
    } catch (const Error&) {
      return;  // Checking the clip reports the error.
    }
  }

  void advance(double clips) {
    const std::lock_guard lock(mutex_);
    job_->on_progress(done_ += clips, clips_);
  }

 private:
  void describe(const Dimensions& dimensions, ClipRecord& record) const {
    record.size = order_->still ? still_size(dimensions.size, *order_->still) : dimensions.size;
    record.frames = order_->still ? 1 : dimensions.frames;
    record.duration = order_->still ? 0 : dimensions.rate.seconds(dimensions.frames);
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
  const int count = (clip_list.size() - order.shard.index + order.shard.count) / order.shard.count;
  const Paths report_files = reports.files(count);
  clip_list.describe_table(diagnostics);
  Journal journal(clip_list.folder(), order.shard);
  if (job.resume) journal.recall(reports.manifest);
  ClipMaker maker(order, job, clip_list, assets, count);
  Manifest manifest = check_batch(
      order, clip_list, assets, report_files, job.jobs,
      [&](ClipRecord& record) { maker.recall(record, journal); }, diagnostics);
  job.on_checked();
  reports.check_writable();

  std::vector<ClipRecord>& clips = manifest.clips;
  if (job.resume) sweep_temporaries(clips, report_files);
  if (!clips.empty()) journal.open();
  const auto kept = static_cast<int>(std::ranges::count_if(clips, &ClipRecord::is_whole));
  maker.advance(kept);
  for_each_index(count, job.jobs, [&](int i) {
    if (!clips[i].is_whole()) maker.make(clips[i], journal);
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
