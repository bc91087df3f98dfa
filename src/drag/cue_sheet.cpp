#include "drag/cue_sheet.h"

#include <algorithm>

#include "base/strings.h"
#include "base/timing.h"
#include "drag/lines.h"

namespace letterstrings {

std::string cue_sheet(const DragPath& path, std::string_view script) {
  std::vector<std::string> lines;
  while (!script.empty()) {
    const std::string_view line = take_line(script);
    // A control character must not reach the terminal.
    std::ranges::replace_if(
        lines.emplace_back(trimmed(line)), [](unsigned char c) { return c < ' ' || c == 0x7f; },
        ' ');
  }
  std::string sheet = "   start   line  command\n";
  for (const Step& step : path.steps) {
    const Command& command = path.command_of(step);
    if (command.improvised) continue;
    sheet += fmt::format("{:8.3f} {:6}  {}\n", to_seconds(step.start), command.line,
                         lines.at(command.line - 1));
  }
  return sheet;
}

}  // namespace letterstrings
