#include "cli/signals.h"

#include <poll.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <future>
#include <mutex>
#include <thread>

#include "io/output_file.h"

namespace letterstrings {
namespace {

/// SIGSEGV and its like are among them for when they are sent. Blocking does not hold back a real
/// fault, or `abort`.
sigset_t fatal_signals() {
  sigset_t signals;
  sigfillset(&signals);
  for (const int number :
       {SIGKILL, SIGSTOP, SIGTSTP, SIGTTIN, SIGTTOU, SIGCONT, SIGCHLD, SIGURG, SIGWINCH}) {
    sigdelset(&signals, number);
  }
  // One that is ignored, as under nohup, or that a profiler or a sanitizer handles, stays so.
  for (int number = 1; number < NSIG; ++number) {
    struct sigaction action {};
    if (sigaction(number, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) {
      sigdelset(&signals, number);
    }
  }
  // A script's background jobs start with SIGINT ignored, and it may still want to stop them.
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  return signals;
}

bool is_full(int descriptor) {
  pollfd writable{.fd = descriptor, .events = POLLOUT};
  return poll(&writable, 1, 0) == 0;
}

/// Speaking would block for ever on a full pipe, so there it gets half a second. Elsewhere only a
/// busy machine delays it, and it gets ten.
void wait_for_last_words(const std::future<void>& said) {
  for (int round = 0; round < 20; ++round) {
    if (said.wait_for(std::chrono::milliseconds(500)) == std::future_status::ready) {
      said.wait();  // Joins the thread.
      return;
    }
    if (is_full(STDOUT_FILENO) || is_full(STDERR_FILENO)) return;
  }
}

/// A shell leaves its loop on Ctrl-C only if the child died of the signal; no status will do.
[[noreturn]] void die_of(int number) {
  std::signal(number, SIG_DFL);
  sigset_t signal;
  sigemptyset(&signal);
  sigaddset(&signal, number);
  pthread_sigmask(SIG_UNBLOCK, &signal, nullptr);
  std::raise(number);
  _exit(128 + number);  // A container's first process is immune to its own signals.
}

struct Saver {
  std::mutex mutex;
  std::function<void()> save;
};

Saver& saver() {
  static auto* const one = new Saver;  // Never destroyed, since a signal may come during exit.
  return *one;
}

void save_what_is_unsaved() {
  const std::lock_guard lock(saver().mutex);
  if (saver().save) saver().save();
}

}  // namespace

SavedOnSignal::SavedOnSignal(std::function<void()> save) {
  const std::lock_guard lock(saver().mutex);
  saver().save = std::move(save);
}

SavedOnSignal::~SavedOnSignal() {
  const std::lock_guard lock(saver().mutex);
  saver().save = nullptr;
}

void clean_up_on_signals(std::function<void(int)> last_words) {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  const sigset_t signals = fatal_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);

  std::thread([signals, say = std::move(last_words)] {
    int number = 0;
    sigwait(&signals, &number);
    const std::future<void> saved = std::async(std::launch::async, save_what_is_unsaved);
    wait_for_last_words(saved);
    abandon_output_files();
    const std::future<void> said = std::async(std::launch::async, say, number);
    wait_for_last_words(said);
    die_of(number);
  }).detach();
}

}  // namespace letterstrings
