#include "svg/lost_parts.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/strings.h"
#include "base/typed.h"
#include "svg/document.h"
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

bool animates(const Block& block) {
  return block.element.starts_with("animate") || block.element == "set" ||
         !block.value_of("animation").empty() || !block.value_of("animation-name").empty();
}

/// Whether a block's transform or its view box changes lengths by more than a tenth.
bool is_scaling(const Block& block) {
  const auto number = [](std::string_view text) {
    return to_number(replaced(std::string(text), "px", ""));
  };
  const auto differs = [](double scale) { return std::abs(std::abs(scale) - 1) > 0.1; };
  const std::vector<std::string> view = split(block.value_of("viewbox"), " ,");
  const std::optional<double> width = number(block.value_of("width"));
  if (view.size() == 4 && width && differs(*width / number(view[2]).value_or(*width))) return true;
  const std::vector<std::string> words = split(block.value_of("transform"), " ,()\n\t");
  const auto argument = [&](std::size_t at) {
    return at < words.size() ? number(words[at]).value_or(1) : 1;
  };
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (words[at].starts_with("scale") && (differs(argument(at + 1)) || differs(argument(at + 2))))
      return true;
    if (words[at] == "matrix" && (differs(length({argument(at + 1), argument(at + 2)})) ||
                                  differs(length({argument(at + 3), argument(at + 4)}))))
      return true;
  }
  return false;
}

/// A file's blocks, with what an element takes from the elements round it and from style sheets.
class Drawing {
 public:
  explicit Drawing(const Document& document) : blocks_(document.blocks()) {
    for (const Block& block : blocks_) {
      animated_ |= animates(block);
      const bool scales = is_scaling(block) || (block.outer && scaled_[*block.outer]);
      scaled_.push_back(scales);
      any_scaled_ |= scales;
      for (const auto& [name, value, in_css] : block.declarations) {
        if (value == "none") continue;
        set_anywhere_.insert(name);
        if (block.element.empty()) set_by_rules_.insert(name);
      }
    }
  }

  [[nodiscard]] const std::vector<Block>& blocks() const { return blocks_; }
  [[nodiscard]] bool is_animated() const { return animated_; }

  /// Whether an inherited property may be other than "none". Any rule may apply to any element.
  [[nodiscard]] bool may_have(const Block& block, const std::string& property) const {
    if (block.element.empty()) return set_anywhere_.contains(property);
    if (set_by_rules_.contains(property)) return true;
    const Block* at = &block;
    while (at->value_of(property).empty() && at->outer) at = &blocks_[*at->outer];
    return !is_one_of(at->value_of(property), {"", "none"});
  }

  /// Whether a unit of the block may be other than a pixel of the page.
  [[nodiscard]] bool may_be_scaled(const Block& block) const {
    return block.element.empty() ? any_scaled_ : scaled_[&block - blocks_.data()];
  }

 private:
  std::vector<Block> blocks_;
  std::vector<bool> scaled_;
  std::set<std::string> set_anywhere_;
  std::set<std::string> set_by_rules_;
  bool any_scaled_ = false;
  bool animated_ = false;
};

/// What a block is asked. Empty if it is fine; else the feature, as the message names it.
using Finder = std::string (*)(const Block&, const Drawing&);

std::string live_text(const Block& block, const Drawing& /*unused*/) {
  return block.element == "text" ? "live text" : "";
}

std::string web_content(const Block& block, const Drawing& /*unused*/) {
  // In a switch, something else stands in for it.
  return block.element == "foreignObject" && block.parent != "switch" ? "a foreignObject" : "";
}

