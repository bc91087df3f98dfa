#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "base/color.h"

namespace letterstrings {

/// What a piece of code is, which decides its colour.
enum class CodeRole : std::uint8_t {
  kPlain,
  kKeyword,
  kString,
  kConstant,  ///< A number too.
  kFunction,  ///< In a shell, a command.
  kType,
  kKey,  ///< A member too. In a shell, an option or a variable.
  kComment,
  kAdded,  ///< This and the next are lines of a diff.
  kRemoved,
};

/// A colour for each role, all easy to read on one background.
class CodeColors {
 public:
  /// An `accent` takes the place of the colour that is nearest to it in hue, so that code looks
  /// like the rest of its clip. A diff stays green and red.
  explicit CodeColors(Color background, std::optional<Color> accent = std::nullopt);

  [[nodiscard]] Color operator[](CodeRole role) const { return colors_[static_cast<int>(role)]; }
  /// The ink `syntax`.
  [[nodiscard]] Paint as_ink() const;

 private:
  std::array<Color, static_cast<int>(CodeRole::kRemoved) + 1> colors_;
};

}  // namespace letterstrings
