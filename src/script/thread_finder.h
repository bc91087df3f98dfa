#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/strings.h"
#include "scene/scene.h"
#include "script/command.h"

namespace letterstrings {

/// Finds the threads and nodes that commands name in one figure.
class ThreadFinder {
 public:
  using Pick = command::Pick;

  /// `place` is the command's. The figure must have threads.
  ThreadFinder(const Layout& layout, int figure, const Place& place, Diagnostics& diagnostics)
      : rig_(&layout.rig),
        figure_(&layout.figures[figure]),
        place_(&place),
        diagnostics_(&diagnostics) {}

  /// Among all the scene's threads.
  int thread(const Pick& pick) {
    const auto [first, count] = figure_->threads;
    const int index = pick.phrase       ? with_phrase(pick)
                      : pick.is_percent ? round_to_int(pick.value / 100 * (count - 1))
                                        : static_cast<int>(pick.value) - 1;
    if (index < 0)
      refuse(place_of(pick), "there is no thread 0; the scene has threads 1 to {}", count);
    if (index < count) return first + index;
    is_exact_ = false;
    diagnostics_->warn(place_of(pick),
                       "there is no thread {}, so this takes the last, thread {} (a percentage "
                       "suits any scene)",
                       index + 1, count);
    return first + count - 1;
  }

  ThreadNode node(int thread, const Pick& pick, bool to_grab) {
    const Range nodes = rig_->threads[thread];
    const auto blocked = [&](int index) { return to_grab && rig_->pinned(nodes.first + index); };
    const int wanted = pick.is_percent ? round_to_int(pick.value / 100 * (nodes.count - 1))
                                       : static_cast<int>(pick.value);
    // Only the number 0 is sure to mean a pin, since any other may have been free on a longer
    // thread.
    int index = std::min(wanted, nodes.count - 1);
    if (blocked(index) && nodes.count > 1 && (pick.is_percent || index > 0))
      index += index == 0 ? 1 : -1;
    if (blocked(index)) {
      refuse(place_of(pick), "node {} of thread {} is pinned, and cannot be grabbed", index,
             number_of(thread));
    }
    if (!pick.is_percent && index != wanted) {
      is_exact_ = false;
      diagnostics_->warn(place_of(pick),
                         "thread {} has no {}node {}, so this takes the last, node {}",
                         number_of(thread), to_grab ? "free " : "", wanted, index);
    }
    return {{thread, index}, nodes.first + index};
  }

  /// Whether all that it has found is what the command named.
  [[nodiscard]] bool is_exact() const { return is_exact_; }

  /// A cut end does not fall if it has another pin, or is woven into other threads.
  [[nodiscard]] bool falls_if_cut(int thread) const {
    const auto [first, count] = figure_->threads;
    return !rig_->pinned(rig_->threads[thread].end() - 1) &&
           (count == 1 || rig_->weaves[first] != rig_->weaves[first + 1]);
  }

  /// As users count.
  [[nodiscard]] int number_of(int thread) const { return thread - figure_->threads.first + 1; }

 private:
  [[nodiscard]] Place place_of(const Pick& pick) const {
    return {place_->source, place_->line, pick.column};
  }

  [[nodiscard]] int with_phrase(const Pick& pick) const {
    const std::vector<std::string>& phrases = figure_->phrases;
    if (phrases.empty())
      refuse(place_of(pick),
             "this shape's threads have no phrases; set threads.phrases, or give a number");
    const auto plain = [](const std::string& phrase) { return lower_case(trimmed(phrase)); };
    auto found = std::ranges::find(phrases, *pick.phrase);
    if (found == phrases.end()) found = std::ranges::find(phrases, plain(*pick.phrase), plain);
    if (found == phrases.end())
      refuse(place_of(pick), "no thread says {}; they say \"{}\"", in_quotes(*pick.phrase),
             joined(phrases, "\", \""));
    return static_cast<int>(found - phrases.begin());
  }

  const Rig* rig_;
  const Figure* figure_;
  const Place* place_;
  Diagnostics* diagnostics_;
  bool is_exact_ = true;
};

}  // namespace letterstrings
