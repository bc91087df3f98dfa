#include "settings/layer.h"

#include <toml++/toml.h>

#include <algorithm>
#include <set>

#include "base/limits.h"
#include "base/strings.h"

namespace letterstrings {
namespace {

/// Joins a value's parts, and tries it on scratch settings, so that it is refused where it stands.
Value checked(const Key& key, Value value) {
  if (value.is_list && key.form == value_types::Form::kParts) {
    value.items = {joined(value.items, ", ")};
  } else if (value.is_list && !key.takes_list()) {
    refuse(value.place, "{} takes one value, not a list; a list of choices goes under [vary]",
           key.name);
  }
  Settings scratch;
  key.set(scratch, value);
  return value;
}

template <typename Entries>
void refuse_second_source(const Entries& entries, const Key& key, const Place& place) {
  for (const auto& entry : entries) {
    if (entry.key != &key && !key.source_of.empty() && entry.key->source_of == key.source_of) {
      refuse(place, "{} and {} both give the {}; keep one", entry.key->name, key.name,
             key.source_of);
    }
  }
}

}  // namespace

void Layer::assign(const Key& key, Value value) {
  refuse_second_source(assignments, key, value.place);
  assignments.push_back({&key, checked(key, std::move(value))});
}

void Layer::add_var(std::string_view name, Value value) {
  const std::string plain = lower_case(trimmed(name));
  if (plain.empty() || plain.find_first_of("{};:=()\"\n") != std::string::npos)
    refuse(value.place, "{} cannot name a var; use letters and digits", in_quotes(name));
  for (const char* reserved : {"seed", "row", "shard", "preset"}) {
    if (plain == reserved)
      refuse(value.place, "{{{}}} is built in; give the var another name", plain);
  }
  const auto [entry, fresh] = vars.try_emplace(plain, value);
  Value& var = entry->second;
  if (!fresh) {
    var.is_list = true;
    std::ranges::move(value.items, std::back_inserter(var.items));
  }
  if (var.items.size() > limits::kVarValues)
    refuse(var.place, "{} is over the limit of {} values", plain, limits::kVarValues);
}

void Layer::vary(Variation variation) {
  const Key& key = *variation.key;
  const Place place = variation.values.front().place;
  if (key.name == "seed" || key.name == "version") refuse(place, "{} cannot vary", key.name);
  if (variation.is_range && !key.is_quantity()) {
    refuse(place, "{} is not a number; vary it with a list of choices", key.name);
  }
  refuse_second_source(variations, key, place);
  for (Value& value : variation.values) value = checked(key, std::move(value));
  variations.push_back(std::move(variation));
}

const Value* Layer::find(std::string_view key) const {
  for (auto entry = assignments.rbegin(); entry != assignments.rend(); ++entry) {
    if (entry->key->name == key) return &entry->value;
  }
  return nullptr;
}

namespace {

namespace fs = std::filesystem;

std::string scalar_text(const Key& key, const toml::node& node, const Place& place) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* whole = node.as_integer()) {
    if (!key.takes_colors || whole->flags() != toml::value_flags::format_as_hexadecimal)
      return std::to_string(whole->get());
    // With as many digits as were typed.
    return fmt::format("{:#0{}x}", whole->get(),
                       node.source().end.column - node.source().begin.column);
  }
  if (const auto* on = node.as_boolean()) return on->get() ? "true" : "false";
  if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
  if (const auto* time = node.as_time(); time != nullptr && key.form == value_types::Form::kTime) {
    const auto [hour, minute, second, nanosecond] = time->get();
    return fmt::format("{}:{:02}:{:02}.{:09}", hour, minute, second, nanosecond);
  }
  refuse(place, "expected text, a number or a list here; put text in quotes");
}

Value to_value(const Key& key, const toml::node& node, const Place& place, const fs::path& folder) {
  Value value{.is_list = node.is_array(), .place = place, .folder = folder};
  const auto add = [&](const toml::node& item) {
    // TOML would turn the version 2.10 into 2.1.
    if (!item.is_string() && (key.form == value_types::Form::kText || key.takes_list() ||
                              key.names_files() || key.names_shapes())) {
      refuse(place, "{} is text; put it in quotes", key.name);
    }
    value.items.push_back(scalar_text(key, item, place));
  };
  if (!value.is_list) {
    add(node);
    return value;
  }
  for (const toml::node& item : *node.as_array()) {
    if (item.is_array() && key.form == value_types::Form::kParts) {
      for (const toml::node& part : *item.as_array()) add(part);
    } else {
      add(item);
    }
  }
  return value;
}

class SceneReader {
 public:
  explicit SceneReader(fs::path file) : file_(std::move(file)) {}

  [[nodiscard]] Place place_of(const toml::source_region& source) const {
    return {file_.string(), static_cast<int>(source.begin.line),
            static_cast<int>(source.begin.column)};
  }

  Layer read(const toml::table& scene) {
    // First, since a newer scene's keys would otherwise be refused as unknown.
    if (const toml::node* version = scene.get("version")) {
      const Key& key = key_named("version");
      Layer().assign(key, value_of(key, *version));
    }
    read_table(scene, "", Section::kKeys);
    return layer_;
  }

