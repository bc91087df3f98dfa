#pragma once

/// Stars round the words of a caption that should stand out, and backticks round its code.

#include <string>
#include <string_view>

namespace letterstrings {

/// These stand at each end of such words once their stars or backticks have been read, so that any
/// which is filled in later stays as it is. Unicode keeps both codes for a program's own use.
inline constexpr std::string_view kEmphasisMark = "\ufdd0";
inline constexpr std::string_view kCodeMark = "\ufdd1";

/// Turns each pair of stars or backticks round words into marks. A lone one stays, and so do one
/// after a backslash and a star within code. Before either sign, two backslashes stand for one.
std::string read_markup(std::string_view typed);

/// The text that `read_markup` turns into `marked`, which must be tidy.
std::string write_markup(std::string_view marked);

/// The same markup, with no empty or touching runs, and no white space at their ends.
std::string tidy_markup(std::string_view marked);

std::string without_markup(std::string marked);

}  // namespace letterstrings
