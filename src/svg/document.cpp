#include "svg/document.h"

#include <libxml/parser.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <unordered_map>

#include "base/strings.h"

namespace letterstrings::svg {
namespace {

std::string name_of(const xmlChar* name) { return reinterpret_cast<const char*>(name); }

/// Takes over a string that libxml2 allocated.
std::string owned(xmlChar* text) {
  const std::unique_ptr<xmlChar, void (*)(void*)> owner(text, xmlFree);
  return text == nullptr ? "" : name_of(text);
}

std::string content_of(xmlAttr* attribute) {
  return owned(xmlNodeGetContent(reinterpret_cast<xmlNode*>(attribute)));
}

/// libxml2 nests at most 256 deep.
void for_each_node(xmlNode* first, const std::function<void(xmlNode&)>& visit) {
  for (xmlNode* node = first; node != nullptr; node = node->next) {
    visit(*node);
    if (node->type == XML_ELEMENT_NODE) for_each_node(node->children, visit);
  }
}

void add_declaration(std::string_view css, Block& block) {
  css = trimmed(css);
  const std::size_t end = css.find_first_of(css.starts_with('@') ? " (\"'" : ":");
  if (end == std::string_view::npos) return;
  block.declarations.push_back(
      {lower_case(trimmed(css.substr(0, end))), std::string(trimmed(css.substr(end + 1))), true});
}

/// Adds what stands outside any braces to the last block, and a block for each pair of braces.
void read_css(std::string_view css, std::vector<Block>& blocks) {
  struct Open {
    std::size_t block;
    std::string at_rule;
  };
  std::vector<Open> open = {{blocks.size() - 1, ""}};
  std::string run;
  int brackets = 0;  // A data URL holds semicolons.
  for (std::size_t at = 0; at <= css.size(); ++at) {
    const char c = at < css.size() ? css[at] : '}';
    if (css.substr(at).starts_with("/*")) {
      at = std::min(css.find("*/", at + 2), css.size() - 2) + 1;
    } else if (c == '{') {
      const std::string head = lower_case(trimmed(std::exchange(run, {})));
      const std::string parent = open.back().at_rule;
      blocks.push_back({.parent = parent, .line = blocks.back().line});
      open.push_back({blocks.size() - 1,
                      head.starts_with('@') ? head.substr(0, head.find_first_of(" (\n\t")) : ""});
    } else if (c == '}' || (c == ';' && brackets <= 0)) {
      add_declaration(std::exchange(run, {}), blocks[open.back().block]);
      if (c == '}' && open.size() > 1) open.pop_back();
    } else {
      brackets += static_cast<int>(c == '(') - static_cast<int>(c == ')');
      run += c;
    }
  }
}

}  // namespace

std::string_view Block::value_of(std::string_view name) const {
  for (auto entry = declarations.rbegin(); entry != declarations.rend(); ++entry) {
    if (entry->name == name) return entry->value;
  }
  return {};
}

Document::Document(std::string_view bytes, const Place& place, XmlLimits limits)
    : tree_(nullptr, xmlFreeDoc), limits_(limits) {
  static std::once_flag once;
  std::call_once(once, xmlInitParser);
  const Owned<xmlParserCtxt> parser(xmlNewParserCtxt(), xmlFreeParserCtxt);
  if (!parser) throw std::bad_alloc();
  tree_.reset(xmlCtxtReadMemory(
      parser.get(), bytes.data(), static_cast<int>(bytes.size()), nullptr, nullptr,
      XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING | XML_PARSE_BIG_LINES |
          (limits == XmlLimits::kLifted ? XML_PARSE_HUGE : 0)));
  if (tree_) return;
  const xmlError* error = xmlCtxtGetLastError(parser.get());
  if (bytes.find("svg") == std::string_view::npos) return;
  refuse({place.source, error == nullptr ? 0 : error->line},
         "the image is damaged or cut short: {}",
         error == nullptr || error->message == nullptr ? "not XML" : trimmed(error->message));
}

bool Document::is_svg() const {
  const xmlNode* root = tree_ ? xmlDocGetRootElement(tree_.get()) : nullptr;
  return root != nullptr && name_of(root->name) == "svg";
}

std::vector<Block> Document::blocks() const {
  std::vector<Block> blocks;
  if (!tree_) return blocks;
  std::unordered_map<const xmlNode*, std::size_t> indices;
  for_each_node(tree_->children, [&](xmlNode& node) {
    const int line = static_cast<int>(xmlGetLineNo(&node));
    if (node.type == XML_PI_NODE) {
      blocks.push_back({.line = line, .declarations = {{name_of(node.name), ""}}});
    }
    if (node.type != XML_ELEMENT_NODE) return;
    Block block{name_of(node.name),
                node.parent->type == XML_ELEMENT_NODE ? name_of(node.parent->name) : "", line};
    if (node.parent->type == XML_ELEMENT_NODE) block.outer = indices.at(node.parent);
    indices[&node] = blocks.size();
    for (xmlAttr* attribute = node.properties; attribute != nullptr; attribute = attribute->next) {
      block.declarations.push_back(
          {lower_case(name_of(attribute->name)), std::string(trimmed(content_of(attribute)))});
    }
    const std::string css(block.element == "style" ? owned(xmlNodeGetContent(&node))
                                                   : block.value_of("style"));
    blocks.push_back(std::move(block));
    read_css(css, blocks);
  });
  return blocks;
}

bool Document::rewrite(const std::function<std::string(const std::string&)>& change) {
  bool changed = false;
  const auto update = [&](const std::string& before, const auto& store) {
    const std::string after = change(before);
    if (after == before) return;
    store(reinterpret_cast<const xmlChar*>(after.c_str()));
    changed = true;
  };
  for_each_node(tree_->children, [&](xmlNode& node) {
    if (node.type == XML_ELEMENT_NODE) {
      for (xmlAttr* entry = node.properties; entry != nullptr; entry = entry->next) {
        update(content_of(entry),
               [&](const xmlChar* value) { xmlSetNsProp(&node, entry->ns, entry->name, value); });
      }
    } else if (node.parent->type == XML_ELEMENT_NODE && name_of(node.parent->name) == "style") {
      update(owned(xmlNodeGetContent(&node)),
             [&](const xmlChar* css) { xmlNodeSetContent(&node, css); });
    }
  });
  return changed;
}

std::string Document::text() const {
  xmlChar* bytes = nullptr;
  int size = 0;
  xmlDocDumpMemoryEnc(tree_.get(), &bytes, &size, "UTF-8");
  return owned(bytes);
}

namespace {

using Variables = std::map<std::string, std::string, std::less<>>;

/// A colour or a length is short. With these, no chain of variables can blow a file up.
constexpr std::size_t kLongestValue = 200;
constexpr int kDeepest = 8;

/// The index of the bracket that closes the one just before `text`.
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

bool is_conditional(std::string_view at_rule) {
  return at_rule.starts_with("@media") || at_rule.starts_with("@supports") ||
         at_rule.starts_with("@layer");
}

/// Whether an at-rule holds for a large, light screen with no special settings. Rules for
/// "no-preference" are left out, since they start animations, often from a hidden state.
bool usually_holds(std::string_view head) {
  const std::vector<std::string> words = split(head, " ():,\n\t");
  const auto has = [&](std::initializer_list<std::string_view> some) {
    return std::ranges::find_first_of(words, some) != words.end();
  };
  const bool unusual = has({"dark", "reduce", "active", "more", "less", "inverted", "max-width",
                            "max-height", "no-preference"}) ||
                       (has({"print"}) && !has({"screen"}));
  return head.starts_with("@layer") || unusual == has({"not"});
}

/// A style sheet with the rules of each at-rule that usually holds taken out of its braces.
std::string unwrapped(const std::string& css) {
  std::string result;
  std::vector<bool> dropped;  // For each open brace.
  std::size_t head = 0;       // Where in the result the text before the next brace starts.
  for (const char c : css) {
    bool drop = false;
    if (c == '{') {
      const std::size_t at = result.find('@', head);
      const std::string rule = at == std::string::npos ? "" : lower_case(result.substr(at));
      drop = is_conditional(rule) && usually_holds(rule);
      if (drop) result.resize(at);
      dropped.push_back(drop);
    } else if (c == '}' && !dropped.empty()) {
      drop = dropped.back();
      dropped.pop_back();
    }
    if (!drop) result += c;
    if (c == '{' || c == '}' || c == ';') head = result.size();
  }
  return result;
}

}  // namespace

bool unwrap_conditional_rules(Document& document) { return document.rewrite(unwrapped); }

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
