#include "drag/drag_path.h"

#include "base/strings.h"
#include "drag/recording.h"
#include "drag/schedule.h"
#include "drag/script_parser.h"

namespace letterstrings {

std::shared_ptr<const DragPath> read_drag_path(std::string_view text, const std::string& source,
                                               const DragTargets& targets,
                                               Diagnostics& diagnostics) {
  const std::string name = lower_case(source);
  if (name.ends_with(".csv") || name.ends_with(".tsv"))
    return read_recording(text, source, diagnostics);
  return schedule(parse_script(text, source), source, targets);
}

}  // namespace letterstrings