std::string link(const Block& block, const Drawing& /*unused*/) {
  const auto leads_out = [](std::string_view url) {
    url.remove_prefix(std::min(url.find_first_not_of(" \"'"), url.size()));
    return !url.empty() && !url.starts_with('#') &&
           !lower_case(url.substr(0, 5)).starts_with("data:");
  };
  for (const auto& [name, value, in_css] : block.declarations) {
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

std::string modern_color(const Block& block, const Drawing& /*unused*/) {
  for (const std::string_view property : {"fill", "stroke", "stop-color", "flood-color", "color"}) {
    std::string unknown;
    for (const auto& [name, value, in_css] : block.declarations) {
      if (name != property) continue;
      // Design tools write a plain colour first, for programs like this.
      unknown = unknown_function(value);
      if (unknown.empty()) break;
    }
    if (!unknown.empty()) return "a colour in " + unknown;
  }
  return "";
}

std::string drop_shadow(const Block& block, const Drawing& /*unused*/) {
  if (block.element != "feDropShadow") return "";
  static const bool known = paints(R"svg(<filter id="f"><feDropShadow/></filter>)svg"
                                   R"svg(<rect width="4" height="4" filter="url(#f)"/>)svg");
  return known ? "" : "an feDropShadow filter";
}

std::string transform_origin(const Block& block, const Drawing& /*unused*/) {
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

std::string fixed_stroke(const Block& block, const Drawing& drawing) {
  const bool matters = block.value_of("vector-effect") == "non-scaling-stroke" &&
                       drawing.may_have(block, "stroke") && drawing.may_be_scaled(block) &&
                       to_number(block.value_of("stroke-width")) != 0.0;
  return matters ? "a non-scaling-stroke" : "";
}

std::string measured_dashes(const Block& block, const Drawing& drawing) {
  if (block.value_of("pathlength").empty() || !drawing.may_have(block, "stroke-dasharray"))
    return "";
  static const bool known = paints(
      R"(<path d="M0 2H4" stroke="red" stroke-width="4" pathLength="1" stroke-dasharray="1 9"/>)");
  return known ? "" : "dashes measured by pathLength";
}

/// A CSS property that changes what a browser draws.
struct Property {
  std::string_view name;
  std::string_view harmless;  ///< Values that change nothing, with a space on either side of each.
  std::string_view trial;     ///< Paints the middle of the page only if librsvg knows the property.
};

constexpr std::string_view kUnmoved = " none 0 0px 0deg ";
constexpr auto kProperties = std::to_array<Property>({
    {"d", " none ", R"svg(<path style="d:path('M0 0H4V4H0Z')"/>)svg"},
    {"r", "", R"(<circle cx="2" cy="2" style="r:2px"/>)"},
    {"cx", kUnmoved, R"(<circle cy="2" r="1" style="cx:2px"/>)"},
    {"cy", kUnmoved, R"(<circle cx="2" r="1" style="cy:2px"/>)"},
    {"translate", kUnmoved, R"(<rect width="1" height="1" style="translate:2px 2px"/>)"},
    {"rotate", kUnmoved, R"(<rect x="-4" y="-4" width="4" height="4" style="rotate:180deg"/>)"},
    {"scale", " none 1 ", R"(<rect width="1" height="1" style="scale:4"/>)"},
    {"mask-image", " none ", ""},
    {"-webkit-mask-image", " none ", ""},
    {"offset-path", " none ", ""},
});

std::string css_property(const Block& block, const Drawing& /*unused*/) {
  if (block.parent.ends_with("keyframes")) return "";
  static const std::vector<Property> unknown = [] {
    std::vector<Property> list(kProperties.begin(), kProperties.end());
    std::erase_if(list, [](const Property& entry) { return paints(std::string(entry.trial)); });
    return list;
  }();
  for (const auto& [name, value, in_css] : block.declarations) {
    const auto property = std::ranges::find(unknown, name, &Property::name);
    if (!in_css || property == unknown.end()) continue;
    // Some editors repeat an attribute as a property.
    const bool repeated = std::ranges::any_of(block.declarations, [&](const Declaration& other) {
      return !other.in_css && other.name == property->name;
    });
    if (!repeated && property->harmless.find(" " + value + " ") == std::string_view::npos)
      return "the CSS property " + name;
  }
  return "";
}

std::string css_function(const Block& block, const Drawing& /*unused*/) {
  if (block.parent.ends_with("keyframes")) return "";
  for (const auto& [name, value, in_css] : block.declarations) {
    const std::size_t open = value.find('(');
    if (open == std::string::npos) continue;
    const std::string function = lower_case(value.substr(0, open));
    const bool cuts = is_one_of(name, {"clip-path", "mask"}) && !function.ends_with("url") &&
                      !is_one_of(value, {"inset(0)", "inset(0px)", "inset(0%)"});
    const bool measures =
        function == "calc" && block.element != "svg" && !block.element.empty() &&
        is_one_of(name, {"x", "y", "width", "height", "r", "cx", "cy", "stroke-width"});
    if (cuts || measures) return fmt::format("{}() in {}", function, name);
  }
  return "";
}

std::string editors_element(const Block& block, const Drawing& /*unused*/) {
  return is_one_of(block.element, {"meshgradient", "meshGradient", "hatch"}) ? "a " + block.element
                                                                             : "";
}

std::string hidden_at_first(const Block& block, const Drawing& drawing) {
  if (!drawing.is_animated() || block.parent.ends_with("keyframes")) return "";
  const auto hides = [](const Declaration& entry) {
    const auto& [name, value, in_css] = entry;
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
    Feature{fixed_stroke, "which is drawn at another width; convert the stroke to a path"},
    Feature{measured_dashes, "which this system's librsvg ignores; convert the stroke to a path"},
    Feature{css_property, "which this system's librsvg ignores; apply it to the paths"},
    Feature{css_function, "which librsvg ignores; apply it to the paths"},
    Feature{editors_element, "which is not drawn; use a plain fill or a gradient"},
    Feature{hidden_at_first, "which is not played; save the finished picture"}};

}  // namespace

void warn_of_lost_parts(const Document& document, const Place& place, Diagnostics& diagnostics) {
  const Drawing drawing(document);
  for (const Feature& feature : kFeatures) {
    for (const Block& block : drawing.blocks()) {
      const std::string found = feature.find(block, drawing);
      if (found.empty()) continue;
      diagnostics.warn({place.source, block.line}, "the SVG has {}, {}", found,
                       feature.consequence_and_remedy);
      break;
    }
  }
}

}  // namespace letterstrings::svg
