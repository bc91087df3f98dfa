#include "base/strings.h"
#include "batch/batch.h"
#include "batch/gather.h"
#include "cli/commands.h"
#include "cli/results.h"

namespace letterstrings {
namespace {

int conclude(const Session& session, const Manifest& manifest, const Reports& reports, int kept,
             std::string_view verb) {
  session.console.report(session.diagnostics);
  for (const std::string& failure : manifest.failures())
    session.console.error({Error::Blame::kSystem, failure});
  const int failed = manifest.failed();
  const bool stills = !manifest.clips.empty() && manifest.clips.front().still;
  std::string line =
      fmt::format("{} {}", verb,
                  counted(std::ssize(manifest.clips) - failed - kept, stills ? "still" : "clip"));
  if (kept > 0) line += fmt::format(", kept {}", kept);
  if (failed > 0) line += fmt::format(", {} failed", failed);
  session.console.summary(fmt::format("{}; {} in all", line, byte_count(manifest.bytes())));
  if (failed == 0) session.report_diagnostics();
  if (session.call.json) Console::data(batch_json(manifest, reports, kept, session.diagnostics));
  return failed > 0 ? 1 : 0;
}

}  // namespace

int run_batch(const Session& session) {
  const Invocation& call = session.call;
  refuse_json_clash(call);
  const BatchOrder order{
      .scene_file = session.scene_file(),
      .scene = session.read_scene(),
      .flags = call.flags,
      .seeds = call.seeds,
      .table_file = call.table,
      .plain_columns = call.plain_columns,
      .presets = call.presets,
      .output = call.output.value_or(""),
      .still = call.stills || call.still.at ? std::optional(call.still) : std::nullopt,
      .poster = call.poster,
      .shard = call.shard};
  const BatchJob job{.reports = call.reports.for_shard(call.shard),
                     .resume = call.resume,
                     .jobs = call.jobs,
                     .strict = call.strict,
                     .on_checked = [&] { session.report_diagnostics(); },
                     .on_progress =
                         [&](double done, int total) {
                           session.console.progress(done, total, order.still ? "still" : "clip");
                         }};
  const BatchResult result = run_batch(order, job, session.diagnostics);
  return conclude(session, result.manifest, job.reports, result.kept, "wrote");
}

int run_gather(const Session& session) {
  const Invocation& call = session.call;
  if (call.operands.empty()) refuse({"gather"}, "no manifest is named; list those of the shards");
  refuse_json_clash(call);
  const Manifest manifest = gather(call.operands, call.reports, session.diagnostics);
  session.report_diagnostics();
  Reports reports = call.reports;
  if (reports.files(0).empty() && !call.json) reports.manifest = "-";
  reports.check_writable();
  reports.write(manifest, call.jobs, session.diagnostics);
  return conclude(session, manifest, reports, 0, "gathered");
}

}  // namespace letterstrings
