// Gives a card its faces and its words. The words are set first, and the body takes what they
// leave: beside them in a wide page, and otherwise above them. A list's heading stands over it,
// between its threads. A card with no body is its own subject, as large letters if its heading is
// short, and else as a sign.

#include "cards/card_layout.h"

#include <algorithm>

#include "base/strings.h"
#include "cards/counter.h"
#include "cards/listing.h"
#include "page/stack.h"
#include "text/markup.h"

namespace letterstrings {
namespace {

using FaceKind = CardFace::Kind;

std::shared_ptr<const TextBlock> shared(TextBlock block) {
  return std::make_shared<const TextBlock>(std::move(block));
}

/// Whether the heading can stand as large letters, in a few lines. One of middling length does so
/// only in place of a plain sign, and not of a placard.
bool is_short(const Card& card, bool wants_placard) {
  const int most_columns = wants_placard ? 18 : 32;
  constexpr std::size_t kMostLineBytes = 90;
  int columns = 0;
  Segments graphemes(card.heading.text, Segments::Unit::kGrapheme);
  while (const std::optional<std::string_view> grapheme = graphemes.next()) {
    if (is_emoji(*grapheme) || *grapheme == kCodeMark) return false;
    columns += classify(*grapheme) == GraphemeClass::kWide ? 2 : 1;
  }
  return !trimmed(card.heading.text).empty() && columns <= most_columns &&
         card.line.text.size() <= kMostLineBytes;
}

class CardSetter {
 public:
  CardSetter(const Card& card, Size picture, const Spec& spec, const Typography& type)
      : card_(&card),
        picture_(picture_rect(picture).size()),
        spec_(&spec),
        type_(&type),
        unit_(type.grid().unit),
        region_(type.between_bands(type.grid().area, !spec.headers.empty())) {}

  CardLayout set(bool wants_placard) {
    if (!card_->has_body()) {
      is_short(*card_, wants_placard) ? set_letters() : set_sign(wants_placard);
      return std::move(made_);
    }
    const bool is_picture = std::holds_alternative<Card::Picture>(card_->body);
    const bool is_list = std::holds_alternative<Card::List>(card_->body);
    const bool is_upright =
        is_picture && picture_.x < 0.8 * picture_.y && region_.width() > 0.95 * region_.height();
    if (type_->grid().is_wide() || is_upright) return set_beside();
    const double width = (is_list ? 0.74 : 1) * region_.width();
    Stack words = words_leaf(card_->heading, {width, 0.3 * region_.height()}, Align::kCentre);
    // A picture needs every pixel, so it may have the page's margins.
    if (is_picture)
      region_ = {type_->grid().safe.left, region_.top, type_->grid().safe.right, region_.bottom};
    std::vector<Stack> parts = {body_leaf(), std::move(words)};
    if (is_list) std::swap(parts.front(), parts.back());
    place(Stack::column(std::move(parts), gap(), 0.5));
    return std::move(made_);
  }

 private:
  [[nodiscard]] double gap() const { return std::min(0.052 * unit_, 0.08 * region_.height()); }
  [[nodiscard]] double heading_em() const {
    return std::min(type_->em(), 0.078 * unit_ * spec_->caption.size);
  }
  /// Inside a sign, in a room of this size.
  [[nodiscard]] Vec2 padding(Vec2 room) const {
    return Vec2{1.1, 1} * std::min({0.055 * unit_, 0.08 * room.x, 0.12 * room.y});
  }

  void place(const Stack& stack) {
    constexpr double kOpticalMiddle = 0.485;
    stack.place(region_, {region_.centre().x, kOpticalMiddle * type_->grid().size.height});
    for (CardFace& face : made_.faces) face.frame = face.frame.moved(body_.corner());
    if (made_.words) made_.words_corner = words_.corner();
  }

  CardLayout set_beside() {
    const double width = (type_->grid().is_wide() ? 0.31 : 0.45) * region_.width();
    Stack words = words_leaf(card_->heading, {width, region_.height()}, Align::kLeft);
    const double gutter = std::min(0.11 * unit_, 0.075 * region_.width());
    place(Stack::row({std::move(words), body_leaf()}, gutter));
    if (made_.words) {
      // Every card's words start at the margin, and its body is in the middle of the other column.
      // The columns are not fixed in the stack, since a wide body may take what short words leave.
      const double column = std::min(region_.left + width + gutter, region_.right - body_.width());
      const Vec2 shift{(column + region_.right) / 2 - body_.centre().x, 0};
      made_.words_corner.x = region_.left;
      for (CardFace& face : made_.faces) face.frame = face.frame.moved(shift);
    }
    return std::move(made_);
  }

