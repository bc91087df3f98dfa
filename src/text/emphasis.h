#pragma once

/// Stars round the words of a caption that should stand out.

#include <string>
#include <string_view>

namespace letterstrings {

/// Stands at each end of emphasised words once their stars have been read, so that any star which
/// is filled in later stays a star. Unicode keeps this code for a program's own use.
inline constexpr std::string_view kEmphasisMark = "\ufdd0";

/// Turns each pair of stars round words into marks. A lone star stays, and so does one after a
/// backslash; before a star, two backslashes stand for one.
std::string read_stars(std::string_view typed);

/// The text that `read_stars` turns into `marked`, which must be `tidy`.
std::string write_stars(std::string_view marked);

/// The same emphasis, with no empty or touching runs, and no white space at their ends.
std::string tidy_emphasis(std::string_view marked);

}  // namespace letterstrings
