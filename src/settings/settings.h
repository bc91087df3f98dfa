#pragma once

#include "settings/placeholders.h"
#include "settings/shape_request.h"
#include "settings/value.h"
#include "spec/spec.h"

/// What the user said, and where. keys.cpp gives each field's meaning, unit and range. An empty
/// optional is `auto`. Each group adds to its part of the spec what still has to be resolved.
namespace letterstrings {

inline constexpr int kSceneVersion = 3;

struct DragSource {
  enum class Type { kAuto, kNone, kFile };
  Type type = Type::kAuto;
  std::filesystem::path file;  ///< Empty for a template's script, which is what auto stands for.
};

struct TextSettings : TextSpec {
  std::optional<LetterWeight> weight;
  bool own_words = false;
};

/// The proportions that a shape and its threads fill.
struct Room {
  std::optional<double> aspect;  ///< Width over height; none for those of the picture itself.
};

struct ShapeSettings : ShapeSpec {
  double give = 0;
  RevealStyle reveal = RevealStyle::kFade;
  std::optional<ShapeRequest> beside_request;  ///< `beside` as it was typed.
  std::optional<Fill> fill = Fill::kLetters;
  std::optional<double> shading;
  std::optional<double> wash;
  std::optional<bool> own_colors;
  std::optional<Room> room;
};

struct CellSettings : CellSpec {
  std::optional<double> wobble;
  double push = 4;
  double push_radius = 70;
};

struct StorySettings {
  std::vector<ShapeRequest> shapes;
  std::optional<StoryStyle> style;
  Editing editing = Editing::kCalm;
  bool on_beat = false;
  std::vector<std::string> captions;
  bool reveal = false;
  Floor floor;
  Offstage offstage = Offstage::kOfClip;
  Spares spares = Spares::kFall;

  [[nodiscard]] StoryStyle chosen_style() const {
    return style.value_or(shapes.empty() ? StoryStyle::kNone : StoryStyle::kUnravel);
  }
};

struct LookSettings : Colors {
  std::string theme;
  std::filesystem::path brand;
  CursorStyle cursor = CursorStyle::kRing;
  std::optional<double> cord_width;
  double glow = 0.5;
  std::filesystem::path backdrop;
  double dim = 0.5;
  std::filesystem::path badge;
  Corner badge_position = Corner::kTopLeft;
};

struct CaptionSettings : CaptionSpec {
  std::string text;
  std::string subtitle;
  std::optional<Color> color;
  std::optional<double> subtitle_size;
  bool emphasis = false;

  [[nodiscard]] bool empty() const { return trimmed(text).empty() && trimmed(subtitle).empty(); }
};

struct OutputSettings : OutputSpec {
  std::string preset = "none";
};

struct AudioSettings : AudioSpec {
  std::optional<double> tempo;
  double first_beat = 0;
};

struct Settings {
  int version = kSceneVersion;
  Kind kind = Kind::kStrings;
  std::uint32_t seed = 1337;
  std::string template_name = "none";
  std::vector<std::string> needs;
  std::filesystem::path changelog;
  DragSource drag;
  std::optional<double> duration;
  bool loop = false;
  std::optional<StartPose> pose;
  TextSettings text;
  ShapeSettings shape;
  CellSettings cells;
  ThreadSpec threads;
  Physics physics;
  std::optional<int> substeps;
  bool pull_unravels = false;
  std::optional<double> tear;
  bool rips = false;
  StorySettings story;
  RopeSpec rope;
  ClothSpec cloth;
  LookSettings look;
  CaptionSettings caption;
  CameraSpec camera;
  OutputSettings output;
  AudioSettings audio;

  /// Where the user set each key that they set themselves.
  std::map<std::string, Place, std::less<>> given;
  /// Those of them that a template or a brand set.
  std::set<std::string> shared;
  /// The values of the keys that take placeholders, before those were filled in.
  std::map<std::string, Value> as_typed;
  /// What `[vary]` drew, by key.
  std::map<std::string, std::string> varied;

  Vars vars;
  Placeholders placeholders;  ///< For the script's texts.

  [[nodiscard]] bool is_blob() const {
    return kind == Kind::kStrings && shape.is_blob() && !shape.beside_request && text.words.empty();
  }

  /// For a message about a key: where it was set, or else its name.
  [[nodiscard]] Place place_of(std::string_view key) const {
    const auto found = given.find(key);
    return found == given.end() ? Place{std::string(key)} : found->second;
  }
};

}  // namespace letterstrings
