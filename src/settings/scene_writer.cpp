#include "settings/scene_writer.h"

#include "base/strings.h"
#include "settings/resolve.h"

namespace letterstrings {
namespace {

/// "physics" for physics.gravity; empty for a key at the top.
std::string heading_of(const Key& key) {
  const std::size_t dot = key.name.find('.');
  return dot == std::string::npos ? "" : key.name.substr(0, dot);
}

/// Calls `line` for each key, and puts what it returns under the key's heading.
template <typename Heading, typename Line>
std::string under_headings(const Heading& heading, const Line& line) {
  std::string text;
  std::optional<std::string> current;
  for (const Key& key : all_keys()) {
    const std::string entry = line(key, key.name.substr(key.name.find('.') + 1));
    if (entry.empty()) continue;
    if (current != heading_of(key)) text += heading(current.emplace(heading_of(key)));
    text += entry;
  }
  return text;
}

std::string toml_heading(const std::string& name) {
  return name.empty() ? "" : fmt::format("\n[{}]\n", name);
}

std::string vars_table(const Vars& vars) {
  std::string text = vars.empty() ? "" : toml_heading("vars");
  for (const auto& [name, var] : vars) {
    const bool is_bare = std::ranges::all_of(name, is_small_letter);
    text += fmt::format("{} = {}\n", is_bare ? name : value_types::toml_string(name),
                        var.items.size() == 1 ? value_types::toml_string(var.items.front())
                                              : value_types::phrases().write(var.items));
  }
  return text;
}

}  // namespace

std::string scene_text(const Settings& settings, bool states_colors) {
  const std::string keys =
      under_headings(toml_heading, [&](const Key& key, const std::string& word) {
        // A key that is given without applying is there for a later shape.
        const bool counts = key.applies_to(settings) || settings.given.contains(key.name);
        if (!counts || !key.in_use(settings)) return std::string();
        const std::string value = key.toml(settings);
        // A colour that is stated would no longer follow the theme, the background or the picture.
        const bool is_open =
            key.takes_colors && !states_colors && !settings.given.contains(key.name);
        return fmt::format("{}{} = {}\n", is_open ? "# " : "", word,
                           key.has_placeholders ? escape_braces(value) : value);
      });
  return keys + vars_table(settings.vars);
}

std::string keys_without_files(const Settings& settings) {
  std::string text;
  for (const Key& key : all_keys()) {
    if (!key.names_files() && !key.names_shapes())
      text += fmt::format("{}={}\n", key.name, key.toml(settings));
  }
  return text;
}

std::string starter_scene(const std::string& drag_file) {
  const Settings settings = resolve({}, {});
  return "# A letterstrings scene. Each key is shown with its default; remove the # to set it.\n"
         "# Paths are relative to this file, and flags override it.\n\n" +
         under_headings(toml_heading,
                        [&](const Key& key, const std::string& word) {
                          if (key.name == "version") return std::string();
                          const bool is_drag = key.name == "drag";
                          return fmt::format(
                              "## {}: {}.\n{}{} = {}\n", key.help, replaced(key.accepts, "`", ""),
                              is_drag ? "" : "# ", word,
                              is_drag ? value_types::toml_string(drag_file) : key.toml(settings));
                        }) +
         "\n[vary]\n## Keys that change with the seed: a range, or a list of choices.\n"
         "# physics.gravity = { min = 0.3, max = 0.8 }\n# look.theme = [\"paper\", \"night\"]\n";
}

std::string key_manual() {
  const Settings settings = resolve({}, {});
  return under_headings(
      [](const std::string& name) {
        return fmt::format(
            "\n### {}\n\n| Key | Flag | Default | Values | Meaning |\n|---|---|---|---|---|\n",
            name.empty() ? "Top level" : "[" + name + "]");
      },
      [&](const Key& key, const std::string& /*word*/) {
        const std::string value = replaced(key.toml(settings), "\"", "");
        return fmt::format(
            "| `{}` | {} | {} | {} | {}.{} |\n", key.name,
            key.flag.empty() ? "" : "`--" + key.flag + "`",
            value.empty() || value == "[]" ? "" : "`" + value + "`", key.accepts,
            replaced(key.help, "\\n", "`\\n`"),
            key.scope.words.empty() ? "" : fmt::format(" Only for {}.", key.scope.words));
      });
}

}  // namespace letterstrings
