#pragma once

#include "cli/console.h"
#include "cli/invocation.h"

namespace letterstrings {

/// One run of one command. Each returns the exit status, or throws an Error.
struct Session {
  const Invocation& call;
  Console& console;
  Diagnostics& diagnostics;

  /// Prints the diagnostics so far, and refuses any warning under --strict.
  void report_diagnostics() const;
  /// Empty if no scene file is named.
  [[nodiscard]] std::filesystem::path scene_file() const;
  [[nodiscard]] Layer read_scene() const;
};

int run_render(const Session& session);
int run_still(const Session& session);
int run_trace(const Session& session);
int run_check(const Session& session);
int run_preview(const Session& session);
int run_batch(const Session& session);
int run_gather(const Session& session);
int run_init(const Session& session);
int run_templates(const Session& session);

/// Refuses --json if `picture` or a report would share standard output with it.
void refuse_json_clash(const Invocation& call, const std::filesystem::path& picture = {});

}  // namespace letterstrings
