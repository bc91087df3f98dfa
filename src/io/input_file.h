#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "base/error.h"

namespace letterstrings {

/// The whole of a file, or of standard input for "-". `what` names it in errors: "font".
std::string read_bytes(const std::filesystem::path& path, int most_megabytes,
                       std::string_view what);

/// The encoding that the user names for text files.
struct Encoding {
  std::string name;
  Place place;
};

/// Bytes as UTF-8 text with "\n" line ends. They are in what a byte-order mark says, or else in
/// `encoding`; none means that this kind of file is always UTF-8.
std::string decode_text(std::string_view bytes, const Place& place,
                        const std::optional<Encoding>& encoding = std::nullopt);

/// The text without a Markdown code fence that encloses all of it, as one copied from a chat or a
/// README has. Its lines keep their numbers.
std::string unfenced(std::string text);

/// Refuses a line that opens or closes a Markdown code fence.
void refuse_fence(std::string_view line, const Place& place);

/// Refuses a name that ICU does not know.
void check_encoding(const Encoding& encoding);

}  // namespace letterstrings
