#include "base/strings.h"
#include "fuzz.h"
#include "raster/background.h"
#include "settings/css.h"
#include "settings/measures.h"

namespace letterstrings::fuzz {
namespace {

/// What is written back must read again, with the same colours, and draw anywhere.
void read_colors(std::string_view text) {
  const Paint paint = read_paint(text, {});
  try {
    if (read_paint(to_text(paint), {}).colors != paint.colors) std::abort();
  } catch (const Error&) {
    std::abort();
  }
  const double along = GradientMap(paint, {0, 0, 30, 20}).at({7, 9});
  if (!(along >= 0 && along <= 1)) std::abort();
  for (const double t : {0.0, along, 1.0}) static_cast<void>(paint.at(t));
}

void read_time(std::string_view text) {
  if (!(read_seconds(text, 0, "time", {}) >= 0)) std::abort();
}

void read_sides(std::string_view text) {
  const Size size = read_size(text, "size", {});
  if (size.width < 1 || size.height < 1) std::abort();
}

void strip_codes(std::string_view text) {
  if (without_terminal_codes(text).find('\x1b') != std::string::npos) std::abort();
}

}  // namespace
}  // namespace letterstrings::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  namespace fuzz = letterstrings::fuzz;
  for (const auto read : {fuzz::read_colors, fuzz::read_time, fuzz::read_sides, fuzz::strip_codes})
    fuzz::attempt(bytes, size, read);
  return 0;
}
