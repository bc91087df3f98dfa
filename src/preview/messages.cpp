#include "preview/messages.h"

#include <nlohmann/json.hpp>

namespace letterstrings::preview {
namespace {

using Json = nlohmann::json;

std::string text_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Cues that change the picture come first, if there are more than a scrubber can show.
Json cues_json(std::vector<ListedCue> cues, int ticks) {
  constexpr std::size_t kMostCues = 400;
  constexpr std::size_t kLongestText = 200;
  std::erase_if(cues, [&](const ListedCue& cue) { return cue.tick >= ticks; });
  std::ranges::stable_partition(cues, &ListedCue::shows);
  cues.resize(std::min(cues.size(), kMostCues));
  std::ranges::stable_sort(cues, {}, &ListedCue::tick);
  Json list = Json::array();
  for (const ListedCue& cue : cues) {
    list.push_back({{"seconds", to_seconds(cue.tick)},
                    {"line", cue.line},
                    {"text", cue.text.substr(0, kLongestText)},
                    {"shows", cue.shows}});
  }
  return list;
}

}  // namespace

std::string status_json(const Status& status, const std::filesystem::path& scene_file) {
  const Loaded& clip = status.clip;
  const Plan& plan = clip.showing->plan();
  const Proportions* proportions = status.choices.proportions;
  return text_of({{"revision", status.revision},
                  {"error", status.problem()},
                  {"warnings", clip.diagnostics.warnings},
                  {"notices", clip.diagnostics.notices},
                  {"seed", status.seed()},
                  {"isSeedChosen", status.choices.seed.has_value()},
                  {"proportions", proportions == nullptr ? "" : proportions->name},
                  {"clip",
                   {{"revision", status.clip_revision},
                    {"name", scene_file.string()},
                    {"command", clip.command},
                    {"seed", plan.scene->seed},
                    {"hasScript", clip.init.empty()},
                    {"width", clip.raster.size.width},
                    {"height", clip.raster.size.height},
                    {"fps", plan.rate.per_second()},
                    {"frames", plan.frames},
                    {"hasSound", plan.has_sound()},
                    {"cues", cues_json(clip.showing->cues(), plan.ticks)}}}});
}

std::string take_json(int number, const std::filesystem::path& file) {
  return text_of(
      {{"number", number}, {"mostSeconds", Take::kMostSeconds}, {"file", file.string()}});
}

std::string saved_json(const Take& take, const std::filesystem::path& file, const Loaded& clip) {
  return text_of({{"command", take.command(file)},
                  {"init", clip.init},
                  {"script", clip.script.string()},
                  {"line", "play " + quoted_for_script(seen_from(clip.script, file).string())}});
}

Touches read_touches(std::string_view json) {
  constexpr std::size_t kMostTouches = std::size_t{4} * kTicksPerSecond;
  try {
    const Json message = Json::parse(json);
    const Json& from = message.at("from");
    const Json& list = message.at("touches");
    if (!from.is_number_unsigned() || from > INT32_MAX || !list.is_array() ||
        list.size() > kMostTouches)
      refuse({}, "a take goes on from a whole tick, by at most {} touches", kMostTouches);
    Touches touches{from.get<int>()};
    for (const Json& touch : list) {
      touches.each.push_back(
          touch.is_null() ? Touch{}
                          : Touch{Vec2{touch.at("x").get<double>(), touch.at("y").get<double>()},
                                  touch.at("down").get<bool>()});
    }
    return touches;
  } catch (const Json::exception& error) {
    refuse({}, "these are not touches: {}", error.what());
  }
}

}  // namespace letterstrings::preview
