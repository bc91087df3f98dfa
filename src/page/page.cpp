// Lays out the page for every shot of a clip, and then follows each item from shot to shot.
//
// Shots that have one subject, with words on one side of it, share one spread. Its slot holds the
// largest of their captions, so the subject stays still while they change, and also while there is
// none between two of them. Only a caption so long that it had to shrink gets a spread to itself.
// When the spread changes, the camera and any item that stays glide to their new places together.

#include "page/page.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "page/handover.h"
#include "page/shots.h"

namespace letterstrings {
namespace {

/// What decides a spread.
struct SpreadKey {
  int subject = 0;  ///< The first figure that has these measures.
  bool is_end_card = false;
  bool has_header = false;
  std::optional<std::pair<CaptionPosition, Align>> words;
  int long_caption = -1;  ///< A caption that had to shrink, and so has the spread to itself.

  friend auto operator<=>(const SpreadKey&, const SpreadKey&) = default;
};

class Composer {
 public:
  Composer(const Spec& spec, const Typography& type, std::vector<Subject> subjects,
           std::vector<Shot> shots)
      : spec_(&spec), type_(&type), subjects_(std::move(subjects)), shots_(std::move(shots)) {
    page.size = type.grid().size;
    page.unit = type.grid().unit;
    page.has_figure_on_plate = type.grid().is_strip && !spec.captions.empty() && !spec.camera.view;
    for (const Shot& shot : shots_)
      aims_camera_ |= std::ranges::count(shot.moves, CameraMove::To::kAim, &CameraMove::to) > 0;
    for (const Shot& shot : shots_) keys_.push_back(reserve(shot));
    keep_slots_between_captions();
    if (const auto& badge = type.assets().badge) {
      const Rect frame = place_badge(spec, type);
      page.items.push_back(
          {PageItem::Logo{badge}, frame.size(), Track(frame.corner()), Track(1.0), frame});
    }
    for (std::size_t i = 0; i < shots_.size(); ++i) follow(shots_[i], keys_[i]);
    if (spec.motion.loop_ticks > 0) return_to_opening();
    place_figures();
  }

  Page page;

 private:
  [[nodiscard]] int first_like(int figure) const {
    return static_cast<int>(std::ranges::find(subjects_, subjects_[figure]) - subjects_.begin());
  }

  /// Sets the shot's caption, and makes its spread's slot large enough for it.
  SpreadKey reserve(const Shot& shot) {
    SpreadKey key{first_like(shot.figure), shot.is_end_card, shot.header >= 0};
    if (shot.caption < 0) return key;
    const CaptionText& text = spec_->captions[shot.caption];
    const CaptionPosition position = spec_->caption.position_of(text).value_or(
        usual_position(subjects_, shot.figure, shot.is_end_card, *spec_, *type_));
    const Align align =
        spec_->caption.align_of(text).value_or(usual_align(position, shot.is_end_card, *type_));
    key.words = {position, align};
    const TextBlock& block = block_of(caption_item(shot.caption, position, align));
    if (block.is_shrunk && spec_->caption.size * text.style.size <= 1)
      key.long_caption = shot.caption;
    Vec2& slot = slots_[key];
    slot = {std::max(slot.x, block.size.x), std::max(slot.y, block.size.y)};
    return key;
  }

  /// A shot with no caption takes the spread of the one before it, or else of the one after it.
  void keep_slots_between_captions() {
    const auto borrow = [](SpreadKey& key, const SpreadKey& other) {
      if (!key.words && key == SpreadKey{other.subject, other.is_end_card, other.has_header})
        key = other;
    };
    for (std::size_t i = 1; i < keys_.size(); ++i) borrow(keys_[i], keys_[i - 1]);
    for (std::size_t i = keys_.size() - 1; i > 0; --i) borrow(keys_[i - 1], keys_[i]);
  }

  [[nodiscard]] std::optional<WordSlot> slot_of(const SpreadKey& key) const {
    const auto found = slots_.find(key);
    if (!key.words || found == slots_.end()) return std::nullopt;
    return WordSlot{key.words->first, key.words->second, found->second};
  }

  const Spread& spread(const SpreadKey& key) {
    const auto [entry, fresh] = spreads_.try_emplace(key);
    if (fresh)
      entry->second = spread_of(
          {subjects_[key.subject], key.is_end_card, slot_of(key), key.has_header}, *spec_, *type_);
    return entry->second;
  }

  Placement placement(const SpreadKey& key) {
    if (spec_->camera.view || (type_->is_bare() && !key.is_end_card))
      return {subjects_[key.subject].extent};
    return spread(key).subject;
  }

  void place_figures() {
    for (int figure = 0; figure < std::ssize(subjects_); ++figure) {
      const auto shot = std::ranges::find(shots_, figure, &Shot::figure);
      const bool has_threads = shot != shots_.end() && !shot->is_end_card;
      page.figures.push_back(
          placement(has_threads ? keys_[shot - shots_.begin()] : SpreadKey{figure}));
    }
  }

