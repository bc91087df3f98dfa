#include "render/version_choice.h"

#include "drag/stated_version.h"
#include "settings/keys.h"
#include "settings/versions.h"

namespace letterstrings {

Settings with_version(Settings settings, Assets& assets, Diagnostics& diagnostics) {
  if (settings.given.contains("version")) return settings;
  if (settings.drag.type == DragSource::Type::kFile) {
    const std::filesystem::path& file = settings.drag.file;
    if (const auto stated = stated_version(*assets.text({file}, "drag path"), file.string())) {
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

}  // namespace letterstrings
