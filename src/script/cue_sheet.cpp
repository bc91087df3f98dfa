#include "script/cue_sheet.h"

#include "base/escape.h"
#include "base/strings.h"
#include "base/timing.h"
#include "script/lines.h"

namespace letterstrings {

std::vector<Cue> list_cues(const DragPath& path, std::string_view script) {
  std::vector<std::string> lines;
  while (!script.empty())
    lines.push_back(escape_controls(replaced(std::string(trimmed(take_line(script))), "\t", " ")));
  std::vector<Cue> cues;
  for (const Step& step : path.steps) {
    const Command& command = path.command_of(step);
    if (command.improvised) continue;
    cues.push_back({step.start, command.line, lines.at(command.line - 1),
                    command.is_cue() || command.directs()});
  }
  return cues;
}

std::string cue_sheet(std::span<const Cue> cues) {
  std::string sheet = "   start   line  command\n";
  for (const Cue& cue : cues)
    sheet += fmt::format("{:8.3f} {:6}  {}\n", to_seconds(cue.tick), cue.line, cue.text);
  return sheet;
}

}  // namespace letterstrings
