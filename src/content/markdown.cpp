#include "content/markdown.h"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <utility>

#include "base/strings.h"
#include "content/emoji_codes.h"
#include "content/words.h"

namespace letterstrings {
namespace {

using Document = std::unique_ptr<cmark_node, decltype(&cmark_node_free)>;

Document parsed(std::string_view markdown) {
  // cmark-gfm keeps its extensions, and the characters that they look for, in global tables.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  cmark_gfm_core_extensions_ensure_registered();
  const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser(
      cmark_parser_new(CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE), cmark_parser_free);
  // Tables are not parsed: a wide header over many short rows would fill the memory with cells.
  cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("strikethrough"));
  cmark_parser_feed(parser.get(), markdown.data(), markdown.size());
  return {cmark_parser_finish(parser.get()), cmark_node_free};
}

bool is_a(cmark_node* node, std::string_view type) {
  return cmark_node_get_type_string(node) == type;
}

/// "b" for both <b class="x"> and </b>.
std::string tag_name(std::string_view html) {
  html.remove_prefix(std::min(html.find_first_not_of("</"), html.size()));
  return std::string(html.substr(0, html.find_first_of(" \n/>")));
}

MarkdownPicture picture_at(std::string_view source) {
  constexpr auto kEndings = std::to_array<std::string_view>({".mp4", ".mov", ".webm", ".mkv"});
  const std::string name = lower_case(source.substr(0, source.find_first_of("?#")));
  return {std::string(source), std::ranges::any_of(kEndings, [&](std::string_view each) {
            return name.ends_with(each);
          })};
}

/// Notes the pictures, videos and comments in some HTML, and returns its text without any tags.
std::string read_html(std::string_view html, MarkdownBlock& block) {
  std::string text;
  for (std::size_t open = 0; (open = html.find('<')) != std::string_view::npos;) {
    text += html.substr(0, open);
    html.remove_prefix(open);
    const std::string_view ending = html.starts_with("<!--") ? "-->" : ">";
    const std::string_view tag = html.substr(0, html.find(ending));
    html.remove_prefix(std::min(tag.size() + ending.size(), html.size()));
    if (ending == "-->") {
      block.comments.emplace_back(trimmed(tag.substr(std::min<std::size_t>(4, tag.size()))));
      continue;
    }
    const std::string name = lower_case(tag_name(tag));
    if (name == "br" || name == "p" || name == "li" || name == "td") text += ' ';
    if (name == "video") block.has_video_source = false;
    const std::size_t source = std::min(tag.find(" src="), tag.find("\nsrc="));
    if (source == std::string_view::npos || source + 6 >= tag.size()) continue;
    const bool is_quoted = tag[source + 5] == '"' || tag[source + 5] == '\'';
    const std::string_view value = tag.substr(source + (is_quoted ? 6 : 5));
    const std::string_view file = value.substr(0, value.find(is_quoted ? tag[source + 5] : ' '));
    if (name == "img") block.pictures.push_back(picture_at(file));
    if ((name == "video" || name == "source") && !std::exchange(block.has_video_source, true))
      block.pictures.push_back({std::string(file), /*is_video=*/true});
  }
  return text += html;
}

/// Whether a name ends as "a.png" and "a.webm" do.
bool has_file_ending(std::string_view name) {
  const std::string_view end = name.substr(name.size() - std::min<std::size_t>(name.size(), 5));
  const std::size_t dot = end.rfind('.');
  return dot <= 1 && end.size() - dot >= 4 && is_letter(end[dot + 1]);
}

/// The text without each "![](my shot.png)", which is added to `pictures`. CommonMark leaves a
/// picture as text if its name has a space, as a screenshot's usually does.
std::string without_spaced_pictures(std::string_view text, std::vector<MarkdownPicture>& pictures) {
  constexpr std::size_t kMostBytes = 600;  // Of one picture's markup.
  std::string kept;
  for (std::size_t start = 0; (start = text.find("![")) != std::string_view::npos;) {
    std::string_view markup = text.substr(start, kMostBytes);
    markup = take_line(markup);
    const std::size_t open = markup.find("](");
    // A name may have brackets of its own, so it ends at the first that follows a file's ending.
    std::size_t close = markup.find(')', open);
    while (close != std::string_view::npos && !has_file_ending(markup.substr(0, close)))
      close = markup.find(')', close + 1);
    const bool is_picture = close != std::string_view::npos && markup.find(' ', open) < close;
    if (is_picture)
      pictures.push_back(picture_at(trimmed(markup.substr(open + 2, close - open - 2))));
    kept += text.substr(0, is_picture ? start : start + 2);
    text.remove_prefix(start + (is_picture ? close + 1 : 2));
  }
  return kept += text;
}

/// Gathers the spans and pictures of a paragraph or heading.
class InlineReader {
 public:
  InlineReader(cmark_node* parent, MarkdownBlock& block) : block_(&block) {
    for (cmark_node* node = cmark_node_first_child(parent); node != nullptr;
         node = cmark_node_next(node)) {
      if (cmark_node_get_type(node) == CMARK_NODE_HTML_INLINE &&
          std::string_view(cmark_node_get_literal(node)).starts_with("</"))
        closed_tags_.insert(tag_name(cmark_node_get_literal(node)));
    }
    const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk(cmark_iter_new(parent),
                                                                       cmark_iter_free);
    while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE)
      visit(cmark_iter_get_node(walk.get()),
            cmark_iter_get_event_type(walk.get()) == CMARK_EVENT_ENTER);
    for (MarkdownSpan& span : block.spans) {
      if (!span.is_code) span.text = with_emoji(without_spaced_pictures(span.text, block.pictures));
    }
  }

