#include "base/error.h"

#include <system_error>

#include "base/strings.h"

namespace letterstrings {
namespace {

constexpr std::string_view kBeforeItem = "\n  ";

std::string with_items(std::string text, const std::vector<std::string>& items) {
  for (const std::string& item : items) text.append(kBeforeItem).append(item);
  return text;
}

}  // namespace

const Place& Place::of_part(std::string_view part) const {
  const PlacedText* longest = nullptr;
  for (const auto& filling : fillings) {
    if (filling->text.find(part) != std::string::npos &&
        (longest == nullptr || filling->text.size() > longest->text.size()))
      longest = filling.get();
  }
  return longest == nullptr ? *this : longest->place.of_part(part);
}

std::string Place::prefixed(const std::string& message) const {
  if (source.empty()) return message;
  std::string place = source == "-" ? "standard input" : source;
  if (line != 0) place += fmt::format(":{}", line);
  if (line != 0 && column != 0) place += fmt::format(":{}", column);
  return escape_controls(place + ": " + message);
}

Error::Error(Blame blame, const std::string& message, std::vector<std::string> items)
    : std::runtime_error(with_items(message, items)),
      blame_(blame),
      message_(message),
      items_(std::move(items)) {}

std::string Error::printable() const {
  std::string text = escape_controls(message_);
  for (const std::string& item : items_) text.append(kBeforeItem).append(escape_controls(item));
  return text;
}

std::string system_reason(int code) { return std::generic_category().message(code); }

void require(bool holds, const char* invariant) {
  if (!holds) throw std::logic_error(std::string("internal error, expected that ") + invariant);
}

}  // namespace letterstrings
