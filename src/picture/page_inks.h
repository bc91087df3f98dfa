#pragma once

#include <optional>

#include "page/page.h"

namespace letterstrings {

/// The least contrast by luminance that any word has with what lies behind it.
inline constexpr double kLeastWordContrast = 3;

/// The colours of a page's words in one look. Each can be read on all that lies behind any of them.
class PageInks {
 public:
  PageInks() = default;
  /// `ink` is the colour that titles should have; if it `is_chosen`, it changes as little as it
  /// can.
  PageInks(const Page& page, const Paint& background, const BackdropPicture& backdrop, Color ink,
           bool is_chosen);

  /// The same colours, as they can be read on a board of one colour.
  [[nodiscard]] PageInks on(Color board) const;

  /// Gives the words an accent. One that the user has not chosen is passed over if it would have to
  /// change much to be read. Returns whether it was taken.
  bool offer_accent(Color color, bool is_chosen);

  /// The colour of the plates, if words need them: on a clear background, or where no one colour
  /// could be read on all of it.
  [[nodiscard]] const std::optional<Color>& plate() const { return plate_; }
  [[nodiscard]] const std::optional<Color>& accent() const { return accent_; }
  [[nodiscard]] Color title() const { return title_; }
  [[nodiscard]] Color accent_or_title() const { return accent_.value_or(title_); }
  /// The middle of the tones that lie behind the words.
  [[nodiscard]] Color behind() const { return mix(darkest_, lightest_, 0.5); }

  enum class Stress {
    kNone,
    kEmphasised,
    kBesideEmphasis,  ///< With no accent, these words step back so that the others stand out.
  };
  /// `own` is a caption's own colour.
  [[nodiscard]] Color color_of(TextRole role, Stress stress, std::optional<Color> own) const;

 private:
  [[nodiscard]] double least_contrast(Color ink) const;
  /// `ink`, or the nearest colour of its hue that has this contrast, or else black or white.
  [[nodiscard]] Color readable(Color ink, double least) const;
  [[nodiscard]] Color plain() const;
  /// `ink` mixed by up to `share` into what is behind it, for as long as it keeps this contrast.
  [[nodiscard]] Color softened(Color ink, double share, double least) const;

  Color darkest_;
  Color lightest_;
  std::optional<Color> plate_;
  Color title_;
  std::optional<Color> accent_;
};

/// How much of the background's colour to mix into a backdrop, evenly, so that words can be read
/// anywhere on it, and easily on nearly all of it.
double scrim_for_words(const BackdropPicture& backdrop, Color background);

}  // namespace letterstrings