 private:
  enum class Section { kKeys, kVary };

  [[nodiscard]] Value value_of(const Key& key, const toml::node& node) const {
    Value value = to_value(key, node, place_of(node.source()), file_.parent_path());
    value.is_stored = true;
    return value;
  }

  void read_table(const toml::table& table, const std::string& heading, Section section) {
    const bool varying = section == Section::kVary;
    for (const auto& [word, node] : table) {
      const std::string name = heading + std::string(word.str());
      const Place place = place_of(word.source());
      if (!varying && lower_case(name) == "vary" && node.is_table()) {
        read_table(*node.as_table(), "", Section::kVary);
      } else if (!varying && lower_case(name) == "vars" && node.is_table()) {
        for (const auto& [var, value] : *node.as_table()) read_var(var.str(), value);
      } else if (node.is_table() && heading.empty() && find_key(name) == nullptr) {
        read_table(*node.as_table(), name + ".", section);
      } else {
        const Key& key = key_named(name, place);
        if (!seen_.emplace(&key, varying).second) refuse(place, "{} is set twice", key.name);
        varying ? read_variation(key, node) : layer_.assign(key, value_of(key, node));
      }
    }
  }

  void read_var(std::string_view name, const toml::node& node) {
    layer_.add_var(name,
                   value_of({.name = std::string(name), .form = value_types::Form::kText}, node));
  }

  void read_variation(const Key& key, const toml::node& node) {
    Variation variation{.key = &key};
    if (const toml::array* choices = node.as_array()) {
      for (const toml::node& choice : *choices) variation.values.push_back(value_of(key, choice));
    } else if (const toml::table* range = node.as_table();
               range && range->size() == 2 && range->contains("min") && range->contains("max")) {
      variation = {&key, {value_of(key, range->at("min")), value_of(key, range->at("max"))}, true};
    }
    if (variation.values.empty()) {
      refuse(place_of(node.source()),
             "under [vary], {} needs a list of choices, or {{ min = ..., max = ... }}", key.name);
    }
    layer_.vary(std::move(variation));
  }

  fs::path file_;
  Layer layer_;
  std::set<std::pair<const Key*, bool>> seen_;
};

/// The length of the comment or string that `text` starts with; else 1.
std::size_t token_length(std::string_view text) {
  if (text.front() == '#') return std::min(text.find('\n'), text.size());
  if (text.front() != '"' && text.front() != '\'') return 1;
  const std::string three(3, text.front());
  const std::string_view quote = text.substr(0, text.starts_with(three) ? 3 : 1);
  std::size_t at = quote.size();
  while (at < text.size() && !text.substr(at).starts_with(quote))
    at += text[at] == '\\' && quote.front() == '"' ? 2 : 1;
  // Quotes that end the text itself stand before the closing three.
  return std::min(quote.size() == 3 ? text.find_first_not_of(quote.front(), at) : at + 1,
                  text.size());
}

/// toml++ limits how deep values nest, but recurses without limit for the parts of a dotted key.
/// `place` gives the place of a line of the text.
toml::table parse_toml(std::string_view text, const std::function<Place(int)>& place) {
  if (text.size() > std::size_t{limits::kSceneMegabytes} << 20)
    refuse(place(0), "this is over the limit of {} MB", limits::kSceneMegabytes);
  constexpr int kMostDots = 16;
  int dots = 0;
  for (std::size_t at = 0; at < text.size(); at += token_length(text.substr(at))) {
    const char c = text[at];
    dots = c == '\n' || c == '=' || c == ',' ? 0 : dots + static_cast<int>(c == '.');
    if (dots <= kMostDots) continue;
    refuse(place(1 + static_cast<int>(std::count(text.begin(), text.begin() + at, '\n'))),
           "a key is over the limit of {} parts; put text in quotes", kMostDots);
  }
  return toml::parse(text);
}

}  // namespace

Layer parse_scene(std::string_view text, const fs::path& file) {
  SceneReader reader(file);
  try {
    return reader.read(parse_toml(text, [&](int line) { return Place{file.string(), line}; }));
  } catch (const toml::parse_error& error) {
    refuse(reader.place_of(error.source()), "not valid TOML: {}", error.description());
  }
}

Value typed_value(const Key& key, std::string_view text, const Place& place,
                  const fs::path& folder) {
  const bool is_list =
      text.starts_with('[') && (key.takes_list() || key.form == value_types::Form::kParts);
  const bool is_quoted =
      text.starts_with('"') && key.form != value_types::Form::kText && !key.takes_list();
  if (!is_list && !is_quoted)
    return {.items = {std::string(text)}, .place = place, .folder = folder};
  try {
    const toml::table parsed =
        parse_toml("value = " + std::string(text), [&](int) { return place; });
    return to_value(key, parsed.at("value"), place, folder);
  } catch (const toml::parse_error& error) {
    refuse(place, "{} is not a valid TOML value: {}", in_quotes(text), error.description());
  }
}

}  // namespace letterstrings
