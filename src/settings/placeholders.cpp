#include "settings/placeholders.h"

#include <algorithm>
#include <vector>

#include "base/strings.h"
#include "base/typed.h"

namespace letterstrings {
namespace {

constexpr std::size_t kLongestField = 256;

std::string as_file_name(std::string text, bool in_pattern) {
  // In UTF-8 the C1 controls, U+0080 to U+009F, are C2 80 to C2 9F.
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    if (text[at] == '\xc2' && (static_cast<unsigned char>(text[at + 1]) & 0xe0) == 0x80)
      text.replace(at, 2, "_");
  }
  for (char& c : text) {
    const bool control = static_cast<unsigned char>(c) < 0x20 || c == 0x7f;
    if (control || c == '/' || c == '\\' || (in_pattern && c == '%')) c = '_';
  }
  // Dots alone could make ".." by themselves, or with their neighbours.
  if (text.find_first_not_of('.') == std::string::npos)
    text.assign(std::max<std::size_t>(text.size(), 1), '_');
  return text;
}

/// What stands between the braces: a name, and perhaps a width to pad to with zeros.
struct Field {
  std::string name;
  std::size_t width = 0;

  explicit Field(std::string_view inside) : name(lower_case(trimmed(inside))) {
    const std::size_t colon = name.rfind(":0");
    if (colon == std::string::npos || name.size() - colon > 4) return;
    if (name.find_first_not_of(kDigits, colon + 1) != std::string::npos) return;
    width = std::stoul(name.substr(colon + 1));
    name.resize(colon);
  }

  /// Whether it looks like a name, and not like the code that may stand between braces.
  [[nodiscard]] bool is_word() const {
    return !name.empty() && name.find_first_of("{;=()\n") == std::string::npos;
  }
};

[[noreturn]] void refuse_missing_var(const std::string& name, const Place& place) {
  refuse(place, "{{{}}} has no value; add {}", escape_controls(name), flags_for_var(name));
}

}  // namespace

bool Placeholders::has_value(const std::string& name) const {
  return lists.contains(name) || (values.contains(name) && !trimmed(values.at(name)).empty());
}

std::vector<std::string> Placeholders::each(const std::string& name, const Place& place) const {
  if (!values.contains(name) && !lists.contains(name)) refuse_missing_var(name, place);
  std::vector<std::string> all =
      values.contains(name) ? std::vector{values.at(name)} : lists.at(name);
  std::erase_if(all, [](const std::string& value) { return trimmed(value).empty(); });
  return all;
}

Placeholders Placeholders::with(const std::map<std::string, std::string>& others) const {
  Placeholders copy = *this;
  for (const auto& [name, value] : others) copy.values[name] = value;
  return copy;
}

std::string Placeholders::expand(std::string_view text, Use use, const Place& place) const {
  std::string result;
  int open = 0;  // Doubled braces that are still open; their closing ones may be doubled too.
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at, kLongestField);
    if (rest.starts_with("{{") || (open > 0 && rest.starts_with("}}"))) {
      open += rest.front() == '{' ? 1 : -1;
      result += text[at++];
      continue;
    }
    if (use == Use::kLines && rest.starts_with("\\n")) {
      result += '\n';
      ++at;
      continue;
    }
    const std::size_t close = rest.starts_with('{') ? rest.find('}') : std::string_view::npos;
    const Field field(close == std::string_view::npos ? "" : rest.substr(1, close - 1));
    const auto found = values.find(field.name);
    if (found != values.end()) {
      std::string value = found->second;
      value.insert(0, field.width - std::min(field.width, value.size()), '0');
      result += use == Use::kText || use == Use::kLines
                    ? value
                    : as_file_name(value, use == Use::kFramePattern);
      at += close;
    } else if (lists.contains(field.name)) {
      refuse(place, "{{{0}}} is a list here; give it one value, or use it within \"for each {0}\"",
             field.name);
    } else if (strict && place.source != data_source && field.is_word()) {
      if (asks_for_vars) refuse_missing_var(field.name, place);
      std::vector<std::string> names;
      for (const auto& entry : values) names.push_back(entry.first);
      refuse(place, "unknown placeholder {}{} (write {{{{ for a brace)",
             in_quotes(rest.substr(0, close + 1)), suggestion(field.name, names));
    } else {
      result += text[at];
    }
  }
  return result;
}

void Placeholders::fill(std::string& text, Use use, Place& place) const {
  for (const std::string& name : placeholder_names(text)) {
    if (values.contains(name) && places.contains(name) && !values.at(name).empty())
      place.fillings.push_back(
          std::make_shared<PlacedText>(PlacedText{values.at(name), places.at(name)}));
  }
  text = expand(text, use, place);
}

void Placeholders::expand(ShapeRequest& shape) const {
  const std::set<std::string> names = placeholder_names(shape.value);
  fill(shape.value, shape.source == ShapeRequest::Source::kFile ? Use::kFileName : Use::kLines,
       shape.place);
  if (asks_for_vars && !names.empty() && trimmed(shape.value).empty())
    refuse_missing_var(*names.begin(), shape.place);
}

std::string flags_for_var(const std::string& name) {
  return fmt::format("--var {}=VALUE{}", escape_controls(name),
                     name == "release" || name == "item" ? ", or --changelog or --storyboard" : "");
}

std::set<std::string> placeholder_names(std::string_view text) {
  std::set<std::string> names;
  for (std::size_t at = text.find('{'); at != std::string_view::npos; at = text.find('{', at + 1)) {
    const std::string_view rest = text.substr(at + 1, kLongestField);
    if (const std::size_t close = rest.find('}'); close != std::string_view::npos) {
      names.insert(Field(rest.substr(0, close)).name);
    }
  }
  return names;
}

}  // namespace letterstrings
