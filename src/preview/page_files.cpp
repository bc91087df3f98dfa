#include "preview/page_files.h"

#include "base/embed.h"

LETTERSTRINGS_EMBED(page_html, "src/preview/page/index.html")
LETTERSTRINGS_EMBED(page_css, "src/preview/page/page.css")
LETTERSTRINGS_EMBED(page_api, "src/preview/page/api.js")
LETTERSTRINGS_EMBED(page_main, "src/preview/page/main.js")
LETTERSTRINGS_EMBED(page_notices, "src/preview/page/notices.js")
LETTERSTRINGS_EMBED(page_player, "src/preview/page/player.js")
LETTERSTRINGS_EMBED(page_recorder, "src/preview/page/recorder.js")
LETTERSTRINGS_EMBED(page_scrubber, "src/preview/page/scrubber.js")
LETTERSTRINGS_EMBED(page_stage, "src/preview/page/stage.js")
LETTERSTRINGS_EMBED(page_dom, "src/preview/page/dom.js")

namespace letterstrings::preview {

std::vector<PageFile> page_files() {
  constexpr const char* kScript = "text/javascript; charset=utf-8";
  return {{"", "text/html; charset=utf-8", page_html()},
          {"page.css", "text/css; charset=utf-8", page_css()},
          {"api.js", kScript, page_api()},
          {"main.js", kScript, page_main()},
          {"notices.js", kScript, page_notices()},
          {"player.js", kScript, page_player()},
          {"recorder.js", kScript, page_recorder()},
          {"scrubber.js", kScript, page_scrubber()},
          {"stage.js", kScript, page_stage()},
          {"dom.js", kScript, page_dom()}};
}

}  // namespace letterstrings::preview
