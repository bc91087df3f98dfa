#include "svg/embedded_pictures.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

#include <map>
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

struct Header {
  Size size;
  std::string type;  ///< Such as "image/png".
};

/// None if the system cannot read the format.
std::optional<Header> header_of(const std::string& picture) {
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
  GdkPixbufFormat* format = gdk_pixbuf_loader_get_format(loader.get());
  if (!size || format == nullptr) return std::nullopt;
  const Owned<gchar*> types(gdk_pixbuf_format_get_mime_types(format), g_strfreev);
  return Header{*size, *types};
}

std::string data_url(std::string_view type, std::string_view bytes) {
  const std::unique_ptr<gchar, void (*)(void*)> encoded(
      g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size()), g_free);
  return fmt::format("data:{};base64,{}", type, encoded.get());
}

/// Goes through the pictures of an SVG, and of the SVGs that it embeds.
class PictureWalk {
 public:
  PictureWalk(const ToSrgb& to_srgb, Diagnostics& diagnostics)
      : to_srgb_(&to_srgb), diagnostics_(&diagnostics) {}

  /// `depth` counts the SVGs that this one is embedded in. True if the document changed.
  bool prepare(Document& document, int depth, const Place& place) {
    constexpr int kMostNesting = 8;
    if (depth > kMostNesting)
      refuse(place, "SVGs are embedded past the limit of {} deep", kMostNesting);
    std::map<std::string, std::string, std::less<>> mended;
    for (const Block& block : document.blocks()) {
      const std::string_view url = block.value_of("href");
      if (lower_case(url.substr(0, 5)) != "data:" || block.element == "a") continue;
      const Place here{place.source, depth == 0 ? block.line : place.line};
      if (std::optional<std::string> better = mended_url(url, block, depth, here))
        mended.emplace(url, std::move(*better));
      if (megapixels_ > limits::kMaskMegapixels) {
        refuse(here,
               "the SVG's embedded pictures are over the limit of {} megapixels; scale them down",
               limits::kMaskMegapixels);
      }
    }
    return !mended.empty() && document.rewrite([&](const std::string& value) {
      const auto found = mended.find(trimmed(value));
      return found == mended.end() ? value : found->second;
    });
  }

 private:
  /// None if the URL is right as it is, or past mending.
  std::optional<std::string> mended_url(std::string_view url, const Block& block, int depth,
                                        const Place& place) {
    const std::string bytes = payload_of(url);
    std::string type = "image/svg+xml";
    if (trimmed(bytes).starts_with('<') || bytes.starts_with("\xef\xbb\xbf<")) {
      Document inner(bytes, place, XmlLimits::kKept);
      if (prepare(inner, depth + 1, place)) return data_url(type, inner.text());
    } else if (const std::optional<Header> header = header_of(bytes)) {
      megapixels_ += header->size.width * 1e-6 * header->size.height;
      type = header->type;
      if (megapixels_ > limits::kMaskMegapixels) return std::nullopt;
      if (const std::optional<std::string> png = (*to_srgb_)(bytes, place))
        return data_url("image/png", *png);
    } else if (const std::optional<std::string> png = (*to_srgb_)(bytes, place)) {
      const Size size = header_of(*png).value_or(Header{}).size;
      megapixels_ += size.width * 1e-6 * size.height;
      return data_url("image/png", *png);
    } else {
      if (block.element == "image") {
        diagnostics_->warn(
            place,
            "the SVG embeds a picture that is damaged, too large or in an unknown format; "
            "embed it as a PNG or JPEG");
      }
      return std::nullopt;
    }
    const std::size_t end = std::min(url.find_first_of(";,"), url.size());
    if (url.substr(0, end) == "data:" + type) return std::nullopt;
    return fmt::format("data:{}{}", type, url.substr(end));
  }

  const ToSrgb* to_srgb_;
  Diagnostics* diagnostics_;
  double megapixels_ = 0;
};

}  // namespace

bool prepare_embedded_pictures(Document& document, const ToSrgb& to_srgb, const Place& place,
                               Diagnostics& diagnostics) {
  return PictureWalk(to_srgb, diagnostics).prepare(document, 0, place);
}

}  // namespace letterstrings::svg
