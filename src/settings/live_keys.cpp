#include "settings/live_keys.h"

#include "settings/assign.h"
#include "settings/scene_file.h"

namespace letterstrings {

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

}  // namespace letterstrings
