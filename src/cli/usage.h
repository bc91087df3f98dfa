#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/invocation.h"

namespace letterstrings {

// The commands and their flags, as data: the parser, --help and the manual page all read this.

inline constexpr std::string_view kAbout =
    "Fills a silhouette with letters, hangs threads of letters from it, drags them with a "
    "scripted\n"
    "pointer, and writes a clip or a still. The same inputs always give the same pixels.";

struct Flag {
  std::string name;   ///< Without its dashes.
  std::string value;  ///< What --help calls its value; empty for a switch, which has a --no- form.
  std::string help;
  /// Given every value in order; a switch's are "true" and "false".
  std::function<void(Invocation&, const std::vector<std::string>&)> apply;
  char letter = 0;

  /// As in "-o, --output PATH".
  [[nodiscard]] std::string signature() const;
};

struct CommandUsage {
  std::string name;
  std::string operands;
  std::string summary;
  std::vector<Flag> flags;
  bool takes_scene = false;  ///< And so the scene flags too.
  std::vector<std::string> examples;
};

const std::vector<CommandUsage>& commands();
const std::vector<Flag>& scene_flags();

/// letterstrings(1), in roff.
std::string manual_page();

}  // namespace letterstrings
