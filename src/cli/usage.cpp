#include "cli/usage.h"

#include "base/limits.h"
#include "base/strings.h"
#include "base/typed.h"
#include "base/version.h"
#include "batch/selection.h"
#include "io/files.h"
#include "settings/bundles.h"
#include "settings/layer.h"
#include "settings/measures.h"

namespace letterstrings {
namespace {

using Values = std::vector<std::string>;
using Setter = std::function<void(Invocation&, const std::string&)>;

/// If it is repeated, the last value counts.
Flag option(std::string name, std::string value, std::string help, const Setter& set,
            char letter = 0) {
  return {std::move(name), std::move(value), std::move(help),
          [set](Invocation& call, const Values& values) { set(call, values.back()); }, letter};
}

Flag toggle(std::string name, std::string help, bool Invocation::*field) {
  return option(std::move(name), "", std::move(help),
                [field](Invocation& call, const std::string& on) { call.*field = on == "true"; });
}

Flag output(std::string help) {
  return option(
      "output", "PATH", std::move(help),
      [](Invocation& call, const std::string& path) {
        if (path.empty()) refuse({"--output"}, "the name is empty");
        call.output = normal_output_name(path);
      },
      'o');
}

Flag at(std::string help) {
  return option("at", "TIME", std::move(help), [](Invocation& call, const std::string& time) {
    call.still.at = read_seconds(time, 0, "the time", {"--at"});
  });
}

Flag strip(std::string help) {
  return option("strip", "N", std::move(help), [](Invocation& call, const std::string& count) {
    call.still.strip = static_cast<int>(
        read_whole(count, 2, limits::kStripMoments, "the number of moments", {"--strip"}));
  });
}

Flag report(std::string name, std::string help, std::filesystem::path Reports::*field) {
  return option(std::move(name), "FILE", std::move(help),
                [field](Invocation& call, const std::string& path) {
                  call.reports.*field = normal_output_name(path);
                });
}

std::vector<Flag> with_common(std::vector<Flag> flags) {
  flags.push_back(option(
      "jobs", "N", "Workers that draw; by default one for each core. It never changes a byte",
      [](Invocation& call, const std::string& count) {
        call.jobs = static_cast<int>(read_whole(count, 1, 1024, "the number of jobs", {"--jobs"}));
      },
      'j'));
  flags.push_back(
      toggle("json", "Print the result, or the error, as one JSON object", &Invocation::json));
  flags.push_back(toggle("quiet", "Print only errors and warnings", &Invocation::quiet));
  flags.back().letter = 'q';
  flags.push_back(toggle("strict", "Fail on a warning, with status 2", &Invocation::strict));
  return flags;
}

std::vector<Flag> with_reports(std::vector<Flag> flags) {
  flags.push_back(report("manifest", "Write a JSON record of every clip", &Reports::manifest));
  flags.push_back(report("sheet", "Write a labelled contact sheet, as a PNG", &Reports::sheet));
  flags.push_back(report("gallery", "Write a web page that plays the clips", &Reports::gallery));
  return with_common(std::move(flags));
}

CommandUsage render_usage() {
  return {"render",
          "[SCENE]",
          "Render a clip to MP4, GIF, WebM, MOV, Y4M or PNG frames, or its sound to WAV",
          with_common({output("A file, a pattern such as frames/%05d.png, a folder/ or - (default: "
                              "letterstrings.mp4)"),
                       option("frames", "A-B", "Render only these frames, keeping their numbers",
                              [](Invocation& call, const std::string& text) {
                                const auto [first, last] = read_range(
                                    text, std::int64_t{limits::kSeconds} * limits::kFramesPerSecond,
                                    "a frame", {"--frames"});
                                call.frames = {static_cast<int>(first), static_cast<int>(last)};
                              })}),
          true,
          {"render", "render --drag swing.drag -o clip.mp4", "render scene.toml -o frames/%05d.png",
           "render --shape-text v2.0 --theme night --caption 'Out now'",
           "render --shape-file logo.svg --text-file src/main.cpp --preset readme -o hero.gif"}};
}

CommandUsage still_usage() {
  return {
      "still",
      "[SCENE]",
      "Draw the static frame, or one moment of the clip, as a PNG",
      with_common(
          {output("A .png file or - (default: letterstrings.png)"),
           at("Draw the clip's frame nearest to this time"),
           strip("Draw this many moments of the clip side by side, with their times"),
           option(
               "guides", "", "Add a grid of coordinates, thread numbers and the drag path",
               [](Invocation& call, const std::string& on) { call.still.guides = on == "true"; })}),
      true,
      {"still -o poster.png", "still --shape heart --then Hi --strip 6 --scale 0.25 -o strip.png",
       "still --at 2.5s --guides -o check.png"}};
}

CommandUsage preview_usage() {
  return {
      "preview",
      "[SCENE]",
      "Play the clip in a browser while you edit it, and record a drag",
      with_common({option("record", "FILE", "Where a recorded drag is saved (default: take.csv)",
                          [](Invocation& call, const std::string& file) { call.recording = file; }),
                   option("port", "N", "Serve on this port of 127.0.0.1 (default: any free one)",
                          [](Invocation& call, const std::string& port) {
                            call.port = static_cast<int>(
                                read_whole(port, 0, UINT16_MAX, "the port", {"--port"}));
                          }),
                   toggle("open", "Open the browser, as by default if there is a display",
                          &Invocation::opens_browser)}),
      true,
      {"preview scene.toml", "preview --shape-text Hi --record swing.csv"}};
}

void set_presets(Invocation& call, const std::string& list) {
  const Place place{"--presets"};
  for (const std::string& word : split(list, ",; ")) {
    const std::string name(row_named(word, presets(), "preset", place).name);
    if (std::ranges::count(call.presets, name) > 0) refuse(place, "{} is listed twice", name);
    call.presets.push_back(name);
  }
  if (call.presets.empty()) refuse(place, "the list is empty; write it as in reels,square");
}

CommandUsage batch_usage() {
  return {
      "batch",
      "[SCENE]",
      "Render a variation for each seed, row of a table and preset",
      with_reports(
          {output("Names with {seed}, {seed:04}, {row}, {preset}, {shard} or a column "
                  "(default: under out/)"),
           option(
               "seeds", "LIST", "Seeds and ranges, as in 1-100,250",
               [](Invocation& call, const std::string& list) { call.seeds = parse_seeds(list); }),
           option("table", "FILE", "A CSV table whose columns are keys, flags or labels",
                  [](Invocation& call, const std::string& file) { call.table = file; }),
           {"plain", "COLUMN",
            "Take this column as a label, even if it is headed like a flag (repeats)",
            [](Invocation& call, const Values& columns) { call.plain_columns = columns; }},
           option("presets", "LIST",
                  "Make every clip for each of these, as in reels,square,youtube", set_presets),
           option("poster", "TIME", "Also write this moment of each clip, under its name with .png",
                  [](Invocation& call, const std::string& time) {
                    call.poster = {.at = read_seconds(time, 0, "the time", {"--poster"}),
                                   .flag = "--poster"};
                  }),
           toggle("still", "Draw static frames instead of clips", &Invocation::stills),
           at("Draw stills of this moment instead of clips"),
           strip(
               "Show this many moments of each clip on the sheet; with --still, in each still too"),
           option(
               "shard", "I/N", "Render only the Ith of N parts, counting from 1",
               [](Invocation& call, const std::string& text) { call.shard = parse_shard(text); }),
           toggle("resume", "Keep the clips that are whole and were made from the same inputs",
                  &Invocation::resume)}),
      true,
      {"batch scene.toml --presets reels,square,youtube --poster 2s",
       "batch --seeds 1-100 -o 'out/{seed}.mp4' --sheet out/sheet.png",
       "batch --table names.csv --shape-text '{name}' -o 'out/{name}.gif'"}};
}

CommandUsage trace_usage() {
  return {"trace",
          "[SCENE]",
          "Print the positions as JSON Lines",
          with_common({output("A file (default: standard output)"),
                       option("every", "N", "Print every Nth tick (default: 1)",
                              [](Invocation& call, const std::string& count) {
                                call.every = static_cast<int>(read_whole(
                                    count, 1, 1'000'000'000, "the number of ticks", {"--every"}));
                              })}),
          true,
          {"trace --every 30"}};
}

CommandUsage check_usage() {
  return {
      "check",
      "[SCENE]",
      "Load and simulate a scene and report on it, without drawing",
      with_common(
          {toggle("resolved", "Print the scene with every choice filled in", &Invocation::resolved),
           toggle("script", "Print the automatic drag as a script to edit", &Invocation::script),
           toggle("cards", "Print the cards that the clip shows, as a storyboard to edit",
                  &Invocation::cards),
           toggle("cues", "Print each command of the script with its start time",
                  &Invocation::cues)}),
      true,
      {"check scene.toml", "check --seed 17 --resolved > keep.toml",
       "check --seed 17 --script > path.drag"}};
}

std::string value_name(const Key& key) {
  if (key.form == value_types::Form::kSwitch) return "";
  if (!key.value_name.empty()) return std::string(key.value_name);
  if (key.names_files()) return "FILE";
  switch (key.form) {
    case value_types::Form::kText: return "TEXT";
    case value_types::Form::kShape:
    case value_types::Form::kShapes: return "SHAPE";
    case value_types::Form::kTime: return "TIME";
    case value_types::Form::kParts: return "PAINT";
    default: return key.is_quantity() ? "N" : "NAME";
  }
}

Flag flag_for(const Key& key) {
  const std::string value = value_name(key);
  std::string help = key.help;
  if (key.form == value_types::Form::kWord || key.takes_colors || key.name == "drag")
    help += " (" + replaced(key.accepts, "`", "") + ")";
  if (key.takes_list()) help += " (repeats)";
  return {key.flag, value, help, [&key](Invocation& call, const Values& values) {
            const Values kept = key.takes_list() ? values : Values{values.back()};
            call.flags.assign(key, {kept, key.takes_list(), {"--" + key.flag}});
            for (const std::string& each : kept)
              call.typed_flags.push_back(preview::typed_flag(key, each));
          }};
}

void set_keys(Invocation& call, const Values& pairs) {
  for (const std::string& pair : pairs) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string::npos) {
      refuse({"--set"}, "{} has no value; write it as in physics.gravity=0.3", in_quotes(pair));
    }
    const Place place{"--set"};
    const std::string name = pair.substr(0, equals);
    const Key& key = key_named(name, place);
    call.flags.assign(key, typed_value(key, pair.substr(equals + 1), place, {}));
    call.typed_flags.push_back({key.name, {"--set", pair}});
  }
}

void set_vars(Invocation& call, const Values& pairs) {
  for (const std::string& pair : pairs) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string::npos)
      refuse({"--var"}, "{} has no value; write it as in release=1.2.0", in_quotes(pair));
    const std::string name = pair.substr(0, equals);
    call.flags.add_var(name, {.items = {value_types::text().read(
                                  {.items = {pair.substr(equals + 1)}, .place = {"--var"}}, name)},
                              .place = {"--var"}});
    call.typed_flags.push_back({"", {"--var", pair}});
  }
}

}  // namespace

