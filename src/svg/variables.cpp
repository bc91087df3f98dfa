#include "svg/variables.h"

#include <map>

#include "base/strings.h"

namespace letterstrings::svg {
namespace {

using Variables = std::map<std::string, std::string, std::less<>>;

/// A colour or a length is short. With these, no chain of variables can blow a file up.
constexpr std::size_t kLongestValue = 200;
constexpr int kDeepest = 8;

/// Of the bracket that closes the one before `text`.
std::size_t closing_bracket(std::string_view text) {
  int open = 1;
  for (std::size_t at = 0; at < std::min(text.size(), kLongestValue); ++at) {
    open += static_cast<int>(text[at] == '(') - static_cast<int>(text[at] == ')');
    if (open == 0) return at;
  }
  return std::string_view::npos;
}

/// One pass; a variable with no value stays as it is.
std::string substituted(std::string_view text, const Variables& variables) {
  std::string result;
  for (std::size_t at = text.find("var("); at != std::string_view::npos; at = text.find("var(")) {
    result += text.substr(0, at);
    text.remove_prefix(at + 4);
    const std::size_t close = closing_bracket(text);
    const std::string_view inside = text.substr(0, close == std::string_view::npos ? 0 : close);
    const std::size_t comma = inside.find(',');
    const auto defined = variables.find(lower_case(trimmed(inside.substr(0, comma))));
    if (defined == variables.end() && comma == std::string_view::npos) {
      result += "var(";
      continue;
    }
    result += defined != variables.end() ? defined->second : trimmed(inside.substr(comma + 1));
    text.remove_prefix(close + 1);
  }
  return result += text;
}

std::string resolved(std::string text, const Variables& variables) {
  const std::size_t longest = 4 * text.size() + kLongestValue;
  for (int pass = 0; pass < kDeepest && text.size() <= longest; ++pass) {
    text = substituted(text, variables);
  }
  return text;
}

}  // namespace

bool fill_in_variables(Document& document) {
  Variables variables;
  for (const Block& block : document.blocks()) {
    if (block.parent == "@media") continue;  // Such as the colours for a dark page.
    for (const auto& [name, value, in_css] : block.declarations) {
      if (name.starts_with("--") && value.size() <= kLongestValue) variables.emplace(name, value);
    }
  }
  return document.rewrite([&](const std::string& text) {
    return text.find("var(") == std::string::npos ? text : resolved(text, variables);
  });
}

}  // namespace letterstrings::svg
