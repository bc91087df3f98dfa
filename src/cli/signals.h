#pragma once

#include <functional>

namespace letterstrings {

/// From now on, a fatal signal from outside removes unfinished files, calls `last_words` and then
/// kills the process, whatever the other threads are waiting for. A closed pipe or a file size
/// limit becomes a write error. Call it before any thread is started.
void clean_up_on_signals(std::function<void(int)> last_words);

}  // namespace letterstrings
