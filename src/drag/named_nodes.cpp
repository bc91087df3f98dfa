#include "drag/named_nodes.h"

namespace letterstrings {
namespace {

NodeId find_node(const Command& grab, const std::string& source, const Rig& rig) {
  const int threads = static_cast<int>(rig.threads.size());
  if (threads == 0) refuse({source, grab.line, grab.column}, "the scene has no threads to grab");
  const int thread = grab.thread.percent ? round_to_int(grab.thread.value / 100 * (threads - 1))
                                         : static_cast<int>(grab.thread.value) - 1;
  if (thread < 0 || thread >= threads) {
    refuse({source, grab.line, grab.thread.column},
           "there is no thread {}; the scene has threads 1 to {} (a percentage suits any scene)",
           thread + 1, threads);
  }
  const ThreadSpan span = rig.threads[thread];
  const auto pinned = [&](int node) { return rig.pinned(span.first + node); };
  int node = static_cast<int>(grab.node.value);
  if (grab.node.percent) {
    node = round_to_int(grab.node.value / 100 * (span.count - 1));
    if (pinned(node) && span.count > 1) node += node == 0 ? 1 : -1;
  }
  const Place place{source, grab.line, grab.node.column};
  if (node >= span.count) {
    refuse(place, "there is no node {}; thread {} has nodes 0 to {}", node, thread + 1,
           span.count - 1);
  }
  if (pinned(node)) {
    refuse(place, "node {} of thread {} is pinned, and cannot be grabbed", node, thread + 1);
  }
  return {thread, node};
}

}  // namespace

DragPath with_nodes(DragPath path, const Rig& rig) {
  for (Step& step : path.steps) {
    if (path.command_of(step).type != Command::Type::kGrab) continue;
    step.node = find_node(path.command_of(step), path.source, rig);
    step.node_index = rig.index(step.node);
  }
  return path;
}

}  // namespace letterstrings
