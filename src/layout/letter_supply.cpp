#include "layout/letter_supply.h"

#include "base/strings.h"
#include "text/syntax.h"
#include "text/unicode.h"

namespace letterstrings {
namespace {

std::string_view skip(std::string_view text, TextOffset offset, const Place& place) {
  std::size_t at = 0;
  if (offset.lines) {
    for (int line = 0; line < offset.count && at < text.size(); ++line) {
      at = std::min(text.find('\n', at), text.size() - 1) + 1;
    }
  } else {
    Segments graphemes(text, Segments::Unit::kGrapheme);
    for (int i = 0; i < offset.count && at < text.size(); ++i) {
      at += graphemes.next().value_or("").size();
    }
  }
  if (offset.count > 0 && at == text.size()) {
    refuse(place, "text.offset skips the whole text; lower it");
  }
  return text.substr(at);
}

}  // namespace

LetterSupply::LetterSupply(const FigureSpec& spec, const LayoutAssets& loaded)
    : offset_(spec.text.offset), loaded_(&loaded), alphabet_(loaded.fonts) {
  const auto* files = std::get_if<TextFiles>(&spec.text.source);
  if (spec.is_highlighted)
    language_ = files == nullptr ? "" : files->value.front().extension().string();
}

std::vector<int> LetterSupply::take(int most, Alphabet::Spaces spaces, std::string_view built_in) {
  const Place& place = loaded_->text_place;
  const std::string text =
      with_plain_line_breaks(without_terminal_codes(loaded_->text.value_or(built_in)));
  const std::string_view rest = skip(text, offset_, place);
  const std::vector<CodeRole> roles =
      language_ ? roles_for_any_text(text, *language_) : std::vector<CodeRole>();
  return alphabet_.spell(rest, spaces, std::max(most, 1), place,
                         std::span(roles).last(std::min(roles.size(), rest.size())));
}

}  // namespace letterstrings
