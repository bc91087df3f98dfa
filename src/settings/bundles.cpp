#include "settings/bundles.h"

namespace letterstrings {

KeyTexts Theme::keys(Threads threads) const {
  const bool lone = threads == Threads::kOne;
  return {{"look.background", background},
          {"look.ink", lone && !lone_ink.empty() ? lone_ink : ink},
          // An accent tells the held thread from the others, if there are any.
          {"look.accent", lone ? "none" : accent},
          {"look.pin", pin},
          {"look.held", held},
          {"look.node", node}};
}

const std::vector<Theme>& themes() {
  static const std::vector<Theme> all = {
      {"paper", "#f2f1ec", "#141310", "none", "#c8402a", "#e08a00"},
      {"night", "radial(#141a26, #0b0e14)", "linear(#eaf2ff, #93c5fd, #60a5fa)", "#fbbf24",
       "#f87171", "#fbbf24", "#93c5fd", "#60a5fa"},
      {"carbon", "radial(#1b1b1f, #0d0d0f)", "#f5f5f2", "none", "#ff7a66", "#ffffff"},
      {"terminal", "#07100b", "linear(#b6ffce, #3ee07f, #23b45f)", "#ffffff", "#ffffff", "#ffd866"},
      {"blueprint", "#123f8c", "#f1f6ff", "#ffd84d", "#ff9a8a", "#ffd84d"},
      {"sunset", "linear(#1b1038, #451a4a)", "linear(#ffe29a, #ff9d6c, #ff6f9f)", "#ffffff",
       "#ffffff", "#7ee7ff"},
      {"syntax", "#1a1c26", "syntax", "#ffffff", "#ff8fa3", "#ffffff"},
      {"riso", "#fbf3e4", "linear(#e5304c, #8a2fa8, #1747c9)", "#101010", "#101010", "#f2a100"},
      {"poster", "#ffd23f", "#17130a", "#d81e0b", "#d81e0b", "#ffffff"},
  };
  return all;
}

const std::vector<KindRow>& kinds() {
  static const std::vector<KindRow> all = {
      {"strings", Kind::kStrings, Threads::kMany, {{"look.theme", "paper"}}},
      {"rope",
       Kind::kRope,
       Threads::kOne,
       {{"look.theme", "night"},
        {"threads.style", "cord"},
        {"output.size", "1280x800"},
        {"physics.gravity", "0.4"},
        {"physics.damping", "0.992"},
        {"physics.breeze", "0"},
        {"physics.stir", "0"},
        {"physics.grab_radius", "26"},
        {"physics.release", "drop"},
        {"camera.margin", "0%"}}},
      {"cloth",
       Kind::kCloth,
       Threads::kMany,
       {{"look.theme", "paper"},
        {"physics.stiffness", "3"},
        // A cloth as tall as the picture would lean out of it in a stronger breeze.
        {"physics.breeze", "0.07"},
        {"physics.stir", "2"},
        {"physics.stir_radius", "130"}}}};
  return all;
}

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
       .loop = true,
       .limits = {.least_seconds = 3,
                  .most_seconds = 900,
                  .least_fps = 23,
                  .most_fps = 60,
                  .most_megabytes = 300,
                  .most_megabits_per_second = 25,
                  .most_width = 1920,
                  .most_sound_kilobits_per_second = 128,
                  .takes_edit_list = false,
                  .formats = {Format::kMp4, Format::kMov}}},
      {.name = "tiktok",
       .size = "1080x1920",
       .safe_area = kUnderControls,
       .loop = true,
       .limits = {.most_seconds = 180,
                  .least_fps = 23,
                  .most_fps = 60,
                  .most_megabytes = 4000,
                  .largest_picture = {4096, 4096},
                  .least_side = 360}},
      {.name = "shorts",
       .size = "1080x1920",
       .safe_area = kUnderControls,
       .loop = true,
       .limits = {.most_seconds = 180}},
      {.name = "youtube", .size = "1920x1080"},
      {.name = "x",
       .size = "720x720",
       .loop = true,
       .limits = {.least_seconds = 0.5,
                  .most_seconds = 1200,
                  .most_fps = 60,
                  .most_megabytes = 512,
                  .most_gif_megabytes = 15,
                  .most_gif_frames = 350,
                  .largest_picture = {1280, 1024},
                  .most_proportion = 3,
                  .formats = {Format::kMp4, Format::kGif}}},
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
       .limits = {.most_megabytes = 10, .formats = {Format::kGif}}},
      {.name = "square", .size = "1080x1080"},
      {.name = "banner",
       .size = "1280x400",
       .fps = "25",
       .loop = true,
       .format = "gif",
       .limits = {.most_megabytes = 10, .formats = {Format::kGif}}},
  };
  return all;
}

const Preset* find_preset(std::string_view name) {
  for (const Preset& preset : presets()) {
    if (preset.name == name) return &preset;
  }
  return nullptr;
}

bool is_for_a_gif(const Settings& settings) {
  const Preset* preset = find_preset(settings.output.preset);
  return preset != nullptr && preset->format == "gif";
}

}  // namespace letterstrings
