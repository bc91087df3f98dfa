#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>

#include "base/strings.h"
#include "base/typed.h"
#include "settings/settings.h"
#include "settings/value.h"

/// How each type of key is read from text, and written as TOML.
namespace letterstrings::value_types {

inline constexpr auto kPictureEndings =
    std::to_array<std::string_view>({".svg", ".svgz", ".png", ".jpg", ".jpeg", ".webp", ".gif",
                                     ".avif", ".bmp", ".ico", ".tif", ".tiff"});

enum class Form {
  kWord,  ///< One value, which is not a quantity.
  kSwitch,
  kWhole,
  kNumber,
  kTime,
  kParts,    ///< One value in parts: a list, or text with commas.
  kText,     ///< The user's own words, taken as they are.
  kPhrases,  ///< A list of such texts.
  kShape,    ///< A text, a file or a name.
  kShapes,   ///< A list of texts, files and names.
  kPath,
  kPaths,
};

template <typename T>
struct ValueType {
  Form form = Form::kWord;
  std::string accepts;  ///< For the manual.
  std::function<T(const Value&, std::string_view key)> read;
  std::function<std::string(const T&)> write;
  bool is_color = false;
  std::string_view value_name{};  ///< What --help calls the value, if its form does not say enough.
};

template <typename T>
ValueType<T> called(std::string_view value_name, ValueType<T> type) {
  type.value_name = value_name;
  return type;
}

std::string toml_string(std::string_view text);

ValueType<double> number(double low, double high);
ValueType<double> time(double low);
ValueType<double> percentage(double most);
ValueType<bool> on_off();
ValueType<std::string> text();
ValueType<std::string> encoding();
ValueType<std::vector<std::string>> phrases();
/// `advice` is for words that people try, and whose nearest name would mislead. One that
/// starts with a dot stands for any word that ends so.
ValueType<std::string> name(const std::vector<std::string>& names,
                            const std::map<std::string, std::string>& advice = {});
ValueType<std::filesystem::path> path();
ValueType<Paths> paths();
ValueType<FontChoices> fonts(bool prefers_bold = false);
ValueType<LetterWeight> weight();
ValueType<Color> color();
ValueType<std::vector<Color>> colors();
/// Width over height; none for those of the picture.
ValueType<std::optional<double>> room_aspect();
ValueType<Paint> background();
ValueType<Paint> ink();
ValueType<Size> size();
/// In bytes; 0 for none.
ValueType<double> file_size();
ValueType<FrameRate> frame_rate();
ValueType<Rect> view();
ValueType<Insets> insets();
ValueType<DragSource> drag();
ValueType<TextOffset> text_offset();
ValueType<std::vector<Anchor>> anchors();
ValueType<ClothSide> cloth_side(ClothSide usual);
ValueType<ClothPins> cloth_pins();
ValueType<std::vector<ShapeRequest>> shapes();
ValueType<std::optional<ShapeRequest>> shape();
ValueType<Floor> floor();

template <typename Integer = int>
ValueType<Integer> whole(std::int64_t low, std::int64_t high) {
  return {Form::kWhole, fmt::format("{} to {}", low, high),
          [=](const Value& value, std::string_view key) {
            return static_cast<Integer>(read_whole(value.items[0], low, high, key, value.place));
          },
          [](const Integer& value) { return std::to_string(value); }};
}

/// `rows` have a name and a value each.
template <typename Enum, typename Rows = std::vector<Named<Enum>>>
ValueType<Enum> choice(const Rows& rows) {
  return {Form::kWord, name(names_of(rows)).accepts,
          [=](const Value& value, std::string_view key) {
            return row_named(value.items[0], rows, key, value.place).value;
          },
          [=](const Enum& value) { return toml_string(row_of(rows, value).name); }};
}

/// `inner`, or a word such as "auto" for no value.
template <typename T>
ValueType<std::optional<T>> or_else(const std::string& word, ValueType<T> inner) {
  return {inner.form,
          fmt::format("`{}`, or {}", word, inner.accepts),
          [word, read = inner.read](const Value& value, std::string_view key) {
            const bool unset = lower_case(trimmed(value.items[0])) == word;
            return unset ? std::nullopt : std::optional<T>(read(value, key));
          },
          [word, write = inner.write](const std::optional<T>& value) {
            return value ? write(*value) : toml_string(word);
          },
          inner.is_color,
          inner.value_name};
}

template <typename T>
ValueType<std::optional<T>> or_auto(ValueType<T> inner) {
  return or_else("auto", std::move(inner));
}

/// `inner`, in which "auto" stands for the `usual` value.
template <typename T>
ValueType<T> with_auto(ValueType<T> inner, T usual) {
  inner.read = [read = or_auto(inner).read, usual](const Value& value, std::string_view key) {
    return read(value, key).value_or(usual);
  };
  return inner;
}

}  // namespace letterstrings::value_types
