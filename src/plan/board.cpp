#include "plan/board.h"

#include <charconv>
#include <set>

#include "base/limits.h"
#include "base/strings.h"
#include "content/secrets.h"
#include "script/card_words.h"
#include "text/unicode.h"

namespace letterstrings {
namespace {

namespace fs = std::filesystem;

/// "my%20shot.png?raw=true" is the file "my shot.png".
std::string file_in_link(std::string_view link) {
  link = link.substr(0, link.find_first_of("?#"));
  std::string name;
  for (std::size_t at = 0; at < link.size(); ++at) {
    unsigned char byte = 0;
    const std::string_view digits = link.substr(at + 1, 2);
    const bool is_escape =
        link[at] == '%' && digits.size() == 2 &&
        std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end() && byte != 0;
    name += is_escape ? static_cast<char>(byte) : link[at];
    at += is_escape ? 2 : 0;
  }
  return name;
}

/// The file in the same folder whose name only looks the same, if there is none of this very name.
/// macOS saves a screenshot with no-break spaces and separate accents, which nobody types.
fs::path as_saved(const fs::path& file) {
  const auto look_of = [](const fs::path& path) {
    return composed(replaced(replaced(path.filename().string(), "\u202f", " "), "\u00a0", " "));
  };
  std::error_code unreadable;
  if (fs::exists(file, unreadable)) return file;
  std::set<fs::path> alike;  // In order, since a folder's own differs between systems.
  for (const fs::directory_entry& entry : fs::directory_iterator(file.parent_path(), unreadable)) {
    if (look_of(entry) == look_of(file)) alike.insert(entry);
  }
  return alike.empty() ? file : *alike.begin();
}

bool lies_within(const fs::path& file, const fs::path& folder) {
  return std::ranges::mismatch(folder, file).in1 == folder.end();
}

/// Gives the picture the file that its link means, and returns why not if there is none. Others may
/// have written the link, so it cannot reach past the document's folder and the working folder.
std::optional<std::string> find_picture(Card::Picture& picture, const fs::path& document,
                                        Assets& assets) {
  const std::string& link = picture.file.text;
  const std::string named =
      fmt::format("the {} {}", picture.must_be_video ? "video" : "picture", in_quotes(link));
  if (is_remote(link)) return fmt::format("nothing is fetched, so {} cannot be shown", named);
  const fs::path working = resolved_path(".");
  const fs::path beside = is_stream(document) ? working : folder_of(document);
  const std::string name = file_in_link(link);
  // On GitHub, a leading slash means the top of the repository.
  const fs::path from_top = working / fs::path(name).relative_path();
  bool is_outside = false;
  for (const fs::path& typed : {beside / name, working / name, beside / link, from_top}) {
    const fs::path tried = as_saved(typed);
    assets.watch(tried);
    std::error_code unreadable;
    const fs::path real = fs::weakly_canonical(tried, unreadable);
    if (!lies_within(real, beside) && !lies_within(real, working)) {
      is_outside = is_outside || !unreadable;
    } else if (fs::is_regular_file(real, unreadable)) {
      picture.file.text =
          (lies_within(real, working) ? real.lexically_relative(working) : real).string();
      return std::nullopt;
    }
  }
  return named + (is_outside ? " lies outside this file's folder and the working folder; "
                               "copy it into one of them"
                             : " is neither beside this file nor in the working folder");
}

std::vector<Card> with_files_from(const fs::path& folder, std::vector<Card> cards) {
  for (Card& card : cards) {
    if (auto* picture = std::get_if<Card::Picture>(&card.body)) {
      const fs::path file = in_real_folder(picture->file.text);
      picture->file.text = (folder.empty() ? file : file.lexically_proximate(folder)).string();
    }
  }
  return cards;
}

}  // namespace

Storyboard load_storyboard(const Settings& settings, Assets& assets, Diagnostics& diagnostics) {
  const fs::path& file = settings.story.board;
  const std::string source = file.empty() ? "story.cards" : file.string();
  const std::string text =
      file.empty()
          ? settings.story.board_text
          : decode_text(assets.bytes(file, limits::kStoryboardMegabytes, "storyboard"), {source});
  refuse_if_secret(source, text);
  Storyboard board = read_storyboard(text, source, diagnostics);
  if (board.title.empty() && board.cards.empty())
    refuse({source}, "the storyboard has nothing to show; write a line such as \"## Dark mode\"");
  for (StyledCard& card : board.cards) {
    for (const PlacedText& styles : card.styles) style_card(styles, card);
    auto* picture = std::get_if<Card::Picture>(&card.body);
    if (picture == nullptr) {
      // The picture or the video that these were for has been left out, with a warning of its own.
      card.focus.reset();
      card.from = 0;
      card.speed = 1;
      continue;
    }
    // A scene may name any file, in its cards as in its other keys.
    if (file.empty()) {
      picture->file.text = file_in_link(picture->file.text);
    } else if (const auto fault = find_picture(*picture, file, assets)) {
      refuse(picture->file.place, "{}", *fault);
    }
  }
  return board;
}

std::vector<Card> changelog_cards(const ReleaseNotes& notes, const fs::path& changelog,
                                  Assets& assets, Diagnostics& diagnostics) {
  std::vector<Card> cards;
  for (Card& card : cards_of(notes, {changelog.string()})) {
    if (auto* picture = std::get_if<Card::Picture>(&card.body)) {
      std::optional<std::string> fault = find_picture(*picture, changelog, assets);
      try {
        Diagnostics said_later;
        if (!fault && !assets.video(picture->file.text, picture->must_be_video, said_later))
          assets.try_picture(picture->file.text);
      } catch (const Error& error) {
        fault = error.what();
      }
      if (fault) {
        diagnostics.note({changelog.string()}, "{}; its item goes without", *fault);
        card.body = {};
      }
    }
    cards.push_back(std::move(card));
  }
  return cards;
}

std::string shown_storyboard(const Brief& brief) {
  const Settings& settings = brief.settings;
  const auto value_of = [&](const std::string& name) {
    const auto found = settings.placeholders.values.find(name);
    return found == settings.placeholders.values.end() ? "" : found->second;
  };
  Storyboard head{value_of(title_var(settings))};
  if (!settings.story.board.empty()) head = {head.title, value_of("line"), value_of("url")};
  return write_storyboard(head, with_files_from(resolved_path("."), brief.synopsis.cards));
}

std::string stored_cards(const Settings& settings) {
  return settings.cards ? write_storyboard({}, with_files_from({}, *settings.cards)) : "";
}

}  // namespace letterstrings
