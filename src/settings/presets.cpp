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
  constexpr std::string_view kWhole = "0%, 0%, 0%, 0%";
  constexpr std::string_view kUnderControls = "14%, 11%, 35%, 11%";
  static const std::vector<Preset> all = {
      {"reels",
       "1080x1920",
       "60",
       kUnderControls,
       true,
       "mp4",
       {.least_seconds = 3,
        .most_seconds = 900,
        .least_fps = 23,
        .most_fps = 60,
        .most_megabytes = 300,
        .most_megabits_per_second = 25}},
      {"tiktok",
       "1080x1920",
       "60",
       kUnderControls,
       true,
       "mp4",
       {.most_seconds = 180, .least_fps = 23, .most_fps = 60, .most_megabytes = 4000}},
      {"shorts", "1080x1920", "60", kUnderControls, true, "mp4", {.most_seconds = 180}},
      {"youtube", "1920x1080", "60", kWhole, false, "mp4", {}},
      {"x",
       "720x720",
       "60",
       kWhole,
       true,
       "mp4",
       {.least_seconds = 0.5,
        .most_seconds = 1200,
        .most_fps = 60,
        .most_megabytes = 512,
        .most_gif_megabytes = 15,
        .most_gif_frames = 350,
        .largest_picture = {1280, 1024}}},
      {"linkedin",
       "1080x1350",
       "60",
       kWhole,
       false,
       "mp4",
       {.least_seconds = 3,
        .most_seconds = 1800,
        .least_fps = 10,
        .most_fps = 60,
        .least_megabytes = 0.075,
        .most_megabytes = 500}},
      {"github", "720x900", "60", kWhole, false, "mp4", {.most_megabytes = 10}},
      {"readme", "560x700", "25", kWhole, true, "gif", {.most_megabytes = 10}},
      {"square", "1080x1080", "60", kWhole, false, "mp4", {}},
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
