#include "layout/room.h"

#include <numeric>

#include "settings/presets.h"
#include "settings/versions.h"

namespace letterstrings {

std::optional<double> room_of(const Settings& settings) {
  if (settings.shape.room || !behaviour_of(settings).fills_room) return settings.shape.room;
  const Preset* preset = find_preset(settings.output.preset);
  return (preset == nullptr ? Preset() : *preset).room;
}

void note_unlike_room(const Settings& settings, Diagnostics& diagnostics) {
  const std::optional<double> room = room_of(settings);
  const bool has_word = settings.shape.from<ShapeText>() != nullptr || settings.shape.has_label();
  if (!room || !has_word || settings.shape.room || settings.camera.view ||
      !settings.given.contains("output.size"))
    return;
  const auto [width, height] = settings.output.size;

  const double unlike = double(width) / height / *room;
  if (unlike < 1.5 && unlike > 1 / 1.5) return;
  const int common = std::gcd(width, height);
  diagnostics.note(settings.place_of("output.size"),
                   "a size does not rearrange the words and threads; to fill this picture, add "
                   "--set shape.room={}",
                   width > 10 * height   ? "10:1"
                   : height > 10 * width ? "1:10"
                                         : fmt::format("{}:{}", width / common, height / common));
}

double best_shape_aspect(double room) { return std::max(1.0, 1.6 * room); }

Arrangement arrange(const Rect& shape, double room) {
  const double width = shape.width();
  const double height = shape.height();
  // Long enough to swing, though a wide picture has less to spare; and never the larger part.
  const double least = mix(0.62, 0.46, smoothstep(room - 1)) * height;
  const double most = 1.05 * std::max(width, height);
  const double drop = std::max(std::min(width / room - height, most), least);
  const double room_height = std::max(height + drop, width / room);
  return {drop, room_height * std::sqrt(room)};
}

}  // namespace letterstrings
