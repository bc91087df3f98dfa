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
namespace {

/// A scene outranks its brand, so this one leaves the colours to the template, which does not.
constexpr const char* kBoardScene = R"(template = "announcement"
drag = "path.drag"
story.board = "launch.md"
look.brand = "brand.toml"
loop = false
)";

constexpr std::string_view kStarterBoard = R"(# Your product 1.0
example.com

## Say what is new
One line on why it matters.

<!-- To show a screenshot or a recording, save it beside this file and write: ![](demo.mp4) -->

## Try it
```sh
npm install your-product
```

## Also new
- A second thing
- And a third
)";

constexpr std::string_view kStarterBrand =
    R"(# What all your clips share. Take the "#" off a line to use it.

# shape.file = "logo.svg"
# text.heading_fonts = "YourFont.otf"
# look.background = "#14102b"
# look.ink = "#f3ecff"
# look.accent = "#7ff0ff"
)";

}  // namespace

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

Starter Template::starter() const {
  Starter files = own_starter;
  files.script = script_text;
  if (files.scene.empty())
    files.scene = replaced(std::string(scene_text), "\nneeds =", "\ndrag = \"path.drag\"\nneeds =");
  return files;
}

const std::vector<Template>& templates() {
  static const std::vector<Template> all = {
      {"release", release_scene(), release_script(), {"release"}},
      {"announcement",
       announcement_scene(),
       announcement_script(),
       {},
       {.scene = kBoardScene,
        .others = {{"launch.md", kStarterBoard}, {"brand.toml", kStarterBrand}}}},
      {"milestone", milestone_scene(), milestone_script(), {"count"}},
      {"thanks", thanks_scene(), thanks_script()},
      {"sting", sting_scene(), sting_script()},
      {"partners", partners_scene(), partners_script()},
      {"countdown", countdown_scene(), countdown_script()},
      {"quote", quote_scene(), quote_script()}};
  return all;
}

}  // namespace letterstrings