  // Items are made when they are first needed, and known by their index.

  template <typename Key, typename Make>
  int item_for(std::map<Key, int>& known, const Key& key, const Make& make) {
    const auto [entry, fresh] = known.try_emplace(key, page.items.size());
    if (fresh) page.items.push_back(make());
    return entry->second;
  }

  [[nodiscard]] PageItem words_item(TextBlock block, Entrance entrance, double clearance,
                                    CaptionPosition side) const {
    const Vec2 size = block.size;
    return {PageItem::Words{std::make_shared<const TextBlock>(std::move(block)), entrance,
                            clearance, aims_camera_ ? std::optional(side) : std::nullopt},
            size};
  }

  [[nodiscard]] const TextBlock& block_of(int item) const {
    return *std::get<PageItem::Words>(page.items[item].what).block;
  }

  [[nodiscard]] Entrance entrance_of(int caption) const {
    return spec_->captions[caption].style.entrance.value_or(spec_->caption.entrance);
  }

  int caption_item(int caption, CaptionPosition position, Align align) {
    return item_for(captions_, {caption, position, align}, [&] {
      return words_item(type_->caption(caption, position, align), entrance_of(caption),
                        0.7 * type_->gap(position), position);
    });
  }

  /// `owner` is the item of the plate's words, so that no two share one; -1 for a strip's plate.
  ShownItem plate(const Rect& frame, double radius, int owner) {
    return {item_for(plates_, {owner, frame.width(), frame.height()},
                     [&] {
                       return PageItem{PageItem::Plate{radius}, frame.size()};
                     }),
            frame.corner()};
  }

  ShownItem rule(const Spread& spread) {
    const Rect& words = spread.words;
    const Rect logo = spread.subject.frame.value_or(words);
    const double x = (std::min(words.right, logo.right) + std::max(words.left, logo.left)) / 2;
    const Vec2 size{0.0018 * type_->grid().unit, words.height()};
    return {item_for(rules_, size.y,
                     [&] {
                       return PageItem{PageItem::Rule{}, size};
                     }),
            {x - size.x / 2, words.top}};
  }

  std::vector<ShownItem> caption_items(const Shot& shot, const SpreadKey& key) {
    const std::optional<WordSlot> slot = slot_of(key);
    if (!slot) return {};
    std::vector<ShownItem> items;
    if (page.has_figure_on_plate)
      items.push_back(plate(spread(key).group, 0.75 * type_->padding().y, -1));
    if (shot.caption < 0) return items;
    const int words = caption_item(shot.caption, slot->position, slot->align);
    const TextBlock& block = block_of(words);
    const Vec2 corner = corner_in(spread(key).words, *slot, block);
    const double padding = std::min(0.45 * block.em, 0.6 * type_->gap(slot->position));
    if (!page.has_figure_on_plate)
      items.push_back(
          plate(Rect::at(corner, block.size).grown(1.3 * padding, padding), 0.8 * padding, words));
    if (page.has_figure_on_plate && is_beside(slot->position) &&
        subjects_[key.subject].is_wordmark())
      items.push_back(rule(spread(key)));
    items.push_back({words, corner});
    return items;
  }

  std::vector<ShownItem> header_items(int header) {
    if (header < 0) return {};
    const int words = item_for(headers_, header, [&] {
      return words_item(type_->header(header), Entrance::kFade, type_->header_gap(),
                        CaptionPosition::kTop);
    });
    const HeaderFrames frames = place_header(block_of(words), *spec_, *type_);
    const double padding = 0.2 * type_->band_height();
    std::vector<ShownItem> items = {
        plate(frames.whole.grown(1.5 * padding, padding), padding, words),
        {words, frames.words.corner()}};
    if (const auto& logo = type_->assets().header_logo) {
      const auto make = [&] { return PageItem{PageItem::Logo{logo}, frames.logo.size()}; };
      items.push_back({item_for(headers_, -1, make), frames.logo.corner()});
    }
    return items;
  }

  // From shot to shot.

  /// Adds the shot's moves of the camera, and returns the ticks in which the page rearranges
  /// itself.
  Span reframe(const Shot& shot, const SpreadKey& key) {
    constexpr int kMakingWayTicks = 30;
    std::vector<Reframing>& all = page.reframings;
    const Placement now = placement(key);
    if (all.empty()) {
      all.push_back({{.is_end_card = shot.is_end_card}, now});
      return {};
    }
    const Reframing before = all.back();
    const bool is_alone =
        now.frame && shot.caption < 0 && shot.header < 0 && !type_->assets().badge;
    const std::optional<Rect> free_area =
        is_alone ? std::optional(type_->grid().area) : std::nullopt;
    for (const CameraMove& move : shot.moves) {
      const bool is_shown = move.figure == shot.figure && move.is_end_card == shot.is_end_card;
      all.push_back({move,
                     is_shown ? now : placement({move.figure, move.is_end_card, key.has_header}),
                     free_area});
    }
    if (!shot.moves.empty()) {
      const CameraMove& move = shot.moves.back();
      if (move.to != CameraMove::To::kArrival) return move.span;
      return glide_ticks(move.span, now.scale() > before.placement.scale());
    }
    CameraMove move = before.move;
    move.span = {shot.tick, std::max(shot.tick + kMakingWayTicks, move.span.end)};
    move.ease = Ease::kInOut;
    if (move.to == CameraMove::To::kArrival) move.to = CameraMove::To::kFitted;
    if (now != before.placement) all.push_back({move, now, free_area});
    return move.span;
  }

