#include <array>

#include "fuzz.h"
#include "io/input_file.h"
#include "settings/layer.h"
#include "settings/resolve.h"
#include "settings/scene_writer.h"

namespace letterstrings::fuzz {
namespace {

/// What is accepted must be written as a scene that is accepted too.
void read_scene(std::string_view bytes) {
  Diagnostics diagnostics;
  const Layer scene = parse_scene(decode_text(bytes, {}), "any.toml");
  const std::string written = scene_text(resolve(std::array{&scene}, {}), /*states_colors=*/true);
  try {
    parse_scene(written, "written.toml");
  } catch (const Error& error) {
    fail({}, "{}", error.what());
  }
}

}  // namespace
}  // namespace letterstrings::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return letterstrings::fuzz::attempt(bytes, size, letterstrings::fuzz::read_scene);
}
