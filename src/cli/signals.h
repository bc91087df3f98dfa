#pragma once

#include <functional>

namespace letterstrings {

/// From now on, SIGINT, SIGTERM or SIGHUP removes unfinished files, calls `last_words` and exits
/// with 128 plus its number, whatever the other threads are waiting for. A closed pipe or a file
/// size limit becomes a write error. Call it before any thread is started.
void exit_cleanly_on_signals(std::function<void(int)> last_words);

}  // namespace letterstrings
