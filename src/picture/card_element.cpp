// Paints a card: its threads, its faces from the last to the first, and the yarn of a knit. A knit
// lays its rows from the top down. The stitches of a row are shared among a few strands, each of
// which goes to and fro, so the letters that are still rising hang below it as a zigzag of yarn. A
// row's letters fade as the crisp face comes down over it. Unravelling is the same, backwards.

#include <algorithm>

#include "base/portable_math.h"
#include "base/random.h"
#include "picture/element.h"

namespace letterstrings {
namespace {

struct DrawnFace {
  Rect frame;  ///< At rest, on whole pixels.
  Rect page_frame;
  CardFace::Kind kind = CardFace::Kind::kSign;
  std::shared_ptr<const TextBlock> words;
  /// The first of its pictures in the atlas. A face of words has one for each step of its count, in
  /// each look.
  int picture = 0;
};

class CardPainter {
 public:
  CardPainter(DealtCard dealt, const Page& page, Size size, const std::vector<Look>& looks,
              Atlas& atlas)
      : card_(std::move(dealt.card)),
        scale_(page.scale_for(size)),
        unit_(page.unit * scale_),
        bottom_(size.height) {
    for (const Letter& letter : card_->letters)
      glyphs_.push_back(letter.shape.outline.empty()
                            ? -1
                            : atlas.add(letter.shape.placed({thread_em(), thread_em()}, {})));
    choose_sayings();
    const auto inks = std::make_shared<std::vector<PageInks>>();
    for (const Look& look : looks) inks->push_back(look.words);
    for (const CardFace& face : card_->faces) {
      DrawnFace& made = faces_.emplace_back(
          DrawnFace{resting_pixels(face, page, size), face.frame, face.kind, face.words});
      if (!face.words) continue;
      const Size pixels{round_to_int(made.frame.width()), round_to_int(made.frame.height())};
      const std::size_t steps = face.words->steps.size() + 1;
      for (std::size_t i = 0; i < looks.size() * steps; ++i) {
        const int number = atlas.add_picture([=, &face, card = card_, scale = scale_] {
          return drawn_face(face, *card, i % steps, (*inks)[i / steps], pixels, scale);
        });
        if (i == 0) made.picture = number;
      }
    }
    if (faces_.front().words) return;
    CardPicture& picture = dealt.picture;
    constexpr int kYarnColumns = 64;
    yarn_colors_ = resized(picture.whole, picture.whole.box(), {kYarnColumns, kYarnColumns});
    faces_.front().picture = atlas.add_exact_picture(std::move(picture.whole));
    close_ = picture.close.width() > 0 ? atlas.add_exact_picture(std::move(picture.close))
                                       : faces_.front().picture;
  }

  void operator()(const Instant& now, DrawList& list) const {
    const double tick = now.pose->tick;
    if (!card_->flight.spans(tick)) return;
    const CardPose pose = card_->flight.at(tick);
    if (pose.opacity == 0 || pose.knitted == 0) return;
    const Color ink =
        faded(now.looks.blended([](const Look& look) { return look.words.accent_or_title(); }),
              pose.opacity);
    for (const int side : {0, 1}) {
      const double length = distance(card_->hanging.hooks[side], card_->hanging.anchors[side]);
      paint_thread(pose.threads[side], sayings_[side], length * scale_,
                   faded(ink, smoothstep(pose.knitted / kRise - 0.5)), *now.atlas, list);
    }
    if (card_->cue.card.entrance == CardEntrance::kCount && !card_->cue.card.has_body())
      paint_spray(tick - card_->count().end, ink, *now.atlas, list);
    for (std::size_t i = faces_.size(); i-- > 0;) {
      if (i > 0 && !pose.threads.front().nodes.empty() && pose.knitted == 1)
        paint_ties(pose, i, ink, list);
      list.emplace_back(face_item(i, pose, now));
    }
    if (pose.knitted < 1) paint_yarn(pose.knitted, ink, now, list);
  }

