#include "cli/invocation.h"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "base/names.h"
#include "base/numbers.h"
#include "base/parallel.h"
#include "base/strings.h"
#include "base/version.h"
#include "cli/help.h"

namespace letterstrings {
namespace {

std::vector<std::string> spellings(const std::vector<Flag>& flags) {
  std::vector<std::string> names = {"--help"};
  for (const Flag& flag : flags) {
    names.push_back("--" + flag.name);
    if (flag.value.empty()) names.push_back("--no-" + flag.name);
    if (flag.letter != 0) names.push_back({'-', flag.letter});
  }
  return names;
}

[[noreturn]] void refuse_unknown_flag(const std::string& word, const CommandUsage& command,
                                      const std::vector<std::string>& names) {
  const std::string name = word.substr(0, word.find('='));
  for (const Key& key : all_keys()) {
    if (command.takes_scene &&
        key.name.ends_with("." + name.substr(std::min<std::size_t>(2, name.size())))) {
      refuse({}, "unknown flag {}; did you mean \"--set {}=...\"?", in_quotes(name), key.name);
    }
  }
  if (const std::optional<std::string> nearest = nearest_name(name, names);
      nearest && name.size() > 2) {
    refuse({}, "unknown flag {}; did you mean \"{}\"?", in_quotes(name), *nearest);
  }
  refuse({}, "unknown flag {}; \"letterstrings {} --help\" lists the flags", in_quotes(name),
         command.name);
}

/// CLI11 would take the next flag for a value that was left out, and "--text=" for "--text".
std::vector<std::string> guarded(std::span<const std::string> words,
                                 const std::vector<Flag>& flags) {
  const std::vector<std::string> names = spellings(flags);
  std::vector<std::string> result;
  for (std::size_t i = 0; i < words.size(); ++i) {
    result.push_back(words[i]);
    for (const Flag& flag : flags) {
      if (flag.value.empty()) continue;
      if (words[i] == "--" + flag.name + "=") {
        result.back().pop_back();
        result.emplace_back();
      } else if (words[i] == "--" + flag.name || words[i] == std::string{'-', flag.letter}) {
        if (i + 1 == words.size() || std::count(names.begin(), names.end(), words[i + 1]) > 0) {
          refuse({words[i]}, "its value ({}) is missing", flag.value);
        }
        result.push_back(words[++i]);
        break;
      }
    }
  }
  return result;
}

void read_flags(std::span<const std::string> words, const CommandUsage& command, Invocation& call) {
  std::vector<Flag> flags = command.flags;
  if (command.takes_scene) flags.insert(flags.end(), scene_flags().begin(), scene_flags().end());
  CLI::App app;
  app.allow_extras();
  std::vector<CLI::Option*> options;
  for (const Flag& flag : flags) {
    const std::string name =
        (flag.letter == 0 ? "" : fmt::format("-{},", flag.letter)) + "--" + flag.name;
    options.push_back(flag.value.empty()
                          ? app.add_flag(fmt::format("{},--no-{}{{false}}", name, flag.name))
                          : app.add_option(name)->expected(1));
    options.back()->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  }
  try {
    std::vector<std::string> backwards = guarded(words, flags);
    std::reverse(backwards.begin(), backwards.end());
    app.parse(backwards);
  } catch (const CLI::CallForHelp&) {
    call = {.message = command_help(command)};
    return;
  } catch (const CLI::Error& error) {
    refuse({}, "{}", error.what());
  }

  bool only_operands = false;
  for (const std::string& word : app.remaining()) {
    if (word == "--" && !std::exchange(only_operands, true)) continue;
    if (word.size() > 1 && word.front() == '-' && !only_operands)
      refuse_unknown_flag(word, command, spellings(flags));
    call.operands.emplace_back(word);
  }
  for (std::size_t i = 0; i < flags.size(); ++i) {
    std::vector<std::string> values = options[i]->results();
    if (values.empty()) continue;
    if (flags[i].value.empty()) {
      const std::optional<bool> on = to_switch(values.back());
      if (!on) refuse({"--" + flags[i].name}, "this is a switch, and takes no value");
      values = {*on ? "true" : "false"};
    }
    flags[i].apply(call, values);
  }
  const std::size_t most = command.operands.ends_with("...")
                               ? SIZE_MAX
                               : std::min<std::size_t>(1, command.operands.size());
  if (call.operands.size() > most) {
    refuse({}, "unexpected {}; put quotes round a value with spaces in it, and -o before an output",
           in_quotes(call.operands[most].string()));
  }
}

}  // namespace

Invocation read_command_line(std::span<const std::string> words) {
  if (words.empty())
    refuse({}, "no command is given; try \"letterstrings render\" or \"letterstrings --help\"");
  const std::string& first = words.front();
  if (first == "--version" || first == "-V")
    return {.message = fmt::format("letterstrings {}\n", program_version())};
  if (first == "--manual") return {.message = manual_page()};
  const bool wants_help = first == "--help" || first == "-h" || first == "help";
  if (wants_help && words.size() == 1) return {.message = general_help()};
  const CommandUsage& command =
      commands()[choose(words[wants_help ? 1 : 0], names_of(commands()), "command", {})];
  if (wants_help) return {.message = command_help(command)};
  Invocation call{.command = command.name, .jobs = available_cores()};
  read_flags(words.subspan(1), command, call);
  return call;
}

}  // namespace letterstrings
