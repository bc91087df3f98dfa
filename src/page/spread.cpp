#include "page/spread.h"

#include <limits>

#include "page/stack.h"

namespace letterstrings {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::max();

/// The most that a logo may take, as shares of the grid's unit. The eye judges it by its area, so a
/// wordmark may be wider than a disc, up to a point.
struct LogoLimit {
  double side = 0;  ///< Of a square with the area of its box.
  double width = 0;
};

std::optional<LogoLimit> logo_limit(const SpreadRequest& request, const Typography& type) {
  const std::optional<WordSlot>& words = request.words;
  if (!request.subject.is_logo() || (!words && !request.is_end_card)) return std::nullopt;
  // Over one line of words, there is room for more.
  if (request.is_end_card)
    return words && words->size.y > 0.12 * type.grid().unit ? LogoLimit{0.31, 0.7}
                                                            : LogoLimit{0.38, 0.72};
  if (is_beside(words->position)) return LogoLimit{0.42, 0.58};
  if (words->position == CaptionPosition::kTop) return LogoLimit{0.4, 0.68};
  if (type.is_over_backdrop()) return LogoLimit{0.18, 0.4};
  return type.is_announcement() ? LogoLimit{0.3, 0.44} : LogoLimit{0.36, 0.56};
}

/// The most page units to a stage unit.
double most_scale(const SpreadRequest& request, const Typography& type) {
  const PageGrid& grid = type.grid();
  const Vec2 size = request.subject.body.size();
  const double side = std::sqrt(size.x * size.y);
  if (grid.is_strip && request.words && is_beside(request.words->position)) {
    const double height = std::max(1.05 * request.words->size.y, 0.08 * grid.unit);
    return std::min({height / size.y, height / side, 2.5 * height / size.x});
  }
  const std::optional<LogoLimit> limit = logo_limit(request, type);
  if (!limit) return kUnbounded;
  const Subject::Kind kind = request.subject.kind;
  const double unit = grid.unit * (kind == Subject::Kind::kPair     ? 1.8
                                   : kind == Subject::Kind::kLockup ? 1.25
                                                                    : 1);
  return std::min(
      {limit->side * unit / side, limit->width * unit / size.x, 0.9 * grid.area.width() / size.x});
}

/// The subject as a leaf. Its threads may reach `overhang` below its frame.
Stack subject_leaf(const Subject& subject, const Rect& shown, double most, double overhang) {
  return Stack::flexible([=](Vec2 room) {
    const double upper = subject.body.bottom - shown.top;
    double scale = std::min({most, room.x / shown.width(), (room.y + overhang) / shown.height()});
    if (subject.kind != Subject::Kind::kTexture) scale = std::min(scale, room.y / upper);
    const double solid = std::min(room.y, upper * scale);
    const double height = std::max(solid, shown.height() * scale - overhang);
    // Under a low shape, threads are a good part of what is seen.
    constexpr double kMostTrail = 0.45;
    return Measure{{shown.width() * scale, height}, std::min(height - solid, kMostTrail * solid)};
  });
}

/// The middle of the picture as the eye finds it, or of a safe area that lies elsewhere.
Vec2 aim_of(const Typography& type, const Rect& region, const std::optional<WordSlot>& words) {
  constexpr double kOpticalMiddle = 0.475;
  const PageGrid& grid = type.grid();
  const bool keeps_left =
      words && words->align == Align::kLeft && (grid.is_strip || !is_beside(words->position));
  const double x = keeps_left ? region.left : region.centre().x;
  if (grid.is_strip) return {x, region.centre().y};
  // Low in a corner, the group leaves a backdrop to be seen. Apps cover the foot of an upright
  // picture.
  if (keeps_left && words->position == CaptionPosition::kBottom && type.is_over_backdrop())
    return {x, (grid.size.height > 1.4 * grid.size.width ? 0.63 : 1) * grid.size.height};
  return {x, kOpticalMiddle * grid.size.height};
}

/// Threads end raggedly, and so seem to keep a gap of their own. A wordmark needs more, or it would
/// run on into the words.
double gap_share(const Subject& subject, const Rect& shown, CaptionPosition position) {
  if (position == CaptionPosition::kBottom && shown.bottom > subject.body.bottom) return 0.75;
  return subject.is_wordmark() && position != CaptionPosition::kTop ? 1.5 : 1;
}

/// Where words go if they lie over a view that the user chose.
Vec2 edge_of(const Rect& region, const WordSlot& words) {
  const double x = words.align == Align::kLeft ? region.left : region.centre().x;
  switch (words.position) {
    case CaptionPosition::kLeft: return {region.left, region.centre().y};
    case CaptionPosition::kRight: return {region.right, region.centre().y};
    case CaptionPosition::kBottom: return {x, region.bottom};
    case CaptionPosition::kTop: break;
  }
  return {x, region.top};
}

Stack grouped(Stack subject, Stack words, const WordSlot& slot, double gap) {
  std::vector<Stack> parts = {std::move(words), std::move(subject)};
  if (slot.position == CaptionPosition::kRight || slot.position == CaptionPosition::kBottom)
    std::swap(parts.front(), parts.back());
  return is_beside(slot.position)
             ? Stack::row(std::move(parts), gap)
             : Stack::column(std::move(parts), gap, slot.align == Align::kLeft ? 0 : 0.5);
}

}  // namespace

