/// The "preview" command.
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

#include "base/platform.h"
#include "cli/commands.h"
#include "cli/signals.h"
#include "io/csv.h"
#include "io/output_file.h"
#include "preview/server.h"

namespace letterstrings {
namespace {

/// Asks the desktop to open a page, if there is a display. Returns whether it was asked.
bool open_in_browser(const std::string& url) {
  if (platform::opener() == nullptr) return false;
  // The browser outlives Ctrl-C, so it gets its own session, and none of our streams or blocked
  // signals.
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t apart;
  posix_spawnattr_init(&apart);
  posix_spawnattr_setsigmask(&apart, &none);
  posix_spawnattr_setflags(&apart, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK);
  std::string program = platform::opener();
  std::string address = url;
  const std::array<char*, 3> words = {program.data(), address.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawnp(&child, program.c_str(), &streams, &apart, words.data(),
                                 platform::users_environment());
  posix_spawnattr_destroy(&apart);
  posix_spawn_file_actions_destroy(&streams);
  if (error == 0) std::thread([child] { waitpid(child, nullptr, 0); }).detach();
  return error == 0;
}

/// Finds out before a take, and not after it, whether it can be saved. Someone who has named no
/// file may never record, and is only told.
std::filesystem::path recording_file(const Invocation& call, Diagnostics& diagnostics) {
  std::filesystem::path file = call.recording.value_or("take.csv");
  if (!names_table(file) || is_stream(file))
    refuse({"--record"}, "a recording is a file whose name ends in .csv or .tsv");
  try {
    const OutputFile trial(file);
  } catch (const Error& error) {
    if (call.recording) throw;
    diagnostics.note({}, "{}; to record a drag, name another file with --record", error.what());
  }
  return file;
}

Layer read_flags(std::vector<std::string> words) {
  words.insert(words.begin(), "render");
  return read_command_line(words).flags;
}

void report_problem(const preview::Status& status, Console& console) {
  if (!status.problem().empty()) console.error({Error::Blame::kInput, status.problem()});
}

}  // namespace

int run_preview(const Session& session) {
  // Each connection has a thread, which draws frames of clips that are soon replaced.
  platform::share_one_heap();
  const Invocation& call = session.call;
  preview::TakeShelf takes(recording_file(call, session.diagnostics),
                           [](const std::string& line) { Console().report({.warnings = {line}}); });
  preview::Studio studio({session.scene_file(), call.typed_flags, read_flags},
                         [&](const preview::Status& status) {
                           Console console(call.quiet);
                           if (status.error.empty()) console.report(status.clip.diagnostics);
                           report_problem(status, console);
                         });
  session.diagnostics.append(studio.status().clip.diagnostics);
  session.report_diagnostics();
  report_problem(studio.status(), session.console);
  const SavedOnSignal rescue([&] { takes.rescue_all(); });
  preview::serve(studio, takes, call.port, [&](const preview::Addresses& addresses) {
    Console::data(call.json ? url_json(addresses.page, session.diagnostics)
                            : addresses.page + '\n');
    const bool opened = call.opens_browser && open_in_browser(addresses.for_browser);
    session.console.summary(
        fmt::format("{}; Ctrl-C ends the preview",
                    opened ? "opening the browser" : "open that address in a browser"));
  });
  return 0;
}

}  // namespace letterstrings