 private:
  void visit(cmark_node* node, bool enters) {
    const int step = enters ? 1 : -1;
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_IMAGE && enters && hidden_ == 0)
      block_->pictures.push_back(picture_at(cmark_node_get_url(node)));
    if (type == CMARK_NODE_IMAGE || is_a(node, "strikethrough")) hidden_ += step;
    if (type == CMARK_NODE_EMPH || type == CMARK_NODE_STRONG) emphasis_ += step;
    if (type == CMARK_NODE_STRONG) bold_ += step;
    if (type == CMARK_NODE_LINK) link_ = enters ? cmark_node_get_url(node) : "";
    if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK) add("\n");
    if (type == CMARK_NODE_TEXT) add(cmark_node_get_literal(node));
    if (type == CMARK_NODE_CODE) add(cmark_node_get_literal(node), /*is_code=*/true);
    if (type == CMARK_NODE_HTML_INLINE) add_html(cmark_node_get_literal(node));
  }

  /// A tag that is never closed is being talked about, as in "add <Tooltip> to <Toolbar>".
  void add_html(std::string_view html) {
    constexpr WordSet kStylingTags(
        "a, b, i, u, em, strong, code, tt, kbd, samp, span, small, sub, sup, mark, ins, abbr, p");
    constexpr WordSet kStrikingTags("s, del, strike");
    const std::string name = tag_name(html);
    const bool is_closing = html.starts_with("</");
    const bool is_paired = is_closing || closed_tags_.contains(name);
    const bool is_media = (name == "img" || name == "video" || name == "source") &&
                          html.find("src=") != std::string_view::npos;
    if (is_media || html.starts_with("<!--") || (name == "video" && is_paired)) {
      read_html(html, *block_);
      return;
    }
    if (name == "br") return add("\n");
    if (is_paired && kStrikingTags.has(name)) {
      hidden_ = std::max(0, hidden_ + (is_closing ? -1 : 1));
    } else if (!(is_paired && kStylingTags.has(name))) {
      add(html, /*is_code=*/true);
    }
  }

  void add(std::string_view text, bool is_code = false) {
    if (hidden_ > 0) return;
    std::vector<MarkdownSpan>& spans = block_->spans;
    const bool is_emphasised = emphasis_ > 0;
    if (spans.empty() || is_code || spans.back().is_code || spans.back().link != link_ ||
        spans.back().is_emphasised != is_emphasised || spans.back().is_bold != (bold_ > 0))
      spans.push_back({"", link_, is_code, is_emphasised, bold_ > 0});
    spans.back().text += text;
  }

  MarkdownBlock* block_;
  std::set<std::string> closed_tags_;
  std::string link_;
  int hidden_ = 0;    ///< How many pictures and deletions the walk is inside.
  int emphasis_ = 0;  ///< And how many stretches of bold or italic.
  int bold_ = 0;
};

/// Cuts off the table that ends a paragraph, and returns how many lines stood above it; none if
/// there is no table. A table is known by the "|---|:-:|" under its header.
std::optional<int> cut_off_table(MarkdownBlock& paragraph) {
  std::string text;
  for (const MarkdownSpan& span : paragraph.spans) text += span.text;
  std::string_view rest = text;
  std::string_view header = take_line(rest);
  for (int above = 0; !rest.empty(); ++above) {
    const std::string_view rule = take_line(rest);
    if (!consists_of(rule, "|-: ") || rule.find('|') == std::string_view::npos) {
      header = rule;
      continue;
    }
    std::size_t kept = header.data() - text.data();
    for (MarkdownSpan& span : paragraph.spans) {
      span.text.resize(std::min(span.text.size(), kept));
      kept -= span.text.size();
    }
    std::erase_if(paragraph.spans, [](const MarkdownSpan& span) { return span.text.empty(); });
    return above;
  }
  return std::nullopt;
}

enum class Checkbox { kNone, kEmpty, kTicked };

