#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/color.h"

/// Colours and gradients, as people copy them from a style sheet.
namespace letterstrings {

/// Hex with 3, 4, 6 or 8 digits, a CSS name, or a CSS function such as `rgb()` or `oklch()`.
Color read_color(std::string_view text, const Place& place);

bool is_color_function(std::string_view name);

/// What a colour is for. Of several declarations, this picks the one that is meant.
enum class CssRole { kForeground, kBackground };

/// The value in pasted CSS, trimmed and in lower case: without its selector, property, comments
/// and `!important`, and with each `var()` replaced by its definition or its fallback.
std::string css_value(std::string_view text, const Place& place,
                      CssRole role = CssRole::kForeground);

/// The parts between the separators that stand outside any brackets, trimmed.
std::vector<std::string> css_parts(std::string_view text, std::string_view separators);

/// Where the bracket that opens at `open` closes; npos if it never does.
std::size_t closing_bracket(std::string_view text, std::size_t open);

/// The words between commas and spaces. A function with its brackets is one word.
std::vector<std::string> css_words(std::string_view text);

/// In degrees; none unless the word is a number with `deg`, `grad`, `rad` or `turn`.
std::optional<double> to_angle(std::string_view word);

/// From 0 to 1 for 0% to 100%; none unless the word is a number with that sign.
std::optional<double> to_share(std::string_view word);
std::string share_text(double share);

/// A colour; `linear(a, b)` or `radial(a, b)`, each with what CSS allows before and after its
/// colours; `palette(a, b, c)`; `image`; `syntax`; or a bare list of colours, which is linear.
Paint read_paint(std::string_view text, const Place& place);
std::string to_text(const Paint& paint);

}  // namespace letterstrings
