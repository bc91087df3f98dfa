#include "settings/presets.h"

namespace letterstrings {

KeyTexts Preset::keys() const {
  // Feeds show the first frame, so every preset starts settled.
  return {{"output.size", size},
          {"output.fps", fps},
          {"camera.safe_area", safe_area},
          {"pose", "settled"},
          {"loop", loop ? "true" : "false"},
          {"output.format", format}};
}

const std::vector<Preset>& presets() {
  constexpr std::string_view kUnderControls = "14%, 11%, 35%, 11%";
  static const std::vector<Preset> all = {
      {.name = "reels",
       .size = "1080x1920",
       .safe_area = kUnderControls,
       .room = 0.61,
       .loop = true,
       .limits = {.least_seconds = 3,
                  .most_seconds = 900,
                  .least_fps = 23,
                  .most_fps = 60,
                  .most_megabytes = 300,
                  .most_megabits_per_second = 25}},
      {.name = "tiktok",
       .size = "1080x1920",
       .safe_area = kUnderControls,
       .room = 0.61,
       .loop = true,
       .limits = {.most_seconds = 180, .least_fps = 23, .most_fps = 60, .most_megabytes = 4000}},
      {.name = "shorts",
       .size = "1080x1920",
       .safe_area = kUnderControls,
       .room = 0.61,
       .loop = true,
       .limits = {.most_seconds = 180}},
      {.name = "youtube", .size = "1920x1080", .room = 1.86},
      {.name = "x",
       .size = "720x720",
       .room = 1,
       .loop = true,
       .limits = {.least_seconds = 0.5,
                  .most_seconds = 1200,
                  .most_fps = 60,
                  .most_megabytes = 512,
                  .most_gif_megabytes = 15,
                  .most_gif_frames = 350,
                  .largest_picture = {1280, 1024}}},
      {.name = "linkedin",
       .size = "1080x1350",
       .limits = {.least_seconds = 3,
                  .most_seconds = 1800,
                  .least_fps = 10,
                  .most_fps = 60,
                  .least_megabytes = 0.075,
                  .most_megabytes = 500}},
      {.name = "github", .size = "720x900", .limits = {.most_megabytes = 10}},
      {.name = "readme",
       .size = "560x700",
       .fps = "25",
       .loop = true,
       .format = "gif",
       .limits = {.most_megabytes = 10}},
      {.name = "square", .size = "1080x1080", .room = 1},
      {.name = "banner",
       .size = "1280x400",
       .fps = "25",
       .room = 3.4,
       .loop = true,
       .format = "gif",
       .limits = {.most_megabytes = 10}},
  };
  return all;
}

const Preset* find_preset(std::string_view name) {
  for (const Preset& preset : presets()) {
    if (preset.name == name) return &preset;
  }
  return nullptr;
}

}  // namespace letterstrings
