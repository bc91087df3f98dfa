#pragma once

#include <filesystem>
#include <optional>

#include "batch/manifest.h"
#include "batch/reports.h"
#include "plan/plan.h"

/// What --json prints: one object on one line.
namespace letterstrings {

/// For a clip or a still of `frames` frames; with no `output`, for a check.
std::string scene_json(const Plan& plan, const std::optional<std::string>& output, int frames,
                       double seconds, std::int64_t bytes, const Diagnostics& diagnostics);
std::string batch_json(const Manifest& manifest, const Reports& reports, int kept,
                       const Diagnostics& diagnostics);
std::string output_json(const std::string& output);
std::string url_json(const std::string& url, const Diagnostics& diagnostics);
std::string error_json(std::string_view message);

}  // namespace letterstrings
