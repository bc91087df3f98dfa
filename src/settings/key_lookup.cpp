#include "base/strings.h"
#include "base/typed.h"
#include "settings/keys.h"

namespace letterstrings {
namespace {

std::string normalised(std::string_view name) {
  return replaced(lower_case(trimmed(name)), "-", "_");
}

}  // namespace

const Key* find_key(std::string_view name) {
  const std::string wanted = normalised(name);
  for (const Key& key : all_keys()) {
    if (key.name == wanted) return &key;
  }
  return nullptr;
}

const Key& key_named(std::string_view name) {
  const Key* key = find_key(name);
  require(key != nullptr, "the program names only keys that exist");
  return *key;
}

const Key& key_named(std::string_view name, const Place& place) {
  if (const Key* key = find_key(name)) return *key;
  const std::string typed = normalised(name);
  std::optional<std::string> nearest = nearest_name(typed, names_of(all_keys()));
  // Else a flag's name, or the right last word under the wrong heading.
  const auto last_word = [](const std::string& full) { return full.substr(full.rfind('.') + 1); };
  for (const Key& key : all_keys()) {
    if (!nearest && normalised(key.flag) == typed) nearest = key.name;
  }
  for (const Key& key : all_keys()) {
    if (!nearest && nearest_name(last_word(typed), std::vector{last_word(key.name)})) {
      nearest = key.name;
    }
  }
  if (nearest) refuse(place, "unknown key {}; did you mean \"{}\"?", in_quotes(name), *nearest);
  refuse(place, "unknown key {}; \"letterstrings keys\" lists them", in_quotes(name));
}

}  // namespace letterstrings