Spread spread_of(const SpreadRequest& request, const Spec& spec, const Typography& type) {
  const PageGrid& grid = type.grid();
  const auto& [subject, is_end_card, slot, has_header] = request;
  // A shot without words keeps the margins of those that have them.
  const bool has_words = !spec.captions.empty() || spec.has_cards;
  const Rect region = type.between_bands(has_words ? grid.area : grid.safe, has_header);
  Spread spread;
  Stack words = slot ? Stack::fixed(slot->size).into(spread.words) : Stack();
  if (spec.camera.view) {
    if (slot) words.place(region, edge_of(region, *slot));
    spread.group = spread.words;
    return spread;
  }

  const Rect shown = is_end_card ? subject.body : slot ? subject.whole : subject.extent;
  double most = most_scale(request, type);
  // A shape that loses its threads should not swell into their room.
  if (is_end_card && !subject.is_logo())
    most =
        std::min(most, spread_of({subject, false, slot, has_header}, spec, type).subject.scale());
  const bool is_lowest =
      (!slot || slot->position != CaptionPosition::kBottom) && region.bottom >= grid.area.bottom;
  const bool may_overhang =
      is_lowest && (!slot || is_beside(slot->position) || grid.lowest > grid.safe.bottom);
  const double overhang = may_overhang ? grid.lowest - region.bottom : 0;
  Rect frame;
  Stack group = subject_leaf(subject, shown, most, overhang).into(frame);
  if (slot) {
    group = grouped(std::move(group), std::move(words), *slot,
                    gap_share(subject, shown, slot->position) * type.gap(slot->position))
                .padded(type.padding())
                .into(spread.group);
  }
  group.place(region, aim_of(type, region, slot));
  spread.subject = {shown,
                    Rect::at(frame.corner(), shown.size() * (frame.width() / shown.width()))};
  return spread;
}

Vec2 corner_in(const Rect& frame, const WordSlot& slot, const TextBlock& block) {
  const Vec2 spare = frame.size() - block.size;
  const double across = slot.align == Align::kCentre                 ? 0.5
                        : block.direction == Direction::kRightToLeft ? 1
                                                                     : 0;
  const double down = is_beside(slot.position)                 ? 0.5
                      : slot.position == CaptionPosition::kTop ? 1
                                                               : 0;
  return frame.corner() + Vec2{across * spare.x, down * spare.y};
}

namespace {

Rect top_band(const Typography& type) {
  const Rect& area = type.grid().area;
  return Rect::at(area.corner(), {area.width(), type.band_height()});
}

}  // namespace

HeaderFrames place_header(const TextBlock& words, const Spec& spec, const Typography& type) {
  Rect band = top_band(type);
  Vec2 aim{type.grid().is_wide() ? band.left : band.centre().x, band.centre().y};
  if (type.assets().badge && is_on_top(spec.badge.corner)) {
    const Rect badge = place_badge(spec, type).grown(type.band_height(), 0);
    if (is_on_left(spec.badge.corner)) {
      band.left = badge.right;
      aim.x = band.right;
    } else {
      band.right = badge.left;
      aim.x = band.left;
    }
  }
  HeaderFrames frames;
  const std::shared_ptr<const Artwork>& logo = type.assets().header_logo;
  Stack::row({logo ? Stack::fixed(type.small_size(*logo)).into(frames.logo) : Stack(),
              Stack::fixed(words.size).into(frames.words)},
             type.header_gap())
      .into(frames.whole)
      .place(band, aim);
  // Capitals look level with a logo when the space for descenders is left out.
  frames.words =
      frames.words.moved({0, std::min(0.1 * words.em, band.bottom - frames.words.bottom)});
  return frames;
}

Rect place_badge(const Spec& spec, const Typography& type) {
  const Rect& area = type.grid().area;
  const Corner corner = spec.badge.corner;
  const Rect band =
      top_band(type).moved({0, is_on_top(corner) ? 0 : area.height() - type.band_height()});
  Rect frame;
  Stack::fixed(type.small_size(*type.assets().badge))
      .into(frame)
      .place(band, {is_on_left(corner) ? band.left : band.right, band.centre().y});
  return frame;
}

}  // namespace letterstrings
