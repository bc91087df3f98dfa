#include "plan/ignored.h"

#include "base/typed.h"

namespace letterstrings {
namespace {

/// A template or a brand is written for many clips, and may say more than this one uses.
bool is_users_own(const Settings& settings, const std::string& key) {
  return settings.given.contains(key) && !settings.shared.contains(key);
}

void warn_of_unused_vars(const Settings& settings, const std::set<std::string>& asked,
                         Diagnostics& diagnostics) {
  for (const auto& [name, var] : settings.vars) {
    if (asked.contains(name) || var.place.source != "--var") continue;
    const std::optional<std::string> nearest =
        nearest_name(name, std::vector(asked.begin(), asked.end()));
    diagnostics.warn(var.place, "nothing in the clip uses the var {}{}", in_quotes(name),
                     nearest ? fmt::format("; did you mean {}?", in_quotes(*nearest)) : "");
  }
  if (!settings.story.board.empty() && !asked.contains("item"))
    diagnostics.warn(settings.place_of("story.board"),
                     "nothing in the clip shows the storyboard's cards; use --template "
                     "announcement, or write \"cards\" in the script");
  if (settings.changelog.empty() || !is_users_own(settings, "changelog") ||
      asked.contains("release"))
    return;
  diagnostics.warn(settings.place_of("changelog"),
                   "nothing in the clip uses the changelog; add --template release, or write "
                   "{{release}} in a text");
}

void warn_of_unseen_shapes(const Brief& brief, Diagnostics& diagnostics) {
  using Source = ShapeRequest::Source;
  const Settings& settings = brief.settings;
  const auto shows = [&](Source source) {
    return brief.synopsis.opening.value_or(ShapeRequest()).source == source ||
           std::ranges::count(brief.later_shapes(), source, &ShapeRequest::source) > 0;
  };
  if (shows(Source::kFirst)) return;
  for (const char* name :
       {"shape.name", "shape.file", "shape.text", "shape.label", "shape.beside"}) {
    const Key& key = key_named(name);
    if (!is_users_own(settings, name) || key.toml(settings) == key.toml({}) ||
        (key.names_shapes() && shows(Source::kBeside)))
      continue;
    diagnostics.warn(settings.place_of(name),
                     "{} is never shown, since {} has only shapes of its own", name,
                     brief.script->source);
  }
}

void warn_of_replaced_caption(const Brief& brief, Diagnostics& diagnostics) {
  const Settings& settings = brief.settings;
  if (!brief.synopsis.opens_with_caption && !(brief.story && !settings.story.captions.empty()))
    return;
  const auto warn_of = [&](const std::string& key, const std::string& text) {
    if (!is_users_own(settings, key) || trimmed(text).empty()) return;
    diagnostics.warn(settings.place_of(key), "{} is never shown, since {} replaces it at once", key,
                     brief.story ? "story.captions" : brief.script->source);
  };
  const std::set<std::string>& asked = brief.script->placeholders;
  if (!asked.contains("caption")) warn_of("caption.text", settings.caption.text);
  if (!asked.contains("subtitle")) warn_of("caption.subtitle", settings.caption.subtitle);
  if (!asked.contains("eyebrow")) warn_of("caption.eyebrow", settings.caption.eyebrow);
}

}  // namespace

void warn_of_ignored_input(const Brief& brief, const std::set<std::string>& in_names,
                           Diagnostics& diagnostics) {
  std::set<std::string> asked = brief.placeholders();
  asked.insert(in_names.begin(), in_names.end());
  warn_of_unused_vars(brief.settings, asked, diagnostics);
  warn_of_unseen_shapes(brief, diagnostics);
  warn_of_replaced_caption(brief, diagnostics);
}

}  // namespace letterstrings
