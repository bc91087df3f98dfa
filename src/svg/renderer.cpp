#include "svg/renderer.h"

#define RSVG_DISABLE_DEPRECATION_WARNINGS
#define GLIB_DISABLE_DEPRECATION_WARNINGS
#include <librsvg/rsvg.h>

#include <bit>

#include "base/owned.h"
#include "base/strings.h"

namespace letterstrings::svg {
namespace {

/// The share of a page's side that rounding may cut off unseen.
constexpr double kHarmlessLoss = 0.005;

[[noreturn]] void refuse_damaged(GError* error, const Place& place) {
  const Owned<GError> owner(error, g_error_free);
  refuse(place, "the image is damaged or cut short: {}",
         error == nullptr ? "it cannot be drawn" : trimmed(error->message));
}

/// The size, `pixels` long, that is nearest to the part's proportions.
Size size_for(const Rect& part, int pixels) {
  const double longest = std::max(part.width(), part.height());
  const auto scaled = [&](double side) {
    return round_to_int(std::max(1.0, side / longest * pixels));
  };
  return {scaled(part.width()), scaled(part.height())};
}

/// Clear pixels round a drawing are what outlines it.
Rect with_margin(const Rect& drawing) {
  const double margin = 0.02 * std::max(drawing.width(), drawing.height());
  return drawing.grown(margin, margin);
}

}  // namespace

Renderer::Renderer(std::string_view bytes, Place place, XmlLimits limits)
    : place_(std::move(place)), handle_(nullptr, g_object_unref) {
  GError* error = nullptr;
  const std::unique_ptr<GInputStream, void (*)(void*)> stream(
      g_memory_input_stream_new_from_data(bytes.data(), std::ssize(bytes), nullptr),
      g_object_unref);
  handle_.reset(rsvg_handle_new_from_stream_sync(
      stream.get(), nullptr,
      limits == XmlLimits::kLifted ? RSVG_HANDLE_FLAG_UNLIMITED : RSVG_HANDLE_FLAGS_NONE, nullptr,
      &error));
  if (!handle_) refuse_damaged(error, place_);
}

Renderer::Page Renderer::page() const {
  gboolean has_view = FALSE;
  RsvgRectangle view{};
  rsvg_handle_get_intrinsic_dimensions(handle_.get(), nullptr, nullptr, nullptr, nullptr, &has_view,
                                       &view);
  Vec2 exact;
  const bool has_size =
      rsvg_handle_get_intrinsic_size_in_pixels(handle_.get(), &exact.x, &exact.y) != 0 &&
      exact.x > 0 && exact.y > 0 && std::isfinite(exact.x + exact.y);
  const bool scales = has_view != 0 && view.width > 0 && view.height > 0;
  if (has_size) return {exact};
  if (scales) return {{view.width, view.height}};
  // librsvg measures the drawing for a side that is not stated. The call would abort on a size that
  // an int cannot hold.
  RsvgDimensionData measured{};
  constexpr double kLargest = 1e8;
  if (std::max({exact.x, exact.y, view.width, view.height}) < kLargest)
    rsvg_handle_get_dimensions(handle_.get(), &measured);
  return {{std::max(1.0, double(measured.width)), std::max(1.0, double(measured.height))}, false};
}

Rect Renderer::shown_part(const Page& page) const {
  const Rect whole{0, 0, page.size.x, page.size.y};
  // A sliver of a page would have no whole pixel to spare for clear ones.
  const bool sliver = std::max(page.size.x / page.size.y, page.size.y / page.size.x) > 150;
  if (page.stated) return sliver ? with_margin(whole) : whole;
  const RsvgRectangle viewport{0, 0, page.size.x, page.size.y};
  RsvgRectangle ink{};
  rsvg_handle_get_geometry_for_layer(handle_.get(), nullptr, &viewport, &ink, nullptr, nullptr);
  if (!(ink.width > 0 && ink.height > 0) || !std::isfinite(ink.width + ink.height)) return whole;
  const Rect drawing{ink.x, ink.y, ink.x + ink.width, ink.y + ink.height};
  const Rect held = whole.grown(kHarmlessLoss * whole.width(), kHarmlessLoss * whole.height());
  const bool fits =
      held.contains({drawing.left, drawing.top}) && held.contains({drawing.right, drawing.bottom});
  return fits ? whole : with_margin(drawing);
}

Image Renderer::draw(int pixels) const {
  const Page sheet = page();
  const Rect part = shown_part(sheet);
  Image image = draw_part(sheet.size, part, pixels);
  const PixelBox ink = painted_box(image);
  // With fewer pixels than this, a cell of the grid would have less than one.
  constexpr double kLeastShare = 1.0 / 12;
  if (ink.empty() || std::max(ink.width(), ink.height()) >= kLeastShare * pixels) return image;
  const Vec2 scale{part.width() / image.width(), part.height() / image.height()};
  return draw_part(sheet.size,
                   with_margin({part.left + ink.left * scale.x, part.top + ink.top * scale.y,
                                part.left + ink.right * scale.x, part.top + ink.bottom * scale.y}),
                   pixels);
}

Image Renderer::draw_part(Vec2 page, const Rect& part, int pixels) const {
  Image image(size_for(part, pixels));
  const Owned<cairo_surface_t> surface(
      cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(image.row(0)),
                                          CAIRO_FORMAT_ARGB32, image.width(), image.height(),
                                          4 * image.width()),
      cairo_surface_destroy);
  const Owned<cairo_t> pen(cairo_create(surface.get()), cairo_destroy);
  cairo_scale(pen.get(), image.width() / part.width(), image.height() / part.height());
  cairo_translate(pen.get(), -part.left, -part.top);
  const RsvgRectangle viewport{0, 0, page.x, page.y};
  GError* error = nullptr;
  if (cairo_status(pen.get()) != CAIRO_STATUS_SUCCESS ||
      rsvg_handle_render_document(handle_.get(), pen.get(), &viewport, &error) == 0) {
    refuse_damaged(error, place_);
  }
  cairo_surface_flush(surface.get());
  std::transform(image.row(0), image.row(image.height()), image.row(0), [](Color stored) {
    const auto argb = std::bit_cast<std::uint32_t>(stored);
    Color color = Color::from_hex(argb);
    color.a = static_cast<std::uint8_t>(argb >> 24);
    return color;
  });
  return image;
}

}  // namespace letterstrings::svg
