#include "settings/assign.h"

#include "settings/layer.h"

namespace letterstrings {

void assign(Settings& settings, const Key& key, Value value) {
  Layer checked;
  checked.assign(key, std::move(value));
  key.set(settings, checked.assignments.front().value);
  settings.given[key.name] = checked.assignments.front().value.place;
}

}  // namespace letterstrings
