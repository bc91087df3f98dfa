#include "plan/plan_script.h"

#include "plan/drag_file.h"
#include "script/recording.h"
#include "script/schedule.h"
#include "script/script_parser.h"
#include "script/script_writer.h"

namespace letterstrings {

std::string automatic_script(const Plan& plan) {
  return fmt::format("version {}\n# The automatic drag for seed {}, in a clip of {} s.\n{}",
                     plan.settings.version, plan.settings.seed, plan.seconds,
                     script_text(plan.scene->path.commands));
}

std::vector<Cue> cues_of(const Plan& plan, Assets& assets) {
  const DragSource& drag = plan.settings.drag;
  if (drag.type == DragSource::Type::kNone || names_recording(drag.file)) return {};
  if (drag.type == DragSource::Type::kFile)
    return list_cues(plan.scene->path, *drag_text(plan.settings, assets));
  const std::string script = automatic_script(plan);
  return list_cues(schedule(parse_script(script, ""), ""), script);
}

}  // namespace letterstrings
