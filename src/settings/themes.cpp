#include "settings/themes.h"

namespace letterstrings {

KeyTexts Theme::keys(Threads threads) const {
  const bool lone = threads == Threads::kOne;
  return {{"look.background", background},
          {"look.ink", lone && !lone_ink.empty() ? lone_ink : ink},
          // An accent tells the held thread from the others, if there are any.
          {"look.accent", lone ? "none" : accent},
          {"look.pin", pin},
          {"look.held", held},
          {"look.node", node}};
}

const std::vector<Theme>& themes() {
  static const std::vector<Theme> all = {
      {"paper", "#f2f1ec", "#141310", "none", "#c8402a", "#e08a00"},
      {"night", "radial(#141a26, #0b0e14)", "linear(#eaf2ff, #93c5fd, #60a5fa)", "#fbbf24",
       "#f87171", "#fbbf24", "#93c5fd", "#60a5fa"},
      {"terminal", "#07100b", "linear(#b6ffce, #3ee07f, #23b45f)", "#ffffff", "#ffffff", "#ffd866"},
      {"blueprint", "#123f8c", "#f1f6ff", "#ffd84d", "#ff9a8a", "#ffd84d"},
      {"sunset", "linear(#1b1038, #451a4a)", "linear(#ffe29a, #ff9d6c, #ff6f9f)", "#ffffff",
       "#ffffff", "#7ee7ff"},
      {"syntax", "#1a1c26", "palette(#8ab4ff, #c7a2ff, #8fe0a8, #ffc37a, #ff8fa3, #d7dcf0)",
       "#ffffff", "#ff8fa3", "#ffffff"},
      {"riso", "#fbf3e4", "linear(#e5304c, #8a2fa8, #1747c9)", "#101010", "#101010", "#f2a100"},
      {"poster", "#ffd23f", "#17130a", "#d81e0b", "#d81e0b", "#ffffff"},
  };
  return all;
}

}  // namespace letterstrings
