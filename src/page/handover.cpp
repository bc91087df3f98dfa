#include "page/handover.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace letterstrings {
namespace {

/// The ticks at which the old words are gone, and the new ones start and end their coming.
struct HandoverTimes {
  int gone = 0;
  int comes = 0;
  int whole = 0;
};

/// Words that come to a place which others are leaving wait until those are nearly out of their
/// way.
HandoverTimes times_of(const Handover::Cause& cause, Entrance entrance, bool replaces) {
  constexpr int kLeavingTicks = 12;
  constexpr int kComingTicks = 27;
  constexpr int kQuickLeavingTicks = 4;
  constexpr int kPoppingTicks = 16;
  static_assert(kLeavingTicks + kComingTicks <= kReturnTicks);
  const int start = cause.tick;
  if (cause.change == nullptr) {
    const int length = cause.glide.end - start;
    if (length == 0) return {start, start, start};
    const int gone = start + std::min(kLeavingTicks, length / 2);
    const int comes = std::max(gone, start + length * 4 / 5);
    return {gone, comes, comes + kComingTicks};
  }
  if (cause.change->is_timed) {
    const int end = cause.change->span.end;
    const int gone = start + (end - start) * 3 / 10;
    return {gone, gone, end};
  }
  if (entrance == Entrance::kCut) return {start, start, start};
  const bool pops = entrance == Entrance::kPop;
  const int gone = start + (!replaces ? 0 : pops ? kQuickLeavingTicks : kLeavingTicks);
  return {gone, gone, gone + (pops ? kPoppingTicks : kComingTicks)};
}

Ease ease_of(const Handover::Cause& cause) {
  if (cause.change != nullptr && cause.change->ease != Ease::kInOut) return cause.change->ease;
  return cause.entrance == Entrance::kPop    ? Ease::kBack
         : cause.entrance == Entrance::kType ? Ease::kLinear
                                             : Ease::kInOut;
}

}  // namespace

void Handover::show(std::vector<ShownItem> next, const Cause& cause, std::vector<PageItem>& items) {
  const auto is_among = [](const std::vector<ShownItem>& list, const ShownItem& each) {
    return std::ranges::count(list, each.item, &ShownItem::item) > 0;
  };
  const auto leaves = [&](const ShownItem& each) { return !is_among(next, each); };
  const auto stays = [&](const ShownItem& each) { return is_among(shown_, each); };
  // Words that cut in also cut out.
  const Entrance entrance = std::ranges::all_of(next, stays) ? exit_ : cause.entrance;
  // The first frame is whole, as a thumbnail.
  const HandoverTimes times = std::exchange(has_opened_, true)
                                  ? times_of(cause, entrance, std::ranges::any_of(shown_, leaves))
                                  : HandoverTimes{};
  // Words that are still on their way out must be gone before any others come.
  if (cause.tick >= gone_) leaving_.clear();
  for (const ShownItem& old : shown_) {
    if (leaves(old)) leaving_.push_back(old);
  }
  std::erase_if(leaving_, std::not_fn(leaves));
  if (!std::ranges::equal(next, shown_, {}, &ShownItem::item, &ShownItem::item)) {
    gone_ = times.gone;
    for (const ShownItem& old : leaving_) items[old.item].presence.change({cause.tick, gone_}, 0);
  }
  for (const ShownItem& each : next) {
    PageItem& item = items[each.item];
    item.reach.enclose(Rect::at(each.corner, item.size));
    if (const auto old = std::ranges::find(shown_, each.item, &ShownItem::item);
        old != shown_.end()) {
      if (old->corner != each.corner) item.corner.change(cause.glide, each.corner);
      continue;
    }
    item.corner.change({times.comes, times.comes}, each.corner);
    item.presence.change({times.comes, times.whole}, 1, ease_of(cause));
  }
  shown_ = std::move(next);
  exit_ = entrance == Entrance::kCut ? entrance : Entrance::kFade;
}

}  // namespace letterstrings
