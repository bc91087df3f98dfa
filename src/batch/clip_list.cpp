#include "batch/clip_list.h"

#include <array>

#include "base/limits.h"
#include "base/strings.h"
#include "base/version.h"
#include "codec/sha256.h"
#include "encode/sink.h"
#include "io/csv.h"
#include "io/files.h"
#include "plan/brief.h"
#include "plan/ignored.h"
#include "plan/sources.h"
#include "render/destination.h"
#include "settings/resolve.h"

namespace letterstrings {
namespace {

constexpr std::string_view kUsualFolder = "out";

/// None if the file does not read; checking the clips that use it reports why.
std::set<std::string> placeholders_of_script(const std::filesystem::path& file, Assets& assets) {
  try {
    std::error_code absent;
    Diagnostics said_later;
    if (!std::filesystem::is_regular_file(file, absent)) return {};
    return assets.drag_file(file, usual_encoding(), said_later)->placeholders;
  } catch (const Error&) {
    return {};
  }
}

std::set<std::string> wanted_placeholders(const BatchOrder& order, Assets& assets) {
  std::set<std::string> names = placeholder_names(order.output);
  const auto add = [&](const Key& key, const Value& value) {
    for (const std::string& item : value.items) {
      if (key.has_placeholders || key.names_shapes()) names.merge(placeholder_names(item));
      if (const Template* named = key.name == "template" && item.find('{') == std::string::npos
                                      ? template_named(item, value.place)
                                      : nullptr)
        names.merge(named->placeholders());
      if (key.name == "drag" && !names_table(item))
        names.merge(placeholders_of_script(value.folder / item, assets));
    }
  };
  for (const Layer* layer : {&order.scene, &order.flags}) {
    for (const Assignment& assignment : layer->assignments) add(*assignment.key, assignment.value);
    for (const Variation& variation : layer->variations) {
      for (const Value& value : variation.values) add(*variation.key, value);
    }
  }
  return names;
}

Encoding table_encoding(const BatchOrder& order) {
  for (const Layer* layer : {&order.flags, &order.scene}) {
    if (const Value* value = layer->find("text.encoding")) return {value->items[0], value->place};
  }
  return usual_encoding();
}

}  // namespace

ClipList::ClipList(const BatchOrder& order, Assets& assets)
    : order_(&order), assets_(&assets), wanted_(wanted_placeholders(order, assets)) {
  if (order.seeds.empty() && order.table_file.empty() && order.presets.empty()) {
    refuse({"batch"}, "nothing to vary; give --seeds, --table, --presets or several of them");
  }
  if (!order.seeds.empty() && order.flags.find("seed") != nullptr) {
    refuse({"--seeds"}, "--seed is given too; keep one");
  }
  if (!order.presets.empty() && order.flags.find("output.preset") != nullptr) {
    refuse({"--presets"}, "--preset is given too; keep one");
  }
  if (!order.table_file.empty()) {
    table_.emplace(*assets.table_text(order.table_file, "table", table_encoding(order)),
                   order.table_file, wanted_, order.plain_columns);
  } else if (!order.plain_columns.empty()) {
    refuse({"--plain"}, "this names a column of a table; give --table too");
  }
  if (const std::int64_t clips = std::int64_t{designs()} * seeds_per_design();
      clips > limits::kClips) {
    refuse({order.seeds.empty() ? "--presets" : "--seeds"},
           "with {} clips, the batch is over the limit of {} clips", clips, limits::kClips);
  }
  if (!table_) return;
  const Table& table = *table_;
  if (!order.seeds.empty() && table.sets("seed")) {
    refuse({"--seeds"}, "the table has a seed column too; keep one, or add --plain seed");
  }
  if (!order.presets.empty() && table.sets("output.preset")) {
    refuse({"--presets"}, "the table has a preset column too; keep one, or add --plain preset");
  }
  wanted_.merge(table.placeholders());
}

void ClipList::describe_table(Diagnostics& diagnostics) const {
  if (!table_) return;
  std::set<std::string> vars;
  std::set<std::string> used = wanted_;
  try {
    const ListedClip first = at(0);
    for (const auto& [name, value] : first.brief.settings.vars) vars.insert(name);
    if (first.brief.settings.template_name != "none")
      vars.merge(std::set(first.brief.script->placeholders));
    used.merge(first.brief.placeholders());
  } catch (const Error&) {
    // Checking the clips reports the error.
  }
  table_->describe(used, vars, diagnostics);
  const std::map<std::string, std::string> columns = table_->cells(0);
  for (const Layer* layer : {&order_->scene, &order_->flags}) {
    for (const auto& [name, value] : layer->vars) {
      for (const std::string& asked : placeholder_names(joined(value.items, "\n"))) {
        if (!columns.contains(asked)) continue;
        diagnostics.warn(value.place,
                         "a var is only text, so {{{}}} is not filled in; write it in --caption, "
                         "or give the table a column {}",
                         asked, in_quotes(name));
      }
    }
  }
}

std::filesystem::path ClipList::folder() const {
  const std::string& pattern = order_->output;
  if (pattern.empty()) return kUsualFolder;
  return std::filesystem::path(pattern.substr(0, pattern.find('{'))).parent_path();
}

std::string ClipList::preset_of(int clip) const {
  return order_->presets.empty() ? ""
                                 : order_->presets[clip / seeds_per_design() % presets_per_row()];
}

std::string ClipList::naming_advice() const {
  if (presets_per_row() > 1 && !placeholder_names(order_->output).contains("preset"))
    return "put {preset} in the name";
  return table_ ? "put {row}, {seed} or a column that differs in the name"
                : "put {seed} in the name";
}

std::string ClipList::usual_name() const {
  std::vector<std::string> parts;
  if (table_) parts.emplace_back("{row}");
  if (!order_->seeds.empty()) parts.emplace_back("{seed}");
  if (!order_->presets.empty()) parts.emplace_back("{preset}");
  return joined(parts, "-");
}

Place ClipList::place_of(int clip) const {
  if (table_) return table_->place_of(row_of(clip));
  return {order_->presets.empty() ? fmt::format("seed {}", order_->seeds[clip])
                                  : "preset " + preset_of(clip)};
}

ListedClip ClipList::at(int clip) const {
  const int row = row_of(clip);
  ClipRecord record{.index = clip,
                    .row = table_ ? row + 1 : 0,
                    .preset = preset_of(clip),
                    .still = order_->still.has_value(),
                    .strip = order_->strip};
  const Layer cells = table_ ? table_->layer(row) : Layer();
  // Among the flags, so that each clip is the one that --seed and --preset give.
  Layer flags = order_->flags;
  if (!order_->seeds.empty()) {
    flags.assign(key_named("seed"),
                 {.items = {std::to_string(order_->seeds[clip % seeds_per_design()])},
                  .place = {"--seeds"}});
  }
  if (!order_->presets.empty())
    flags.assign(key_named("output.preset"), {.items = {record.preset}, .place = {"--presets"}});
  Placeholders placeholders = table_ ? table_->values(row) : Placeholders{.strict = true};
  placeholders.values.try_emplace("row", std::to_string(row + 1));
  placeholders.values["shard"] = std::to_string(order_->shard.owner_of(clip));
  if (!order_->presets.empty()) placeholders.values["preset"] = record.preset;

  const std::array<const Layer*, 3> layers = {&order_->scene, &cells, &flags};
  Diagnostics diagnostics;
  Settings settings = resolve_with_sources(layers, placeholders, *assets_, diagnostics);
  record.seed = settings.seed;
  record.values = settings.varied;
  name_output(record, settings);
  Brief brief = read_brief(std::move(settings), *assets_, diagnostics);
  std::set<std::string> used = brief.placeholders();
  used.merge(placeholder_names(order_->output));
  warn_of_ignored_input(brief, used, diagnostics);
  if (table_) record.cells = table_->used_cells(row, brief.settings, used);
  return {std::move(brief), std::move(record), diagnostics};
}

void ClipList::name_output(ClipRecord& record, Settings& settings) const {
  Format& format = settings.output.format;
  if (order_->still) format = Format::kPng;
  std::string pattern = order_->output;
  if (pattern.empty()) {
    pattern = fmt::format("{}/{}{}", kUsualFolder, usual_name(),
                          !order_->still && format == Format::kPng ? "/" : "." + name_of(format));
  }
  const bool numbered = !order_->still && FramePattern::parse(pattern);
  record.path = settings.placeholders.expand(
      pattern, numbered ? Placeholders::Use::kFramePattern : Placeholders::Use::kFileName,
      {"--output"});
  if (is_stream(record.path)) {
    refuse({record.path.string()},
           "a batch writes files, not pipes or devices; name them as in 'out/{{seed}}.mp4'");
  }
  for (const std::filesystem::path& part : record.path) {
    constexpr std::size_t kLongestName = 255;
    if (part.string().size() > kLongestName) {
      refuse({"--output"}, "the name {} is over the limit of {} bytes", in_quotes(part.string()),
             kLongestName);
    }
  }
  if (order_->still) {
    check_still_path(record.path);
  } else {
    format = clip_format(record.path, settings, order_->flags.find("output.format") != nullptr);
  }
  record.format = name_of(format);
  if (!order_->poster) return;
  if (format == Format::kPng)
    refuse({"--poster"}, "the batch writes PNGs already; a poster goes with a video or a GIF");
  record.poster = {order_->poster->at.value_or(0),
                   std::filesystem::path(record.path).replace_extension(".png")};
}

std::string ClipList::fingerprint(const Brief& brief) const {
  Sha256 hash;
  const std::optional<StillJob>& still = order_->still;
  hash.add(fmt::format("{} still {} at {} drag {}\n", program_version(), still.has_value(),
                       still ? still->at.value_or(-1) : -1,
                       static_cast<int>(brief.settings.drag.type)));
  if (still && still->strip > 0) hash.add(fmt::format("strip {}\n", still->strip));
  // Files count by their contents, so that another checkout or machine agrees.
  hash.add(brief.identity());
  for (const auto& [key, file] : brief.inputs()) hash.add(key).add(assets_->digest(file));
  return hash.finish();
}

}  // namespace letterstrings
