#include "layout/workload.h"

#include "base/limits.h"
#include "physics/simulation.h"

namespace letterstrings {

void check_node_count(std::int64_t nodes, const Place& place, std::string_view remedy) {
  if (nodes > limits::kNodes) {
    refuse(place, "the scene would have {} nodes; the limit is {}, so {}", nodes, limits::kNodes,
           remedy);
  }
}

void check_work(const Rig& rig, Physics physics, const Workload& workload, const FigureSpec& spec) {
  const SolverDemand& demand = workload.demand;
  physics.stiffness = std::max(physics.stiffness, demand.greatest_stiffness);
  const double work = work_per_tick(rig, physics);
  if (work > limits::kLinkUpdatesPerTick) {
    refuse(
        spec.places.of("physics.substeps"),
        "links x stiffness x sub-steps is {:.3g}; the limit is {:.3g} a tick, so lower one of them",
        work, limits::kLinkUpdatesPerTick);
  }
  if (work * workload.ticks > limits::kLinkUpdatesPerClip) {
    refuse(spec.places.of("duration"),
           "links x stiffness x sub-steps x ticks is {:.3g}; the limit is {:.3g} a clip, so lower "
           "one of them",
           work * workload.ticks, limits::kLinkUpdatesPerClip);
  }
  const double visits = static_cast<double>(rig.start.size()) * demand.visits.count;
  if (visits > limits::kLinkUpdatesPerTick) {
    refuse(demand.visits.place,
           "presses and resets x nodes is {:.3g}; the limit is {:.3g} a tick, so wait between them",
           visits, limits::kLinkUpdatesPerTick);
  }
}

}  // namespace letterstrings
