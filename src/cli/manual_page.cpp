#include "cli/manual_page.h"

#include "base/strings.h"
#include "base/version.h"
#include "cli/usage.h"

namespace letterstrings {
namespace {

std::string roff(std::string_view text) {
  return replaced(replaced(replaced(std::string(text), "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

std::string roff_flags(const std::vector<Flag>& flags) {
  std::string text;
  for (const Flag& flag : flags)
    text += fmt::format(".TP\n.B {}\n{}.\n", roff(flag.signature()), roff(flag.help));
  return text;
}

}  // namespace

std::string manual_page() {
  std::string page = fmt::format(
      ".TH LETTERSTRINGS 1 \"\" \"letterstrings {}\"\n.SH NAME\nletterstrings \\- render threads "
      "of letters to video\n"
      ".SH SYNOPSIS\n.B letterstrings\n.I COMMAND\n.RI [ SCENE ]\n.RI [ FLAGS ]\n.SH "
      "DESCRIPTION\n{}\n.SH COMMANDS\n",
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