 private:
  /// The shares of a knit's time in which a letter rises, and in which it fades into the face.
  static constexpr double kRise = 0.26;
  static constexpr double kCrisping = 0.12;
  static constexpr double kPitchEms = 1.08;  ///< From letter to letter on a thread.

  [[nodiscard]] double thread_em() const { return 0.03 * unit_; }
  [[nodiscard]] double line_width() const { return std::max(1.0, 0.0026 * unit_); }
  /// Round all the faces.
  [[nodiscard]] Rect whole_frame() const {
    Rect frame = faces_.front().frame;
    frame.enclose(faces_.back().frame);
    return frame;
  }

  /// Each thread says all of the card's heading if that shows on it, or else one half of it. If
  /// that is still too long, they take its two longest words that show, or stay bare, since a scrap
  /// of a sentence would look like a mistake.
  void choose_sayings() {
    constexpr int kLeastLetters = 5;  // The first word may have one fewer.
    const auto& [hooks, anchors] = card_->hanging;
    const double units = std::min(hooks[0].y - std::max(anchors[0].y, 0.0),
                                  hooks[1].y - std::max(anchors[1].y, 0.0));
    const int most = static_cast<int>(units * scale_ / (kPitchEms * thread_em()) - 0.3);
    const Range all{0, static_cast<int>(glyphs_.size()) - 1};  // The last is a space.
    sayings_ = {all, all};
    if (all.count <= most) return;
    // A comma would hang from a thread by itself.
    const auto without_pause = [&](Range run) {
      const bool pauses =
          run.count > 0 && card_->letters[run.end() - 1].text.find_first_of(",;:") == 0;
      return Range{run.first, run.count - int{pauses}};
    };
    std::vector<Range> words;
    for (int first = 0, end = 0; end <= all.count; ++end) {
      if (glyphs_[end] >= 0) continue;
      const int longer = std::max(end, all.count - end - 1);
      if (longer <= most && longer < std::max(sayings_[0].count, sayings_[1].count))
        sayings_ = {without_pause({0, end}), Range{end + 1, all.count - end - 1}};
      const Range word = without_pause({first, end - first});
      if (word.count >= kLeastLetters - int{first == 0} && word.count <= most)
        words.push_back(word);
      first = end + 1;
    }
    if (sayings_[0].count <= most) return;
    if (words.size() < 2) words.clear();
    std::ranges::stable_sort(words, std::greater(), &Range::count);
    words.resize(2);
    std::ranges::partial_sort_copy(words, sayings_, {}, &Range::first, &Range::first);
  }

  /// The words run down the thread, and end at the card. `length` is the thread's at rest,
  /// in pixels.
  void paint_thread(const CardThread& thread, Range words, double length, Color ink,
                    const Atlas& atlas, DrawList& list) const {
    const std::span<const Vec2> nodes = thread.nodes;
    for (const std::span<const Vec2> part :
         {nodes.first(thread.held), nodes.subspan(thread.held)}) {
      StrokeItem line{.width = line_width(), .color = faded(ink, 0.55)};
      for (const Vec2 node : part) line.points.push_back(quantised(node * scale_));
      if (line.points.size() > 1) list.emplace_back(std::move(line));
    }
    // One letter alone would look like a stray mark.
    if (nodes.empty() || words.count < 2) return;
    const double links = static_cast<double>(nodes.size() - 1);
    for (int count = 0; count < words.count; ++count) {
      const double along = (double(count) + 0.8) * kPitchEms * thread_em() / length * links;
      if (along >= links) return;
      const auto link = static_cast<std::size_t>(along);
      const int glyph = glyphs_[words.end() - 1 - count];
      if (glyph < 0 || link + 1 == thread.held) continue;
      const Vec2 up = nodes[link + 1] - nodes[link];
      list.emplace_back(atlas.place(glyph, (nodes[link] + up * (along - double(link))) * scale_,
                                    unit_or({-up.y, up.x}, {1, 0}), ink));
    }
  }

