#include "cards/deck.h"

#include <algorithm>

#include "base/strings.h"
#include "text/markup.h"

namespace letterstrings {
namespace {

/// The places by which a face can hang, from left to right. For large letters, those are the tops
/// of the letters of the first line.
std::vector<Vec2> holds_of(const CardFace& face) {
  const Rect& frame = face.frame;
  std::vector<Vec2> tops;
  if (face.kind != CardFace::Kind::kLetters) {
    for (int percent = 4; percent <= 96; ++percent)
      tops.push_back({mix(frame.left, frame.right, percent / 100.0), frame.top});
    return tops;
  }
  const TextBlock& block = *face.words;
  for (const TextBlock::Glyph& glyph : block.glyphs) {
    const GlyphShape& shape = block.shapes[glyph.shape];
    if (glyph.line > 0 || shape.bounds().height() < 0.4 * block.em) continue;
    // The middle of a letter's top may be empty, as that of a "V" is. Its highest point is not.
    const double top = shape.bounds().top + 0.03 * block.em;
    std::vector<double> crossings;
    for (const std::vector<Vec2>& polygon : shape.outline.flattened(0.005 * block.em)) {
      for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec2 from = polygon[i];
        const Vec2 to = polygon[(i + 1) % polygon.size()];
        if ((from.y < top) != (to.y < top))
          crossings.push_back(mix(from.x, to.x, (top - from.y) / (to.y - from.y)));
      }
    }
    std::ranges::sort(crossings);
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2)
      tops.push_back(frame.corner() + glyph.centre +
                     Vec2{(crossings[i] + crossings[i + 1]) / 2, top});
  }
  if (tops.empty()) return {frame.corner(), Vec2{frame.right, frame.top}};
  std::ranges::stable_sort(tops, {}, &Vec2::x);
  // Two threads in one place could not keep it level.
  const double short_by = 0.06 * block.em - (tops.back().x - tops.front().x) / 2;
  if (short_by > 0) return {tops.front() - Vec2{short_by, 0}, tops.back() + Vec2{short_by, 0}};
  return tops;
}

/// Threads rise straight from a pair of holds near the face's ends. If a header is in their way,
/// they take the nearest pair that is clear of it, and if there is none, both lean alike, just
/// enough to pass it. If they would have to lean far, they hang from the header instead.
Hanging hanging_of(const CardFace& face, const Rect& headers, const PageGrid& grid) {
  constexpr double kMostSlope = 0.7;
  const std::vector<Vec2> holds = holds_of(face);
  const Rect& frame = face.frame;
  const Rect clear = headers.grown(0.035 * grid.unit, 0.01 * grid.unit);
  const auto is_blocked = [&](Vec2 hook) {
    return !headers.empty() && hook.x > clear.left && hook.x < clear.right;
  };
  const auto pair_at = [&](int percent) {
    const auto nearest = [&](double x) {
      return std::ranges::min(holds, {}, [&](Vec2 hold) { return std::abs(hold.x - x); });
    };
    const double inset = frame.width() * percent / 100;
    return std::array{nearest(frame.left + inset), nearest(frame.right - inset)};
  };
  Hanging hanging{{holds.front(), holds.back()}, {}};
  // A list's heading stands between its threads.
  const int usual = face.kind == CardFace::Kind::kItem ? 7 : 12;
  int least_miss = 100;
  for (int percent = 0; percent <= 38; ++percent) {
    const std::array<Vec2, 2> pair = pair_at(percent);
    if (std::ranges::any_of(pair, is_blocked) || pair[1].x - pair[0].x < 0.2 * frame.width() ||
        std::abs(percent - usual) >= least_miss)
      continue;
    least_miss = std::abs(percent - usual);
    hanging.hooks = pair;
  }
  const double top = -0.1 * grid.unit;
  const std::array<Vec2, 2>& hooks = hanging.hooks;
  const double rise = std::max(hooks[0].y - clear.bottom, 0.02 * grid.unit);
  const double slope = std::ranges::any_of(hooks, is_blocked)
                           ? std::max(hooks[0].x - clear.left, clear.right - hooks[1].x) / rise
                           : 0;
  for (const int side : {0, 1}) {
    const Vec2 hook = hooks[side];
    hanging.anchors[side] = slope < kMostSlope
                                ? Vec2{hook.x + (2 * side - 1) * slope * (hook.y - top), top}
                                : Vec2{hook.x, is_blocked(hook) ? hook.y - rise : top};
  }
  return hanging;
}

