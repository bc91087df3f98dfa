#include "svg/embedded_pictures.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

#include <memory>
#include <optional>

#include "base/geometry.h"
#include "base/limits.h"
#include "base/owned.h"
#include "base/strings.h"

namespace letterstrings::svg {
namespace {

std::string payload_of(std::string_view url) {
  const std::size_t comma = std::min(url.find(','), url.size() - 1);
  const std::string_view encoded = url.substr(comma + 1);
  const Owned<GBytes> unescaped(
      g_uri_unescape_bytes(encoded.data(), std::ssize(encoded), nullptr, nullptr), g_bytes_unref);
  gsize size = 0;
  const void* data = unescaped ? g_bytes_get_data(unescaped.get(), &size) : nullptr;
  // A stray percent sign stands for itself.
  std::string bytes(data == nullptr ? encoded
                                    : std::string_view(static_cast<const char*>(data), size));
  if (lower_case(trimmed(url.substr(0, comma))).ends_with("base64") && bytes.size() > 1) {
    g_base64_decode_inplace(bytes.data(), &size);
    bytes.resize(size);
  }
  return bytes;
}

/// From its header; none if the system cannot read the format.
std::optional<Size> size_of(const std::string& picture) {
  const std::unique_ptr<GdkPixbufLoader, void (*)(void*)> loader(gdk_pixbuf_loader_new(),
                                                                 g_object_unref);
  std::optional<Size> size;
  const auto note_and_stop = +[](GdkPixbufLoader* self, int width, int height, void* found) {
    *static_cast<std::optional<Size>*>(found) = Size{width, height};
    gdk_pixbuf_loader_set_size(self, 0, 0);
  };
  g_signal_connect(loader.get(), "size-prepared", G_CALLBACK(note_and_stop), &size);
  gdk_pixbuf_loader_write(loader.get(), reinterpret_cast<const guchar*>(picture.data()),
                          picture.size(), nullptr);
  gdk_pixbuf_loader_close(loader.get(), nullptr);
  return size;
}

/// `depth` counts the SVGs that this one is embedded in.
double megapixels_in(const Document& document, int depth, const Place& place,
                     Diagnostics& diagnostics) {
  constexpr int kDeepest = 8;
  if (depth > kDeepest) refuse(place, "SVGs are embedded past the limit of {} deep", kDeepest);
  double megapixels = 0;
  for (const Block& block : document.blocks()) {
    const std::string_view url = block.value_of("href");
    if (lower_case(url.substr(0, 5)) != "data:" || block.element == "a") continue;
    const Place here{place.source, depth == 0 ? block.line : place.line};
    const std::string bytes = payload_of(url);
    if (trimmed(bytes).starts_with('<') || bytes.starts_with("\xef\xbb\xbf<")) {
      megapixels += megapixels_in(Document(bytes, here), depth + 1, here, diagnostics);
    } else if (const std::optional<Size> size = size_of(bytes)) {
      megapixels += size->width * 1e-6 * size->height;
    } else if (block.element == "image") {
      diagnostics.warn(
          here,
          "the SVG embeds a picture that is damaged, or that not every system can draw; "
          "embed it as a PNG or JPEG");
    }
    if (megapixels > limits::kMaskMegapixels) {
      refuse(here,
             "the SVG's embedded pictures are over the limit of {} megapixels; scale them down",
             limits::kMaskMegapixels);
    }
  }
  return megapixels;
}

}  // namespace

void check_embedded_pictures(const Document& document, const Place& place,
                             Diagnostics& diagnostics) {
  megapixels_in(document, 0, place, diagnostics);
}

}  // namespace letterstrings::svg
