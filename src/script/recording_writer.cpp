#include "script/recording_writer.h"

#include "base/limits.h"
#include "base/timing.h"

namespace letterstrings {

Sample sample_for(int tick, std::optional<Vec2> position, bool down) {
  constexpr std::int64_t kStepsPerSecond = 10'000;
  const std::int64_t steps = (tick * kStepsPerSecond + kTicksPerSecond - 1) / kTicksPerSecond;
  Sample sample{.time = static_cast<double>(steps) / kStepsPerSecond};
  if (!position) return sample;
  const auto rounded = [](double at) {
    return std::floor(std::clamp(at, -limits::kCoordinate, limits::kCoordinate) * 100 + 0.5) / 100;
  };
  sample.position = {rounded(position->x), rounded(position->y)};
  sample.down = down;
  return sample;
}

std::string recording_text(std::span<const Sample> samples, int version, char separator) {
  std::string text = fmt::format("# version {0}\ntime{1}x{1}y{1}down\n", version, separator);
  for (const Sample& sample : samples) {
    const std::string place =
        sample.position ? fmt::format("{}{}{}", sample.position->x, separator, sample.position->y)
                        : std::string(1, separator);
    text += fmt::format("{1}{0}{2}{0}{3}\n", separator, sample.time, place, int{sample.down});
  }
  return text;
}

}  // namespace letterstrings