/// Round each header that shows while the card does.
Rect headers_over(const CardCue& cue, const Timeline& timeline, const Spec& spec,
                  const Typography& type) {
  Rect all;
  const std::vector<CaptionChange>& changes = timeline.headers.changes;
  auto change = std::ranges::partition_point(
      changes, [&](const CaptionChange& each) { return each.span.start <= cue.caught; });
  std::vector<bool> seen(timeline.headers.texts.size());
  for (change -= static_cast<int>(change != changes.begin());
       change != changes.end() && change->span.start < cue.leaves; ++change) {
    if (change->text < 0 || seen[change->text]) continue;
    seen[change->text] = true;
    all.enclose(place_header(type.header(change->text), spec, type).whole);
  }
  return all;
}

std::vector<Letter> own_letters(const Card& card, const FontList& fonts) {
  constexpr int kMostLetters = 120;
  const std::string words =
      without_markup(trimmed(card.heading.text).empty() ? card.line.text : card.heading.text);
  Alphabet alphabet(fonts);
  std::vector<int> numbers =
      alphabet.spell(trimmed(words).empty() ? "·" : words, Alphabet::Spaces::kKept, kMostLetters,
                     card.heading.place);
  numbers.push_back(Alphabet::kSpace);
  std::vector<Letter> letters;
  letters.reserve(numbers.size());
  for (const int number : numbers) letters.push_back(alphabet.letters()[number]);
  return letters;
}

/// The words beside a card come when the card before has fallen past, and go before this one can
/// cross them.
void add_words(const CardLayout& layout, const HungCard& card, Page& page) {
  constexpr int kLeavingTicks = 6;
  const CardCue& cue = card.cue;
  const Span coming{cue.caught + 3, cue.caught + 20};
  if (!layout.words || cue.leaves <= coming.start) return;
  Track<double> presence;
  presence.change(coming, 1);
  presence.change({cue.leaves, cue.leaves + kLeavingTicks}, 0);
  const TextBlock& block = *layout.words;
  const Rect frame = Rect::at(layout.words_corner, block.size);
  const Rect plate = frame.grown(0.4 * block.em, 0.3 * block.em);
  page.items.push_back(
      {PageItem::Plate{0.25 * block.em}, plate.size(), Track(plate.corner()), presence, plate});
  page.items.push_back(
      {PageItem::Words{.block = layout.words, .clearance = 0.3 * block.em, .count = card.count()},
       block.size, Track(frame.corner()), presence, frame});
}

}  // namespace

HungCard hang_card(const Timeline& timeline, int index, Size picture, const Spec& spec,
                   const Typography& type, Page& page) {
  const CardCue& cue = timeline.cards[index];
  const CardLayout layout = lay_out_card(cue.card, index, picture, spec, type);
  std::vector<Rect> frames(layout.faces.size());
  std::ranges::transform(layout.faces, frames.begin(), &CardFace::frame);
  for (const Rect& frame : frames) page.cards.enclose(frame);
  const Hanging hanging =
      hanging_of(layout.faces.front(), headers_over(cue, timeline, spec, type), type.grid());
  const double way = (index + spec.motion.seed) % 2 == 0 ? 1 : -1;
  HungCard card{index,
                cue,
                layout.faces,
                hanging,
                Flight(cue, frames, hanging, type.grid(), way),
                own_letters(cue.card, type.assets().fonts.code)};
  add_words(layout, card, page);
  return card;
}

Rect resting_pixels(const CardFace& face, const Page& page, Size picture) {
  const PixelBox box = rounded(page.in_pixels(face.frame, picture));
  return {double(box.left), double(box.top), double(std::max(box.right, box.left + 1)),
          double(std::max(box.bottom, box.top + 1))};
}

std::vector<std::array<Vec2, 4>> corners_at(const HungCard& card, double tick, const Page& page,
                                            Size picture) {
  if (!card.flight.spans(tick)) return {};
  const CardPose pose = card.flight.at(tick);
  std::vector<std::array<Vec2, 4>> all;
  for (std::size_t i = 0; i < card.faces.size() && pose.opacity > 0 && pose.knitted > 0; ++i) {
    const Rect frame = resting_pixels(card.faces[i], page, picture);
    const FacePose moved{pose.faces[i].offset * page.scale_for(picture), pose.faces[i].right};
    all.push_back({moved.placed(frame, frame.corner()),
                   moved.placed(frame, {frame.right, frame.top}),
                   moved.placed(frame, {frame.right, frame.bottom}),
                   moved.placed(frame, {frame.left, frame.bottom})});
  }
  return all;
}

}  // namespace letterstrings
