#include "cli/results.h"

#include <nlohmann/json.hpp>

#include "base/strings.h"

namespace letterstrings {
namespace {

using Json = nlohmann::ordered_json;

std::string line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json name_or_null(const std::filesystem::path& path) {
  return path.empty() ? Json() : Json(path.string());
}

}  // namespace

std::string scene_json(const Plan& plan, const std::optional<std::string>& output, int frames,
                       double seconds, std::int64_t bytes, const Diagnostics& diagnostics) {
  return line({{"output", name_or_null(output.value_or(""))},
               {"seed", plan.scene->seed},
               {"width", plan.size.width},
               {"height", plan.size.height},
               {"fps", plan.rate.denominator == 1 ? Json(plan.rate.numerator)
                                                  : Json(plan.rate.per_second())},
               {"frames", frames},
               {"duration", seconds},
               {"bytes", bytes},
               {"warnings", diagnostics.warnings}});
}

std::string batch_json(const Manifest& manifest, const Reports& reports, int kept,
                       const Diagnostics& diagnostics) {
  const int failed = manifest.failed();
  Json json = {{"clips", manifest.clips.size()},
               {"kept", kept},
               {"failed", failed},
               {"bytes", manifest.bytes()},
               {"manifest", name_or_null(reports.manifest)},
               {"sheet", name_or_null(reports.sheet)},
               {"gallery", name_or_null(reports.gallery)},
               {"warnings", diagnostics.warnings}};
  if (failed > 0) json["error"] = counted(failed, "clip") + " failed";
  return line(json);
}

std::string output_json(const std::string& output) {
  return line({{"output", output}, {"warnings", Json::array()}});
}

std::string url_json(const std::string& url, const Diagnostics& diagnostics) {
  return line({{"url", url}, {"warnings", diagnostics.warnings}});
}

std::string error_json(std::string_view message) { return line({{"error", message}}); }

}  // namespace letterstrings
