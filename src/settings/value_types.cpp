#include "settings/value_types.h"

#include <toml++/toml.h>

#include <numeric>
#include <sstream>

#include "base/limits.h"
#include "base/strings.h"
#include "base/typed.h"
#include "settings/css.h"
#include "settings/measures.h"

namespace letterstrings::value_types {
namespace {

namespace fs = std::filesystem;

template <typename T, typename Write>
std::string toml_list(const std::vector<T>& items, const Write& write) {
  std::vector<std::string> parts;
  parts.reserve(items.size());
  for (const T& item : items) parts.push_back(write(item));
  return "[" + joined(parts, ", ") + "]";
}

fs::path read_path(const std::string& name, const Value& value, std::string_view key) {
  if (name.empty()) refuse(value.place, "{} needs a file name", key);
  if (name.find('\0') != std::string::npos) refuse(value.place, "{} holds a NUL character", key);
  return name == "-" ? fs::path(name) : value.folder / name;
}

/// Absolute, since a resolved scene may be saved in any folder.
std::string write_path(const fs::path& file) {
  return toml_string(file.empty() ? "none" : fs::absolute(file).string());
}

bool names_font_file(const std::string& name) {
  const std::string extension = lower_case(fs::path(name).extension().string());
  return std::ranges::count(
             std::array<std::string_view, 6>{".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"},
             extension) > 0;
}

double read_share(std::string_view text, double most, std::string_view key, const Place& place) {
  text = trimmed(text);
  if (text.ends_with('%')) text.remove_suffix(1);
  return read_number(text, 0, most, key, place) / 100;
}

std::vector<std::string> four_parts(const Value& value, std::string_view key,
                                    std::string_view form) {
  std::vector<std::string> parts = split(value.items[0], ", ");
  if (parts.size() != 4) {
    refuse(value.place, "{} must be {}, not {}", key, form, in_quotes(value.items[0]));
  }
  return parts;
}

FrameRate read_frame_rate(const Value& value, std::string_view key) {
  const std::vector<std::string> parts = split(value.items[0], "/");
  FrameRate rate;
  if (parts.size() == 2) {
    rate = {static_cast<int>(read_whole(parts[0], 1, 1'000'000, key, value.place)),
            static_cast<int>(read_whole(parts[1], 1, 1'000'000, key, value.place))};
  } else {
    const double fps = read_number(value.items[0], 1, limits::kFramesPerSecond, key, value.place);
    rate = {round_to_int(fps * 1000), 1000};
    // 29.97 is how people write 30000/1001.
    for (const int whole_rate : {24, 30, 48, 60, 120, 240}) {
      if (std::abs(fps - whole_rate / 1.001) < 0.005) rate = {whole_rate * 1000, 1001};
    }
  }
  if (rate.per_second() < 1 || rate.per_second() > limits::kFramesPerSecond) {
    refuse(value.place, "{} is {}; the limit is 1 to {}", key, value.items[0],
           limits::kFramesPerSecond);
  }
  const int common = std::gcd(rate.numerator, rate.denominator);
  return {rate.numerator / common, rate.denominator / common};
}

std::vector<Anchor> read_anchors(const Value& value, std::string_view key) {
  const std::vector<std::string> parts = split(value.items[0], ",; ");
  std::vector<Anchor> anchors;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].ends_with('%')) {
      anchors.push_back({{}, read_share(parts[i], 100, key, value.place)});
    } else if (++i < parts.size()) {
      anchors.push_back({{read_coordinate(parts[i - 1], key, value.place),
                          read_coordinate(parts[i], key, value.place)},
                         std::nullopt});
    } else {
      refuse(value.place, "each of {} is a pair such as [240, 270] or a share such as \"25%\"",
             key);
    }
  }
  return anchors;
}

ClothPins read_cloth_pins(const Value& value, std::string_view key) {
  const std::vector<std::string> parts = split(lower_case(value.items[0]), ", ");
  if (parts.empty()) refuse(value.place, "{} needs at least one pin", key);
  const auto count = [&](const std::string& part) {
    return static_cast<int>(read_whole(part, 1, limits::kNodes, key, value.place));
  };
  ClothPins pins;
  if (value.is_list || parts.size() > 1) {
    for (const std::string& part : parts) pins.columns.push_back(count(part));
  } else if (to_number(parts[0])) {
    pins.count = count(parts[0]);
  } else {
    constexpr std::array<Named<int>, 2> kCounts = {{{"all", 0}, {"corners", 2}}};
    pins.count = row_named(parts[0], kCounts, key, value.place).value;
  }
  return pins;
}

