#pragma once

#include <filesystem>
#include <string_view>

namespace letterstrings {

/// Refuses a file that is plainly a secret, by its name or by a key in its `text`, since letters
/// can be read in a clip. A pipe is never refused: whoever fills one has chosen what goes in.
void refuse_if_secret(const std::filesystem::path& file, std::string_view text);

}  // namespace letterstrings
