#pragma once

#include "support/planning.h"

/// Reading what a planned clip's page shows.
namespace letterstrings::test {

struct ShownWords {
  const TextBlock* block = nullptr;
  Rect frame;  ///< In pixels.
  double presence = 0;
  double scale = 1;  ///< Pixels to a unit of the block.

  [[nodiscard]] double em() const { return block->em * scale; }
  [[nodiscard]] Rect box_of(const TextBlock::Glyph& glyph) const {
    const Rect box = block->shapes[glyph.shape].bounds().moved(glyph.centre);
    return Rect::at(frame.corner() + box.corner() * scale, box.size() * scale);
  }
  /// Round the glyphs of one role.
  [[nodiscard]] Rect box_of(TextRole role) const {
    Rect box;
    for (const TextBlock::Glyph& glyph : block->glyphs) {
      if (glyph.role == role) box.enclose(box_of(glyph));
    }
    return box;
  }
};

/// The captions and headers that show at all at this tick.
inline std::vector<ShownWords> words_at(const Plan& plan, int tick) {
  std::vector<ShownWords> shown;
  for (const PageItem& item : plan.view.page.items) {
    const auto* words = std::get_if<PageItem::Words>(&item.what);
    if (words == nullptr || item.presence.at(tick) <= 0) continue;
    const PlacedItem placed(plan.view.page, item, plan.size);
    shown.push_back(
        {words->block.get(), placed.frame_at(tick), item.presence.at(tick), placed.scale()});
  }
  return shown;
}

/// The one block of words that shows at this tick.
inline ShownWords caption_at(const Plan& plan, int tick = 0) {
  const std::vector<ShownWords> shown = words_at(plan, tick);
  EXPECT_EQ(shown.size(), 1) << "at tick " << tick;
  return shown.at(0);
}

/// The frames of the badge and of a header's logo, where they show at this tick.
inline std::vector<Rect> logos_at(const Plan& plan, int tick) {
  std::vector<Rect> frames;
  for (const PageItem& item : plan.view.page.items) {
    if (std::holds_alternative<PageItem::Logo>(item.what) && item.presence.at(tick) > 0)
      frames.push_back(PlacedItem(plan.view.page, item, plan.size).frame_at(tick));
  }
  return frames;
}

}  // namespace letterstrings::test
