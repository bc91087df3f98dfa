#include "cli/commands.h"

#include <unistd.h>

#include <array>
#include <string>

#include "base/strings.h"
#include "batch/batch.h"
#include "batch/reports.h"
#include "cli/console.h"
#include "io/csv.h"
#include "io/files.h"
#include "io/output_file.h"
#include "plan/board.h"
#include "plan/brief.h"
#include "plan/ignored.h"
#include "plan/make_plan.h"
#include "plan/output.h"
#include "plan/resolved.h"
#include "plan/sources.h"
#include "render/clip.h"
#include "render/destination.h"
#include "render/trace.h"
#include "settings/layer.h"

namespace letterstrings {

void Session::report_diagnostics() const {
  console.report(diagnostics);
  if (call.strict) diagnostics.refuse_warnings();
}

std::filesystem::path Session::scene_file() const {
  return call.operands.empty() ? "" : call.operands.front();
}

Layer Session::read_scene() const {
  return call.operands.empty() ? Layer() : Assets().scene(scene_file(), diagnostics);
}

void refuse_json_clash(const Invocation& call, const std::filesystem::path& picture) {
  if (!call.json) return;
  if (is_standard_output(picture)) {
    refuse({"--json"}, "the picture is going to standard output too; write it to a file");
  }
  for (const auto& report : {call.reports.manifest, call.reports.sheet, call.reports.gallery}) {
    if (is_standard_output(report)) {
      refuse({"--json"},
             "a manifest, sheet or gallery is going to standard output too; name a file");
    }
  }
}

namespace {

Settings read_settings(const Session& session, Assets& assets) {
  const Layer scene = session.read_scene();
  return resolve_with_sources(std::array{&scene, &session.call.flags}, {}, assets,
                              session.diagnostics);
}

Brief read_brief(const Session& session, Assets& assets) {
  return read_brief(read_settings(session, assets), assets, session.diagnostics);
}

void protect_inputs(const Session& session, const Brief& brief, const std::string& output,
                    bool is_sequence = false) {
  ProtectedFiles inputs;
  inputs.add(session.scene_file());
  for (const auto& [key, file] : brief.inputs()) inputs.add(file);
  inputs.refuse_overwriting(output, is_sequence);
}

void check_stdout(const Invocation& call, const std::string& output) {
  refuse_json_clash(call, output);
  if (is_standard_output(output) && isatty(STDOUT_FILENO) != 0)
    refuse({"--output"}, "standard output is a terminal; pipe it, or name a file");
}

Plan checked_plan(const Session& session, const Brief& brief, Purpose purpose, Assets& assets) {
  warn_of_ignored_input(brief, {}, session.diagnostics);
  Plan plan = make_plan(brief, purpose, assets, session.diagnostics);
  session.report_diagnostics();
  return plan;
}

std::string describe_clip(const Plan& plan, int frames) {
  return fmt::format("{}x{}, {} at {:.5g} fps ({:.4g} s), seed {}", plan.size.width,
                     plan.size.height, counted(frames, "frame"), plan.rate.per_second(),
                     plan.rate.seconds(frames), plan.scene->seed);
}

/// A table of the cues' starts in seconds, their lines' numbers and their texts.
std::string cue_sheet(std::span<const ListedCue> cues) {
  std::string sheet = "   start   line  command\n";
  for (const ListedCue& cue : cues)
    sheet += fmt::format("{:8.3f} {:6}  {}\n", to_seconds(cue.tick), cue.line, cue.text);
  return sheet;
}

std::string shown(const std::string& output) {
  return is_standard_output(output) ? "standard output" : output;
}

}  // namespace

int run_render(const Session& session) {
  const Invocation& call = session.call;
  Assets assets;
  Settings settings = read_settings(session, assets);
  Format& format = settings.output.format;
  const std::string output = call.output.value_or(output_named("letterstrings", format));
  check_stdout(call, output);
  format = clip_format(output, settings, call.flags.find("output.format") != nullptr);
  const Brief brief = read_brief(settings, assets, session.diagnostics);
  protect_inputs(session, brief, output, format == Format::kPng);
  const Plan plan = checked_plan(session, brief, {Purpose::Use::kClip}, assets);

  const int frames = call.frames ? call.frames->count() : plan.frames;
  const std::int64_t bytes =
      render_clip(plan,
                  {output, call.frames, call.jobs, call.strict,
                   [&](int done) { session.console.progress(done, frames, "frame"); }},
                  session.diagnostics);
  session.report_diagnostics();
  session.console.summary(fmt::format("wrote {}: {}, {}", shown(output),
                                      describe_clip(plan, frames), byte_count(bytes)));
  if (call.json)
    Console::data(
        scene_json(plan, output, frames, plan.rate.seconds(frames), bytes, session.diagnostics));
  return 0;
}

int run_still(const Session& session) {
  const Invocation& call = session.call;
  Assets assets;
  const Brief brief = read_brief(session, assets);
  const Settings& settings = brief.settings;
  const std::string output = call.output.value_or("letterstrings.png");
  check_stdout(call, output);
  if (call.flags.find("output.format") == nullptr) {
    check_still_path(output);
  } else if (settings.output.format != Format::kPng) {
    refuse({"--format"}, "a still is a PNG; use \"letterstrings render\" for {}",
           name_of(settings.output.format));
  }
  protect_inputs(session, brief, output);
  const Plan plan = checked_plan(session, brief, call.still.purpose(), assets);
  const std::int64_t bytes = render_still(plan, call.still, output);
  const std::string moment = call.still.strip > 0 ? counted(call.still.strip, "moment")
                             : call.still.at
                                 ? fmt::format("frame {}", still_frame(plan, call.still))
                                 : "the static frame";
  const Size size = still_size(plan.size, call.still);
  session.console.summary(fmt::format("wrote {}: {}x{}, {}, seed {}, {}", shown(output), size.width,
                                      size.height, moment, settings.seed, byte_count(bytes)));
  if (call.json) Console::data(scene_json(plan, output, 1, 0, bytes, session.diagnostics));
  return 0;
}

int run_trace(const Session& session) {
  Assets assets;
  const Brief brief = read_brief(session, assets);
  const std::string output = session.call.output.value_or("-");
  protect_inputs(session, brief, output);
  write_trace(checked_plan(session, brief, {Purpose::Use::kMoments}, assets), session.call.every,
              output);
  if (session.call.json && output != "-") Console::data(output_json(output, session.diagnostics));
  return 0;
}

int run_check(const Session& session) {
  const Invocation& call = session.call;
  if (int{call.resolved} + int{call.script} + int{call.cues} + int{call.cards} + int{call.json} >
      1) {
    refuse({"check"},
           "--resolved, --script, --cues, --cards and --json each need standard output; give one");
  }
  Assets assets;
  const Brief brief = read_brief(session, assets);
  const Settings& settings = brief.settings;
  if (call.script &&
      (settings.drag.type == DragSource::Type::kNone || !settings.drag.file.empty())) {
    refuse({"--script"}, "only the automatic drag can be printed; add --drag auto");
  }
  if (call.cues &&
      (settings.drag.type == DragSource::Type::kNone || names_table(settings.drag.file)))
    refuse({"--cues"}, "only a script or the automatic drag has commands to list");
  // With no format named, the scene may yet go to any.
  const bool has_format = settings.chosen.format || settings.output.preset != "none";
  if (!has_format && !settings.audio.file.empty()) {
    check_sound(settings, session.diagnostics);
    note_short_music(settings, brief.duration(), session.diagnostics);
  }
  const Plan plan = checked_plan(
      session, brief, {has_format ? Purpose::Use::kClip : Purpose::Use::kMoments}, assets);
  if (call.script) Console::data(plan.script->text);
  if (call.cues) Console::data(cue_sheet(cues_of(brief, plan)));
  if (call.cards) Console::data(shown_storyboard(brief));
  if (call.resolved) Console::data(resolved_scene(brief, plan, assets));
  if (call.json) Console::data(check_json(plan, settings, session.diagnostics));
  const Figure& figure = plan.scene->figures.front();
  session.console.summary(
      fmt::format("checked: {}, {} of {}; {}", counted(figure.cells.count, "cell"),
                  counted(figure.threads.count, "thread"),
                  counted(figure.thread_marks.count, "node"), describe_clip(plan, plan.frames)));
  return 0;
}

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
  if (call.still.strip > 0 && !call.stills && call.reports.sheet.empty())
    refuse({"--strip"}, "strips go on a sheet, or into stills; add --sheet or --still");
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
      .strip = call.still.strip,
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
