#include <algorithm>
#include <csignal>
#include <map>

#include "base/platform.h"
#include "base/typed.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/signals.h"
#include "settings/scene_writer.h"

namespace letterstrings {
namespace {

int run_keys(const Session& /*session*/) {
  Console::data(key_manual());
  return 0;
}

int dispatch(const Invocation& call) {
  if (call.command.empty()) {
    Console::data(call.message);
    return 0;
  }
  const std::map<std::string, int (*)(const Session&)> runners = {
      {"render", run_render},      {"still", run_still}, {"batch", run_batch},
      {"gather", run_gather},      {"trace", run_trace}, {"check", run_check},
      {"init", run_init},          {"keys", run_keys},   {"preview", run_preview},
      {"templates", run_templates}};
  Console console(call.quiet);
  Diagnostics diagnostics;
  return runners.at(call.command)({call, console, diagnostics});
}

void report(const Error& error, bool json) {
  Console().error(error);
  if (json) Console::last_data(error_json(error.what()));
}

void report(const std::string& message, bool json) {
  report(Error(Error::Blame::kSystem, message), json);
}

std::string signal_message(int number) {
  if (number == SIGINT) return "interrupted";
  if (number == SIGTERM || number == SIGHUP) return "terminated";
  if (number == SIGXCPU)
    return "out of processor time; raise the limit (ulimit -t), or render less";
  return fmt::format("terminated by signal {}", number);
}

/// Needed before the command line is read, since reading it can fail.
bool wants_json(const std::vector<std::string>& words) {
  bool json = false;
  for (const std::string& word : words) {
    if (word == "--") break;
    const std::size_t equals = word.find('=');
    const std::string name = word.substr(0, equals);
    const bool on =
        equals == std::string::npos || to_switch(word.substr(equals + 1)).value_or(true);
    if (name == "--json" || name == "--no-json") json = on == (name == "--json");
  }
  return json;
}

int run(const std::vector<std::string>& words) {
  const bool json = wants_json(words);
  const bool ends_by_signal = !words.empty() && words.front() == "preview";
  clean_up_on_signals([=](int number) {
    if (!ends_by_signal) report(signal_message(number), json);
  });
  try {
    return dispatch(read_command_line(words));
  } catch (const Error& error) {
    report(error, json);
    return error.blame() == Error::Blame::kInput ? 2 : 1;
  } catch (const std::bad_alloc&) {
    report("out of memory; lower --size or --jobs", json);
  } catch (const std::exception& error) {
    report(error.what(), json);
  }
  return 1;
}

}  // namespace
}  // namespace letterstrings

int main(int count, char** words) {
  // stb allocates a whole picture for each PNG.
  letterstrings::platform::keep_freed_pictures();
  return letterstrings::run({words + std::min(count, 1), words + count});
}
