#include "cli/commands.h"

#include "base/limits.h"
#include "base/strings.h"
#include "io/input_file.h"
#include "settings/scene_file.h"

namespace letterstrings {

void Session::report_diagnostics() const {
  console.report(diagnostics);
  if (call.strict) diagnostics.refuse_warnings();
}

std::filesystem::path Session::scene_file() const {
  return call.operands.empty() ? "" : call.operands.front();
}

Layer Session::read_scene() const {
  if (call.operands.empty()) return {};
  const std::string text = decode_text(read_bytes(scene_file(), limits::kSceneMegabytes, "scene"),
                                       {scene_file().string()});
  if (trimmed(text).empty()) diagnostics.warn({scene_file().string()}, "the scene file is empty");
  return parse_scene(text, scene_file());
}

}  // namespace letterstrings
