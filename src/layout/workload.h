#pragma once

#include "physics/pointer.h"
#include "physics/rig.h"
#include "spec/spec.h"

/// Refusing a simulation that is too large to be meant, before any of it runs.
namespace letterstrings {

/// What the clip will ask of the solver.
struct Workload {
  int ticks = 0;  ///< Unseen ones included.
  SolverDemand demand;
};

void check_node_count(std::int64_t nodes, const Place& place, std::string_view remedy);

void check_work(const Rig& rig, Physics physics, const Workload& workload, const FigureSpec& spec);

}  // namespace letterstrings
