#include <array>

#include "content/addresses.h"
#include "content/changelog.h"
#include "content/names.h"
#include "fuzz.h"
#include "io/input_file.h"

namespace letterstrings::fuzz {
namespace {

void expect_fit_to_show(const std::string& text) {
  if (text.empty() || find_address(text)) std::abort();
}

/// The first byte chooses the reader, and the file's name or the release that is asked for. The
/// rest is a changelog, a git log or a list in any of its forms.
void read_list(std::string_view bytes) {
  if (bytes.empty()) return;
  const int choice = static_cast<unsigned char>(bytes.front()) % 5;
  const std::string text = decode_text(bytes.substr(1), {});
  if (choice < 2) {
    for (const ReleaseItem& item :
         read_changelog(text, {choice == 0 ? "" : "1.0", 100}, {}).items) {
      expect_fit_to_show(item.text);
      if (find_address(item.author) || find_address(item.picture.source)) std::abort();
    }
  } else {
    Diagnostics diagnostics;
    const char* name = std::array{"any.txt", "any.csv", "AUTHORS"}[choice - 2];
    for (const PlacedText& entry : read_names(text, name, diagnostics))
      expect_fit_to_show(entry.text);
  }
}

}  // namespace
}  // namespace letterstrings::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return letterstrings::fuzz::attempt(bytes, size, letterstrings::fuzz::read_list);
}