std::string Flag::signature() const {
  const std::string brief = letter == 0 ? "" : fmt::format("-{}, ", letter);
  return value.empty() ? fmt::format("{}--{}, --no-{}", brief, name, name)
                       : fmt::format("{}--{} {}", brief, name, value);
}

const std::vector<CommandUsage>& commands() {
  static const std::vector<CommandUsage> all = {
      render_usage(),
      still_usage(),
      preview_usage(),
      batch_usage(),
      {"gather",
       "MANIFEST...",
       "Join the manifests of a batch's shards",
       with_reports({}),
       false,
       {"gather out/m*.json --manifest out/all.json --sheet all.png"}},
      trace_usage(),
      check_usage(),
      {"init",
       "[FOLDER]",
       "Write a commented scene and drag script to edit",
       with_common({option(
           "template", "NAME", "Write this template's scene and script instead",
           [](Invocation& call, const std::string& name) { call.starter_template = name; })}),
       false,
       {"init my-clip", "init my-clip --template sting"}},
      {"templates", "", "List the templates, with what each needs", {}, false, {"templates"}},
      {"keys", "", "List the keys of a scene file, as Markdown tables", {}, false, {"keys"}}};
  return all;
}

const std::vector<Flag>& scene_flags() {
  static const std::vector<Flag> all = [] {
    std::vector<Flag> flags;
    for (const Key& key : all_keys()) {
      if (!key.flag.empty()) flags.push_back(flag_for(key));
    }
    flags.push_back({"var", "NAME=VALUE",
                     "Fill the placeholder {NAME}; a name given twice is a list (repeats)",
                     set_vars});
    flags.push_back(
        {"set", "KEY=VALUE", "Set any key; \"letterstrings keys\" lists them (repeats)", set_keys});
    return flags;
  }();
  return all;
}

