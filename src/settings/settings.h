#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/error.h"
#include "base/mask_rule.h"
#include "base/output_format.h"
#include "base/paint.h"
#include "base/physics_constants.h"
#include "base/shape_request.h"
#include "base/strings.h"
#include "base/timing.h"
#include "settings/placeholders.h"

/// What the user asked for. keys.cpp gives each field's meaning, unit and range. An empty optional
/// is chosen to suit the scene.
namespace letterstrings {

inline constexpr int kSceneVersion = 2;

enum class Kind { kStrings, kRope, kCloth };
enum class StartPose { kBuilt, kSettled };
enum class ThreadStyle { kLetters, kCord };
enum class CursorStyle { kRing, kNone };
enum class LabelPosition { kRight, kBelow };
enum class Orientation { kUpright, kAlong };
enum class ClothAlign { kJustify, kLeft, kCentre, kRight };
enum class CaptionPosition { kTop, kBottom, kLeft };

using Paths = std::vector<std::filesystem::path>;

/// A font as the user gave it.
struct FontChoice {
  std::filesystem::path file;  ///< It may end in "#2", for a collection's second face.
  std::string name;  ///< What to look for if there is no such file; empty if it is plainly a path.
  Place place;
};
using FontChoices = std::vector<FontChoice>;

struct DragSource {
  enum class Type { kAuto, kNone, kFile };
  Type type = Type::kAuto;
  std::filesystem::path file;
};

struct LetterWeight {
  int number = 400;   ///< As in CSS.
  bool named = true;  ///< Given as a word, which is about the letters alone.

  [[nodiscard]] bool is_bold() const { return number >= 600; }
};
inline constexpr LetterWeight kBoldLetters{800};

struct TextOffset {
  int count = 0;
  bool lines = false;  ///< Else characters, white space included.
};

/// A point of the stage, or a share of the way across the shape's lower edge.
struct Anchor {
  Vec2 point;
  std::optional<double> across;
};

/// So many pins spread evenly, or pins at these columns, counted from 1; with neither, all.
struct ClothPins {
  int count = 0;
  std::vector<int> columns;
};

/// Shares of the picture's height and width.
struct Insets {
  double top = 0;
  double right = 0;
  double bottom = 0;
  double left = 0;
};

struct BuiltInText {};
struct TextContent {
  std::string value;
};
struct TextFiles {
  Paths value;
};
using TextSource = std::variant<BuiltInText, TextContent, TextFiles>;

struct ShapeName {
  std::string value = "blob";
};
struct ShapeFile {
  std::filesystem::path value;
};
struct ShapeText {
  std::string value;
};
using ShapeSource = std::variant<ShapeName, ShapeFile, ShapeText>;

struct TextSettings {
  TextSource source;
  TextOffset offset;
  std::string encoding = "UTF-8";
  FontChoices fonts;
  std::optional<double> size;
  std::optional<LetterWeight> weight;
};

struct ShapeSettings {
  ShapeSource source;
  FontChoices fonts;
  MaskRule mask = MaskRule::kAuto;
  bool invert = false;
  double shading = 0.8;
  std::optional<double> density;
  std::optional<double> wash;
  std::optional<bool> own_colors;
  std::string label;
  std::optional<LabelPosition> label_position;
  std::optional<double> room;  ///< Width over height.

  [[nodiscard]] bool has_label() const { return !trimmed(label).empty(); }
  [[nodiscard]] bool is_blob() const {
    return from<ShapeName>() != nullptr && from<ShapeName>()->value == ShapeName().value &&
           !has_label();
  }
  /// Null unless that is its source.
  template <typename Source>
  [[nodiscard]] const Source* from() const {
    return std::get_if<Source>(&source);
  }
};

struct CellSettings {
  double jitter = 1.4;
  double tilt = 10;
  std::optional<double> wobble;
  double push = 4;
  double push_radius = 70;
};

struct ThreadSettings {
  std::optional<int> count;
  std::optional<int> min_length;
  std::optional<int> max_length;
  std::vector<Anchor> anchors;
  std::vector<std::string> phrases;
  ThreadStyle style = ThreadStyle::kLetters;
  std::optional<double> size;
  Orientation orient = Orientation::kUpright;
  std::vector<Color> colors;
};

struct RopeSettings {
  std::optional<int> segments;
  double span = 486.4;
  double length = 1;
  double floor = 471;
};

struct ClothSettings {
  std::optional<int> columns = 30;  ///< None to fit the text.
  std::optional<int> rows = 26;
  bool line_breaks = false;
  std::optional<ClothAlign> align;
  bool repeat = true;
  ClothPins pins;
  bool diagonals = false;
};

struct Floor {
  enum class Type { kAuto, kNone, kAt };
  Type type = Type::kAuto;
  double y = 0;
};

struct StorySettings {
  std::vector<ShapeRequest> shapes;
  std::optional<StoryStyle> style;
  std::vector<std::string> captions;
  bool reveal = false;
  Floor floor;

  [[nodiscard]] StoryStyle chosen_style() const {
    return style.value_or(shapes.empty() ? StoryStyle::kNone : StoryStyle::kUnravel);
  }
};

struct LookSettings {
  std::string theme;
  Paint background;
  Paint ink;
  std::optional<Color> accent;
  CursorStyle cursor = CursorStyle::kRing;
  std::optional<Color> pointer;
  std::optional<Color> cord;
  std::optional<double> cord_width;
  double glow = 0.5;
  Color pin;
  Color held;
  std::optional<Color> node;
};

struct CaptionSettings {
  std::string text;
  std::string subtitle;
  FontChoices fonts;
  std::optional<Color> color;
  double size = 1;
  std::optional<double> subtitle_size;
  std::optional<CaptionPosition> position;

  [[nodiscard]] bool empty() const { return trimmed(text).empty() && trimmed(subtitle).empty(); }
};

struct CameraSettings {
  std::optional<Rect> view;
  double margin = 0.05;
  Insets safe_area;
};

struct OutputSettings {
  Size size{1080, 1350};
  double scale = 1;
  FrameRate fps;
  std::string preset = "none";
  Quality quality = Quality::kGood;
  Format format = Format::kMp4;
};

struct AudioSettings {
  std::filesystem::path file;
  double start = 0;
  double fade = 0.5;
};

struct Settings {
  int version = kSceneVersion;
  Kind kind = Kind::kStrings;
  std::uint32_t seed = 1337;
  DragSource drag;
  std::optional<double> duration;
  bool loop = false;
  std::optional<StartPose> pose;
  TextSettings text;
  ShapeSettings shape;
  CellSettings cells;
  ThreadSettings threads;
  Physics physics;
  std::optional<int> substeps;
  bool pull_unravels = false;
  std::optional<double> tear;
  StorySettings story;
  RopeSettings rope;
  ClothSettings cloth;
  LookSettings look;
  CaptionSettings caption;
  CameraSettings camera;
  OutputSettings output;
  AudioSettings audio;

  /// Where the user set each key that they set themselves.
  std::map<std::string, Place, std::less<>> given;
  /// What `[vary]` drew, by key.
  std::map<std::string, std::string> varied;

  Placeholders placeholders;  ///< For the script's texts.

  /// For a message about a key: where it was set, or else its name.
  [[nodiscard]] Place place_of(std::string_view key) const {
    const auto found = given.find(key);
    return found == given.end() ? Place{std::string(key)} : found->second;
  }
};

}  // namespace letterstrings
