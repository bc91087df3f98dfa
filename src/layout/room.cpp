#include "layout/room.h"

#include "spec/stage.h"

namespace letterstrings {

namespace {

/// The greatest share of a room's height that a shape takes. A wide picture has less height to
/// spare for threads.
double subject_share(double room_aspect) { return mix(0.7, 0.78, smoothstep(room_aspect - 1)); }

Arrangement round_subject(const Rect& shape, double room_aspect, double share) {
  constexpr double kMostDrop = 0.72;  // As a share of the shape's longer side.
  const double width = shape.width();
  const double height = shape.height();
  const double room_height = std::max(width / room_aspect, height / share);
  const double above = std::max(stage::kOpticalCentre * room_height - height / 2, 0.0);
  const double least = (1 - share) * room_height;
  const double drop =
      std::min(std::max(room_height - above - height, least), kMostDrop * std::max(width, height));
  return {drop, room_height * std::sqrt(room_aspect)};
}

/// A logo beside a caption does not fill its room, so its letters follow its own size instead.
Arrangement round_modest_logo(const Rect& shape, double room_aspect) {
  const double side =
      std::max(2.1 * std::sqrt(shape.width() * shape.height()), 1.6 * shape.width());
  const double drop = round_subject(shape, room_aspect, subject_share(room_aspect)).drop;
  return {std::clamp(drop, 0.22 * side, 0.26 * side), side};
}

}  // namespace

double free_shape_aspect(double room_aspect) { return room_aspect / subject_share(room_aspect); }

double best_shape_aspect(double room_aspect) {
  return std::max(1.0, free_shape_aspect(room_aspect));
}

Arrangement arrange(const Rect& shape, const FigureSpec& spec) {
  constexpr double kWordsShare = 0.84;  // Entries must be read, so their shape takes more.
  const double room_aspect = spec.room_aspect.value_or(1);
  if (spec.shares_room && spec.is_logo()) return round_modest_logo(shape, room_aspect);
  // Under a caption the room is low, and threads need more of it.
  constexpr double kCaptionedShare = 0.62;
  if (!spec.is_original())
    return round_subject(shape, room_aspect,
                         spec.has_words()   ? kWordsShare
                         : spec.shares_room ? kCaptionedShare
                                            : subject_share(room_aspect));
  const double width = shape.width();
  const double height = shape.height();
  // The blob is centred together with its threads. They are long enough to swing, though a wide
  // picture has less to spare, and are never the larger part.
  const double least = mix(0.62, 0.46, smoothstep(room_aspect - 1)) * height;
  const double most = 1.05 * std::max(width, height);
  const double drop = std::max(std::min(width / room_aspect - height, most), least);
  const double room_height = std::max(height + drop, width / room_aspect);
  return {drop, room_height * std::sqrt(room_aspect)};
}

}  // namespace letterstrings
