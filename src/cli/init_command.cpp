#include <array>

#include "cli/commands.h"
#include "cli/results.h"
#include "io/output_file.h"
#include "settings/scene_writer.h"

namespace letterstrings {
namespace {

constexpr std::string_view kStarterScript =
    R"(version 2

# What the pointer does, one command a line. Coordinates are stage units, x to the right and y down;
# "letterstrings still scene.toml --guides" draws them. The clip runs on for 3 s after the last line.

wait 1.2s                          # let the threads fall

# "grab" follows a node and takes that very one, so this works for every seed and shape.
grab thread 75% tip                # or: thread 4 middle, thread 2 node 12
move by 90 -160 in 0.6s ease out   # eases: linear, in, out, in-out (the default)
wait 300ms
move by -170 40 in 300ms ease in   # still moving at the end, so the release throws
release                            # or: release throw, release drop, release sling

# With the button up, the pointer brushes through the threads.
move through 110 460, 240 400, 380 440 in 1.4s

grab thread 25% middle
repeat 2
  move by 45 -15 in 0.25s
  move by -45 0 in 0.25s
end
release drop
)";

}  // namespace

int run_init(const Session& session) {
  const std::filesystem::path folder = session.scene_file();
  const std::array<std::pair<std::filesystem::path, std::string>, 2> files = {
      {{folder / "path.drag", std::string(kStarterScript)},
       {folder / "scene.toml", starter_scene("path.drag")}}};
  for (const auto& [file, text] : files) {
    std::error_code absent;
    if (std::filesystem::exists(std::filesystem::symlink_status(file, absent))) {
      refuse({file.string()}, "this exists already, and is left as it is; name another folder");
    }
  }
  for (const auto& [file, text] : files) write_file(file, text);
  const std::string scene = files[1].first.string();
  session.console.summary(fmt::format("wrote {} and {}; give the scene to \"letterstrings render\"",
                                      scene, files[0].first.string()));
  if (session.call.json) Console::data(output_json(scene));
  return 0;
}

}  // namespace letterstrings
