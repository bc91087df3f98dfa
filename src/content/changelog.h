#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "content/markdown.h"

namespace letterstrings {

struct ReleaseItem {
  std::string text;      ///< A whole statement in plain text. It never holds an e-mail address.
  std::string author{};  ///< A name or a handle, if the source gives one.
  MarkdownPicture picture{};  ///< The first picture or video under the item.
  std::string code{};         ///< The first block of code under it.
  std::string language{};
};

struct ReleaseNotes {
  std::string release;             ///< The version alone, without the rest of its tag.
  std::vector<ReleaseItem> items;  ///< Those that matter most, in order of importance.
  std::size_t runners_up = 0;      ///< How many further items there was no room for.
};

/// Which release to read, and how much of it.
struct ReleaseRequest {
  std::string wanted{};  ///< A version or a tag; empty for the newest that is published.
  std::size_t most_items = 3;
};

/// One release of a changelog in Markdown, reStructuredText or plain text, or of a git log.
ReleaseNotes read_changelog(std::string_view text, const ReleaseRequest& request,
                            const Place& place);

}  // namespace letterstrings