  /// The two short threads by which a face hangs from the one above.
  void paint_ties(const CardPose& pose, std::size_t face, Color ink, DrawList& list) const {
    const Rect& above = faces_[face - 1].page_frame;
    const Rect& own = faces_[face].page_frame;
    for (const Vec2 hook : card_->hanging.hooks) {
      const Vec2 from = pose.faces[face - 1].placed(above, {hook.x, above.centre().y});
      const Vec2 to = pose.faces[face].placed(own, {hook.x, own.centre().y});
      list.emplace_back(
          StrokeItem{{quantised(from * scale_), quantised(to * scale_)}, 1.6 * line_width(), ink});
    }
  }

  /// The part of the picture that a push towards its focus has come to.
  [[nodiscard]] Rect window_at(double tick, Vec2 size) const {
    const CardCue& cue = card_->cue;
    const auto [start, stop] = card_->push();
    const double pushed = smoothstep((std::min<double>(tick, cue.leaves) - start) / (stop - start));
    if (!cue.card.focus || pushed == 0) return {0, 0, 1, 1};
    // It ends on whole pixels of the close picture.
    const auto corner = [](double focus, double pixels) {
      return std::floor(std::clamp(focus - 0.25, 0.0, 0.5) * 2 * pixels) / (2 * pixels);
    };
    const Vec2 end{corner(cue.card.focus->x, size.x), corner(cue.card.focus->y, size.y)};
    return Rect::at(end * pushed, Vec2{1, 1} * mix(1, 0.5, pushed));
  }

  [[nodiscard]] FaceItem face_item(std::size_t index, const CardPose& pose,
                                   const Instant& now) const {
    const DrawnFace& face = faces_[index];
    const FacePose& moved = pose.faces[index];
    const Rect whole = whole_frame();
    const double crisp = whole.top + whole.height() * (pose.knitted - kRise - kCrisping / 2) /
                                         (1 - kRise - kCrisping);
    FaceItem item{.picture = face.picture,
                  .video_frame = now.videos->of(card_->number),
                  .centre = face.frame.centre() + moved.offset * scale_,
                  .right = moved.right,
                  .size = face.frame.size(),
                  .shown = std::clamp((crisp - face.frame.top) / face.frame.height(), 0.0, 1.0),
                  .opacity = opacity_level(pose.opacity)};
    const LookMix::Part chief = now.looks.chief();
    if (face.words) {
      item.picture += static_cast<int>(chief.index * (face.words->steps.size() + 1) +
                                       step_at(*face.words, card_->count(), now.pose->tick));
    } else if (item.window = window_at(now.pose->tick, item.size); item.window.width() < 1) {
      item.picture = close_;
    }
    if (face.kind == CardFace::Kind::kLetters) return item;
    const bool on_dark = luma(chief.look->words.behind()) < 128;
    item.radius = 0.019 * unit_;
    item.shadow_reach = (face.kind == CardFace::Kind::kItem ? 0.025 : 0.05) * unit_;
    item.shadow_opacity = on_dark ? 150 : 62;
    item.rim = on_dark ? Color{255, 255, 255, 34} : Color{0, 0, 0, 24};
    return item;
  }

