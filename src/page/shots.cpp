#include "page/shots.h"

#include <algorithm>
#include <limits>

namespace letterstrings {
namespace {

constexpr int kNever = std::numeric_limits<int>::max();

int index_of(const CaptionText& text, const std::vector<CaptionText>& among) {
  const auto found = std::ranges::find(among, text);
  return found == among.end() ? -1 : static_cast<int>(found - among.begin());
}

/// Walks the changes of the caption, or those of the header.
class WordChanges {
 public:
  /// `known` are the spec's texts, by which the changes are renumbered.
  WordChanges(const ChangingWords& words, const std::vector<CaptionText>& known, int last_tick)
      : left_(words.changes), last_tick_(last_tick) {
    for (const CaptionText& text : words.texts) indices_.push_back(index_of(text, known));
  }

  [[nodiscard]] int next_tick() const {
    return left_.empty() || left_.front().span.start > last_tick_ ? kNever
                                                                  : left_.front().span.start;
  }

  /// Takes the changes that are over when the clip starts.
  void take_opening(int& shown) {
    for (; !left_.empty() && left_.front().span.end == 0; left_ = left_.subspan(1)) show(shown);
  }

  /// Takes the changes that start at this tick, and returns the last of them.
  const CaptionChange* take(int tick, int& shown) {
    const CaptionChange* last = nullptr;
    for (; next_tick() <= tick; left_ = left_.subspan(1)) last = show(shown);
    return last;
  }

 private:
  const CaptionChange* show(int& shown) const {
    shown = left_.front().text < 0 ? -1 : indices_[left_.front().text];
    return left_.data();
  }

  std::span<const CaptionChange> left_;
  int last_tick_;
  std::vector<int> indices_;
};

}  // namespace

std::vector<Shot> shots_of(const Spec& spec, const Timeline& timeline) {
  const int loop_ticks = spec.motion.loop_ticks;
  const int last_tick = loop_ticks > 0 ? return_tick(loop_ticks) : kNever;
  WordChanges captions(timeline.captions, spec.captions, last_tick);
  WordChanges headers(timeline.headers, spec.headers, last_tick);
  std::span<const CameraMove> moves = timeline.camera;

  Shot shot{.caption = index_of(spec.opening_caption, spec.captions)};
  captions.take_opening(shot.caption);
  headers.take_opening(shot.header);
  for (const CameraMove& move : moves) {
    if (move.span.end == 0) shot.is_end_card = move.is_end_card;
  }
  std::vector<Shot> shots;
  for (;;) {
    shots.push_back(shot);
    shot.tick = std::min({captions.next_tick(), headers.next_tick(),
                          moves.empty() ? kNever : moves.front().span.start});
    if (shot.tick == kNever) return shots;
    shot.caption_change = captions.take(shot.tick, shot.caption);
    shot.header_change = headers.take(shot.tick, shot.header);
    const auto later = std::ranges::find_if(
        moves, [&](const CameraMove& move) { return move.span.start > shot.tick; });
    shot.moves = {moves.begin(), later};
    moves = {later, moves.end()};
    if (shot.moves.empty()) continue;
    shot.figure = shot.moves.back().figure;
    shot.is_end_card = shot.moves.back().is_end_card;
  }
}

}  // namespace letterstrings
