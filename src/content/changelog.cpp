/// The chosen release's lines are parsed as Markdown, and its blocks are walked in order. Headings,
/// and paragraphs or items that only introduce others, say what kind of change follows. The items
/// of lists are the candidates; paragraphs are used only where there is no list.
#include "content/changelog.h"

#include <algorithm>
#include <optional>
#include <set>

#include "base/strings.h"
#include "content/addresses.h"
#include "content/git_log.h"
#include "content/kinds.h"
#include "content/markdown.h"
#include "content/plain_notes.h"
#include "content/releases.h"
#include "content/statement.h"
#include "content/words.h"
#include "text/unicode.h"

namespace letterstrings {
namespace {

using Lines = std::span<const std::string_view>;

/// How much of one release is read. Some kinds of text take the parser time that grows with the
/// square of a paragraph's length, so that is bounded too.
constexpr std::size_t kMostCandidates = 2000;
constexpr std::size_t kMostReleaseBytes = 512 * 1024UL;
constexpr std::size_t kMostLineBytes = 4096;

struct Candidate {
  ItemStatement statement;
  ReleaseItem item;
};

bool is_text(const MarkdownBlock& block) {
  return block.kind != MarkdownBlock::Kind::kCode && !block.text().empty();
}

/// Gives the item the picture or the code of a block, if it has none yet.
void illustrate(ReleaseItem& item, const MarkdownBlock& block) {
  if (item.picture.source.empty() && !block.pictures.empty() &&
      !find_address(block.pictures.front().source))
    item.picture = block.pictures.front();
  if (item.code.empty() && !block.code.empty()) {
    item.code = with_addresses_as(block.code, "…");
    item.language = block.language;
  }
}

/// The context of the items under a heading, which itself stands in `outer`.
ItemContext under(const std::string& heading, const ItemContext& outer) {
  const std::vector<std::string> words = plain_words(heading);
  const bool names_topic = words.size() >= 2 && words.size() <= 3 && !kind_of_label(words) &&
                           (words[0] == "new" || words[0] == "added");
  return {kind_of_heading(words).value_or(outer.rubric),
          names_topic ? heading.substr(0, heading.find(':')) : ""};
}

/// Whether an item only introduces those under it, as "Bug fixes" or "Windows:" does.
bool is_lead(const MarkdownBlock& item, ChangeKind kind) {
  const std::string text = item.text();
  const std::vector<std::string> words = plain_words(text);
  if (words.empty() || (!item.children.empty() && kind_of_label(words))) return true;
  const auto first =
      std::ranges::find(item.children, MarkdownBlock::Kind::kListItem, &MarkdownBlock::kind);
  if (first == item.children.end()) return false;
  constexpr WordSet kPointsOn("following, follows, including, these, namely");
  if (text.ends_with(':')) return words.size() <= 4 || kPointsOn.occurs_in(words);
  if (words.size() > 3 || (kind_of_verb(words[0]) && words[0] != "changes")) return false;
  // Under "Added" or "Removed", a few words are the news, and the list only explains them.
  const std::vector<std::string> next = plain_words(first->text());
  return is_told_by_names(kind)
             ? words.size() == 1 || (!next.empty() && kind_of_verb(next[0]) == kind)
             : words.size() < 3 || kind_of_heading(words);
}

class Gatherer {
 public:
  explicit Gatherer(const std::vector<MarkdownBlock>& blocks) {
    for (std::size_t i = 0; i < blocks.size() && !is_full(); ++i) {
      const MarkdownBlock& block = blocks[i];
      const MarkdownBlock* next = i + 1 < blocks.size() ? &blocks[i + 1] : nullptr;
      if (block.kind == MarkdownBlock::Kind::kHeading) {
        add_heading(block, block.level, next);
      } else if (block.kind == MarkdownBlock::Kind::kListItem) {
        add_item(block, context());
        illustrated_ = &listed_;
      } else if (is_text(block) && is_label(block, next)) {
        add_heading(block, kLabelLevel, nullptr);
      } else if (is_text(block)) {
        add_paragraph(block, next);
      } else if (illustrated_ != nullptr && !illustrated_->empty()) {
        illustrate(illustrated_->back().item, block);
      }
    }
  }