  /// With its number counting up, if its title is the heading of a card that counts.
  [[nodiscard]] TextBlock block_of(const CaptionText& text, const PlacedText& credit,
                                   const PageFonts& fonts, double em, Vec2 room,
                                   Align align) const {
    constexpr double kLineSize = 0.52;
    const auto set = [&](const PlacedText& title) {
      return Wording({title, text.subtitle}, fonts, kLineSize, credit).set(em, room, align);
    };
    const bool counts =
        card_->entrance == CardEntrance::kCount && text.title.text == card_->heading.text;
    return counts ? counting_block(text.title, fonts.title, align, set) : set(text.title);
  }

  /// The heading, the line and the credit; nothing if all are empty.
  Stack words_leaf(const PlacedText& heading, Vec2 room, Align align) {
    if (trimmed(heading.text + card_->line.text + card_->credit.text).empty()) return {};
    // Under large letters, the line is larger too.
    const double em = (card_->has_body()              ? 1
                       : card_->line.text.size() > 24 ? 1.3
                                                      : 1.7) *
                      heading_em();
    made_.words = shared(
        block_of({heading, card_->line}, card_->credit, type_->assets().fonts, em, room, align));
    return Stack::fixed(made_.words->size).into(words_);
  }

  Stack body_leaf() {
    return Stack::flexible([this](Vec2 room) {
             std::visit([&](const auto& body) { this->add_faces(body, room); }, card_->body);
             return Measure{{made_.faces.back().frame.right, made_.faces.back().frame.bottom}};
           })
        .into(body_);
  }

  /// A board round the block, with a width of at least `least_width`.
  void add_sign(TextBlock block, Vec2 padding, double least_width, double share_on_left) {
    const Vec2 size{std::max(block.size.x + 2 * padding.x, least_width),
                    block.size.y + 2 * padding.y};
    const Vec2 corner{padding.x + share_on_left * (size.x - 2 * padding.x - block.size.x),
                      padding.y};
    const Rect content = Rect::at(corner, block.size);
    made_.faces.push_back({FaceKind::kSign, Rect::at({}, size), content, shared(std::move(block))});
  }

  void add_faces(std::monostate /*none*/, Vec2 /*room*/) {}

  void add_faces(const Card::Picture& /*picture*/, Vec2 room) {
    constexpr double kMostEnlargement = 3;
    // The share of its room that a small picture must fill to stand alone.
    constexpr double kLeastShare = 0.55;
    const double most = kMostEnlargement * unit_ / 1080;
    const double fitting = std::min(room.x / picture_.x, room.y / picture_.y);
    const Vec2 size = picture_ * std::min(most, fitting);
    // An icon, or a sliver, lies in the middle of a board.
    const double side = std::min({0.42 * unit_, room.x, room.y});
    const bool is_icon = most < kLeastShare * fitting;
    const Vec2 least = is_icon ? Vec2{side, side} : Vec2{side, side} * 0.25;
    const Vec2 frame{std::max(size.x, least.x), std::max(size.y, least.y)};
    const Vec2 content =
        is_icon ? size * std::min(1.0, 0.66 * std::min(frame.x / size.x, frame.y / size.y)) : size;
    made_.faces.push_back(
        {FaceKind::kPicture, Rect::at({}, frame), Rect::at((frame - content) * 0.5, content)});
  }

  void add_faces(const Card::Code& code, Vec2 room) {
    const Vec2 inside = padding(room) * 0.85;
    TextBlock listing = set_listing(code, type_->assets().fonts.code, 0.03 * unit_, 0.062 * unit_,
                                    room - inside * 2, card_->heading.place);
    // A knit brings it on row by row already.
    if (card_->entrance != CardEntrance::kKnit) add_typing(listing);
    add_sign(std::move(listing), inside, std::min(room.x, 0.7 * unit_), 0);
  }

  void add_faces(const Card::Quotation& quotation, Vec2 room) {
    PageFonts fonts = type_->assets().fonts;
    fonts.title = fonts.label;
    const Vec2 inside = padding(room);
    const Vec2 measure{std::min(room.x, 1.1 * unit_) - 2 * inside.x, room.y - 2 * inside.y};
    add_sign(block_of({quotation.text, {}}, {}, fonts, 0.056 * unit_, measure, Align::kLeft),
             inside, std::min(room.x, 0.6 * unit_), 0);
  }