/// Takes the "[ ]" or "[x]" off the front of a list's item. cmark-gfm's extension for this counts
/// an item as ticked if "[x]" stands anywhere on its line.
Checkbox take_checkbox(std::vector<MarkdownSpan>& spans) {
  constexpr std::size_t kBytes = 4;
  if (spans.empty() || spans.front().is_code) return Checkbox::kNone;
  const std::string box = replaced(lower_case(spans.front().text.substr(0, kBytes)), "\t", " ");
  if (box != "[ ] " && box != "[x] ") return Checkbox::kNone;
  if (spans.front().text.erase(0, kBytes).empty()) spans.erase(spans.begin());
  return box == "[x] " ? Checkbox::kTicked : Checkbox::kEmpty;
}

using Blocks = std::vector<MarkdownBlock>;
using BlockKind = MarkdownBlock::Kind;

struct BlockReader {
  bool is_whole = false;  ///< Nothing is left out.

  [[nodiscard]] Blocks children(cmark_node* parent, int depth) const {
    constexpr int kMostDepth = 6;
    Blocks blocks;
    if (depth > kMostDepth && is_whole)
      blocks.push_back({.kind = BlockKind::kTooDeep, .line = cmark_node_get_start_line(parent)});
    for (cmark_node* node = cmark_node_first_child(parent); node != nullptr && depth <= kMostDepth;
         node = cmark_node_next(node)) {
      if (cmark_node_get_type(node) == CMARK_NODE_LIST) {
        std::ranges::move(children(node, depth), std::back_inserter(blocks));
      } else if (std::optional<MarkdownBlock> block = block_of(node, depth);
                 block && (is_whole || block->kind <= BlockKind::kCode)) {
        const int line = block->line = cmark_node_get_start_line(node);
        const std::optional<int> above_table = cut_off_table(*block);
        if (above_table != 0) blocks.push_back(std::move(*block));
        if (above_table && is_whole)
          blocks.push_back({.kind = BlockKind::kTable, .line = line + *above_table});
      }
    }
    return blocks;
  }

  [[nodiscard]] std::optional<MarkdownBlock> block_of(cmark_node* node, int depth) const {
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_ITEM) return list_item(node, depth);
    if (type == CMARK_NODE_HTML_BLOCK) return html_block(cmark_node_get_literal(node));
    if (type == CMARK_NODE_THEMATIC_BREAK) return MarkdownBlock{BlockKind::kRule};
    if (type == CMARK_NODE_BLOCK_QUOTE)
      return MarkdownBlock{.kind = BlockKind::kQuotation, .children = children(node, depth + 1)};
    if (type == CMARK_NODE_CODE_BLOCK) {
      const std::string_view info = cmark_node_get_fence_info(node);
      return MarkdownBlock{.kind = BlockKind::kCode,
                           .code = cmark_node_get_literal(node),
                           .language = std::string(info.substr(0, info.find(' ')))};
    }
    if (type != CMARK_NODE_PARAGRAPH && type != CMARK_NODE_HEADING) return std::nullopt;
    const int level = cmark_node_get_heading_level(node);
    MarkdownBlock block{level > 0 ? BlockKind::kHeading : BlockKind::kParagraph, level};
    const InlineReader reader(node, block);
    return block;
  }

  [[nodiscard]] std::optional<MarkdownBlock> list_item(cmark_node* node, int depth) const {
    Blocks inside = children(node, depth + 1);
    MarkdownBlock item;
    if (!inside.empty() && inside.front().kind <= BlockKind::kParagraph) {
      item = std::move(inside.front());
      inside.erase(inside.begin());
    }
    if (take_checkbox(item.spans) == Checkbox::kEmpty && !is_whole) return std::nullopt;
    item.kind = BlockKind::kListItem;
    item.children = std::move(inside);
    return item;
  }

  [[nodiscard]] std::optional<MarkdownBlock> html_block(std::string_view html) const {
    MarkdownBlock block;
    const std::string text = joined(split(read_html(html, block), " \t\n"), " ");
    if (!is_whole) return block.pictures.empty() ? std::nullopt : std::optional(block);
    const std::string name = lower_case(tag_name(trimmed(html)));
    if (name == "table") return MarkdownBlock{BlockKind::kTable};
    if (name == "style" || name == "script") return std::nullopt;
    if (name.size() == 2 && name[0] == 'h' && is_digit(name[1])) {
      block.kind = BlockKind::kHeading;
      block.level = name[1] - '0';
    }
    // As a heading's text it is one line, whose entities and Markdown are read like any other's.
    const Document inner = parsed("# " + text);
    const InlineReader reader(cmark_node_first_child(inner.get()), block);
    return block;
  }
};

}  // namespace

std::string MarkdownBlock::text() const {
  std::string all;
  for (const MarkdownSpan& span : spans) all += span.text;
  return std::string(trimmed(all));
}

std::vector<MarkdownBlock> read_markdown(std::string_view markdown) {
  return BlockReader{}.children(parsed(markdown).get(), 0);
}

std::vector<MarkdownBlock> read_whole_markdown(std::string_view markdown) {
  return BlockReader{.is_whole = true}.children(parsed(markdown).get(), 0);
}

}  // namespace letterstrings
