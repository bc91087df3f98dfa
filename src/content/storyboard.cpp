// Reads a storyboard block by block, and fills one card at a time. A heading or a rule opens a
// card. Each block after it takes the card's line or its body if that is still free, and otherwise
// opens a further card under the same heading. So any document has a reading, and nothing has to be
// dropped.

#include "content/storyboard.h"

#include <algorithm>
#include <array>

#include "base/limits.h"
#include "base/strings.h"
#include "content/markdown.h"
#include "text/markup.h"
#include "text/unicode.h"

namespace letterstrings {
namespace {

/// The document with blank lines in place of its front matter, so that the others keep their
/// numbers.
std::string without_front_matter(std::string_view text) {
  std::string_view rest = text;
  const std::string_view fence = trimmed(take_line(rest));
  std::string_view ahead = rest;
  const std::string_view key = take_line(ahead);
  const std::size_t sign = key.find_first_of(":=");
  if ((fence != "---" && fence != "+++") || sign == std::string_view::npos ||
      !std::ranges::all_of(trimmed(key.substr(0, sign)), is_plain_in_names))
    return std::string(text);
  for (std::size_t lines = 2; !rest.empty(); ++lines) {
    if (trimmed(take_line(rest)) == fence) return std::string(lines, '\n') += rest;
  }
  return std::string(text);
}

/// GitHub shows the address of a pull request or an issue as its number.
std::string as_github_shows(const std::string& word) {
  for (const std::string_view kind : {"/pull/", "/issues/"}) {
    const std::size_t at = word.find(kind);
    if (word.starts_with("https://github.com/") && at != std::string::npos)
      return '#' + word.substr(at + kind.size());
  }
  return word;
}

/// One line, with bold as emphasis and code as code.
std::string marked_text(const MarkdownBlock& block) {
  std::string text;
  for (const MarkdownSpan& span : block.spans) {
    const std::string bold(span.is_bold ? kEmphasisMark : "");
    const std::string code(span.is_code ? kCodeMark : "");
    text += fmt::format("{0}{1}{2}{1}{0}", bold, code, without_markup(span.text));
  }
  std::vector<std::string> words = split(text, " \t\n");
  std::ranges::transform(words, words.begin(), as_github_shows);
  return std::string(trimmed(tidy_markup(joined(words, " "))));
}

/// Cuts a long paragraph after sentences, or failing that between words, outside any markup.
std::vector<std::string> in_passages(std::string_view text) {
  constexpr std::size_t kMostBytes = 220;
  std::vector<std::string> passages;
  while (text.size() > kMostBytes) {
    std::size_t sentence = 0;
    std::size_t word = 0;
    bool is_bold = false;
    bool is_code = false;
    for (std::size_t at = 1; at < text.size() && (at <= kMostBytes || word == 0); ++at) {
      const std::string_view before = text.substr(0, at);
      is_bold ^= before.ends_with(kEmphasisMark);
      is_code ^= before.ends_with(kCodeMark);
      const bool ends_wide_sentence = before.ends_with("。");
      if (is_bold || is_code || (text[at] != ' ' && !ends_wide_sentence)) continue;
      word = at;
      if (ends_wide_sentence ||
          std::string_view(".!?").find(before.back()) != std::string_view::npos)
        sentence = at;
    }
    const std::size_t end = sentence > kMostBytes / 4 ? sentence : word;
    if (end == 0) break;
    passages.emplace_back(text.substr(0, end));
    text = trimmed(text.substr(end));
  }
  if (!text.empty()) passages.emplace_back(text);
  return passages;
}

class BoardReader {
 public:
  BoardReader(std::string source, Diagnostics& diagnostics)
      : place_{std::move(source)}, diagnostics_(&diagnostics) {
    open({});
  }

  void read(const std::vector<MarkdownBlock>& blocks) {
    for (const MarkdownBlock& block : blocks) {
      place_.line = block.line;
      switch (block.kind) {
        case MarkdownBlock::Kind::kHeading: add_heading(block); break;
        case MarkdownBlock::Kind::kRule: open({}); break;
        case MarkdownBlock::Kind::kParagraph: add_paragraph(block); break;
        case MarkdownBlock::Kind::kListItem: add_item(marked_text(block)); break;
        case MarkdownBlock::Kind::kCode:
          if (!trimmed(block.code).empty())
            with_free_body().body = Card::Code{block.code, block.language};
          break;
        case MarkdownBlock::Kind::kQuotation: add_quotation(block); continue;
        case MarkdownBlock::Kind::kTable:
          warn("a table cannot be shown, and is left out; use a list or a picture");
          break;
        case MarkdownBlock::Kind::kTooDeep:
          warn("this is nested more than six deep, and is left out");
          break;
      }
      add_media(block);
      read(block.children);
    }
  }

  Storyboard board;

 private:
  /// A long document may have thousands of one fault, and would never finish listing them.
  template <typename... Args>
  void warn(fmt::format_string<Args...> format, Args&&... args) {
    constexpr int kMostWarnings = 200;
    if (++warnings_ < kMostWarnings)
      diagnostics_->warn(place_, format, std::forward<Args>(args)...);
    if (warnings_ == kMostWarnings)
      diagnostics_->warn(place_, "more is left out from here on, with no further warning");
  }

