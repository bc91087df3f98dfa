#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/outline.h"
#include "base/owned.h"
#include "text/font_files.h"
#include "text/unicode.h"

struct hb_face_t;
struct hb_font_t;

namespace letterstrings {

/// Text as one font sets it, in ems, from an origin on the baseline at its left.
struct ShapedRun {
  std::vector<GlyphShape> glyphs;
  double advance = 0;
  bool complete = true;  ///< The font has every glyph.
};

/// An immutable font, which threads may share.
class Font {
 public:
  /// One face of a user's file.
  Font(std::string_view bytes, FaceIndex index, const Place& place);
  /// The bytes are trusted, and are not copied.
  explicit Font(std::string_view bundled);

  /// The same font with its weight axis set, as near as it goes; null if it has none.
  [[nodiscard]] std::shared_ptr<const Font> at_weight(int weight) const;

  /// Shapes `count` UTF-16 units from `start`; those around them count as context for joining.
  [[nodiscard]] ShapedRun shape(std::u16string_view text, int start, int count,
                                Direction direction) const;
  /// One grapheme by itself.
  [[nodiscard]] ShapedRun shape(std::string_view grapheme) const;
  /// Ems from the baseline down to the middle of the box from ascent to descent; negative.
  [[nodiscard]] double middle() const { return middle_; }
  /// Ems from its ascent to its descent.
  [[nodiscard]] double height() const { return height_; }
  /// Its glyphs are pictures.
  [[nodiscard]] bool has_pictures() const { return has_pictures_; }
  /// Whether the font has emoji and no alphabet. Such a font's digits and spaces are only parts of
  /// emoji.
  [[nodiscard]] bool is_for_emoji() const { return is_for_emoji_; }

 private:
  /// Glyphs that take work to make.
  struct Made {
    std::mutex mutex;
    std::map<std::uint32_t, GlyphShape> glyphs;
  };

  Font(const Font& from, int weight);
  void choose_style(hb_face_t* face, int style, const Place& place);
  void start(hb_face_t* face);
  /// In the font's units, with y upwards.
  [[nodiscard]] const GlyphShape& shape_of(std::uint32_t glyph) const;
  [[nodiscard]] GlyphShape picture(std::uint32_t glyph) const;
  [[nodiscard]] Outline outline(std::uint32_t glyph) const;

  std::shared_ptr<const std::string> bytes_;
  Owned<hb_font_t> font_;
  std::map<std::uint32_t, float> axes_;  ///< The values of the axes that are set, by tag.
  double em_ = 1;
  double middle_ = 0;
  double height_ = 0;
  bool has_pictures_ = false;
  bool is_for_emoji_ = false;
  std::unique_ptr<Made> made_ = std::make_unique<Made>();
};

}  // namespace letterstrings
