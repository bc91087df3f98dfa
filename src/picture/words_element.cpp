#include <algorithm>
#include <set>

#include "base/limits.h"
#include "picture/element.h"

namespace letterstrings {
namespace {

using Stress = PageInks::Stress;

struct DrawnGlyph {
  int number = 0;   ///< In the atlas.
  Vec2 centre;      ///< In pixels, from the corner of its block.
  int ink = 0;      ///< Among the block's.
  double turn = 0;  ///< When it is typed, from 0 to 1.
};

/// For each glyph, the share of the block's glyphs that are read before it.
std::vector<double> reading_turns(const std::vector<TextBlock::Glyph>& glyphs) {
  const auto place_of = [](const TextBlock::Glyph& glyph) {
    return std::pair(glyph.line, glyph.cluster);
  };
  std::vector<std::pair<int, int>> order(glyphs.size());
  std::ranges::transform(glyphs, order.begin(), place_of);
  std::ranges::sort(order);
  std::vector<double> turns(order.size());
  std::ranges::transform(glyphs, turns.begin(), [&](const TextBlock::Glyph& glyph) {
    const auto before = std::ranges::lower_bound(order, place_of(glyph)) - order.begin();
    return static_cast<double>(before) / static_cast<double>(order.size());
  });
  return turns;
}

class WordsPainter {
 public:
  WordsPainter(const PageItem::Words& words, PlacedItem placed, Atlas& atlas)
      : placed_(std::move(placed)), words_(words), em_(words.block->em * placed_.scale()) {
    const TextBlock& block = *words.block;
    const double scale = placed_.scale();
    std::vector<int> numbers;  // For each shape; -1 if it is too large to draw.
    for (const GlyphShape& shape : block.shapes) {
      const Vec2 size = shape.bounds().size() * scale;
      numbers.push_back(std::max(size.x, size.y) > 2 * limits::kPixelsPerSide
                            ? -1
                            : atlas.add(shape.placed({scale, scale}, {})));
    }
    std::set<TextRole> with_emphasis;
    for (const TextBlock::Glyph& glyph : block.glyphs) {
      if (glyph.emphasised) with_emphasis.insert(glyph.role);
    }
    const auto add_step = [&](const std::vector<TextBlock::Glyph>& glyphs) {
      const std::vector<double> turns = reading_turns(glyphs);
      std::vector<DrawnGlyph>& step = steps_.emplace_back();
      for (const TextBlock::Glyph& glyph : glyphs) {
        if (numbers[glyph.shape] < 0) continue;
        const std::pair ink(glyph.role, glyph.emphasised ? Stress::kEmphasised
                                        : with_emphasis.contains(glyph.role)
                                            ? Stress::kBesideEmphasis
                                            : Stress::kNone);
        const auto index = std::ranges::find(inks_, ink) - inks_.begin();
        if (index == std::ssize(inks_)) inks_.push_back(ink);
        step.push_back({numbers[glyph.shape], glyph.centre * scale, static_cast<int>(index),
                        turns[&glyph - glyphs.data()]});
      }
    };
    std::ranges::for_each(block.steps, add_step);
    add_step(block.glyphs);
  }

  void operator()(const Instant& now, DrawList& list) const {
    const double presence = placed_.presence_at(now.pose->tick);
    if (presence <= 0) return;
    std::vector<Color> colors;
    colors.reserve(inks_.size());
    for (const auto& ink : inks_)
      colors.push_back(now.looks.blended([&](const Look& look) {
        return look.words.color_of(ink.first, ink.second, words_.block->text.style.color);
      }));
    const Rect frame = placed_.frame_at(now.pose->tick);
    for (const DrawnGlyph& glyph : steps_[step_at(*words_.block, words_.count, now.pose->tick)]) {
      const auto [centre, size, opacity] = entering(glyph, presence);
      list.emplace_back(now.atlas->place(glyph.number, frame.corner() + centre, {1, 0},
                                         faded(colors[glyph.ink], opacity), size));
    }
  }

 private:
  struct Entering {
    Vec2 centre;
    double size = 1;
    double opacity = 1;
  };

  /// Where the entrance has a glyph at this presence.
  [[nodiscard]] Entering entering(const DrawnGlyph& glyph, double presence) const {
    constexpr double kRiseEms = 0.4;
    constexpr double kPopFrom = 0.3;  // As a share of the block's size.
    if (presence == 1) return {glyph.centre};
    switch (words_.entrance) {
      case Entrance::kRise: {
        const double across =
            std::clamp(glyph.centre.x / std::max(placed_.size().x, 1.0), 0.0, 1.0);
        const double there = std::clamp(1.5 * presence - 0.5 * across, 0.0, 1.0);
        return {glyph.centre + Vec2{0, kRiseEms * em_ * (1 - there) * (1 - there)}, 1, there};
      }
      case Entrance::kPop: {
        const double size = mix(kPopFrom, 1, presence);
        return {mix(placed_.size() * 0.5, glyph.centre, size), size, smoothstep(1.6 * presence)};
      }
      case Entrance::kType: return {glyph.centre, 1, presence > glyph.turn ? 1.0 : 0.0};
      case Entrance::kFade:
      case Entrance::kCut: break;
    }
    return {glyph.centre, 1, presence};
  }

  PlacedItem placed_;
  PageItem::Words words_;
  double em_;  ///< In pixels.
  std::vector<std::pair<TextRole, Stress>> inks_;
  std::vector<std::vector<DrawnGlyph>> steps_;  ///< One, unless a number counts up.
};

/// From the inner edge of a frame to one side of the picture, and along all of that side.
PixelBox band_to(CaptionPosition side, const PixelBox& frame, Size picture) {
  return {side == CaptionPosition::kRight ? frame.left : 0,
          side == CaptionPosition::kBottom ? frame.top : 0,
          side == CaptionPosition::kLeft ? frame.right : picture.width,
          side == CaptionPosition::kTop ? frame.bottom : picture.height};
}

}  // namespace

Element words_element(const PageItem::Words& words, const PlacedItem& placed, Atlas& atlas) {
  return WordsPainter(words, placed, atlas);
}

Element veil_element(const PageItem::Words& words, const PlacedItem& placed, Size picture) {
  constexpr double kOpacity = 0.92;
  const int reach = std::max(1, round_to_int(words.clearance * placed.scale()));
  return [=](const Instant& now, DrawList& list) {
    const double presence = std::clamp(placed.presence_at(now.pose->tick), 0.0, 1.0);
    // A plate hides what is behind it, and a veil would wear it away.
    const auto has_plate = [](const LookMix::Part& part) {
      return part.look->words.plate().has_value();
    };
    if (presence == 0 || std::ranges::any_of(now.looks.parts, has_plate)) return;
    const PixelBox frame = rounded(placed.frame_at(now.pose->tick));
    list.emplace_back(VeilItem{words.band ? band_to(*words.band, frame, picture) : frame, reach,
                               static_cast<std::uint8_t>(round_to_int(255 * kOpacity * presence))});
  };
}

}  // namespace letterstrings
