#include "decode/image_decoder.h"
#include "fuzz.h"

namespace letterstrings::fuzz {
namespace {

void read_picture(std::string_view bytes) {
  Diagnostics diagnostics;
  const Image image = decode_image(std::string(bytes), 32, {}, diagnostics);
  if (image.box().empty()) std::abort();
}

}  // namespace
}  // namespace letterstrings::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  return letterstrings::fuzz::attempt(bytes, size, letterstrings::fuzz::read_picture);
}
