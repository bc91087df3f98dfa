#include "picture/shown_captions.h"

#include "base/limits.h"
#include "base/portable_math.h"

namespace letterstrings {
namespace {

/// For each glyph, the share of the caption's glyphs that are read before it.
std::vector<double> reading_turns(const CaptionBlock& block) {
  std::vector<std::pair<bool, int>> order;
  order.reserve(block.glyphs.size());
  for (const CaptionBlock::Glyph& glyph : block.glyphs)
    order.emplace_back(glyph.in_subtitle, glyph.cluster);
  std::ranges::sort(order);
  std::vector<double> turns;
  turns.reserve(order.size());
  for (const CaptionBlock::Glyph& glyph : block.glyphs) {
    const auto before =
        std::ranges::lower_bound(order, std::pair(glyph.in_subtitle, glyph.cluster)) -
        order.begin();
    turns.push_back(static_cast<double>(before) / static_cast<double>(order.size()));
  }
  return turns;
}

Caption drawable(const CaptionBlock& block, Vec2 corner, Entrance usual, bool outlined,
                 Atlas& atlas) {
  using Role = Caption::Role;
  Caption caption{.box = {corner.x, corner.y, corner.x + block.size.x, corner.y + block.size.y},
                  .em = block.em,
                  .color = block.text.style.color,
                  .entrance = block.text.style.entrance.value_or(usual)};
  const std::vector<double> turns = reading_turns(block);
  std::vector<Caption::Glyph> letters;
  std::vector<int> numbers;  // For each shape; -1 if it is too large to draw.
  for (const GlyphShape& shape : block.shapes) {
    const Rect box = shape.bounds();
    numbers.push_back(
        std::max(box.width(), box.height()) > 2 * limits::kPixelsPerSide ? -1 : atlas.add(shape));
  }
  for (const CaptionBlock::Glyph& glyph : block.glyphs) {
    const int number = numbers[glyph.shape];
    if (number < 0) continue;
    const Vec2 centre = corner + glyph.centre;
    const double turn = turns[&glyph - block.glyphs.data()];
    const bool inked = !block.shapes[glyph.shape].picture;
    letters.push_back({atlas.place(number, centre, {1, 0}, {}),
                       glyph.in_subtitle && inked && !outlined ? Role::kSubtitle : Role::kTitle,
                       glyph.emphasised, turn});
    // Copies all round make a rim that follows any outline.
    constexpr int kCopies = 16;
    const double reach = block.em * (glyph.in_subtitle ? 0.036 : 0.055);
    for (int copy = 0; outlined && inked && copy < kCopies; ++copy) {
      const Vec2 offset = portable::direction(portable::kTau * copy / kCopies) * reach;
      caption.glyphs.push_back(
          {atlas.place(number, centre + offset, {1, 0}, {}), Role::kRim, false, turn});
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

Handover usual_handover(int start, bool replaces, Entrance entrance) {
  constexpr int kLeavingTicks = 12;
  constexpr int kComingTicks = 30;
  constexpr int kQuickLeavingTicks = 4;
  constexpr int kPoppingTicks = 16;
  static_assert(kLeavingTicks + kComingTicks <= kReturnTicks);
  // The first frame is whole, as a thumbnail.
  if (start == 0 || entrance == Entrance::kCut) return {start, start, start};
  if (entrance == Entrance::kPop) {
    const int gone = start + (replaces ? kQuickLeavingTicks : 0);
    return {gone, gone, gone + kPoppingTicks};
  }
  const int gone = start + (replaces ? kLeavingTicks : 0);
  return {gone, coming_tick(start, gone), coming_tick(start, gone) + kComingTicks};
}

}  // namespace

std::vector<Caption> shown_captions(const Spec& spec, const Scene& scene, const Framing& framing,
                                    bool outlined, Atlas& atlas) {
  std::vector<Caption> captions;
  for (std::size_t i = 0; i < framing.captions.size(); ++i)
    captions.push_back(drawable(framing.captions[i], framing.caption_corners[i],
                                spec.caption.entrance, outlined, atlas));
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
    const Entrance entrance = next != nullptr                     ? next->entrance
                              : shown->entrance == Entrance::kCut ? Entrance::kCut
                                                                  : Entrance::kFade;
    const Handover times =
        ticks ? stated_handover(tick, *ticks) : usual_handover(tick, shown != nullptr, entrance);
    if (ease == Ease::kInOut && entrance == Entrance::kPop) ease = Ease::kBack;
    if (ease == Ease::kInOut && entrance == Entrance::kType) ease = Ease::kLinear;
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

namespace {

/// Moves a glyph to where its caption's entrance has it at `presence`, and returns its opacity.
double enter(GlyphItem& item, const Caption& caption, double turn, double presence,
             const Atlas& atlas) {
  constexpr double kRiseEms = 0.4;
  constexpr double kPopFrom = 0.3;  // As a share of the caption's size.
  if (presence == 1) return 1;
  switch (caption.entrance) {
    case Entrance::kRise: {
      const double across = std::clamp(
          (origin_of(item).x - caption.box.left) / std::max(caption.box.width(), 1.0), 0.0, 1.0);
      const double there = std::clamp(1.5 * presence - 0.5 * across, 0.0, 1.0);
      item.y += round_to_int(kRiseEms * caption.em * kSubpixels * (1 - there) * (1 - there));
      return there;
    }
    case Entrance::kPop: {
      const double size = mix(kPopFrom, 1, presence);
      item = atlas.place(item.glyph, mix(caption.box.centre(), origin_of(item), size), {1, 0}, {},
                         size);
      return smoothstep(1.6 * presence);
    }
    case Entrance::kType: return presence > turn ? 1 : 0;
    case Entrance::kFade:
    case Entrance::kCut: break;
  }
  return presence;
}

}  // namespace

void paint_caption(const Caption& caption, double tick, CaptionInks inks, const Atlas& atlas,
                   DrawList& list) {
  using Role = Caption::Role;
  constexpr double kSubtitleOpacity = 0.72;
  const double presence = caption.presence.at(tick);
  if (presence <= 0) return;
  for (auto [item, role, emphasised, turn] : caption.glyphs) {
    const double opacity = enter(item, caption, turn, presence, atlas);
    const Color color = role == Role::kRim        ? rim_for(inks.plain)
                        : emphasised              ? inks.emphasis
                        : role == Role::kSubtitle ? faded(inks.plain, kSubtitleOpacity)
                                                  : inks.plain;
    item.color = faded(color, opacity);
    list.emplace_back(item);
  }
}

}  // namespace letterstrings
