#include "content/changelog.h"
#include "content/names.h"
#include "fuzz.h"
#include "io/input_file.h"

namespace letterstrings::fuzz {
namespace {

/// A changelog if it has a heading's mark, and else a list of words, or a table of them. None gives
/// an empty entry.
void read_list(std::string_view bytes) {
  const std::string text = decode_text(bytes, {});
  if (text.find('#') != std::string::npos) {
    for (const std::string& item : read_changelog(text, "", {}).items) {
      if (item.empty()) std::abort();
    }
  } else {
    const bool is_table = text.find(',') != std::string::npos;
    for (const PlacedText& entry : read_names(text, is_table ? "any.csv" : "any.txt")) {
      if (entry.text.empty()) std::abort();
    }
  }
}

}  // namespace
}  // namespace letterstrings::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return letterstrings::fuzz::attempt(bytes, size, letterstrings::fuzz::read_list);
}
