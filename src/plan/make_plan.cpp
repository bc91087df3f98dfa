#include "plan/make_plan.h"

#include "plan/drag_check.h"

namespace letterstrings {
namespace {

/// Why a clip cannot loop.
struct LoopFault {
  Place place;
  std::string cause;
  std::string_view remedy =
      R"(end as it began ("morph first", "knit first" or "reset", and then a moment's wait))";
};

/// A fault that shows in the script, before anything is laid out.
std::optional<LoopFault> fault_in_script(const Brief& brief) {
  const Synopsis& synopsis = brief.synopsis;
  const std::string& source = brief.script->source;
  if (synopsis.changed_since > 0)
    return LoopFault{{source, synopsis.changed_since},
                     "after this line, the picture is not as it began"};
  if (synopsis.holding_since > 0)
    return LoopFault{{source, synopsis.holding_since},
                     "it ends still holding what is pressed here",
                     "release first"};
  if (to_ticks(synopsis.seconds) <= to_ticks(brief.duration())) return std::nullopt;
  return LoopFault{
      {source},
      fmt::format("it lasts {:.2f} s and its path {:.2f} s", brief.duration(), synopsis.seconds),
      "raise --duration"};
}

/// Refuses the clip, unless the loop was only its preset's wish.
void give_up_loop(const Brief& brief, const LoopFault& fault, Diagnostics& diagnostics) {
  if (brief.settings.chosen.loop)
    refuse(fault.place, "the clip cannot loop: {}; {}, or use --no-loop", fault.cause,
           fault.remedy);
  diagnostics.note(fault.place, "the clip will not loop: {}; --no-loop says that this is meant",
                   fault.cause);
}

}  // namespace

Plan make_plan(const Brief& brief, Purpose purpose, Assets& assets, Diagnostics& diagnostics) {
  const auto unlooped = [&](const LoopFault& fault) {
    give_up_loop(brief, fault, diagnostics);
    return make_plan(without_loop(brief), purpose, assets, diagnostics);
  };

  if (const std::optional<LoopFault> fault = fault_in_script(brief);
      fault && purpose.moves() && brief.settings.loop)
    return unlooped(*fault);
  Plan plan = draft_plan(brief, purpose, /*clears=*/false, assets, diagnostics);
  if (!plan.opening.closes && plan.script != brief.script)
    plan = draft_plan(brief, purpose, /*clears=*/true, assets, diagnostics);
  if (!plan.opening.closes)
    return unlooped(
        {{plan.script->source}, "at its end something is cut, undone or still in the picture"});
  if (purpose.moves() && brief.settings.drag.type == DragSource::Type::kFile)
    check_drag(*plan.scene, plan.opening, plan.view, plan.ticks, diagnostics);
  return plan;
}

}  // namespace letterstrings
