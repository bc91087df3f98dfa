#include "settings/resolve.h"

#include <algorithm>

#include "base/limits.h"
#include "base/random.h"
#include "base/strings.h"
#include "base/typed.h"
#include "settings/measures.h"
#include "text/markup.h"

namespace letterstrings {

namespace {

void note_as_given(Settings& settings, const Key& key, const Place& place) {
  settings.given[key.name] = place;
  settings.shared.erase(key.name);
  if (key.chosen != nullptr) settings.chosen.*key.chosen = true;
}

void note_as_default(Settings& settings, const Key& key) {
  settings.given.erase(key.name);
  settings.varied.erase(key.name);
  settings.shared.erase(key.name);
  settings.asked_for.erase(key.name);
  if (key.chosen != nullptr) settings.chosen.*key.chosen = false;
}

}  // namespace

void assign(Settings& settings, const Key& key, Value value) {
  Layer checked;
  checked.assign(key, std::move(value));
  key.set(settings, checked.assignments.front().value);
  note_as_given(settings, key, checked.assignments.front().value.place);
}

void assign_defaults(Settings& settings, const KeyTexts& keys) {
  for (const auto& [name, text] : keys) {
    const Key& key = key_named(name);
    key.set(settings, {.items = {std::string(text)}});
    note_as_default(settings, key);
  }
}

void assign_theme(Settings& settings) {
  const Theme theme = row_named(settings.look.theme, themes(), "theme", {});
  assign_defaults(settings, theme.keys(row_of(kinds(), settings.kind).threads));
}

namespace {

Value filled(const Key& key, Value value, const Placeholders& placeholders) {
  using Use = Placeholders::Use;
  const Use use = key.names_files()                    ? Use::kFileName
                  : key.breaks_lines || key.is_caption ? Use::kLines
                                                       : Use::kText;
  for (std::string& item : value.items) {
    // Markup is read first, so that the stars and backticks which a placeholder brings stay.
    if (key.is_caption && value.is_stored) item = read_markup(item);
    placeholders.fill(item, use, value.place);
    if (key.is_caption) item = tidy_markup(item);
  }
  return value;
}

double range_end(const Key& key, const Value& value) {
  if (key.form == value_types::Form::kTime) {
    return read_seconds(value.items[0], -limits::kSeconds, key.name, value.place);
  }
  return read_number(replaced(value.items[0], "%", ""), -1e12, 1e12, key.name, value.place);
}

/// Each key has a stream of its own, so that adding one leaves the others' draws alone.
Value draw(const Variation& variation, std::uint32_t seed) {
  const Key& key = *variation.key;
  Random random(seed, "vary " + key.name);
  if (!variation.is_range) {
    return variation.values[random.below(static_cast<int>(variation.values.size()))];
  }
  Value value = variation.values[0];
  const double low = range_end(key, value);
  const double high = range_end(key, variation.values[1]);
  if (low > high) refuse(value.place, "min of {} is greater than its max", key.name);
  // Four decimals keep the drawn value readable in a manifest.
  const double drawn = key.form == value_types::Form::kWhole
                           ? std::floor(random.between(low, high + 1))
                           : std::floor(random.between(low, high) * 1e4 + 0.5) / 1e4;
  value.items = {fmt::format("{}", std::clamp(drawn, low, high))};
  return value;
}

class Resolver {
 public:
  Resolver(std::span<const Layer* const> layers, Placeholders placeholders)
      : placeholders_(std::move(placeholders)) {
    for (const Layer* layer : layers) apply_if_given(*layer, "seed");
    placeholders_.values["seed"] = std::to_string(settings_.seed);
    add_vars(layers);

    std::vector<Layer> drawn;
    for (const Layer* layer : layers) {
      drawn.push_back({layer->assignments, {}});
      for (const Variation& variation : layer->variations) {
        drawn.back().assignments.push_back({variation.key, draw(variation, settings_.seed)});
      }
      apply_if_given(drawn.back(), "kind");
    }
    assign_defaults(settings_, row_of(kinds(), settings_.kind).defaults);
    assign_theme(settings_);
    for (std::size_t i = 0; i < layers.size(); ++i) {
      if (apply_if_given(drawn[i], "output.preset")) {
        if (const Preset* preset = find_preset(settings_.output.preset))
          assign_defaults(settings_, preset->keys());
      }
      if (apply_if_given(drawn[i], "look.theme")) assign_theme(settings_);
      for (std::size_t j = 0; j < drawn[i].assignments.size(); ++j) {
        apply_own(drawn[i].assignments[j], j >= layers[i]->assignments.size());
        if (layers[i]->is_shared) settings_.shared.insert(drawn[i].assignments[j].key->name);
      }
    }
  }