/// Whether a shape that was typed with no "text:" or "file:" is plainly no word. It may still be a
/// file that cannot be read, which is then refused, where its name would have been drawn.
bool is_meant_as_file(const std::string& item, const fs::path& folder) {
  constexpr auto kOtherEndings = std::to_array<std::string_view>(
      {".pdf", ".eps",  ".ps",   ".psd", ".xcf", ".heic", ".heif", ".jxl", ".jfif", ".jpe",
       ".jp2", ".apng", ".icns", ".tga", ".emf", ".wmf",  ".dng",  ".mp4", ".mov",  ".webm"});
  // These also end the names of sites, as in "jelly.ai".
  constexpr auto kDoubtfulEndings = std::to_array<std::string_view>({".ai", ".fig", ".sketch"});
  const std::string name = lower_case(trimmed(item));
  const auto ends = [&](const auto& endings) {
    return std::ranges::any_of(endings, [&](std::string_view end) { return name.ends_with(end); });
  };
  if (ends(kPictureEndings) || ends(kOtherEndings)) return true;
  const std::size_t scheme = name.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
  const std::string_view after = std::string_view(name).substr(std::min(scheme, name.size()));
  if ((scheme > 0 && after.starts_with("://")) || (scheme == 1 && after.starts_with(":\\")) ||
      name.starts_with("data:image/"))
    return true;
  if (name.starts_with("./") || name.starts_with("../") || name.starts_with("~/") ||
      (name.starts_with('/') && std::ranges::count(name, '/') > 1))
    return true;
  // "CI/CD" and "24/7" are words, unless there is such a folder.
  const fs::path path = item;
  std::error_code absent;
  return ends(kDoubtfulEndings) && !path.has_parent_path()
             ? fs::is_regular_file(folder / path, absent)
             : path.is_relative() && path.has_parent_path() &&
                   fs::is_directory(folder / path.parent_path(), absent);
}

ShapeRequest read_shape(const std::string& item, const Value& value) {
  using Source = ShapeRequest::Source;
  ShapeRequest shape{.source = Source::kText, .value = item, .place = value.place};
  const std::string lower = lower_case(item);
  if (is_meant_as_file(item, value.folder)) shape.source = Source::kFile;
  for (const auto& [name, source] : kShapeSources) {
    if (source == Source::kFirst || source == Source::kBeside ||
        !lower.starts_with(std::string(name) + ':'))
      continue;
    shape.source = source;
    shape.value = item.substr(name.size() + 1);
  }
  if (shape.source == Source::kFile)
    shape.value = fs::path(escape_braces(value.folder.string())) / shape.value;
  return shape;
}

std::string write_shape(const ShapeRequest& shape) {
  const bool file = shape.source == ShapeRequest::Source::kFile;
  return toml_string(
      fmt::format("{}:{}", row_of(kShapeSources, shape.source).name,
                  escape_braces(file ? fs::absolute(shape.value).string() : shape.value)));
}

}  // namespace

std::string toml_string(std::string_view text) {
  std::ostringstream quoted;
  quoted << toml::toml_formatter(toml::value<std::string>(text),
                                 toml::format_flags::allow_unicode_strings);
  return quoted.str();
}

ValueType<double> number(double low, double high) {
  return {Form::kNumber, fmt::format("{} to {}", low, high),
          [=](const Value& value, std::string_view key) {
            return read_number(value.items[0], low, high, key, value.place);
          },
          [](const double& value) { return fmt::format("{}", value); }};
}

ValueType<double> time(double low) {
  return {Form::kTime, "a time",
          [=](const Value& value, std::string_view key) {
            return read_seconds(value.items[0], low, key, value.place);
          },
          number(0, 0).write};
}

ValueType<double> percentage(double most) {
  return {Form::kNumber, fmt::format("0% to {}%", most),
          [=](const Value& value, std::string_view key) {
            return read_share(value.items[0], most, key, value.place);
          },
          [](const double& value) { return toml_string(share_text(value)); }};
}

ValueType<bool> on_off() {
  return {Form::kSwitch, "`true`, `false`",
          [](const Value& value, std::string_view key) {
            if (const auto on = to_switch(value.items[0])) return *on;
            refuse(value.place, "{} must be true or false, not {}", key, in_quotes(value.items[0]));
          },
          [](const bool& value) { return value ? "true" : "false"; }};
}

