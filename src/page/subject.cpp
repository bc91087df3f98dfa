#include "page/subject.h"

#include <algorithm>

namespace letterstrings {

Subject subject_of(const FigureSpec& spec, const Layout& layout, const Figure& figure,
                   const Rect& extent) {
  Subject subject{figure.hangs_low ? Subject::Kind::kTexture : Subject::Kind::kContent,
                  figure.subject, extent, extent};
  if (!figure.artwork || spec.is_original()) return subject;
  const bool starts_curled = spec.pose == StartPose::kBuilt && &figure == layout.figures.data();
  subject.whole = figure.subject;
  if (figure.nodes.count > 0) subject.whole.bottom = extent.bottom;
  for (const int node : figure.nodes.each()) {
    subject.whole.include(layout.hanging[node]);
    if (starts_curled) subject.whole.include(layout.rig.start[node]);
  }
  if (spec.is_logo() && !figure.artwork->whole)
    subject.kind = spec.shape.beside        ? Subject::Kind::kPair
                   : spec.shape.has_label() ? Subject::Kind::kLockup
                                            : Subject::Kind::kLogo;
  return subject;
}

CaptionPosition usual_position(std::span<const Subject> subjects, int figure, bool is_end_card,
                               const Spec& spec, const Typography& type) {
  const PageGrid& grid = type.grid();
  if (spec.camera.view) return grid.is_strip ? CaptionPosition::kBottom : CaptionPosition::kTop;
  if (grid.is_strip) return CaptionPosition::kRight;
  const double aspect = grid.area.width() / grid.area.height();
  if (is_end_card && (subjects[figure].is_logo() || type.is_announcement() || spec.has_cards)) {
    constexpr double kLeastBannerAspect = 2.6;
    return aspect > kLeastBannerAspect ? CaptionPosition::kRight : CaptionPosition::kBottom;
  }
  if (type.is_over_backdrop()) return CaptionPosition::kBottom;
  const auto leaves_room_beside = [&](const Subject& each) {
    return (each.is_logo() && !each.is_wordmark()) ||
           aspect > 1.5 * each.extent.width() / each.extent.height();
  };
  if (grid.is_wide() && std::ranges::all_of(subjects, leaves_room_beside))
    return CaptionPosition::kLeft;
  // A name belongs under its logo, unless long threads hang there. Above a wordmark, it would read
  // as a second headline.
  const auto leads = [&](const Subject& each) {
    return each.is_logo() &&
           (each.whole == each.body || type.is_announcement() || each.is_wordmark());
  };
  return std::ranges::all_of(subjects, leads) ? CaptionPosition::kBottom : CaptionPosition::kTop;
}

Align usual_align(CaptionPosition position, bool is_end_card, const Typography& type) {
  const bool is_in_corner =
      position == CaptionPosition::kBottom && type.is_over_backdrop() && !is_end_card;
  return is_beside(position) || is_in_corner ? Align::kLeft : Align::kCentre;
}

}  // namespace letterstrings
