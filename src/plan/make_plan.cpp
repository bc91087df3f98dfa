#include "plan/make_plan.h"

#include "plan/drag_check.h"

namespace letterstrings {
namespace {

/// For a clip that cannot loop, since it does not end as it began: refuses it, unless the loop was
/// only its preset's wish.
void give_up_loop(const Brief& brief, const Place& place, std::string_view cause,
                  Diagnostics& diagnostics) {
  if (brief.settings.chosen.loop) {
    refuse(place,
           "the clip cannot loop: {}; end as it began (\"morph first\", \"knit first\" or "
           "\"reset\", and then a moment's wait), or use --no-loop",
           cause);
  }
  diagnostics.note(place, "the clip will not loop: {}; --no-loop says that this is meant", cause);
}

}  // namespace

Plan make_plan(const Brief& brief, Purpose purpose, Assets& assets, Diagnostics& diagnostics) {
  const auto unlooped = [&](const Place& place, std::string_view cause) {
    give_up_loop(brief, place, cause, diagnostics);
    return make_plan(without_loop(brief), purpose, assets, diagnostics);
  };

  if (purpose.moves() && brief.settings.loop && brief.synopsis.changed_since > 0)
    return unlooped({brief.script->source, brief.synopsis.changed_since},
                    "after this line, the picture is not as it began");
  Plan plan = draft_plan(brief, purpose, /*clears=*/false, assets, diagnostics);
  if (!plan.opening.closes && plan.script != brief.script)
    plan = draft_plan(brief, purpose, /*clears=*/true, assets, diagnostics);
  if (!plan.opening.closes)
    return unlooped({plan.script->source},
                    "at its end something is cut, undone or still in the picture");
  if (purpose.moves() && brief.settings.drag.type == DragSource::Type::kFile)
    check_drag(*plan.scene, plan.opening, plan.view, plan.ticks, diagnostics);
  return plan;
}

}  // namespace letterstrings
