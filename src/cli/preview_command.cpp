#include "cli/browser.h"
#include "cli/commands.h"
#include "cli/results.h"
#include "io/files.h"
#include "preview/server.h"
#include "script/recording.h"

namespace letterstrings {

int run_preview(const Session& session) {
  const Invocation& call = session.call;
  if (!names_recording(call.recording) || is_stream(call.recording))
    refuse({"--record"}, "a recording is a file whose name ends in .csv or .tsv");
  preview::Studio studio(session.scene_file(), call.flags, [&](const preview::Status& status) {
    Console console(call.quiet);
    if (status.error.empty()) return console.report(status.diagnostics);
    console.error({Error::Blame::kInput, status.error});
  });
  session.diagnostics = studio.status().diagnostics;
  session.report_diagnostics();
  preview::serve(studio, call.port, call.recording, [&](const preview::Addresses& addresses) {
    Console::data(call.json ? url_json(addresses.page, session.diagnostics)
                            : addresses.page + '\n');
    const bool opened = call.opens_browser && open_in_browser(addresses.for_browser);
    session.console.summary(
        fmt::format("{}; Ctrl-C ends the preview",
                    opened ? "opening the browser" : "open that address in a browser"));
  });
  return 0;
}

}  // namespace letterstrings
