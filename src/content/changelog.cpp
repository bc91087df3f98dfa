#include "content/changelog.h"

#include <cmark.h>

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <regex>

#include "base/strings.h"

namespace letterstrings {
namespace {

/// Only the start of a block is read, which also bounds the depth to which patterns recurse.
constexpr std::size_t kMostBlockBytes = 500;
/// So that one vast section is still read quickly.
constexpr std::size_t kMostChanges = 2000;

std::regex any_case(const char* pattern) { return std::regex(pattern, std::regex::icase); }

/// Cuts between characters.
std::string first_bytes(std::string text, std::size_t most) {
  while (most < text.size() && (static_cast<unsigned char>(text[most]) & 0xc0) == 0x80) --most;
  text.resize(std::min(most, text.size()));
  return text;
}

/// A picture, or a link to a person's page.
bool is_aside(cmark_node* node) {
  static const std::regex profile(R"(https://github\.com/[\w-]{1,39}/?)");
  const cmark_node_type type = cmark_node_get_type(node);
  return type == CMARK_NODE_IMAGE || (type == CMARK_NODE_LINK && cmark_node_next(node) == nullptr &&
                                      std::regex_match(cmark_node_get_url(node), profile));
}

/// Without markup, asides or the addresses of links.
std::string plain_text(cmark_node* block) {
  const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk(cmark_iter_new(block),
                                                                     cmark_iter_free);
  std::string text;
  while (text.size() < kMostBlockBytes && cmark_iter_next(walk.get()) != CMARK_EVENT_DONE) {
    cmark_node* node = cmark_iter_get_node(walk.get());
    const cmark_node_type type = cmark_node_get_type(node);
    if (is_aside(cmark_node_parent(node))) continue;
    if (type == CMARK_NODE_TEXT || type == CMARK_NODE_CODE) text += cmark_node_get_literal(node);
    if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK) text += ' ';
  }
  return std::string(trimmed(first_bytes(replaced(text, "\t", " "), kMostBlockBytes)));
}

/// How much a change matters to an audience, the most first.
enum class Interest { kFeature, kChange, kFix, kChore, kNone };

/// By a heading, or by a commit's type.
std::optional<Interest> interest_of(const std::string& words) {
  static const std::array<std::pair<std::regex, Interest>, 5> kinds = {
      {{any_case(R"(contributor|committer|credit|thanks)"), Interest::kNone},
       {any_case(
            R"(\b(chore|doc|dep(s|end)|refactor|test|ci\b|build|internal|style|revert|maint|misc|house|meta))"),
        Interest::kChore},
       {any_case(R"(\b(fix|bug|patch|secur))"), Interest::kFix},
       {any_case(R"(\b(feat|add|new|minor|major|highlight|enhance))"), Interest::kFeature},
       {any_case(R"(\b(chang|perf|improv|break|remov|deprecat|updat))"), Interest::kChange}}};
  for (const auto& [pattern, interest] : kinds) {
    if (std::regex_search(words, pattern)) return interest;
  }
  return std::nullopt;
}

struct Change {
  std::string text;
  Interest interest = Interest::kChange;
};

std::string without_references(std::string text) {
  static const std::array<std::regex, 9> references = {
      std::regex(R"(\s?\(\[?CVE-[\d-]+\]?\):?)"),
      std::regex(R"(\s\(([A-Z][^\s()]* ){1,2}[A-Z][^\s()]*\)\s*$)"),
      any_case(R"(\b(thanks( to)?|by) +@[\w\[\]-]+(( ?,| and) @[\w-]+)*!?( in\b| +- )?)"),
      any_case(R"(https?://[^\s)]+)"),
      any_case(
          R"(((,? (closes|fixes|see|refs?|by|in):? )?\[?([\w.-]+/[\w.-]+)?(#|\bgh-|\bPR #?)\d+\]?:?))"),
      any_case(R"(\[?\b(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{7,40}\b\]?:?|^\d{7}:|\(\d{7}\))"),
      any_case(R"(\(\s*(@[\w-]+[\s,]*)+\)|\s@[\w-]+\s*$|^\s*:\w+:)"),
      any_case(R"(\s[(\[]([\s,;]|and|closes|fixes|refs?|see|by|thanks)*[)\]]|^[\s(\[]*[)\]])"),
      any_case(R"(^[\s:,-]+|( by| thanks)?[\s,;:.-]*$|\s+(?=[\s,.]( |$))|\s+(?=\s))")};
  for (const std::regex& reference : references) text = std::regex_replace(text, reference, "");
  return text;
}

Change change_of(const std::string& line, Interest of_section) {
  static const std::regex prefix(
      R"(^(?:(?:\[|\((?=[A-Z-]+\)))([\w ,/.-]{1,24})[\])]:?|([\w@/.*-]{1,30})(?:, [\w@/.*-]{1,30})*(?:\([^)]*\))?!?:) +)");
  static const std::regex upkeep = any_case(R"(^(bump|updated? dep|upgraded? dep|deps\b))");
  static const std::regex next_sentence(R"(([^.]{11}[^.A-Z][.!]) +[A-Z].*)");
  Change change{without_references(line), of_section};
  // There may be a type and then a scope. A scope that looks like a type does not outrank a
  // heading.
  for (std::smatch found; std::regex_search(change.text, found, prefix);
       change.text = found.suffix()) {
    if (change.interest == Interest::kChange)
      change.interest = interest_of(found.str(1) + found.str(2)).value_or(change.interest);
  }
  if (change.interest == Interest::kChange)
    change.interest =
        interest_of(change.text.substr(0, change.text.find(' '))).value_or(change.interest);
  if (std::regex_search(change.text, upkeep))
    change.interest = std::max(change.interest, Interest::kChore);
  change.text = without_references(std::regex_replace(change.text, next_sentence, "$1"));
  return change;
}

/// A sentence a little over the length at which it would be cut is better kept whole.
bool needs_cutting(const std::string& text) { return text.size() > 90; }

/// Short enough to read in a few seconds, and with a capital unless it starts with code.
std::string as_caption(std::string text) {
  constexpr std::size_t kMostBytes = 72;
  if (needs_cutting(text)) {
    const std::size_t space = text.rfind(' ', kMostBytes - 3);
    const bool has_word = space != std::string::npos && space > kMostBytes / 3;
    text = without_references(first_bytes(text, has_word ? space : kMostBytes - 3)) + "…";
  }
  const std::size_t word = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  if (word > 0 && word != std::string::npos && text[word] == ' ')
    text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text;
}

struct Section {
  std::string release;
  int level = 0;  ///< Of its heading.
  cmark_node* first = nullptr;
  cmark_node* end = nullptr;
};

/// A line such as "[1.2.0] - 2026-01-05", or "Version 1.2" if it may have words first.
std::string release_named(const std::string& line, bool leads) {
  static const std::regex version = any_case(
      R"(^(.{0,60}?[\s@(\[])??v?(\d{1,9}(?:\.\d{1,9})+(?:[-+][a-z\d]+(?:[.-][a-z\d]+)*)?)(?![\w]|\.\w))");
  static const std::regex unreleased = any_case(R"(unreleased|not (yet )?released|upcoming)");
  static const std::regex comparison = any_case(R"(\bchanges between .* and )");
  std::smatch found;
  if (std::regex_search(line, found, comparison))
    return release_named(found.suffix(), /*leads=*/false);
  if (std::regex_search(line, unreleased) || !std::regex_search(line, found, version)) return "";
  return leads && found.length(1) > 1 ? "" : found.str(2);
}

std::vector<Section> sections_of(cmark_node* document) {
  constexpr int kParagraphLevel = 6;
  constexpr std::size_t kLongestLine = 60;
  std::vector<Section> sections;
  for (cmark_node* node = cmark_node_first_child(document); node != nullptr;
       node = cmark_node_next(node)) {
    const bool is_paragraph = cmark_node_get_type(node) == CMARK_NODE_PARAGRAPH;
    const int level = is_paragraph ? kParagraphLevel : cmark_node_get_heading_level(node);
    const int open = sections.empty() || sections.back().end != nullptr ? kParagraphLevel
                                                                        : sections.back().level;
    if (level == 0 || (is_paragraph && open < kParagraphLevel)) continue;
    const std::string line = plain_text(node);
    if (is_paragraph && line.size() > kLongestLine) continue;
    const std::string release = release_named(line, is_paragraph || level > open);
    // Some tools put a patch's heading on the level of "Bug Fixes", which does not end it.
    const bool ends = !release.empty() || (!is_paragraph && level <= open && !interest_of(line));
    if (ends && !sections.empty() && sections.back().end == nullptr) sections.back().end = node;
    // A heading with only releases under it names their series.
    if (!release.empty() && level > open && sections.back().first == node) sections.pop_back();
    if (!release.empty()) sections.push_back({release, level, cmark_node_next(node)});
  }
  return sections;
}

/// GitHub's generated notes are one release's, and name it only in a link at their end.
std::optional<Section> generated_notes(cmark_node* document, const std::string& wanted) {
  static const std::regex heading = any_case(R"(^what.{1,3}s (changed|new))");
  static const std::regex link(R"((?:\.\.\.|/commits/)(?:\S*[@/-]v?|v)??(\d+(?:\.\d+)+[\w.+-]*)$)");
  Section section{wanted};
  for (cmark_node* node = cmark_node_first_child(document); node != nullptr;
       node = cmark_node_next(node)) {
    const std::string line = plain_text(node);
    if (section.first == nullptr && std::regex_search(line, heading)) section.first = node;
    if (std::smatch found; section.release.empty() && std::regex_search(line, found, link))
      section.release = found[1];
  }
  return section.first == nullptr || section.release.empty() ? std::nullopt
                                                             : std::optional(section);
}

/// An entry that only introduces a list gives way to that list's own entries.
void add_changes(cmark_node* list, Interest interest, bool may_nest, std::vector<Change>& changes) {
  for (cmark_node* item = cmark_node_first_child(list);
       item != nullptr && changes.size() < kMostChanges; item = cmark_node_next(item)) {
    cmark_node* first = cmark_node_first_child(item);
    if (first == nullptr) continue;
    const std::string line = plain_text(first);
    cmark_node* inner = cmark_node_next(first);
    if (may_nest && cmark_node_get_type(inner) == CMARK_NODE_LIST &&
        (split(line, " ").size() <= 2 || line.starts_with("Release")) &&
        !lower_case(line).starts_with("updated")) {
      add_changes(inner, interest_of(line).value_or(interest), /*may_nest=*/false, changes);
    } else {
      changes.push_back(change_of(line, interest));
    }
  }
}

std::vector<std::string> items_of(const Section& section) {
  constexpr std::size_t kMostItems = 3;
  std::vector<Change> listed;
  std::vector<Change> prose;
  Interest interest = Interest::kChange;
  for (cmark_node* node = section.first;
       node != section.end && listed.size() + prose.size() < kMostChanges;
       node = cmark_node_next(node)) {
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_LIST) add_changes(node, interest, /*may_nest=*/true, listed);
    if (type != CMARK_NODE_HEADING && type != CMARK_NODE_PARAGRAPH) continue;
    const std::string line = plain_text(node);
    if (type == CMARK_NODE_HEADING || split(line, " ").size() <= 2) {
      interest = interest_of(line).value_or(interest);
    } else if (!line.starts_with("Full Changelog")) {
      prose.push_back(change_of(line, interest));
    }
  }
  std::vector<Change>& changes = listed.empty() ? prose : listed;
  std::ranges::stable_sort(changes, {}, [](const Change& change) {
    return std::pair(change.interest, needs_cutting(change.text));
  });
  std::vector<std::string> items;
  for (const Change& change : changes) {
    if (items.size() == kMostItems || change.interest == Interest::kNone) break;
    const std::string item = as_caption(change.text);
    if (!item.empty() && std::ranges::find(items, item) == items.end()) items.push_back(item);
  }
  return items;
}