ValueType<std::string> text() {
  return {Form::kText, "text", [](const Value& value, std::string_view) { return value.items[0]; },
          toml_string};
}

ValueType<std::string> encoding() {
  return {Form::kWord, "a name such as `windows-1252`", text().read, toml_string};
}

ValueType<std::vector<std::string>> phrases() {
  return {Form::kPhrases, "a list of texts",
          [](const Value& value, std::string_view) { return value.items; },
          [](const std::vector<std::string>& value) { return toml_list(value, toml_string); }};
}

ValueType<std::string> name(const std::vector<std::string>& names,
                            const std::map<std::string, std::string>& advice) {
  return {Form::kWord, "`" + joined(names, "`, `") + "`",
          [=](const Value& value, std::string_view key) {
            const std::string word = lower_case(trimmed(value.items[0]));
            for (const auto& [tried, better] : advice) {
              if (word == tried || (tried.starts_with('.') && word.ends_with(tried)))
                refuse(value.place, "unknown {} {}; use {}", key, in_quotes(value.items[0]),
                       better);
            }
            return names[choose(value.items[0], names, key, value.place)];
          },
          toml_string};
}

ValueType<fs::path> path() {
  return {Form::kPath, "a file",
          [](const Value& value, std::string_view key) {
            return value.items[0] == "none" ? fs::path() : read_path(value.items[0], value, key);
          },
          write_path};
}

ValueType<Paths> paths() {
  return {Form::kPaths, "a list of files",
          [](const Value& value, std::string_view key) {
            Paths files;
            for (const std::string& item : value.items)
              files.push_back(read_path(item, value, key));
            return files;
          },
          [](const Paths& value) { return toml_list(value, write_path); }};
}

ValueType<FontChoices> fonts(bool prefers_bold) {
  return {Form::kPaths, "a list of files or names",
          [=](const Value& value, std::string_view key) {
            FontChoices read;
            for (const std::string& item : value.items) {
              const bool is_path = item == "-" || item.find_first_of("/#") != std::string::npos ||
                                   names_font_file(item);
              read.push_back(
                  {read_path(item, value, key), is_path ? "" : item, value.place, prefers_bold});
            }
            return read;
          },
          [](const FontChoices& value) {
            return toml_list(value, [](const FontChoice& font) { return write_path(font.file); });
          }};
}

ValueType<LetterWeight> weight() {
  return {
      Form::kWord, "`regular`, `bold`, or 100 to 900",
      [](const Value& value, std::string_view key) {
        if (to_number(value.items[0]))
          return LetterWeight{whole(100, 900).read(value, key), /*named=*/false};
        return name({"regular", "bold"}).read(value, key) == "bold" ? kBoldLetters : LetterWeight();
      },
      [](const LetterWeight& value) {
        return value.named ? toml_string(value.is_bold() ? "bold" : "regular")
                           : std::to_string(value.number);
      }};
}

ValueType<Color> color() {
  return {
      Form::kWord, "a colour",
      [](const Value& value, std::string_view) { return read_color(value.items[0], value.place); },
      [](const Color& value) { return toml_string(to_hex(value)); }, /*is_color=*/true};
}

ValueType<std::vector<Color>> colors() {
  return {Form::kParts, "a list of colours",
          [](const Value& value, std::string_view) {
            std::vector<Color> read;
            for (const std::string& part : css_words(css_value(value.items[0], value.place)))
              read.push_back(read_color(part, value.place));
            return read;
          },
          [](const std::vector<Color>& value) { return toml_list(value, color().write); },
          /*is_color=*/true};
}

ValueType<std::optional<double>> room_aspect() {
  const ValueType<double> aspect{
      Form::kWord, "`W:H` from 1:10 to 10:1",
      [](const Value& value, std::string_view key) {
        const std::vector<std::string> sides = split(value.items[0], ":xX/");
        if (sides.empty() || sides.size() > 2)
          refuse(value.place, "{} must be like 9:16, not {}", key, in_quotes(value.items[0]));
        const auto side = [&](const std::string& text) {
          return read_number(text, 0.001, 1e6, key, value.place);
        };
        const double ratio = side(sides[0]) / (sides.size() == 2 ? side(sides[1]) : 1);
        if (ratio < 0.1 || ratio > 10)
          refuse(value.place, "{} is {}; the limit is 1:10 to 10:1", key, value.items[0]);
        return ratio;
      },
      [](const double& value) { return toml_string(fmt::format("{}:1", value)); }};
  return with_auto(or_else("picture", aspect), {});
}