  /// The signs are all alike, in their size and in that of their type.
  void add_faces(const Card::List& list, Vec2 room) {
    constexpr double kGapShare = 0.26;  // Of a sign's height.
    PageFonts fonts = type_->assets().fonts;
    fonts.title = fonts.label;
    fonts.title_tracking = 0;
    const auto count = static_cast<double>(list.items.size());
    const double width = std::min(room.x, 0.92 * unit_);
    const double most_height = room.y / (count + kGapShare * (count - 1));
    double em = std::min({0.062 * unit_, most_height / 2.2, width / 10});
    const Vec2 inside = Vec2{0.8, 0.62} * em;
    const double indent = 0.85 * em;
    const Vec2 measure{width - 2 * inside.x - indent, most_height - 1.2 * inside.y};
    const auto set = [&](const PlacedText& item) {
      return block_of({item, {}}, {}, fonts, em, measure, Align::kLeft);
    };
    // One very long item should not make the others small.
    const double least_em = 0.72 * em;
    for (const PlacedText& item : list.items) em = std::max(least_em, std::min(em, set(item).em));
    double height = 0;
    for (const PlacedText& item : list.items) {
      made_.faces.push_back({.kind = FaceKind::kItem, .words = shared(set(item))});
      height =
          std::max(height, std::min(most_height, made_.faces.back().words->size.y + 2 * inside.y));
    }
    for (double top = 0; CardFace & face : made_.faces) {
      const TextBlock& block = *face.words;
      const bool from_right = block.direction == Direction::kRightToLeft;
      face.frame = Rect::at({0, top}, {width, height});
      // A block ends under its descenders, so it looks level a little below the middle.
      const double spare = (height - block.size.y) / 2;
      face.content =
          Rect::at({from_right ? width - inside.x - indent - block.size.x : inside.x + indent,
                    spare + std::min(spare, 0.1 * em)},
                   block.size);
      top += height + kGapShare * std::min(height, 3 * em);
    }
  }

  void set_sign(bool wants_placard) {
    const Vec2 room{std::min(region_.width(), 1.5 * unit_), region_.height()};
    const Vec2 inside = padding(room) * 1.15;
    const bool has_heading = !trimmed(card_->heading.text).empty();
    const CaptionText text =
        has_heading ? CaptionText{card_->heading, card_->line} : CaptionText{card_->line, {}};
    // The less it says, the larger it says it.
    const double length = double(text.title.text.size()) + double(text.subtitle.text.size()) / 3;
    const double em =
        mix(type_->grid().is_wide() ? 1.6 : 1.45, 0.8, smoothstep((length - 25) / 90)) *
        heading_em();
    TextBlock block =
        block_of(text, card_->credit, type_->assets().fonts, em, room - inside * 2, Align::kLeft);
    add_sign(std::move(block), inside, std::min(room.x, 0.6 * unit_), 0.5);
    if (wants_placard) made_.faces.front().kind = FaceKind::kPlacard;
    place(Stack::fixed(made_.faces.front().frame.size()).into(body_));
  }

  void set_letters() {
    PageFonts fonts = type_->assets().fonts;
    fonts.title = fonts.display;
    // Its threads need room to pass a header.
    region_.top += std::min(0.06 * unit_, 0.08 * region_.height());
    Stack words = words_leaf({}, {region_.width(), 0.3 * region_.height()}, Align::kCentre);
    const Stack letters =
        Stack::flexible([&](Vec2 room) {
          room = {std::min(room.x, 1.3 * unit_), std::min(room.y, 0.5 * unit_)};
          TextBlock block =
              block_of({card_->heading, {}}, {}, fonts, 0.3 * unit_, room, Align::kCentre);
          const Rect frame = Rect::at({}, block.size);
          made_.faces.push_back({FaceKind::kLetters, frame, frame, shared(std::move(block))});
          return Measure{frame.size()};
        }).into(body_);
    place(Stack::column({letters, std::move(words)}, 0.5 * gap(), 0.5));
  }

  const Card* card_;
  Vec2 picture_;
  const Spec* spec_;
  const Typography* type_;
  double unit_;
  Rect region_;
  /// Where the stack has put its two leaves.
  Rect body_;
  Rect words_;
  CardLayout made_;
};

}  // namespace

CardLayout lay_out_card(const Card& card, int number, Size picture, const Spec& spec,
                        const Typography& type) {
  return CardSetter(card, picture, spec, type).set((number + spec.motion.seed) % 2 == 1);
}

}  // namespace letterstrings
