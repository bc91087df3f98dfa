/// The commands that give a user something to start from.
#include <algorithm>
#include <array>

#include "base/strings.h"
#include "cli/commands.h"
#include "io/output_file.h"
#include "plan/sources.h"
#include "settings/needs.h"
#include "settings/scene_writer.h"

namespace letterstrings {
namespace {

constexpr std::string_view kStarterScript =
    R"(# A story, one command a line. Coordinates are stage units, x to the right and y down;
# "letterstrings still scene.toml --guides" draws them, and "check scene.toml --cues" lists the times.

tempo 120                          # times may now be in beats, as well as in 0.5s; beat 1 is at 0 s
caption "Something is coming"
wait 2 beats                       # let the threads fall

# "grab" follows a node and takes that very one, so this works for every seed and shape.
grab thread 50% middle until beat 4   # or: thread 4 tip, thread 2 node 12
move by 20 -50 in 0.4s ease out       # eases: linear, in, out, in-out (the default)
move by 30 60 until beat 6 ease in

meanwhile unravel in 4 beats       # or: crumble in 2 beats, or just: burst
move by 70 20 in 1 beat
leave

at beat 10
caption "Hello" "from letterstrings"   # it fades in; add "in 0s" to cut on the beat
knit text "Hi!" in 4 beats         # or: morph file "logo.svg", morph shape heart
improvise 5 beats

caption none
morph first in 3 beats             # back to the start, so that --loop works
linger 3 beats                     # without this, the clip runs on for 3 s

# Also: set theme night in 1s, camera zoom 2, camera back, cut thread 2, reveal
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

/// What a template asks of its scene or of its own loops, and not of the user's vars.
constexpr auto kNoVars =
    std::to_array<std::string_view>({"text", "caption", "subtitle", "eyebrow", "spotlight", "shape",
                                     "threads", "loop", "part", "first", "last"});

}  // namespace

int run_templates(const Session& /*session*/) {
  std::string list;
  for (const Template& each : templates()) {
    const Layer scene = each.scene();
    std::vector<std::string> needs;
    std::vector<std::string> vars;
    for (const std::string& need : scene.find("needs")->items)
      needs.push_back(flags_for_need(need));
    for (const std::string& name : each.placeholders()) {
      if (const auto var = scene.vars.find(name); var != scene.vars.end()) {
        vars.push_back(name + (var->second.is_list ? " (a list)" : ""));
      } else if (std::ranges::count(kNoVars, name) == 0) {
        needs.push_back(flags_for_var(name));
      }
    }
    list += fmt::format("{0:11}{1}\n{2:11}needs: {3}\n{2:11}optional vars: {4}\n", each.name,
                        each.summary(), "", needs.empty() ? "nothing" : joined(needs, "; "),
                        joined(vars, ", "));
  }
  Console::data(list);
  return 0;
}

int run_init(const Session& session) {
  const std::filesystem::path folder = session.scene_file();
  const Template* chosen = template_named(session.call.starter_template, {"--template"});
  const bool has_board = chosen != nullptr && chosen->name == "announcement";
  // A scene outranks a brand, so one that has a brand leaves the template's own keys to the
  // template.
  const std::string scene_text =
      chosen == nullptr ? starter_scene("path.drag")
      : has_board       ? "template = \"announcement\"\ndrag = \"path.drag\"\nstory.board = "
                          "\"launch.md\"\nlook.brand = \"brand.toml\"\nloop = false\n"
                        : replaced(std::string(chosen->scene_text),
                                   "\nneeds =", "\ndrag = \"path.drag\"\nneeds =");
  std::vector<std::pair<std::filesystem::path, std::string>> files = {
      {folder / "path.drag", std::string(chosen == nullptr ? kStarterScript : chosen->script_text)},
      {folder / "scene.toml", scene_text}};
  if (has_board) {
    files.emplace_back(folder / "launch.md", kStarterBoard);
    files.emplace_back(folder / "brand.toml", kStarterBrand);
  }
  for (const auto& [file, text] : files) {
    std::error_code absent;
    if (std::filesystem::exists(std::filesystem::symlink_status(file, absent))) {
      refuse({file.string()}, "this exists already, and is left as it is; name another folder");
    }
  }
  for (const auto& [file, text] : files) write_file(file, text);
  const std::string scene = files[1].first.string();
  session.console.summary(
      has_board
          ? fmt::format("wrote {}, with its script; edit {} and {}, and give the scene to "
                        "\"letterstrings render\"",
                        scene, files[2].first.string(), files[3].first.string())
          : fmt::format("wrote {} and {}; give the scene to \"letterstrings render\"{}", scene,
                        files[0].first.string(),
                        chosen == nullptr
                            ? ""
                            : ", with the flags that \"letterstrings templates\" says it needs"));
  if (session.call.json) Console::data(output_json(scene));
  return 0;
}

}  // namespace letterstrings
