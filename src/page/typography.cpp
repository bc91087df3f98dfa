// Chooses one size of type for the whole clip. It tries a few sizes from the largest down, and
// takes the first at which every caption sits well: its title wraps at most once, or twice in a
// narrow column, and the words leave the shape most of the height. A caption that would not even
// fit its room at the smallest size has no say. It shrinks by itself when it is set.

#include "page/typography.h"

#include <algorithm>
#include <array>

namespace letterstrings {

Typography::Typography(const Spec& spec, PageAssets assets)
    : spec_(&spec), assets_(std::move(assets)), grid_(spec.output.size, spec.camera) {
  // In a strip and over a backdrop, titles are small already.
  const double subtitle_size =
      std::min(1.0, spec.caption.subtitle_size * (grid_.is_strip       ? 1.25
                                                  : is_over_backdrop() ? 1.1
                                                                       : 1));
  for (const CaptionText& text : spec.captions)
    captions_.emplace_back(text, assets_.fonts, subtitle_size);
  for (const CaptionText& text : spec.headers)
    headers_.emplace_back(text, assets_.fonts, subtitle_size);
  is_announcement_ = std::ranges::any_of(captions_, [](const Wording& caption) {
    return caption.has(TextRole::kEyebrow) || caption.has(TextRole::kAddress);
  });
  em_ = choose_em();
}

bool Typography::is_bare() const { return captions_.empty() && headers_.empty() && !assets_.badge; }

double Typography::band_height() const {
  return std::min({0.062 * grid_.unit, 0.16 * grid_.area.height(), 0.12 * grid_.area.width()});
}

Vec2 Typography::small_size(const Artwork& logo) const {
  constexpr double kMostWidths = 3.6;  // In heights. A wordmark would otherwise outweigh the clip.
  const double widest = std::min(kMostWidths * band_height(), 0.3 * grid_.area.width());
  const Vec2 size = picture_rect(logo.pixels.size()).size();
  return size * std::min(band_height() / size.y, widest / size.x);
}

Rect Typography::between_bands(Rect region, bool has_header) const {
  const double band = 1.8 * band_height();
  const bool has_badge = assets_.badge != nullptr;
  if (has_header || (has_badge && is_on_top(spec_->badge.corner)))
    region.top = grid_.area.top + band;
  if (has_badge && !is_on_top(spec_->badge.corner)) region.bottom = grid_.area.bottom - band;
  return region;
}

bool Typography::is_over_backdrop() const {
  return spec_->backdrop.pixels && std::ranges::all_of(spec_->figures, &FigureSpec::is_logo);
}

Rect Typography::body() const {
  return between_bands(grid_.area, !headers_.empty()).grown(-padding().x, -padding().y);
}

Vec2 Typography::padding() const {
  if (!grid_.is_strip) return {};
  const double above =
      std::min({0.03 * grid_.unit, 0.15 * grid_.area.height(), 0.06 * grid_.area.width()});
  return {1.25 * above, above};
}

double Typography::gap(CaptionPosition position) const {
  if (grid_.is_strip) return is_beside(position) ? padding().x : 0.6 * padding().y;
  return is_beside(position) ? std::min(0.14 * grid_.unit, 0.12 * body().width())
                             : std::min(0.075 * grid_.unit, 0.09 * body().height());
}

Vec2 Typography::room_for(CaptionPosition position) const {
  const Vec2 all = body().size();
  if (is_beside(position)) return {(grid_.is_strip ? 0.7 : 0.52) * all.x, all.y};
  return {std::min(all.x, (is_over_backdrop() ? 0.84 : 1.25) * grid_.unit), 0.58 * all.y};
}

std::vector<CaptionPosition> Typography::sides_of(const Wording& caption) const {
  if (const auto position = spec_->caption.position_of(caption.text())) return {*position};
  if (grid_.is_strip) return {CaptionPosition::kRight};
  if (!grid_.is_wide() || is_over_backdrop()) return {CaptionPosition::kTop};
  return {CaptionPosition::kTop, CaptionPosition::kLeft};
}

double Typography::choose_em() const {
  // As shares of the grid's unit.
  constexpr std::array kSizes = {0.104, 0.096, 0.088, 0.08, 0.073, 0.066};
  constexpr double kStripShare = 0.52;
  constexpr double kBackdropShare = 0.86;
  constexpr std::size_t kLastStepToSaveALine = 3;
  const double unit = grid_.unit * (grid_.is_strip       ? kStripShare
                                    : is_over_backdrop() ? kBackdropShare
                                                         : 1);
  std::size_t step = 0;
  for (const Wording& caption : captions_) {
    for (const CaptionPosition side : sides_of(caption)) {
      const Vec2 room = room_for(side);
      if (!caption.fits(kSizes.back() * unit, room)) continue;
      // A wide page's words are likely to stand beside the shape, so they may crowd it from above.
      const bool is_tight = !is_beside(side) && !grid_.is_wide();
      const Vec2 ample{room.x, is_tight ? 0.8 * room.y : room.y};
      const auto first_step = [&](int most_wraps) {
        std::size_t i = 0;
        while (i + 1 < kSizes.size() && !(caption.fits(kSizes[i] * unit, ample) &&
                                          caption.wraps(kSizes[i] * unit, room.x) <= most_wraps))
          ++i;
        return i;
      };
      const bool is_narrow = is_beside(side) || grid_.area.height() > 1.3 * grid_.area.width();
      std::size_t own = first_step(grid_.is_strip ? 0 : 1);
      if (own > kLastStepToSaveALine && is_narrow && !grid_.is_strip)
        own = std::max<std::size_t>(first_step(2), 1);
      step = std::max(step, own);
    }
  }
  return kSizes[step] * unit;
}

TextBlock Typography::caption(int index, CaptionPosition position, Align align) const {
  const Wording& wording = captions_[index];
  return wording.set(em_ * spec_->caption.size * wording.text().style.size, room_for(position),
                     align);
}

TextBlock Typography::header(int index) const {
  constexpr double kEmShare = 0.6;  // Of the band's height.
  double width = grid_.area.width();
  if (assets_.header_logo) width -= small_size(*assets_.header_logo).x + header_gap();
  if (assets_.badge && is_on_top(spec_->badge.corner))
    width -= small_size(*assets_.badge).x + band_height();
  return headers_[index].set(kEmShare * band_height(), {width, band_height()}, Align::kLeft);
}

double Typography::room_aspect() const {
  Rect room = is_bare()
                  ? hanging_rect(spec_->output.size, spec_->camera)
                  : between_bands(captions_.empty() ? grid_.safe : grid_.area, !headers_.empty());
  if (!is_bare() && (!assets_.badge || is_on_top(spec_->badge.corner))) room.bottom = grid_.lowest;
  Vec2 taken;
  for (int i = 0; i < std::ssize(captions_); ++i) {
    const CaptionPosition side = sides_of(captions_[i]).front();
    const Vec2 size = caption(i, side, Align::kCentre).size + Vec2{gap(side), gap(side)};
    if (is_beside(side)) {
      taken.x = std::max(taken.x, size.x);
    } else {
      taken.y = std::max(taken.y, size.y);
    }
  }
  constexpr double kMostInStrip = 2.5;  // There the subject is small, however short its words are.
  const Vec2 left = room.size() - taken;
  const double most = grid_.is_strip && !captions_.empty() ? kMostInStrip : 10;
  // Rounded, so that a size which is a pixel off these proportions has the same motion.
  return std::clamp(round_to_int(50 * std::min(left.x / left.y, most)) / 50.0, 0.1, most);
}

}  // namespace letterstrings
