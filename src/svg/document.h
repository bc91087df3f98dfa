#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/owned.h"

struct _xmlDoc;  // NOLINT(bugprone-reserved-identifier): libxml2's name.

namespace letterstrings::svg {

/// An attribute, or a CSS property.
struct Declaration {
  std::string name;  ///< In lower case, without a namespace.
  std::string value;
  bool in_css = false;
};

/// An element with its attributes and then its `style`; or a rule of a style sheet.
struct Block {
  std::string element;  ///< Empty for a rule.
  std::string parent;   ///< The element, or the at-rule, that it stands in.
  int line = 0;
  std::vector<Declaration> declarations;
  std::optional<std::size_t> outer;  ///< For an element, the index of the element round it.

  /// The last value under that name; empty if there is none.
  [[nodiscard]] std::string_view value_of(std::string_view name) const;
};

/// Whether libxml2 keeps its limits on the length of values, on nesting and on entities.
enum class XmlLimits { kKept, kLifted };

/// An SVG's XML, to look through before it is drawn. No entity or link is loaded.
class Document {
 public:
  /// Bytes that are not well-formed XML are refused as damaged if they speak of SVG, and else left
  /// empty.
  Document(std::string_view bytes, const Place& place, XmlLimits limits);

  [[nodiscard]] bool is_svg() const;
  [[nodiscard]] XmlLimits limits() const { return limits_; }

  /// In the file's order. An at-rule with no braces, or an XML instruction, is a rule whose one
  /// declaration has its name: "@import", "xml-stylesheet".
  [[nodiscard]] std::vector<Block> blocks() const;
  /// Passes every attribute's value and every style sheet through `change`. True if any changed.
  bool rewrite(const std::function<std::string(const std::string&)>& change);
  [[nodiscard]] std::string text() const;

 private:
  Owned<_xmlDoc> tree_;
  XmlLimits limits_;
};

/// librsvg skips the rules inside `@media`, `@supports` and `@layer`, so this takes out of their
/// braces those that hold on a large, light screen. True if it changed anything.
bool unwrap_conditional_rules(Document& document);

/// librsvg knows no CSS variables, so this puts each `var()` in as a browser would show the file by
/// itself: the variable's first definition, or else the fallback. True if it changed anything.
bool fill_in_variables(Document& document);

}  // namespace letterstrings::svg
