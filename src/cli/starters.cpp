/// The commands that give a user something to start from.

#include <algorithm>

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

}  // namespace

int run_templates(const Session& /*session*/) {
  std::size_t name_width = 0;
  for (const Template& each : templates()) name_width = std::max(name_width, each.name.size());
  std::string list;
  for (const Template& each : templates()) {
    const Layer scene = each.scene();
    std::vector<std::string> needs;
    std::vector<std::string> vars;
    for (const std::string& need : scene.find("needs")->items)
      needs.push_back(flags_for_need(need));
    for (const std::string& name : each.needed_vars) needs.push_back(flags_for_var(name));
    for (const std::string& name : each.placeholders()) {
      if (const auto var = scene.vars.find(name); var != scene.vars.end())
        vars.push_back(name + (var->second.is_list ? " (a list)" : ""));
    }
    list +=
        fmt::format("{0:{5}}  {1}\n{2:{5}}  needs: {3}\n{2:{5}}  optional vars: {4}\n", each.name,
                    each.summary(), "", needs.empty() ? "nothing" : joined(needs, "; "),
                    joined(vars, ", "), name_width);
  }
  Console::data(list);
  return 0;
}

int run_init(const Session& session) {
  const std::filesystem::path folder = session.scene_file();
  const Template* chosen = template_named(session.call.starter_template, {"--template"});
  const Starter starter = chosen == nullptr
                              ? Starter{starter_scene("path.drag"), std::string(kStarterScript)}
                              : chosen->starter();
  const std::string script = (folder / "path.drag").string();
  const std::string scene = (folder / "scene.toml").string();
  std::vector<std::pair<std::string, std::string_view>> files = {{script, starter.script},
                                                                 {scene, starter.scene}};
  std::vector<std::string> to_edit;
  for (const auto& [name, text] : starter.others)
    files.emplace_back(to_edit.emplace_back((folder / name).string()), text);
  for (const auto& [file, text] : files) {
    std::error_code absent;
    if (std::filesystem::exists(std::filesystem::symlink_status(file, absent)))
      refuse({file}, "this exists already, and is left as it is; name another folder");
  }
  for (const auto& [file, text] : files) write_file(file, text);
  if (to_edit.empty()) {
    session.console.summary(fmt::format(
        "wrote {} and {}; give the scene to \"letterstrings render\"{}", scene, script,
        chosen == nullptr ? ""
                          : ", with the flags that \"letterstrings templates\" says it needs"));
  } else {
    session.console.summary(fmt::format(
        "wrote {}, with its script; edit {}, and give the scene to \"letterstrings render\"", scene,
        joined(to_edit, " and ")));
  }
  if (session.call.json) Console::data(output_json(scene, session.diagnostics));
  return 0;
}

}  // namespace letterstrings
