#include "cli/commands.h"

#include "base/limits.h"
#include "base/strings.h"
#include "io/files.h"
#include "io/input_file.h"
#include "settings/layer.h"

namespace letterstrings {

void Session::report_diagnostics() const {
  console.report(diagnostics);
  if (call.strict) diagnostics.refuse_warnings();
}

std::filesystem::path Session::scene_file() const {
  return call.operands.empty() ? "" : call.operands.front();
}

Layer Session::read_scene() const {
  return call.operands.empty() ? Layer() : Assets().scene(scene_file(), diagnostics);
}

void refuse_json_clash(const Invocation& call, const std::filesystem::path& picture) {
  if (!call.json) return;
  if (is_standard_output(picture)) {
    refuse({"--json"}, "the picture is going to standard output too; write it to a file");
  }
  for (const auto& report : {call.reports.manifest, call.reports.sheet, call.reports.gallery}) {
    if (is_standard_output(report)) {
      refuse({"--json"},
             "a manifest, sheet or gallery is going to standard output too; name a file");
    }
  }
}

}  // namespace letterstrings
