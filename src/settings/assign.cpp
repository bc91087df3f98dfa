#include "settings/assign.h"

#include "settings/kinds.h"
#include "settings/layer.h"
#include "settings/themes.h"

namespace letterstrings {

void assign(Settings& settings, const Key& key, Value value) {
  Layer checked;
  checked.assign(key, std::move(value));
  key.set(settings, checked.assignments.front().value);
  settings.given[key.name] = checked.assignments.front().value.place;
}

void assign_defaults(Settings& settings, const KeyTexts& keys) {
  for (const auto& [name, text] : keys) {
    const Key& key = key_named(name);
    key.set(settings, {.items = {std::string(text)}});
    settings.given.erase(key.name);
    settings.varied.erase(key.name);
  }
}

void assign_theme(Settings& settings) {
  const Theme theme = row_named(settings.look.theme, themes(), "theme", {});
  assign_defaults(settings, theme.keys(row_of(kinds(), settings.kind).threads));
}

}  // namespace letterstrings