  void show(const Shot& shot, const SpreadKey& key, Span glide) {
    const Entrance entrance = shot.caption < 0 ? Entrance::kFade : entrance_of(shot.caption);
    caption_.show(caption_items(shot, key), {shot.tick, shot.caption_change, entrance, glide},
                  page.items);
    // A header waits for a caption to move down, unless the script has timed it.
    const CaptionChange* change = shot.header_change;
    const bool waits = header_.is_empty() && !caption_.is_empty() && change != nullptr &&
                       !change->is_timed && change != &returning_;
    header_.show(header_items(shot.header),
                 {shot.tick, waits ? nullptr : change, Entrance::kFade, glide}, page.items);
  }

  void follow(const Shot& shot, const SpreadKey& key) {
    const Span glide = reframe(shot, key);
    const int loop_ticks = spec_->motion.loop_ticks;
    if (loop_ticks == 0 || shot.tick <= return_tick(loop_ticks)) show(shot, key, glide);
  }

  void return_to_opening() {
    const int loop_ticks = spec_->motion.loop_ticks;
    Shot shot = shots_.front();
    shot.tick = return_tick(loop_ticks);
    shot.caption_change = shot.header_change = &returning_;
    show(shot, keys_.front(), {shot.tick, std::max(shot.tick, loop_ticks - 3)});
    for (PageItem& item : page.items) {
      if (item.presence.at(0) > 0) item.corner.close_loop(loop_ticks);
      item.presence.close_loop(loop_ticks);
    }
  }

  const Spec* spec_;
  const Typography* type_;
  std::vector<Subject> subjects_;  ///< For each figure.
  std::vector<Shot> shots_;
  bool aims_camera_ = false;
  std::vector<SpreadKey> keys_;  ///< For each shot.
  std::map<SpreadKey, Vec2> slots_;
  std::map<SpreadKey, Spread> spreads_;
  std::map<std::tuple<int, CaptionPosition, Align>, int> captions_;
  std::map<int, int> headers_;  ///< Their logo is under -1.
  std::map<std::tuple<int, double, double>, int> plates_;
  std::map<double, int> rules_;  ///< By height.
  CaptionChange returning_;  ///< Stands for the command that leads a loop back, which nobody wrote.
  Handover caption_;
  Handover header_;
};

}  // namespace

Rect Page::used() const {
  Rect box = cards;
  for (const auto& [move, placement, free_area] : reframings)
    box.enclose(move.to == CameraMove::To::kAim ? picture_rect(size)
                                                : placement.frame.value_or(picture_rect(size)));
  for (const PageItem& item : items) {
    if (!item.reach.empty() && !std::holds_alternative<PageItem::Plate>(item.what))
      box.enclose(item.reach);
  }
  return box;
}

Rect Page::in_pixels(const Rect& frame, Size picture) const {
  const double across = double(picture.width) / size.width;
  const double down = double(picture.height) / size.height;
  return {frame.left * across, frame.top * down, frame.right * across, frame.bottom * down};
}

double Page::scale_for(Size picture) const {
  const Vec2 scales = in_pixels({0, 0, 1, 1}, picture).size();
  return std::min(scales.x, scales.y);
}

Page compose_page(const Spec& spec, const Typography& type, const Layout& layout,
                  std::span<const Rect> extents, const Timeline& timeline) {
  std::vector<Subject> subjects;
  subjects.reserve(extents.size());
  for (std::size_t i = 0; i < extents.size(); ++i)
    subjects.push_back(subject_of(spec.figures[i], layout, layout.figures[i], extents[i]));
  Page page = Composer(spec, type, std::move(subjects), shots_of(spec, timeline)).page;
  page.script = timeline.source;
  return page;
}

Span glide_ticks(Span arrival, bool closes_in) {
  // The camera arrives before the last letters do, so that they land on a steady picture. It waits
  // for a heap to lift off, and longer before it closes in, which would crop what is leaving.
  const auto tick_at = [&](int percent) {
    return arrival.start + (arrival.end - arrival.start) * percent / 100;
  };
  return {tick_at(closes_in ? 25 : 12), tick_at(closes_in ? 78 : 62)};
}

}  // namespace letterstrings
