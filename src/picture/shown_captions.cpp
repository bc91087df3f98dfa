#include "picture/shown_captions.h"

#include "base/limits.h"
#include "base/portable_math.h"

namespace letterstrings {
namespace {

Caption drawable(const CaptionBlock& block, Vec2 corner, bool outlined, GlyphSet& glyphs) {
  using Role = Caption::Role;
  Caption caption{.box = {corner.x, corner.y, corner.x + block.size.x, corner.y + block.size.y},
                  .em = block.em};
  std::vector<Caption::Glyph> letters;
  std::vector<int> numbers;  // For each shape; -1 if it is too large to draw.
  for (const GlyphShape& shape : block.shapes) {
    const Rect box = shape.bounds();
    numbers.push_back(
        std::max(box.width(), box.height()) > 2 * limits::kPixelsPerSide ? -1 : glyphs.add(shape));
  }
  for (const CaptionBlock::Glyph& glyph : block.glyphs) {
    const int number = numbers[glyph.shape];
    if (number < 0) continue;
    const Vec2 centre = corner + glyph.centre;
    const bool inked = !block.shapes[glyph.shape].picture;
    letters.push_back({glyphs.place(number, centre, {1, 0}, {}),
                       glyph.in_subtitle && inked && !outlined ? Role::kSubtitle : Role::kTitle});
    // Copies all round make a rim that follows any outline.
    constexpr int kCopies = 16;
    const double reach = block.em * (glyph.in_subtitle ? 0.036 : 0.055);
    for (int copy = 0; outlined && inked && copy < kCopies; ++copy) {
      const Vec2 offset = portable::direction(portable::kTau * copy / kCopies) * reach;
      caption.glyphs.push_back({glyphs.place(number, centre + offset, {1, 0}, {}), Role::kRim});
    }
  }
  caption.glyphs.insert(caption.glyphs.end(), letters.begin(), letters.end());
  return caption;
}

/// The ticks at which the old caption is gone, and the new one starts and ends its coming.
struct Handover {
  int gone = 0;
  int comes = 0;
  int whole = 0;
};

/// The old one is all but gone before the new one comes.
int coming_tick(int start, int gone) { return (start + 3 * gone) / 4; }

Handover stated_handover(int start, int ticks) {
  const int gone = start + ticks * 3 / 10;
  return {gone, coming_tick(start, gone), start + ticks};
}

Handover usual_handover(int start, bool replaces) {
  constexpr int kLeavingTicks = 12;
  constexpr int kComingTicks = 30;
  static_assert(kLeavingTicks + kComingTicks <= kReturnTicks);
  if (start == 0) return {};  // The first frame is whole, as a thumbnail.
  const int gone = start + (replaces ? kLeavingTicks : 0);
  return {gone, coming_tick(start, gone), coming_tick(start, gone) + kComingTicks};
}

}  // namespace

std::vector<Caption> shown_captions(const Spec& spec, const Scene& scene, const Framing& framing,
                                    bool outlined, GlyphSet& glyphs) {
  std::vector<Caption> captions;
  for (std::size_t i = 0; i < framing.captions.size(); ++i)
    captions.push_back(drawable(framing.captions[i], framing.caption_corners[i], outlined, glyphs));
  const auto with_text = [&](const CaptionText& text) {
    const auto found = std::ranges::find(framing.captions, text, &CaptionBlock::text);
    return found == framing.captions.end() ? nullptr : &captions[found - framing.captions.begin()];
  };
  std::vector<Caption*> scripted;
  for (const CaptionText& text : scene.timeline.caption_texts) scripted.push_back(with_text(text));

  Caption* shown = nullptr;
  const auto show = [&](Caption* next, int tick, std::optional<int> ticks = {},
                        Ease ease = Ease::kInOut) {
    if (next == shown) return;
    const Handover times =
        ticks ? stated_handover(tick, *ticks) : usual_handover(tick, shown != nullptr);
    if (shown != nullptr) shown->presence.change({tick, times.gone}, 0);
    if (next != nullptr) next->presence.change({times.comes, times.whole}, 1, ease);
    shown = next;
  };
  Caption* first = with_text(spec.opening_caption);
  show(first, 0);
  const int returns = return_tick(scene.loop_ticks);
  for (const auto& [text, span, is_timed, line, ease] : scene.timeline.captions) {
    if (scene.loop_ticks > 0 && span.start > returns) break;
    Caption* next = text < 0 ? nullptr : scripted[text];
    show(next, span.start, is_timed ? std::optional(span.end - span.start) : std::nullopt, ease);
    if (span.end == 0) first = next;
  }
  if (scene.loop_ticks > 0) show(first, returns);
  return captions;
}

Color rim_for(Color ink) {
  return faded(Color::from_hex(luma(ink) < 128 ? 0xffffff : 0x101014), ink.a / 255.0);
}

void paint_caption(const Caption& caption, double tick, Color ink, DrawList& list) {
  using Role = Caption::Role;
  const double presence = caption.shown_at(tick);
  if (presence == 0) return;
  for (auto [item, role] : caption.glyphs) {
    const double across = std::clamp(
        (origin_of(item).x - caption.box.left) / std::max(caption.box.width(), 1.0), 0.0, 1.0);
    const double there = presence == 1 ? 1 : std::clamp(1.5 * presence - 0.5 * across, 0.0, 1.0);
    item.y += round_to_int(0.4 * caption.em * kSubpixels * (1 - there) * (1 - there));
    const Color color = role == Role::kRim        ? rim_for(ink)
                        : role == Role::kSubtitle ? faded(ink, 0.72)
                                                  : ink;
    item.color = faded(color, there);
    list.emplace_back(item);
  }
}

}  // namespace letterstrings
