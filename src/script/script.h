#pragma once

#include <set>
#include <string>
#include <vector>

#include "script/command.h"

namespace letterstrings {

/// A drag file, parsed. Whoever needs to know about one asks this, and never scans its text.
struct Script {
  std::string source;  ///< The file, for messages.
  std::string text;    ///< Only for showing; empty for a recording.
  std::vector<Statement> statements;
  std::set<std::string> placeholders;  ///< The names that its texts may ask for, in lower case.
};

/// Checks the syntax, and that unrolling the repeats stays within the limit.
Script parse_script(std::string text, std::string source);

/// `text` in quotes, such that reading it in a script and filling in its placeholders gives it
/// back.
std::string quoted_for_script(const std::string& text);

/// The command that sets this beat, without a line break.
std::string tempo_line(const Beat& beat);

}  // namespace letterstrings