ValueType<Paint> ink() {
  return {
      Form::kParts, "a colour, a gradient, a palette, `image` or `syntax`",
      [](const Value& value, std::string_view) { return read_paint(value.items[0], value.place); },
      [](const Paint& value) { return toml_string(to_text(value)); }, /*is_color=*/true};
}

ValueType<Paint> background() {
  return {Form::kParts, "a colour, a gradient or `transparent`",
          [](const Value& value, std::string_view key) {
            Paint read = read_paint(css_value(value.items[0], value.place, CssRole::kBackground),
                                    value.place);
            if (!read.is_gradient() && read.style != Paint::Style::kFlat)
              refuse(value.place, "{} must be a colour, a gradient or transparent", key);
            return read;
          },
          ink().write, /*is_color=*/true};
}

ValueType<Size> size() {
  return {Form::kParts, "`WxH`, `1080p`, `4k`, or proportions such as `16:9`",
          [](const Value& value, std::string_view key) {
            return read_size(value.items[0], key, value.place);
          },
          [](const Size& value) { return fmt::format("\"{}x{}\"", value.width, value.height); }};
}

ValueType<FrameRate> frame_rate() {
  return {Form::kWhole, "1 to 240, such as `30`, `29.97` or `30000/1001`", read_frame_rate,
          [](const FrameRate& value) {
            return value.denominator == 1
                       ? std::to_string(value.numerator)
                       : fmt::format("\"{}/{}\"", value.numerator, value.denominator);
          }};
}

ValueType<Rect> view() {
  return {Form::kParts, "`X,Y,W,H`",
          [](const Value& value, std::string_view key) {
            const auto parts = four_parts(value, key, "X,Y,W,H such as 0,0,640,800");
            const auto side = [&](const std::string& text) {
              return read_number(text, 0.001, limits::kCoordinate, fmt::format("a side of {}", key),
                                 value.place);
            };
            const Vec2 corner{read_coordinate(parts[0], key, value.place),
                              read_coordinate(parts[1], key, value.place)};
            return Rect{corner.x, corner.y, corner.x + side(parts[2]), corner.y + side(parts[3])};
          },
          [](const Rect& r) {
            return fmt::format("[{}, {}, {}, {}]", r.left, r.top, r.width(), r.height());
          }};
}

ValueType<Insets> insets() {
  return {Form::kParts, "top, right, bottom and left, each 0% to 90%",
          [](const Value& value, std::string_view key) {
            const auto parts = four_parts(value, key, "top, right, bottom and left, in percent");
            const auto share = [&](int i) { return read_share(parts[i], 90, key, value.place); };
            const Insets unsafe{share(0), share(1), share(2), share(3)};
            constexpr double kMostUnsafe = 0.9 + 1e-9;
            const bool is_too_low = unsafe.top + unsafe.bottom > kMostUnsafe;
            if (is_too_low || unsafe.left + unsafe.right > kMostUnsafe) {
              refuse(value.place,
                     "the {} of {} add up to more than 90%; leave a tenth of the picture",
                     is_too_low ? "top and bottom" : "left and right", key);
            }
            return unsafe;
          },
          [](const Insets& value) {
            return fmt::format("\"{}, {}, {}, {}\"", share_text(value.top), share_text(value.right),
                               share_text(value.bottom), share_text(value.left));
          }};
}

ValueType<DragSource> drag() {
  using Type = DragSource::Type;
  return {Form::kPath, "`auto`, `none`, or a file",
          [](const Value& value, std::string_view key) {
            const std::string word = lower_case(trimmed(value.items[0]));
            if (word == "auto" || word == "none") {
              return DragSource{word == "auto" ? Type::kAuto : Type::kNone, {}};
            }
            return DragSource{Type::kFile, read_path(value.items[0], value, key)};
          },
          [](const DragSource& value) {
            return value.type != Type::kNone && value.file.empty() ? toml_string("auto")
                                                                   : write_path(value.file);
          }};
}

