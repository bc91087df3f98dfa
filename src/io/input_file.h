#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "base/error.h"

namespace letterstrings {

/// The whole of a file, or of standard input for "-". `what` names it in errors: "font".
std::string read_bytes(const std::filesystem::path& path, int most_megabytes,
                       std::string_view what);

/// Bytes as UTF-8 text with "\n" line ends. They are UTF-8, or what a byte-order mark says.
std::string decode_text(std::string_view bytes, const Place& place);

/// A text file within the limit for text, decoded.
std::string read_text(const std::filesystem::path& path, std::string_view what);

}  // namespace letterstrings