  StyledCard& open(const std::string& heading) {
    if (!board.cards.empty() && board.cards.back().empty()) board.cards.pop_back();
    if (std::ssize(board.cards) > limits::kCards)
      refuse(place_, "the storyboard is over the limit of {} cards", limits::kCards);
    is_under_title_ = false;
    return board.cards.emplace_back(StyledCard{{.heading = {heading, place_}}});
  }

  /// The open card, or a further one under its heading if it has a body already.
  StyledCard& with_free_body() {
    is_under_title_ = false;
    return board.cards.back().has_body() ? open(std::string(board.cards.back().heading.text))
                                         : board.cards.back();
  }

  void add_heading(const MarkdownBlock& block) {
    const std::string heading = marked_text(block);
    if (heading.size() > limits::kLineBytes)
      refuse(place_, "the heading is over the limit of {} bytes", limits::kLineBytes);
    const bool is_title = block.level == 1 && board.title.empty();
    if (!is_title) {
      open(heading);
      return;
    }
    board.title = without_markup(heading);
    open({});
    is_under_title_ = true;
  }

  void add_paragraph(const MarkdownBlock& block) {
    constexpr std::size_t kMostTitleLineBytes = 160;
    std::string text = marked_text(block);
    if (is_under_title_) {
      // An address on a line of its own may share a paragraph with the title's line.
      std::vector<std::string> lines = split(block.text(), "\n");
      const auto address = std::ranges::find_if(lines, is_web_address);
      if (address != lines.end() && board.url.empty()) {
        board.url = *address;
        lines.erase(address);
        text = joined(lines, " ");
      }
      if (board.line.empty() && text.size() <= kMostTitleLineBytes) {
        board.line = without_markup(text);
        return;
      }
    }
    for (const std::string& passage : in_passages(text)) {
      StyledCard* card = &board.cards.back();
      if (!card->line.text.empty()) card = &open(std::string(card->heading.text));
      if (card->empty()) card->heading.place = place_;
      card->line = {passage, place_};
      is_under_title_ = false;
    }
  }

  void add_item(const std::string& text) {
    for (const std::string& passage : in_passages(text)) {
      if (!std::holds_alternative<Card::List>(board.cards.back().body))
        with_free_body().body = Card::List{};
      std::get<Card::List>(board.cards.back().body).items.push_back({passage, place_});
    }
  }

  /// Its paragraphs are quoted, and whatever else it holds is read as if it stood outside.
  void add_quotation(const MarkdownBlock& quotation) {
    for (const MarkdownBlock& block : quotation.children) {
      if (block.kind != MarkdownBlock::Kind::kParagraph) {
        read({block});
        continue;
      }
      std::string text = marked_text(block);
      // "[!NOTE]" and its kin only choose a colour on GitHub.
      if (text.starts_with("[!")) text = trimmed(text.substr(text.find(']') + 1));
      for (const std::string& passage : in_passages(text))
        with_free_body().body = Card::Quotation{{passage, place_}};
      add_media(block);
    }
  }

  void add_media(const MarkdownBlock& block) {
    for (const MarkdownPicture& picture : block.pictures) {
      if (is_remote(picture.source)) {
        warn("nothing is fetched, so the {} {} is left out; save it beside this file",
             picture.is_video ? "video" : "picture", in_quotes(picture.source));
      } else {
        with_free_body().body = Card::Picture{{picture.source, place_}, picture.is_video};
      }
    }
    for (const std::string& comment : block.comments) {
      if (lower_case(comment).starts_with("with "))
        board.cards.back().styles.push_back({joined(split(comment.substr(4), "\n"), " "), place_});
    }
  }

  Place place_;
  Diagnostics* diagnostics_;
  int warnings_ = 0;
  /// Nothing but its line and its address has followed the title yet.
  bool is_under_title_ = false;
};

}  // namespace

bool is_remote(std::string_view source) {
  return source.starts_with("//") || source.starts_with("data:") ||
         source.find("://") != std::string_view::npos;
}

Storyboard read_storyboard(std::string_view markdown, const std::string& source,
                           Diagnostics& diagnostics) {
  BoardReader reader(source, diagnostics);
  reader.read(read_whole_markdown(without_front_matter(as_plain_text(markdown))));
  std::erase_if(reader.board.cards, [](const Card& card) { return card.empty(); });
  return std::move(reader.board);
}

std::vector<Card> cards_of(const ReleaseNotes& notes, const Place& place) {
  std::vector<Card> cards;
  for (const ReleaseItem& item : notes.items) {
    Card card{.heading = {item.text, place}, .credit = {item.author, place}};
    // A long item that leads with its topic, as in "Streams: ...", has that for its heading. A
    // short lead is a verb or a scope, and says too little alone.
    constexpr std::size_t kLeastSplitBytes = 36;
    constexpr std::size_t kMostTopicBytes = 40;
    const std::size_t colon = item.text.find(": ");
    const std::string topic = item.text.substr(0, colon);
    if (item.text.size() >= kLeastSplitBytes && colon <= kMostTopicBytes &&
        topic.find(' ') != std::string::npos && topic == without_markup(topic)) {
      card.heading.text = topic;
      card.line = {item.text.substr(topic.size() + 2), place};
    }
    if (!item.picture.source.empty()) {
      card.body = Card::Picture{{item.picture.source, place}, item.picture.is_video};
    } else if (!trimmed(item.code).empty()) {
      card.body = Card::Code{item.code, item.language};
      if (in_parts(card).size() > 1) card.body = {};
    }
    cards.push_back(card);
  }
  return cards;
}

}  // namespace letterstrings