  Settings take() {
    // Only now that each is known to be a text or a file, so that what is filled in stays one.
    for (ShapeRequest& shape : settings_.story.shapes) placeholders_.expand(shape);
    if (std::optional<ShapeRequest>& beside = settings_.shape.beside_request)
      placeholders_.expand(*beside);
    settings_.placeholders = std::move(placeholders_);
    return std::move(settings_);
  }

 private:
  /// The placeholders that are there already are a table's cells. Only a flag overrides one, unless
  /// it is empty.
  void add_vars(std::span<const Layer* const> layers) {
    for (const Layer* layer : layers) {
      for (const auto& [name, value] : layer->vars) settings_.vars[name] = value;
    }
    for (const auto& [name, var] : settings_.vars) {
      placeholders_.strict = placeholders_.asks_for_vars = true;
      if (placeholders_.has_value(name) && var.place.source != "--var") continue;
      placeholders_.values.erase(name);
      placeholders_.lists.erase(name);
      placeholders_.places[name] = var.place.source == "--var" ? Place{"--var " + name} : var.place;
      if (var.items.size() == 1) {
        placeholders_.values[name] = var.items.front();
      } else {
        placeholders_.lists[name] = var.items;
      }
    }
  }

  bool apply_if_given(const Layer& layer, std::string_view key) {
    const Value* value = layer.find(key);
    if (value != nullptr) key_named(key).set(settings_, *value);
    return value != nullptr;
  }

  void forget_sources(std::string_view of) {
    for (const Key& key : all_keys()) {
      if (key.source_of == of) note_as_default(settings_, key);
    }
  }

  void apply_own(Assignment assignment, bool varied) {
    const Key& key = *assignment.key;
    Value& value = assignment.value;
    if (!key.source_of.empty()) forget_sources(key.source_of);
    std::set<std::string> names;
    if (key.has_placeholders || key.names_shapes())
      names = placeholder_names(joined(value.items, "\n"));
    if (key.has_placeholders) value = filled(key, std::move(value), placeholders_);
    key.set(settings_, value);
    if (key.is_retired) return;
    note_as_default(settings_, key);
    note_as_given(settings_, key, value.place);
    if (!names.empty()) settings_.asked_for[key.name] = std::move(names);
    if (varied) settings_.varied[key.name] = joined(value.items, ", ");
  }