  [[nodiscard]] std::vector<Candidate> candidates() && {
    return std::move(listed_.empty() ? prose_ : listed_);
  }

 private:
  static constexpr int kLabelLevel = 7;  ///< Of a paragraph that serves as a heading.

  struct Section {
    int level = 0;
    ItemContext context;
    bool is_item = false;  ///< Its heading is an item, and what follows only explains that.
  };

  [[nodiscard]] bool is_full() const { return listed_.size() + prose_.size() >= kMostCandidates; }
  [[nodiscard]] ItemContext context() const {
    return sections_.empty() ? ItemContext() : sections_.back().context;
  }

  /// "Bug fixes:", or "**Added**".
  static bool is_label(const MarkdownBlock& block, const MarkdownBlock* next) {
    const std::vector<std::string> words = plain_words(block.text());
    const bool is_marked = block.text().ends_with(':') ||
                           std::ranges::all_of(block.spans, &MarkdownSpan::is_emphasised);
    const bool leads_list = next != nullptr && next->kind == MarkdownBlock::Kind::kListItem;
    return kind_of_label(words) || (words.size() <= 4 && (is_marked || leads_list)) ||
           (is_marked && leads_list && kind_of_heading(words));
  }

  void add_heading(const MarkdownBlock& block, int level, const MarkdownBlock* next) {
    while (!sections_.empty() && sections_.back().level >= level) sections_.pop_back();
    const std::vector<std::string> words = plain_words(block.text());
    // Under "Highlights", each heading over a paragraph or a picture names a feature.
    const bool is_item = context().rubric.kind == ChangeKind::kFeature && next != nullptr &&
                         !kind_of_label(words) && next->kind != MarkdownBlock::Kind::kHeading &&
                         next->kind != MarkdownBlock::Kind::kListItem;
    illustrated_ = is_item ? &listed_ : nullptr;
    if (is_item) add(block, context(), listed_);
    sections_.push_back(
        {level, is_item ? ItemContext{{ChangeKind::kUpkeep}} : under(block.text(), context()),
         is_item});
    has_list_ = false;
  }

  void add_paragraph(const MarkdownBlock& block, const MarkdownBlock* next) {
    if (!sections_.empty() && sections_.back().is_item)
      return illustrate(listed_.back().item, block);
    const bool leads_list = next != nullptr && next->kind == MarkdownBlock::Kind::kListItem;
    if (has_list_ || leads_list) return;
    // Under a heading such as "Bug fixes", a paragraph is as good as an item of a list.
    const bool is_headed = context().rubric.kind != ChangeKind::kUnknown &&
                           context().rubric.kind != ChangeKind::kUpkeep;
    illustrated_ = is_headed ? &listed_ : &prose_;
    add(block, context(), *illustrated_);
  }

  void add_item(const MarkdownBlock& item, const ItemContext& outer) {
    has_list_ = true;
    if (is_full()) return;
    if (!is_lead(item, outer.rubric.kind)) return add(item, outer, listed_);
    const std::vector<std::string> words = plain_words(item.text());
    const bool is_left_out =
        outer.rubric.kind == ChangeKind::kUpkeep || (!words.empty() && is_upkeep(words));
    const ItemContext inner =
        is_left_out ? ItemContext{{ChangeKind::kUpkeep}} : under(item.text(), outer);
    const bool has_list =
        std::ranges::count(item.children, MarkdownBlock::Kind::kListItem, &MarkdownBlock::kind) > 0;
    for (const MarkdownBlock& child : item.children) {
      if (child.kind == MarkdownBlock::Kind::kListItem || (!has_list && is_text(child)))
        add_item(child, inner);
    }
  }