namespace {

std::string roff(std::string_view text) {
  return replaced(replaced(replaced(std::string(text), "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

std::string roff_flags(const std::vector<Flag>& flags) {
  std::string text;
  for (const Flag& flag : flags)
    text += fmt::format(".TP\n.B {}\n{}.\n", roff(flag.signature()), roff(flag.help));
  return text;
}

}  // namespace

std::string manual_page() {
  std::string page = fmt::format(
      ".TH LETTERSTRINGS 1 \"\" \"letterstrings {}\"\n.SH NAME\nletterstrings \\- render threads "
      "of letters to video\n"
      ".SH SYNOPSIS\n.B letterstrings\n.I COMMAND\n.RI [ SCENE ]\n.RI [ FLAGS ]\n.SH "
      "DESCRIPTION\n{}\n.SH COMMANDS\n",
      program_version(), kAbout);
  std::string examples;
  for (const CommandUsage& command : commands()) {
    page += fmt::format(".SS {} {}\n{}.\n{}", command.name, command.operands, command.summary,
                        roff_flags(command.flags));
    for (const std::string& example : command.examples)
      examples += "letterstrings " + roff(example) + '\n';
  }
  return page + ".SH SCENE FLAGS\nThese override the keys of the scene file, which is TOML.\n" +
         roff_flags(scene_flags()) +
         ".SH EXIT STATUS\n0 when done, 2 for bad usage or input, 1 for any other failure, and 128 "
         "+ n after signal n.\n"
         ".SH EXAMPLES\n.nf\n" +
         examples +
         ".fi\n.SH SEE ALSO\nThe manual in share/doc/letterstrings, beside the program's bin "
         "folder.\n";
}

}  // namespace letterstrings
