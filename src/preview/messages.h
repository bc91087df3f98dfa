#pragma once

#include <string>
#include <string_view>

#include "preview/studio.h"

/// The JSON that passes between the page and the server. page/api.js has the same types.
namespace letterstrings::preview {

std::string status_json(const Status& status, const std::filesystem::path& scene_file);
std::string take_json(int number, const std::filesystem::path& file);
/// With the command that replays the take, and the line that plays it in the clip's script.
std::string saved_json(const Take& take, const std::filesystem::path& file, const Loaded& clip);

struct Touches {
  int from = 0;
  std::vector<Touch> each;
};

/// Refuses any other form, and more than a few seconds of them.
Touches read_touches(std::string_view json);

}  // namespace letterstrings::preview
