#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace letterstrings {

struct Commit {
  std::string subject;
  std::vector<PlacedText> authors;  ///< The author, then any co-authors; names without addresses.
  std::string tag;                  ///< One of its tags, if the log shows them.
  bool is_merge = false;
};

/// The commits in the output of `git log`, in its default format or with --oneline. Any other text
/// has none.
std::vector<Commit> read_git_log(std::string_view text, const std::string& source);

}  // namespace letterstrings
