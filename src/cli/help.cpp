#include "cli/help.h"

#include "base/strings.h"
#include "base/version.h"

namespace letterstrings {
namespace {

constexpr std::string_view kAbout =
    "Fills a silhouette with letters, hangs threads of letters from it, drags them with a "
    "scripted\n"
    "pointer, and writes a clip or a still. The same inputs always give the same pixels.\n";

std::string signature(const Flag& flag) {
  const std::string letter = flag.letter == 0 ? "" : fmt::format("-{}, ", flag.letter);
  return flag.value.empty() ? fmt::format("{}--{}, --no-{}", letter, flag.name, flag.name)
                            : fmt::format("{}--{} {}", letter, flag.name, flag.value);
}

/// A term, and its meaning wrapped in a column beside it.
std::string entry(const std::string& term, const std::string& meaning, std::size_t indent) {
  constexpr std::size_t kWidth = 99;
  std::string text = fmt::format("  {:{}}", term, indent - 3);
  std::size_t used = text.size();
  for (const std::string& word : split(meaning, " ")) {
    if (used + 1 + word.size() > kWidth) {
      used = indent - 1;
      text += '\n' + std::string(used, ' ');
    }
    text += ' ' + word;
    used += 1 + word.size();
  }
  return text + '\n';
}

std::string flag_list(std::string_view heading, const std::vector<Flag>& flags) {
  std::string text = flags.empty() ? "" : fmt::format("\n{}:\n", heading);
  for (const Flag& flag : flags) text += entry(signature(flag), flag.help, 30);
  return text;
}

std::string roff(std::string_view text) {
  return replaced(replaced(replaced(std::string(text), "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

std::string roff_flags(const std::vector<Flag>& flags) {
  std::string text;
  for (const Flag& flag : flags)
    text += fmt::format(".TP\n.B {}\n{}.\n", roff(signature(flag)), roff(flag.help));
  return text;
}

}  // namespace

std::string general_help() {
  std::string text =
      fmt::format("Usage: letterstrings COMMAND [SCENE] [FLAGS]\n\n{}\nCommands:\n", kAbout);
  std::string examples;
  for (const CommandUsage& command : commands()) {
    text += entry(command.name, command.summary, 11);
    for (const std::string& example : command.examples)
      examples += "  letterstrings " + example + '\n';
  }
  return text + "\nExamples:\n" + examples +
         "\n\"letterstrings COMMAND --help\" lists a command's flags, and \"letterstrings "
         "--version\" the release.\n";
}

std::string command_help(const CommandUsage& command) {
  std::string text = fmt::format("Usage: letterstrings {} {} [FLAGS]\n\n{}.\n", command.name,
                                 command.operands, command.summary);
  text += flag_list("Flags", command.flags);
  if (command.takes_scene)
    text += flag_list("Scene flags, which override the scene file", scene_flags());
  text += "\nExamples:\n";
  for (const std::string& example : command.examples) text += "  letterstrings " + example + '\n';
  return text;
}

std::string manual_page() {
  std::string page = fmt::format(
      ".TH LETTERSTRINGS 1 \"\" \"letterstrings {}\"\n.SH NAME\nletterstrings \\- render threads "
      "of letters to video\n"
      ".SH SYNOPSIS\n.B letterstrings\n.I COMMAND\n.RI [ SCENE ]\n.RI [ FLAGS ]\n.SH "
      "DESCRIPTION\n{}.SH COMMANDS\n",
      program_version(), kAbout);
  std::string examples;
  for (const CommandUsage& command : commands()) {
    page += fmt::format(".SS {} {}\n{}.\n{}", command.name, command.operands, command.summary,
                        roff_flags(command.flags));
    for (const std::string& example : command.examples)
      examples += "letterstrings " + roff(example) + '\n';
  }
  return page + ".SH SCENE FLAGS\nThese override the keys of the scene file, which is TOML.\n" +
         roff_flags(scene_flags()) +
         ".SH EXIT STATUS\n0 when done, 2 for bad usage or input, 1 for any other failure, and 128 "
         "+ n after signal n.\n"
         ".SH EXAMPLES\n.nf\n" +
         examples +
         ".fi\n.SH SEE ALSO\nThe manual in share/doc/letterstrings, beside the program's bin "
         "folder.\n";
}

}  // namespace letterstrings
