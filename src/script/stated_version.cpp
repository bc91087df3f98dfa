#include "script/stated_version.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "script/lines.h"
#include "script/recording.h"

namespace letterstrings {

std::optional<StatedVersion> stated_version(std::string_view text, const std::string& source) {
  const bool table = names_recording(source);
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    constexpr std::size_t kLongest = 200;
    const std::string start = replaced(lower_case(line.substr(0, kLongest)), "\u00a0", " ");
    // A spreadsheet may have put the comment in quotes, with empty cells after it.
    const std::vector<std::string> words =
        table ? split(start, " \t,;|\"#") : split(start.substr(0, start.find('#')), " \t");
    if (words.size() == 2 && words[0] == "version" && to_number(words[1]) &&
        (!table || start.find('#') != std::string::npos)) {
      return StatedVersion{words[1], {source, number}};
    }
    const bool past_the_top =
        table ? std::find(words.begin(), words.end(), "x") != words.end() : !words.empty();
    if (past_the_top) break;
  }
  return std::nullopt;
}

}  // namespace letterstrings
