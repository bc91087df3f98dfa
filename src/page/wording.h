#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "base/code_colors.h"
#include "base/timing.h"
#include "spec/caption_text.h"
#include "text/typesetter.h"

namespace letterstrings {

struct PageFonts {
  FontList title;
  FontList subtitle;
  FontList label;  ///< For an eyebrow and an address.
  FontList code;
  FontList display;           ///< For a card's large letters.
  double title_tracking = 0;  ///< In ems.
};

/// What a part of a caption is, which decides its colour.
enum class TextRole {
  kEyebrow,
  kTitle,
  kSubtitle,
  kAddress,
  kCodeTint,     ///< The box behind code.
  kAddressTint,  ///< The pill behind an address.
};

/// A caption's lines, set in page units from the top left corner of a box that holds all their ink.
struct TextBlock {
  struct Glyph {
    int shape = 0;
    Vec2 centre;
    TextRole role = TextRole::kTitle;
    bool emphasised = false;
    int line = 0;                    ///< Counted through the whole block.
    int cluster = 0;                 ///< Orders the glyphs of a line as they are read.
    std::optional<CodeRole> code{};  ///< For a listing's letters, and the tints behind its lines.
  };

  CaptionText text;
  std::vector<GlyphShape> shapes;  ///< Each one once, centred on its origin.
  std::vector<Glyph> glyphs;       ///< From back to front.
  Vec2 size;
  double em = 0;                                  ///< The title's.
  Direction direction = Direction::kLeftToRight;  ///< That of its first line.
  /// For a number that counts up, or code that is typed on: the glyphs at each step but the last.
  std::vector<std::vector<Glyph>> steps;
  bool is_shrunk = false;  ///< It would not fit at the size that was asked for.

  /// Adds a shape that lies where it will be drawn, and returns the glyph that draws it there.
  Glyph add_shape(const GlyphShape& placed) {
    const Vec2 centre = placed.bounds().centre();
    shapes.push_back(placed.placed({1, 1}, centre * -1));
    return {static_cast<int>(shapes.size()) - 1, centre};
  }
};

/// The index of the step that shows at a tick, if the steps take the ticks of `count`. After those
/// it is `block.steps.size()`, which stands for `block.glyphs`.
inline std::size_t step_at(const TextBlock& block, Span count, double tick) {
  if (block.steps.empty()) return 0;
  const double share = std::clamp((tick - count.start) / (count.end - count.start), 0.0, 1.0);
  return static_cast<std::size_t>(share * static_cast<double>(block.steps.size()));
}

/// A caption that can be set at any size. Its parts keep their proportions to the title's em.
class Wording {
 public:
  /// Refuses text with a character that no font has. The text must not be empty.
  Wording(const CaptionText& text, const PageFonts& fonts, double subtitle_size,
          const PlacedText& credit = {});

  [[nodiscard]] bool has(TextRole role) const;
  /// Whether it is likely to fit; this shapes nothing.
  [[nodiscard]] bool fits(double em, Vec2 room) const;
  /// How many more lines its title takes in this width than it would with no wrapping.
  [[nodiscard]] int wraps(double em, double width) const;
  /// Wrapped at this em, or at a smaller one if it would not fit `room`. With `kLeft`, a paragraph
  /// that runs from right to left stands against the right edge instead.
  [[nodiscard]] TextBlock set(double em, Vec2 room, Align align) const;

  [[nodiscard]] const CaptionText& text() const { return text_; }

 private:
  /// Lengths are in the title's ems.
  struct Spacing {
    double size = 1;
    double leading = 1;  ///< A share of the font's line height.
    double gap = 0;      ///< From the last baseline above the part to the top of its capitals.
  };
  struct Part : Spacing {
    Typesetter typesetter;
    TextRole role = TextRole::kTitle;

    /// The length at which its lines wrap in a block of this width, in its own ems.
    [[nodiscard]] double measure(double width) const;
  };
  struct Line;

  [[nodiscard]] std::vector<Line> lines(double width) const;
  static Vec2 size_of(const std::vector<Line>& lines);
  [[nodiscard]] TextBlock block_of(const std::vector<Line>& lines, double em, Align align) const;

  CaptionText text_;
  std::vector<Part> parts_;
};

}  // namespace letterstrings