  /// Letters that leap from behind a number as it lands, `since` ticks ago. The air slows them, and
  /// they sink as they fade.
  void paint_spray(double since, Color ink, const Atlas& atlas, DrawList& list) const {
    constexpr int kLetters = 260;
    constexpr double kTicks = 64;
    if (since <= 0 || since >= kTicks) return;
    const double age = since / kTicks;
    const double spread = 1 - (1 - age) * (1 - age) * (1 - age) * (1 - age);
    const Rect& frame = faces_.front().frame;
    Random random(card_->number, "spray");
    for (int i = 0; i < kLetters; ++i) {
      const Vec2 way = portable::direction(portable::kTau * random.next());
      const double reach = random.between(0.08, 0.62) * unit_;
      const double spin = 7 * random.centred();
      const double scale = random.between(0.7, 1.7);
      const int glyph = glyphs_[i % glyphs_.size()];
      if (glyph < 0) continue;
      const Vec2 from = frame.centre() + Vec2{way.x * frame.width(), way.y * frame.height()} * 0.45;
      list.emplace_back(
          atlas.place(glyph, from + way * (reach * spread) + Vec2{0, 0.2 * unit_ * age * age},
                      portable::direction(spin * spread),
                      faded(ink, 0.7 * smoothstep(6 * age) * (1 - smoothstep(2.5 * age - 1.5))),
                      scale, 0.01 * unit_));
    }
  }

  /// A picture's yarn has its colours, where those can be seen.
  [[nodiscard]] Color yarn_color(Vec2 share, Color ink, Color behind) const {
    if (yarn_colors_.width() == 0) return ink;
    const Color color =
        yarn_colors_.row(int(share.y * yarn_colors_.height()))[int(share.x * yarn_colors_.width())];
    return color_difference(color, behind) > 50 ? color : ink;
  }

  void paint_yarn(double knitted, Color ink, const Instant& now, DrawList& list) const {
    constexpr int kStrandColumns = 7;
    constexpr double kScale = 0.9;
    const Rect whole = whole_frame();
    const double em = kScale * thread_em();
    const int columns = std::max(1, round_to_int(whole.width() / (0.62 * em)));
    const int rows = std::max(1, round_to_int(whole.height() / em));
    const double depth = bottom_ - whole.top + em;
    const Color behind = now.looks.parts.front().look->words.behind();
    for (int stitch = 0; stitch < rows * columns; ++stitch) {
      const int row = stitch / columns;
      const int column = stitch % columns;
      const int in_strand = column % kStrandColumns;
      const double turn = (row + (row % 2 == 0 ? in_strand : kStrandColumns - 1 - in_strand) /
                                     double{kStrandColumns}) /
                          rows;
      const double late = knitted - kRise - turn * (1 - kRise - kCrisping);
      const int glyph = glyphs_[stitch % glyphs_.size()];
      if (glyph < 0 || late <= -kRise || late >= kCrisping) continue;
      const double left = std::max(-late, 0.0) / kRise;
      const Vec2 share{(column + 0.5) / columns, (row + 0.5) / rows};
      const Vec2 home = whole.corner() + Vec2{share.x * whole.width(), share.y * whole.height()};
      const double strand =
          whole.left + std::min(column - in_strand + kStrandColumns / 2.0, double(columns)) /
                           columns * whole.width();
      const double sway = portable::sin(7 * left + strand / unit_ * 23) * 0.02 * depth * left;
      const Vec2 at{mix(home.x, strand, 0.6 * smoothstep(2 * left)) + sway,
                    home.y + depth * left * mix(0.12, 1, left)};
      list.emplace_back(now.atlas->place(
          glyph, at, {1, 0},
          faded(yarn_color(share, ink, behind), 1 - smoothstep(2 * late / kCrisping - 1)), kScale,
          left * depth / 10));
    }
  }

  std::shared_ptr<const HungCard> card_;
  double scale_;                  ///< Pixels to a page unit.
  double unit_;                   ///< The grid's, in pixels.
  double bottom_;                 ///< The picture's, in pixels.
  std::vector<int> glyphs_;       ///< For each of the card's letters; -1 for a space.
  std::array<Range, 2> sayings_;  ///< The letters on each thread.
  std::vector<DrawnFace> faces_;
  int close_ = 0;  ///< The picture for a push towards the focus.
  Image yarn_colors_;
};

}  // namespace

Element card_element(DealtCard card, const Page& page, Size picture, const std::vector<Look>& looks,
                     Atlas& atlas) {
  return CardPainter(std::move(card), page, picture, looks, atlas);
}

}  // namespace letterstrings
