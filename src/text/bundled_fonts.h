#pragma once

#include <string_view>

namespace letterstrings {

/// The files in fonts/, which the build compiles in.
extern const std::string_view kRegularFont;
extern const std::string_view kBoldFont;
extern const std::string_view kDisplayFont;
extern const std::string_view kSubtitleFont;

}  // namespace letterstrings