std::vector<std::int64_t> numbers_of(const Section& section) {
  std::vector<std::int64_t> numbers;
  for (const std::string& part :
       split(section.release.substr(0, section.release.find_first_of("-+")), "."))
    numbers.push_back(std::stoll(part));
  return numbers;
}

}  // namespace

ReleaseNotes read_changelog(std::string_view markdown, const std::string& wanted,
                            const Place& place) {
  const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> document(
      cmark_parse_document(markdown.data(), markdown.size(), CMARK_OPT_DEFAULT), cmark_node_free);
  const std::vector<Section> sections = sections_of(document.get());
  if (sections.empty()) {
    if (const std::optional<Section> notes = generated_notes(document.get(), wanted))
      return {notes->release, items_of(*notes)};
    refuse(place,
           "no release was found; looked for a heading with a version, such as \"## 1.2.0\", and "
           "for \"What's Changed\" with a link to the release or --var release=VERSION");
  }
  // A few changelogs grow at their end.
  const bool rises = numbers_of(sections.back()) > numbers_of(sections.front());
  const Section& newest = rises ? sections.back() : sections.front();
  if (wanted.empty()) return {newest.release, items_of(newest)};
  const auto found = std::ranges::find(
      sections, release_named(first_bytes(wanted, kMostBlockBytes), /*leads=*/false),
      &Section::release);
  if (found == sections.end())
    refuse(place, "there is no heading for the release {}; the newest is {}", in_quotes(wanted),
           newest.release);
  return {found->release, items_of(*found)};
}

}  // namespace letterstrings
