#include "svg/svg_image.h"

#include "svg/document.h"
#include "svg/embedded_pictures.h"
#include "svg/lost_parts.h"
#include "svg/renderer.h"

namespace letterstrings {
namespace {

/// Where the root element starts, after any comments, instructions and declarations of entities.
std::size_t root_of(std::string_view xml) {
  std::size_t at = xml.find('<');
  while (at != std::string_view::npos) {
    const std::string_view rest = xml.substr(at);
    if (rest.starts_with("<?")) {
      at = xml.find("?>", at);
    } else if (rest.starts_with("<!--")) {
      at = xml.find("-->", at + 4);
    } else if (rest.starts_with("<!")) {
      for (at = xml.find_first_of("\"'[>", at);
           at < xml.size() && xml[at] != '[' && xml[at] != '>';) {
        const std::size_t close = xml.find(xml[at], at + 1);
        at = close == std::string_view::npos ? close : xml.find_first_of("\"'[>", close + 1);
      }
    } else {
      return at;
    }
    at = xml.find('<', at);
  }
  return xml.size();
}

/// The XML with its elements' long values emptied. All markup and every use of an entity stays.
std::string without_long_values(std::string_view xml) {
  constexpr std::size_t kLongValue = 1000;  // Bytes.
  std::size_t at = root_of(xml);
  std::string kept(xml.substr(0, at));
  while (at < xml.size()) {
    const char opener = xml[at++];
    kept += opener;
    if (opener != '"' && opener != '\'' && opener != '(') continue;
    std::size_t end = at;
    while (end < xml.size() && std::string_view("<>\"'").find(xml[end]) == std::string_view::npos &&
           (xml[end] != '&' || xml.substr(end).starts_with("&#")))
      ++end;
    if (end - at < kLongValue) kept += xml.substr(at, end - at);
    at = end;
  }
  return kept;
}

/// libxml2 caps a value at 10 MB, which an embedded photograph may pass. Lifting the cap also lifts
/// the guards against deep nesting and entities that multiply, so the rest must first pass those.
svg::XmlLimits limits_for(std::string_view xml) {
  constexpr std::size_t kSurelyUnderTheCap = 5'000'000;  // Bytes.
  if (xml.size() < kSurelyUnderTheCap) return svg::XmlLimits::kKept;
  try {
    const svg::Renderer trial(without_long_values(xml), {});
    return svg::XmlLimits::kLifted;
  } catch (const Error&) {
    return svg::XmlLimits::kKept;  // Reading the whole file then finds the fault, with its line.
  }
}

}  // namespace

std::optional<Image> draw_svg(std::string_view bytes, int pixels, const ToSrgb& to_srgb,
                              const Place& place, Diagnostics& diagnostics) {
  svg::Document document(bytes, place, limits_for(bytes));
  if (!document.is_svg()) return std::nullopt;
  bool rewritten = svg::prepare_embedded_pictures(document, to_srgb, place, diagnostics);
  rewritten |= svg::unwrap_conditional_rules(document);
  rewritten |= svg::fill_in_variables(document);
  svg::warn_of_lost_parts(document, place, diagnostics);
  const std::string text = rewritten ? document.text() : "";
  return svg::Renderer(rewritten ? text : bytes, place, document.limits()).draw(pixels);
}

}  // namespace letterstrings