  static void add(const MarkdownBlock& block, const ItemContext& context,
                  std::vector<Candidate>& to) {
    Candidate candidate{statement_of(block.spans, context), {}};
    illustrate(candidate.item, block);
    for (const MarkdownBlock& child : block.children) illustrate(candidate.item, child);
    to.push_back(std::move(candidate));
  }

  std::vector<Section> sections_;  ///< The headings that are open, the highest first.
  std::vector<Candidate> listed_;
  std::vector<Candidate> prose_;
  std::vector<Candidate>* illustrated_ = nullptr;  ///< A picture belongs to the last of these.
  bool has_list_ = false;                          ///< Under the last heading.
};

/// `all` is the whole file, for the definitions of links.
std::vector<Candidate> candidates_in(Lines lines, Lines all) {
  std::vector<std::string_view> kept;
  std::size_t bytes = 0;
  for (const std::string_view line : lines) {
    if ((bytes += line.size() + 1) > kMostReleaseBytes) break;
    kept.push_back(line.substr(
        0, line.size() > kMostLineBytes ? line.rfind(' ', kMostLineBytes) + 1 : line.size()));
  }
  std::string markdown = as_markdown(kept) + "\n";
  for (const std::string_view line : all) {
    if (line.starts_with('[') && line.size() < kMostLineBytes &&
        line.find("]: http") != std::string_view::npos)
      markdown.append(line).append("\n\n");
  }
  return Gatherer(read_markdown(markdown)).candidates();
}

std::vector<Candidate> candidates_in(const std::vector<Commit>& commits) {
  constexpr std::string_view kRevert = "Revert \"";
  constexpr WordSet kNotesToSelf(
      "oops, whoops, forgot to, forgot a, forgot the, tests pass, more fixes, make clippy, "
      "make ci green, make ci pass, make ci happy, make lint pass, make linter happy");
  std::set<std::string> reverted;
  for (const Commit& commit : commits) {
    if (commit.subject.starts_with(kRevert))
      reverted.insert(
          commit.subject.substr(kRevert.size(), commit.subject.rfind('"') - kRevert.size()));
  }
  std::vector<Candidate> candidates;
  for (const Commit& commit : commits) {
    const std::string author = commit.authors.empty() ? "" : commit.authors.front().text;
    if (commit.is_merge || is_bot(author) || commit.subject.starts_with(kRevert) ||
        reverted.contains(commit.subject))
      continue;
    const std::vector<MarkdownBlock> blocks =
        read_markdown("- " + commit.subject.substr(0, kMostLineBytes));
    if (blocks.empty()) continue;
    candidates.push_back({statement_of(blocks.front().spans, ItemContext()), {}});
    ItemStatement& statement = candidates.back().statement;
    if (!author.empty()) statement.author = author;
    const std::vector<std::string> words = plain_words(statement.text);
    if (kNotesToSelf.has_at(words, 0)) statement.kind = ChangeKind::kUpkeep;
    // In a changelog a few words with no verb name a feature, but in a log they seldom do.
    statement.is_awkward |= statement.kind == ChangeKind::kUnknown && words.size() <= 3;
    if (candidates.size() == kMostCandidates) break;
  }
  return candidates;
}

/// An awkward item gives way to any other. Those that are kept are then in the order of their
/// kinds.
ReleaseNotes best_of(std::string release, std::vector<Candidate> candidates, std::size_t most) {
  std::set<std::string> seen;
  std::erase_if(candidates, [&](const Candidate& candidate) {
    return candidate.statement.kind == ChangeKind::kUpkeep ||
           !seen.insert(lower_case(candidate.statement.text)).second;
  });
  std::ranges::stable_sort(candidates, {}, [](const Candidate& candidate) {
    return std::pair(candidate.statement.is_awkward, candidate.statement.kind);
  });
  ReleaseNotes notes{std::move(release), {}, candidates.size() - std::min(most, candidates.size())};
  candidates.resize(candidates.size() - notes.runners_up);
  std::ranges::stable_sort(candidates, {},
                           [](const Candidate& candidate) { return candidate.statement.kind; });
  for (Candidate& candidate : candidates) {
    candidate.item.text = std::move(candidate.statement.text);
    candidate.item.author = std::move(candidate.statement.author);
    notes.items.push_back(std::move(candidate.item));
  }
  return notes;
}

/// GitHub's generated notes name their release only in a link at their end.
std::string linked_release(Lines lines) {
  for (const std::string_view line : lines) {
    if (line.find("Full Changelog") == std::string_view::npos) continue;
    for (const std::string_view before : {"...", "/commits/"}) {
      if (const std::size_t at = line.rfind(before); at != std::string_view::npos)
        return std::string(trimmed(line.substr(at + before.size())));
    }
  }
  return "";
}

/// The newest commit's tag, or its subject if that is only a version, as "Release v1.2.0" is.
std::string release_of(const Commit& newest, const Place& place) {
  if (!newest.tag.empty()) return newest.tag;
  constexpr WordSet kOfReleases("release, version, bump, to, prepare, for, chore");
  const std::vector<std::string> words = split(newest.subject, " ():");
  if (!words.empty() && version_in(words.back()) &&
      std::all_of(words.begin(), words.end() - 1,
                  [&](const std::string& word) { return kOfReleases.has(word); }))
    return words.back();
  refuse(place,
         "this git log does not name its release; give --var release=VERSION, or show the newest "
         "commit's tag with `git log --decorate`");
}

/// The release of notes that have no heading for it.
std::string release_named(const std::string& tag, const Place& place) {
  if (tag.empty()) {
    refuse(place,
           "no release was found; looked for a heading with a version, such as \"## 1.2.0\". "
           "If these are the notes of one release, name it with --var release=VERSION");
  }
  return version_in(tag).value_or(Version{tag, ""}).number;
}

const ReleaseSection& chosen_release(const std::vector<ReleaseSection>& releases,
                                     const std::string& wanted, const Place& place) {
  const auto newest = std::ranges::find_if(releases, [](const ReleaseSection& release) {
    return release.is_published && !release.version.number.empty();
  });
  if (wanted.empty() && newest == releases.end())
    refuse(place, "no release here is published yet; name one with --var release=VERSION");
  if (wanted.empty()) return *newest;
  const Version version = version_in(wanted).value_or(Version{wanted, ""});
  const auto match = [&](const ReleaseSection& release) {
    if (lower_case(release.version.number) != lower_case(version.number)) return 0;
    return release.version.package == version.package ? 2 : 1;
  };
  const ReleaseSection& best = *std::ranges::max_element(releases, {}, match);
  if (match(best) == 0) {
    refuse(place, "there is no heading for the release {}{}", in_quotes(wanted),
           newest == releases.end() ? "" : "; the newest is " + newest->version.number);
  }
  return best;
}

}  // namespace

ReleaseNotes read_changelog(std::string_view text, const ReleaseRequest& request,
                            const Place& place) {
  // An empty file is most often the output of a command that failed.
  if (trimmed(text).empty()) refuse(place, "the changelog is empty");
  const std::string plain = as_plain_text(text);
  if (const std::vector<Commit> commits = read_git_log(plain, place.source); !commits.empty()) {
    return best_of(
        release_named(request.wanted.empty() ? release_of(commits.front(), place) : request.wanted,
                      place),
        candidates_in(commits), request.most_items);
  }
  const std::vector<std::string_view> lines = lines_of(plain);
  const std::vector<ReleaseSection> releases = find_releases(lines);
  if (std::ranges::all_of(
          releases, [](const ReleaseSection& release) { return release.version.number.empty(); })) {
    return best_of(
        release_named(request.wanted.empty() ? linked_release(lines) : request.wanted, place),
        candidates_in(releases.empty() ? Lines(lines) : releases.front().lines, lines),
        request.most_items);
  }
  const ReleaseSection& release = chosen_release(releases, request.wanted, place);
  return best_of(release.version.number, candidates_in(release.lines, lines), request.most_items);
}

}  // namespace letterstrings