  Settings settings_;
  Placeholders placeholders_;
};

}  // namespace

Settings resolve(std::span<const Layer* const> layers, Placeholders placeholders) {
  return Resolver(layers, std::move(placeholders)).take();
}

std::vector<const Key*> idle_keys(const Settings& settings) {
  std::vector<const Key*> idle;
  for (const Key& key : all_keys()) {
    if (!key.applies_to(settings) && settings.given.contains(key.name)) idle.push_back(&key);
  }
  return idle;
}

void drop_key(Settings& settings, const Key& key) {
  Settings defaults;
  assign_defaults(defaults, row_of(kinds(), settings.kind).defaults);
  key.copy(settings, defaults);
  settings.given.erase(key.name);
  settings.asked_for.erase(key.name);
  if (key.chosen != nullptr) settings.chosen.*key.chosen = false;
}

std::vector<const Key*> drop_unused_keys(Settings& settings, std::span<const Settings> figures,
                                         Diagnostics& diagnostics) {
  std::vector<const Key*> unused = idle_keys(settings);
  std::erase_if(unused, [&](const Key* key) {
    return std::ranges::any_of(figures, [&](const Settings& figure) {
      return key->applies_to(figure) && key->toml(figure) == key->toml(settings) &&
             figure.given.contains(key->name);
    });
  });
  for (const Key* key : unused) {
    if (!settings.shared.contains(key->name))
      key->warn_of_no_effect(settings.place_of(key->name), diagnostics);
    drop_key(settings, *key);
  }
  return unused;
}

const Key& live_key(std::string_view name, const Place& place) {
  const std::string typed = lower_case(name);
  std::vector<std::string> names;
  for (const Key& key : all_keys()) {
    if (key.live == Live::kNo) continue;
    if (key.name == typed || key.name.ends_with('.' + typed)) return key;
    names.push_back(key.name);
  }
  refuse(place, "{} cannot be set during a clip; these can: {}", in_quotes(name),
         joined(names, ", "));
}

void set_live(Settings& settings, const Key& key, const std::string& value, const Place& place) {
  assign(settings, key, typed_value(key, value, place, {}));
  if (key.live == Live::kTheme) assign_theme(settings);
}

namespace {

/// By its whole name, its flag, or its last word.
const Key& shape_key(const ShapeRequest::Override& set) {
  const std::string typed = lower_case(set.key);
  const Key* found = find_key(typed);
  for (const char* heading : {"shape.", "threads."})
    found = found ? found : find_key(heading + typed);
  for (const Key& key : all_keys()) found = found == nullptr && key.flag == typed ? &key : found;
  const Key& key = found ? *found : key_named(typed, set.place);
  if (key.owner == Owner::kClip || key.source_of == "shape") {
    refuse(set.place,
           "{} cannot differ from shape to shape; the keys of [shape], [threads] and [text] can, "
           "and look.ink",
           key.name);
  }
  return key;
}

}  // namespace

Settings settings_for(const ShapeRequest& shape, Settings first,
                      const std::filesystem::path& folder) {
  using Source = ShapeRequest::Source;
  if (shape.source == Source::kBeside) {
    if (!first.shape.beside_request)
      refuse(shape.place, "the scene has no second shape; give one with --beside");
    ShapeRequest second = *first.shape.beside_request;
    // Its path is the scene's, and not the script's.
    if (second.source == Source::kFile)
      second.value = std::filesystem::absolute(second.value).string();
    second.overrides = shape.overrides;
    second.round_values = shape.round_values;
    return settings_for(second, std::move(first), folder);
  }
  Settings settings = std::move(first);
  if (shape.source != Source::kFirst) {
    for (const Key& key : all_keys()) {
      if (key.owner == Owner::kOneShape) drop_key(settings, key);
    }
    const char* source = shape.source == Source::kText   ? "shape.text"
                         : shape.source == Source::kFile ? "shape.file"
                                                         : "shape.name";
    if (shape.source == Source::kFile && shape.value == "none")
      refuse(shape.place, "write ./none for a file of this name");
    assign(settings, key_named(source),
           {.items = {shape.value}, .place = shape.place, .folder = folder});
  }
  const Placeholders placeholders = settings.placeholders.with(shape.round_values);
  for (const ShapeRequest::Override& set : shape.overrides) {
    const Key& key = shape_key(set);
    const Value value = typed_value(key, set.value, set.place, folder);
    assign(settings, key, key.names_shapes() ? value : filled(key, value, placeholders));
    if (std::optional<ShapeRequest>& beside = settings.shape.beside_request;
        beside && key.names_shapes())
      placeholders.expand(*beside);
  }
  return settings;
}

}  // namespace letterstrings
