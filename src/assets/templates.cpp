#include "assets/templates.h"

#include "base/embed.h"
#include "base/strings.h"

LETTERSTRINGS_EMBED(release_scene, "src/assets/templates/release.toml")
LETTERSTRINGS_EMBED(release_script, "src/assets/templates/release.drag")
LETTERSTRINGS_EMBED(announcement_scene, "src/assets/templates/announcement.toml")
LETTERSTRINGS_EMBED(announcement_script, "src/assets/templates/announcement.drag")
LETTERSTRINGS_EMBED(milestone_scene, "src/assets/templates/milestone.toml")
LETTERSTRINGS_EMBED(milestone_script, "src/assets/templates/milestone.drag")
LETTERSTRINGS_EMBED(thanks_scene, "src/assets/templates/thanks.toml")
LETTERSTRINGS_EMBED(thanks_script, "src/assets/templates/thanks.drag")
LETTERSTRINGS_EMBED(sting_scene, "src/assets/templates/sting.toml")
LETTERSTRINGS_EMBED(sting_script, "src/assets/templates/sting.drag")
LETTERSTRINGS_EMBED(partners_scene, "src/assets/templates/partners.toml")
LETTERSTRINGS_EMBED(partners_script, "src/assets/templates/partners.drag")
LETTERSTRINGS_EMBED(countdown_scene, "src/assets/templates/countdown.toml")
LETTERSTRINGS_EMBED(countdown_script, "src/assets/templates/countdown.drag")
LETTERSTRINGS_EMBED(quote_scene, "src/assets/templates/quote.toml")
LETTERSTRINGS_EMBED(quote_script, "src/assets/templates/quote.drag")

namespace letterstrings {

std::string_view Template::summary() const {
  return trimmed(scene_text.substr(1, scene_text.find('\n')));
}

Layer Template::scene() const {
  Layer layer = parse_scene(scene_text, fmt::format("template {}", name));
  layer.is_shared = true;
  return layer;
}

Script Template::script() const {
  return parse_script(std::string(script_text), fmt::format("template {}", name));
}

std::set<std::string> Template::placeholders() const {
  std::set<std::string> names = script().placeholders;
  names.merge(placeholder_names(scene_text));
  return names;
}

const std::vector<Template>& templates() {
  static const std::vector<Template> all = {
      {"release", release_scene(), release_script()},
      {"announcement", announcement_scene(), announcement_script()},
      {"milestone", milestone_scene(), milestone_script()},
      {"thanks", thanks_scene(), thanks_script()},
      {"sting", sting_scene(), sting_script()},
      {"partners", partners_scene(), partners_script()},
      {"countdown", countdown_scene(), countdown_script()},
      {"quote", quote_scene(), quote_script()}};
  return all;
}

}  // namespace letterstrings
