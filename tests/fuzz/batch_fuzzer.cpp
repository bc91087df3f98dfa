#include <array>

#include "batch/reports.h"
#include "batch/selection.h"
#include "batch/table.h"
#include "fuzz.h"
#include "settings/resolve.h"

namespace letterstrings::fuzz {
namespace {

/// No cell may lead a name out of its folder.
void read_table(std::string_view text) {
  const Table table(text, "any.csv", {"name"});
  for (int row = 0; row < std::min(table.size(), 4); ++row) {
    const Placeholders placeholders{.values = table.cells(row)};
    const std::filesystem::path name =
        placeholders.expand("out/{name}/{name:03}", Placeholders::Use::kFileName, {});
    if (std::distance(name.begin(), name.end()) != 3 || name.lexically_normal() != name)
      std::abort();
    Diagnostics diagnostics;
    const Layer layer = table.layer(row);
    resolve(std::array{&layer}, placeholders);
  }
}

/// A manifest, a list of seeds or a table, by its first character.
void read_batch_file(std::string_view text) {
  if (text.starts_with('{')) {
    const Manifest manifest = parse_manifest(text, "any.json");
    to_json(manifest, "other/any.json");
    gallery_page(manifest, "any.html");
  } else if (text.starts_with('1')) {
    parse_seeds(text.substr(0, 12));
  } else {
    read_table(text);
  }
}

}  // namespace
}  // namespace letterstrings::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return letterstrings::fuzz::attempt(bytes, size, letterstrings::fuzz::read_batch_file);
}
