#include "svg/svg_image.h"

#include "svg/document.h"
#include "svg/embedded_pictures.h"
#include "svg/lost_parts.h"
#include "svg/renderer.h"
#include "svg/variables.h"

namespace letterstrings {

std::optional<Image> draw_svg(std::string_view bytes, int pixels, const Place& place,
                              Diagnostics& diagnostics) {
  svg::Document document(bytes, place);
  if (!document.is_svg()) return std::nullopt;
  svg::check_embedded_pictures(document, place, diagnostics);
  const bool rewritten = svg::fill_in_variables(document);
  svg::warn_of_lost_parts(document, place, diagnostics);
  const std::string text = rewritten ? document.text() : "";
  return svg::Renderer(rewritten ? text : bytes, place).draw(pixels);
}

}  // namespace letterstrings
