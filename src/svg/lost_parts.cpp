#include "svg/lost_parts.h"

#include <algorithm>
#include <array>

#include "base/numbers.h"
#include "base/strings.h"
#include "svg/renderer.h"

namespace letterstrings::svg {
namespace {

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

/// Whether this system's librsvg paints the middle of a page of 4 by 4 that holds `body`. Releases
/// differ in what they know, so it is asked.
bool paints(const std::string& body) {
  const std::string page = R"(<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4">)"
                           R"(<rect width="1" height="1"/>)" +
                           body + "</svg>";
  return Renderer(page, {}).draw(4).row(2)[2].a > 0;
}

/// What a block is asked. Empty if it is fine; else the feature, as the message names it.
using Finder = std::string (*)(const Block&);

std::string live_text(const Block& block) { return block.element == "text" ? "live text" : ""; }

std::string web_content(const Block& block) {
  // In a switch, something else stands in for it.
  return block.element == "foreignObject" && block.parent != "switch" ? "a foreignObject" : "";
}

std::string link(const Block& block) {
  const auto leads_out = [](std::string_view url) {
    url.remove_prefix(std::min(url.find_first_not_of(" \"'"), url.size()));
    return !url.empty() && !url.starts_with('#') &&
           !lower_case(url.substr(0, 5)).starts_with("data:");
  };
  for (const auto& [name, value] : block.declarations) {
    const bool shows =
        name == "href" && is_one_of(block.element, {"image", "feImage", "use", "include"});
    const bool refers = value.starts_with("url(") &&
                        is_one_of(name, {"fill", "stroke", "filter", "mask", "clip-path"});
    // A font matters only to live text, which has a warning of its own.
    const bool imports = name == "@import" && value.find("font") == std::string::npos;
    if ((shows && leads_out(value)) || (refers && leads_out(value.substr(4))) || imports)
      return "a link to " + in_quotes(value);
    if (name == "xml-stylesheet") return "a link to a style sheet";
  }
  return "";
}

/// Empty if the value is a colour that librsvg reads; else its function, such as "oklch()".
std::string unknown_function(const std::string& value) {
  const std::size_t open = value.find('(');
  const std::string function = lower_case(value.substr(0, open));
  if (open == std::string::npos || is_one_of(function, {"url", "rgb", "rgba", "hsl", "hsla"}) ||
      function.find_first_not_of("abcdefghijklmnopqrstuvwxyz-") != std::string::npos) {
    return "";
  }
  const bool plain = value.find_first_of("<&\"") == std::string::npos;
  return plain && paints(fmt::format(
                      R"(<g fill="none"><rect width="4" height="4" style="fill:{}"/></g>)", value))
             ? ""
             : function + "()";
}

std::string modern_color(const Block& block) {
  for (const std::string_view property : {"fill", "stroke", "stop-color", "flood-color", "color"}) {
    std::string unknown;
    for (const auto& [name, value] : block.declarations) {
      if (name != property) continue;
      // Design tools write a plain colour first, for programs like this.
      unknown = unknown_function(value);
      if (unknown.empty()) break;
    }
    if (!unknown.empty()) return "a colour in " + unknown;
  }
  return "";
}

std::string drop_shadow(const Block& block) {
  if (block.element != "feDropShadow") return "";
  static const bool known = paints(R"svg(<filter id="f"><feDropShadow/></filter>)svg"
                                   R"svg(<rect width="4" height="4" filter="url(#f)"/>)svg");
  return known ? "" : "an feDropShadow filter";
}

std::string transform_origin(const Block& block) {
  const std::vector<std::string> origin = split(block.value_of("transform-origin"), " ");
  const bool moved = std::any_of(origin.begin(), origin.end(), [](const std::string& part) {
    return !is_one_of(part, {"0", "0px", "0%", "left", "top"});
  });
  const std::string_view transform = block.value_of("transform");
  const bool turns = transform.find("rotate") != std::string_view::npos ||
                     transform.find("scale") != std::string_view::npos ||
                     transform.find("skew") != std::string_view::npos ||
                     transform.find("matrix") != std::string_view::npos;
  if (!moved || !turns) return "";
  static const bool known = paints(
      R"svg(<rect width="4" height="4" transform="rotate(180)" transform-origin="2 2"/>)svg");
  return known ? "" : "transform-origin";
}

bool animates(const Block& block) {
  return block.element.starts_with("animate") || block.element == "set" ||
         !block.value_of("animation").empty() || !block.value_of("animation-name").empty();
}

std::string hidden_at_first(const Block& block) {
  if (block.parent.ends_with("keyframes")) return "";
  const auto hides = [](const Declaration& entry) {
    const auto& [name, value] = entry;
    if (name == "stroke-dashoffset") return to_number(value) != 0.0;
    if (name == "visibility") return value == "hidden";
    if (name == "transform")
      return value.find("(0)") != std::string::npos && value.starts_with("scale");
    return is_one_of(name, {"opacity", "fill-opacity", "stroke-opacity", "r", "width", "height"}) &&
           to_number(value) == 0.0;
  };
  return std::any_of(block.declarations.begin(), block.declarations.end(), hides)
             ? "a part that only an animation shows"
             : "";
}

struct Feature {
  Finder find;
  std::string_view consequence_and_remedy;
};

constexpr std::array kFeatures = {
    Feature{live_text, "which is drawn in this system's fonts; convert it to paths"},
    Feature{web_content, "which is not drawn; convert it to paths"},
    Feature{link, "which is never opened; embed what it holds"},
    Feature{modern_color, "which this system's librsvg cannot read; write it in hex"},
    Feature{drop_shadow, "which makes this system's librsvg leave its part out; remove the shadow"},
    Feature{transform_origin,
            "which this system's librsvg ignores; apply the transform to the paths"},
    Feature{hidden_at_first, "which is not played; save the finished picture"}};

}  // namespace

void warn_of_lost_parts(const Document& document, const Place& place, Diagnostics& diagnostics) {
  const std::vector<Block> blocks = document.blocks();
  const bool animated = std::any_of(blocks.begin(), blocks.end(), animates);
  for (const Feature& feature : kFeatures) {
    if (feature.find == hidden_at_first && !animated) continue;
    for (const Block& block : blocks) {
      const std::string found = feature.find(block);
      if (found.empty()) continue;
      diagnostics.warn({place.source, block.line}, "the SVG has {}, {}", found,
                       feature.consequence_and_remedy);
      break;
    }
  }
}

}  // namespace letterstrings::svg
