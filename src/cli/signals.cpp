#include "cli/signals.h"

#include <unistd.h>

#include <chrono>
#include <csignal>
#include <future>
#include <thread>

#include "io/output_file.h"

namespace letterstrings {

void exit_cleanly_on_signals(std::function<void(int)> last_words) {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  // Under nohup it is ignored, and should stay so.
  struct sigaction hangup {};
  if (sigaction(SIGHUP, nullptr, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
    sigaddset(&signals, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);

  std::thread([signals, say = std::move(last_words)] {
    int number = 0;
    sigwait(&signals, &number);
    abandon_output_files();
    // Speaking would block for ever on a full pipe, so it gets half a second.
    const std::future<void> said = std::async(std::launch::async, say, number);
    if (said.wait_for(std::chrono::milliseconds(500)) == std::future_status::ready) said.wait();
    _exit(128 + number);
  }).detach();
}

}  // namespace letterstrings
