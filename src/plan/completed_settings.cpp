#include "plan/completed_settings.h"

#include "assets/input_files.h"
#include "plan/drag_file.h"
#include "script/recording.h"
#include "script/stated_version.h"
#include "settings/keys.h"
#include "settings/resolve.h"
#include "settings/scene_writer.h"
#include "settings/versions.h"

namespace letterstrings {
namespace {

Settings with_version(Settings settings, Assets& assets, Diagnostics& diagnostics) {
  if (settings.given.contains("version")) return settings;
  if (settings.drag.type == DragSource::Type::kFile) {
    const std::filesystem::path& file = settings.drag.file;
    if (const auto stated = stated_version(*drag_text(settings, assets), file.string())) {
      key_named("version").set(settings, {.items = {stated->number}, .place = stated->place});
      return settings;
    }
    settings.version = 1;
  }
  if (has_newer_look(settings)) {
    diagnostics.note(
        {},
        "no version is stated, so this has the look of version 1; for the new one, put "
        "\"version = {0}\" in the scene or \"version {0}\" atop the script, or give "
        "--set version={0}",
        kSceneVersion);
  }
  return settings;
}

/// A script's own texts have this escape in every version.
void break_caption_lines(Settings& settings) {
  const auto break_lines = [](std::string& text) { text = replaced(std::move(text), "\\n", "\n"); };
  break_lines(settings.caption.text);
  break_lines(settings.caption.subtitle);
  std::ranges::for_each(settings.story.captions, break_lines);
}

/// Warns of the keys that no shape of the clip uses, and drops them, so that the warning is true.
void drop_unused_keys(Settings& settings, const DragPath& path, Diagnostics& diagnostics) {
  const std::vector<const Key*> idle = idle_keys(settings);
  if (idle.empty()) return;
  Settings first = settings;
  for (const Key* key : idle) drop_key(first, *key);
  const std::vector<Settings> figures = figure_settings(settings, later_shapes(first, path));
  for (const Key* key : idle) {
    const auto uses = [&](const Settings& figure) {
      return key->applies_to(figure) && key->toml(figure) == key->toml(settings) &&
             figure.given.contains(key->name);
    };
    if (std::ranges::any_of(figures, uses)) continue;
    key->warn_of_no_effect(settings.place_of(key->name), diagnostics);
    drop_key(settings, *key);
  }
}

/// A batch asks this of every clip, and most drag files need not be read to know.
bool may_have_inputs(const Settings& settings, Assets& assets) {
  if (settings.drag.type != DragSource::Type::kFile || names_recording(settings.drag.file))
    return false;
  const std::string text = lower_case(*drag_text(settings, assets));
  return std::ranges::any_of(std::array{"morph", "knit", "play", "{"}, [&](const char* word) {
    return text.find(word) != std::string::npos;
  });
}

}  // namespace

Settings completed(Settings settings, Assets& assets, Diagnostics& diagnostics) {
  check_encoding(encoding_of(settings));
  settings = with_version(std::move(settings), assets, diagnostics);
  if (behaviour_of(settings).breaks_captions) break_caption_lines(settings);
  const DragPath path = may_have_inputs(settings, assets)
                            ? load_drag_path(settings, assets, diagnostics)
                            : DragPath();
  drop_unused_keys(settings, path, diagnostics);
  const std::vector<Settings> figures = figure_settings(settings, later_shapes(settings, path));
  for (const Settings& later : std::span(figures).subspan(1)) {
    for (const auto& [key, file] : input_files(later)) {
      settings.story_inputs.files.push_back(file);
      settings.story_inputs.words += key;
    }
    settings.story_inputs.words += keys_without_files(later);
  }
  for (const Command& command : path.commands) {
    for (const Argument& argument : command.arguments)
      settings.story_inputs.words += argument.text + '\n';
    if (command.type == Command::Type::kPlay)
      settings.story_inputs.files.push_back(recording_of(command, settings));
  }
  return settings;
}

}  // namespace letterstrings
