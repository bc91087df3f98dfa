#include "content/emoji_codes.h"

#include <array>
#include <utility>

#include "base/strings.h"
#include "content/words.h"
#include "text/unicode.h"

namespace letterstrings {
namespace {

/// Most codes are the character's name in Unicode, as ":rocket:" is. These are the others that
/// changelogs and commit messages use.
constexpr auto kAliases = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"+1", "👍"},
    {"adhesive_bandage", "🩹"},
    {"alien", "👽"},
    {"arrow_down", "⬇️"},
    {"arrow_right", "➡️"},
    {"arrow_up", "⬆️"},
    {"art", "🎨"},
    {"bangbang", "‼️"},
    {"beetle", "🐞"},
    {"bento", "🍱"},
    {"book", "📖"},
    {"boom", "💥"},
    {"bulb", "💡"},
    {"chart_with_upwards_trend", "📈"},
    {"clap", "👏"},
    {"computer", "💻"},
    {"construction", "🚧"},
    {"dart", "🎯"},
    {"dizzy", "💫"},
    {"exclamation", "❗"},
    {"gem", "💎"},
    {"gift", "🎁"},
    {"heart", "❤️"},
    {"heavy_check_mark", "✔️"},
    {"house", "🏠"},
    {"iphone", "📱"},
    {"link", "🔗"},
    {"loud_sound", "🔊"},
    {"mag", "🔍"},
    {"mega", "📣"},
    {"muscle", "💪"},
    {"nail_care", "💅"},
    {"new", "🆕"},
    {"ok_hand", "👌"},
    {"pencil", "📝"},
    {"pencil2", "✏️"},
    {"point_right", "👉"},
    {"pray", "🙏"},
    {"racehorse", "🐎"},
    {"recycle", "♻️"},
    {"rewind", "⏪"},
    {"rotating_light", "🚨"},
    {"smile", "😄"},
    {"star", "⭐"},
    {"star2", "🌟"},
    {"tada", "🎉"},
    {"thumbsup", "👍"},
    {"truck", "🚚"},
    {"unlock", "🔓"},
    {"warning", "⚠️"},
    {"wave", "👋"},
    {"wheelchair", "♿"},
    {"white_check_mark", "✅"},
    {"x", "❌"},
    {"zap", "⚡"},
    {"100", "💯"},
});

std::string emoji_for(std::string_view code) {
  if (!consists_of(code, "abcdefghijklmnopqrstuvwxyz0123456789_+")) return "";
  for (const auto& [alias, emoji] : kAliases) {
    if (alias == code) return std::string(emoji);
  }
  return emoji_named(replaced(std::string(code), "_", " "));
}

}  // namespace

std::string with_emoji(std::string_view text) {
  std::string result;
  for (std::size_t open = text.find(':'); open != std::string_view::npos; open = text.find(':')) {
    result += text.substr(0, open);
    text.remove_prefix(open + 1);
    const std::size_t close = text.find(':');
    // "a::bug::b" and "12:100:5" hold no code.
    const bool stands_alone = result.empty() || !(is_letter(result.back()) ||
                                                  is_digit(result.back()) || result.back() == ':');
    const std::string emoji =
        stands_alone && close != std::string_view::npos ? emoji_for(text.substr(0, close)) : "";
    result += emoji.empty() ? ":" : emoji;
    if (!emoji.empty()) text.remove_prefix(close + 1);
  }
  return result.append(text);
}

}  // namespace letterstrings
