#include "settings/later_shape.h"

#include "settings/assign.h"
#include "settings/layer.h"
#include "settings/resolve.h"
#include "settings/scene_file.h"

namespace letterstrings {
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
  for (const ShapeRequest::Override& set : shape.overrides) {
    const Key& key = shape_key(set);
    Value value = typed_value(key, set.value, set.place, folder);
    const auto use = key.names_files() ? Placeholders::Use::kFileName : Placeholders::Use::kText;
    for (std::string& item : value.items) item = settings.placeholders.expand(item, use, set.place);
    assign(settings, key, std::move(value));
  }
  return settings;
}

}  // namespace letterstrings
