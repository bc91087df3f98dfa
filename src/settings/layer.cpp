#include "settings/layer.h"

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

}  // namespace letterstrings