ValueType<double> file_size() {
  return {
      Form::kWord, "`none`, or a size such as `10MB` or `800kB`",
      [](const Value& value, std::string_view key) {
        const std::string text = lower_case(trimmed(value.items[0]));
        if (text == "none") return 0.0;
        const std::size_t digits = std::min(text.find_first_not_of("0123456789.,"), text.size());
        static const std::map<std::string_view, double> units = {
            {"b", 1},   {"k", 1e3},  {"kb", 1e3},     {"m", 1e6},      {"mb", 1e6},
            {"g", 1e9}, {"gb", 1e9}, {"kib", 0x1p10}, {"mib", 0x1p20}, {"gib", 0x1p30}};
        const auto unit = units.find(trimmed(std::string_view(text).substr(digits)));
        if (unit == units.end() || digits == 0)
          refuse(value.place, "{} must be a number and its unit, as in 10MB, not {}", key,
                 in_quotes(value.items[0]));
        return std::max(1.0, std::round(unit->second * read_number(text.substr(0, digits), 0.001,
                                                                   1e12, key, value.place)));
      },
      [](const double& bytes) {
        return toml_string(bytes == 0 ? "none" : fmt::format("{:.0f}B", bytes));
      }};
}

ValueType<TextOffset> text_offset() {
  return {Form::kWhole, "a count of characters, or `\"N lines\"`",
          [](const Value& value, std::string_view key) {
            const std::string text = lower_case(trimmed(value.items[0]));
            const bool lines = text.ends_with("line") || text.ends_with("lines");
            const auto count = read_whole(lines ? text.substr(0, text.rfind("line")) : text, 0,
                                          limits::kTextMegabytes << 20, key, value.place);
            return TextOffset{static_cast<int>(count), lines};
          },
          [](const TextOffset& value) {
            return value.lines ? fmt::format("\"{} lines\"", value.count)
                               : std::to_string(value.count);
          }};
}

ValueType<std::vector<Anchor>> anchors() {
  return {Form::kParts, "a list of `[x, y]` or `\"25%\"`", read_anchors,
          [](const std::vector<Anchor>& value) {
            return toml_list(value, [](const Anchor& anchor) {
              return anchor.across ? toml_string(share_text(*anchor.across))
                                   : fmt::format("[{}, {}]", anchor.point.x, anchor.point.y);
            });
          }};
}

ValueType<ClothSide> cloth_side(ClothSide usual) {
  const ValueType<std::optional<int>> count = or_else("fit", whole(2, limits::kNodes / 2));
  return {count.form, "`picture`, " + count.accepts,
          [=](const Value& value, std::string_view key) {
            const bool grows = lower_case(trimmed(value.items[0])) == "picture";
            return ClothSide{grows ? usual.count : count.read(value, key), grows};
          },
          [=](const ClothSide& value) {
            return value.grows ? toml_string("picture") : count.write(value.count);
          }};
}

ValueType<ClothPins> cloth_pins() {
  return {Form::kParts, "`all`, `corners`, a count, or a list of columns", read_cloth_pins,
          [](const ClothPins& value) {
            if (!value.columns.empty()) return toml_list(value.columns, whole(0, 0).write);
            return value.count == 0 ? toml_string("all") : std::to_string(value.count);
          }};
}

ValueType<std::vector<ShapeRequest>> shapes() {
  return {Form::kShapes, "a list of texts, pictures' files and `shape:NAME`",
          [](const Value& value, std::string_view key) {
            if (std::ssize(value.items) + 2 > limits::kShapes)
              refuse(value.place, "{} is over the limit of {} shapes", key, limits::kShapes - 2);
            std::vector<ShapeRequest> read;
            for (const std::string& item : value.items) read.push_back(read_shape(item, value));
            return read;
          },
          [](const std::vector<ShapeRequest>& value) { return toml_list(value, write_shape); }};
}

ValueType<std::optional<ShapeRequest>> shape() {
  return or_else<ShapeRequest>("none", {Form::kShape, "a text, a picture's file or `shape:NAME`",
                                        [](const Value& value, std::string_view) {
                                          return read_shape(value.items[0], value);
                                        },
                                        write_shape});
}

ValueType<Floor> floor() {
  static constexpr auto kWords = std::to_array<Named<Floor::Type>>(
      {{"edge", Floor::Type::kEdge}, {"auto", Floor::Type::kEdge}, {"none", Floor::Type::kNone}});
  return {Form::kNumber, "`edge`, `none`, or a y",
          [](const Value& value, std::string_view key) {
            const std::string word = lower_case(trimmed(value.items[0]));
            for (const auto& [name, type] : kWords) {
              if (word == name) return Floor{type};
            }
            return Floor{Floor::Type::kAt, read_coordinate(word, key, value.place)};
          },
          [](const Floor& value) {
            return value.type == Floor::Type::kAt ? fmt::format("{}", value.y)
                                                  : toml_string(row_of(kWords, value.type).name);
          }};
}

}  // namespace letterstrings::value_types
