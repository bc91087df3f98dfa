#pragma once

#include <functional>

namespace letterstrings {

/// From now on, a fatal signal from outside removes unfinished files, calls `last_words` and then
/// kills the process, whatever the other threads are waiting for. A closed pipe or a file size
/// limit becomes a write error. Call it before any thread is started.
void clean_up_on_signals(std::function<void(int)> last_words);

/// While one lives, a fatal signal runs `save` first, when files can still be written.
class SavedOnSignal {
 public:
  explicit SavedOnSignal(std::function<void()> save);
  SavedOnSignal(const SavedOnSignal&) = delete;
  SavedOnSignal& operator=(const SavedOnSignal&) = delete;
  ~SavedOnSignal();
};

}  // namespace letterstrings
