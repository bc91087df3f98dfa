#include "script/named_nodes.h"

#include <algorithm>
#include <map>

#include "base/strings.h"

namespace letterstrings {
namespace {

using Type = Command::Type;

class NodeFinder {
 public:
  NodeFinder(const DragPath& path, const Rig& rig, std::span<const Range> figures,
             std::span<const ThreadPhrases> phrases)
      : path_(&path), rig_(&rig), figures_(figures), phrases_(phrases) {}

  void find(Step& step) {
    const Command& command = path_->command_of(step);
    if (command.type == Type::kReset) cuts_.clear();
    const bool names_node = command.type == Type::kGrab || command.type == Type::kCutThread;
    if (!names_node && !command.names_thread) return;
    step.node.thread = thread_of(step);
    step.node.node = names_node ? node_of(step) : 0;
    step.node_index = rig_->index(step.node);
    const auto cut = cuts_.find(step.node.thread);
    if (cut != cuts_.end() && step.node.node >= cut->second.node &&
        command.type != Type::kCutThread && !command.directs()) {
      refuse(path_->place_of(step), "that part of thread {} is gone, since line {} cut it",
             number_of(step), cut->second.line);
    }
    if (command.type == Type::kCutThread && falls_if_cut(step) &&
        (cut == cuts_.end() || step.node.node < cut->second.node))
      cuts_[step.node.thread] = {step.node.node, command.line};
  }

 private:
  struct Cut {
    int node = 0;
    int line = 0;
  };

  [[nodiscard]] int number_of(const Step& step) const {
    return step.node.thread - figures_[step.figure].first + 1;
  }

  /// Not if it has another pin, or is woven into others.
  [[nodiscard]] bool falls_if_cut(const Step& step) const {
    const Range threads = figures_[step.figure];
    const Range span = rig_->threads[step.node.thread];
    return !rig_->pinned(span.first + span.count - 1) &&
           (threads.count == 1 || rig_->bodies[threads.first] != rig_->bodies[threads.first + 1]);
  }

  [[nodiscard]] int with_phrase(const Step& step, const std::string& phrase) const {
    const Command& command = path_->command_of(step);
    const Place place{path_->source, command.line, command.thread.column};
    if (step.figure >= std::ssize(phrases_) || phrases_[step.figure].empty())
      refuse(place, "this shape's threads have no phrases; set threads.phrases, or give a number");
    const ThreadPhrases& phrases = phrases_[step.figure];
    auto found = std::ranges::find(phrases, phrase);
    if (found == phrases.end()) {
      found = std::ranges::find(phrases, lower_case(trimmed(phrase)),
                                [](const std::string& each) { return lower_case(trimmed(each)); });
    }
    if (found == phrases.end())
      refuse(place, "no thread says {}; they say \"{}\"", in_quotes(phrase),
             joined(phrases, "\", \""));
    return static_cast<int>(found - phrases.begin());
  }

  [[nodiscard]] int thread_of(const Step& step) const {
    const Command& command = path_->command_of(step);
    const auto [first, threads] = figures_[step.figure];
    if (threads == 0) {
      refuse(path_->place_of(step), "the scene has no threads{}",
             command.type == Type::kGrab ? " to grab" : "");
    }
    const int thread = command.thread.phrase ? with_phrase(step, *command.thread.phrase)
                       : command.thread.percent
                           ? round_to_int(command.thread.value / 100 * (threads - 1))
                           : static_cast<int>(command.thread.value) - 1;
    if (thread < 0 || thread >= threads) {
      refuse({path_->source, command.line, command.thread.column},
             "there is no thread {}; the scene has threads 1 to {} (a percentage suits any scene)",
             thread + 1, threads);
    }
    return first + thread;
  }

  [[nodiscard]] int node_of(const Step& step) const {
    const Command& command = path_->command_of(step);
    const Range span = rig_->threads[step.node.thread];
    const auto blocked = [&](int node) {
      return command.type == Type::kGrab && rig_->pinned(span.first + node);
    };
    int node = static_cast<int>(command.node.value);
    if (command.node.percent) {
      node = round_to_int(command.node.value / 100 * (span.count - 1));
      if (blocked(node) && span.count > 1) node += node == 0 ? 1 : -1;
    }
    const Place place{path_->source, command.line, command.node.column};
    if (node >= span.count) {
      refuse(place, "there is no node {}; thread {} has nodes 0 to {}", node, number_of(step),
             span.count - 1);
    }
    if (blocked(node)) {
      refuse(place, "node {} of thread {} is pinned, and cannot be grabbed", node, number_of(step));
    }
    return node;
  }

  const DragPath* path_;
  const Rig* rig_;
  std::span<const Range> figures_;
  std::span<const ThreadPhrases> phrases_;
  std::map<int, Cut> cuts_;  ///< By thread.
};

}  // namespace

DragPath with_nodes(DragPath path, const Rig& rig, std::span<const Range> figures,
                    std::span<const ThreadPhrases> phrases) {
  NodeFinder finder(path, rig, figures, phrases);
  auto cue = path.cues.begin();
  for (Step& step : path.steps) {
    finder.find(step);
    if (!path.command_of(step).is_cue()) continue;
    cue->node = step.node;
    (cue++)->node_index = step.node_index;
  }
  return path;
}

}  // namespace letterstrings
