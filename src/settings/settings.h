#pragma once

#include <memory>

#include "settings/placeholders.h"
#include "settings/shape_request.h"
#include "settings/value.h"
#include "spec/card.h"
#include "spec/spec.h"

/// What the user said, and where. keys.cpp gives each field's meaning, unit and range. An empty
/// optional is `auto`. Each group adds to its part of the spec what still has to be resolved.
namespace letterstrings {

struct DragSource {
  enum class Type { kAuto, kNone, kFile };
  Type type = Type::kAuto;
  std::filesystem::path file;  ///< Empty for a template's script, which is what auto stands for.
};

struct TextSettings : TextSpec {
  std::optional<LetterWeight> weight;
};

struct ShapeSettings : ShapeSpec {
  std::optional<double> give;
  RevealStyle reveal = RevealStyle::kHit;
  std::optional<ShapeRequest> beside_request;  ///< `beside` as it was typed.
  std::optional<Fill> fill;
  std::optional<double> shading;
  std::optional<double> wash;
  std::optional<bool> own_colors;
  std::optional<double> room_aspect;  ///< Width over height; none to follow the picture.
};

struct CellSettings : CellSpec {
  std::optional<double> wobble;
  double push = 4;
  double push_radius = 70;
};

struct StorySettings {
  std::vector<ShapeRequest> shapes;
  std::optional<StoryStyle> style;
  bool on_beat = true;
  std::vector<std::string> captions;
  bool reveal = false;
  int items = 3;
  std::filesystem::path board;
  std::string board_text;
  Floor floor;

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
  std::optional<double> blur;
  std::filesystem::path backdrop;
  std::optional<double> dim;
  std::filesystem::path badge;
  Corner badge_position = Corner::kTopLeft;
};

struct CaptionSettings : CaptionSpec {
  std::string text;
  std::string subtitle;
  std::string eyebrow;
  std::optional<Color> color;

  [[nodiscard]] bool empty() const {
    return trimmed(text).empty() && trimmed(subtitle).empty() && trimmed(eyebrow).empty();
  }
};

struct OutputSettings : OutputSpec {
  std::string preset = "none";
};

struct AudioSettings : AudioSpec {
  std::optional<double> tempo;
  double first_beat = 0;
};

/// Whether the user gave each of the keys whose default yields to circumstances: a theme's colour
/// to a background on which it would be lost, a preset's loop to a story that cannot loop, the
/// scale to the preview's page, and the format to whatever an output is named.
struct Chosen {
  bool background = false;
  bool ink = false;
  bool accent = false;
  bool node = false;
  bool pin = false;
  bool held = false;
  bool loop = false;
  bool scale = false;
  bool format = false;
};

struct Settings {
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
  StorySettings story;
  RopeSpec rope;
  ClothSpec cloth;
  LookSettings look;
  CaptionSettings caption;
  CameraSpec camera;
  OutputSettings output;
  AudioSettings audio;

  Chosen chosen;
  Places given;  ///< The keys that the user set themselves.
  /// Those of them that a template or a brand set.
  std::set<std::string> shared;
  /// The retired keys that asked for a look which is gone, and where.
  std::map<std::string, Place> retired;
  /// What `[vary]` drew, by key.
  std::map<std::string, std::string> varied;

  /// The placeholders that each key's value asks for.
  std::map<std::string, std::set<std::string>> asked_for;

  /// Those of the storyboard or the changelog; null if there is neither, or the var "item"
  /// overrides them.
  std::shared_ptr<const std::vector<Card>> cards;
  Vars vars;
  Placeholders placeholders;  ///< For the script's texts.

  [[nodiscard]] Original original() const;
  /// Whether the program writes the script, and has shapes to bring in.
  [[nodiscard]] bool has_automatic_story() const {
    return kind == Kind::kStrings && drag.type == DragSource::Type::kAuto &&
           story.chosen_style() != StoryStyle::kNone;
  }

  /// For a message about a key: where it was set, or else its name.
  [[nodiscard]] Place place_of(std::string_view key) const { return given.of(key); }
};

}  // namespace letterstrings
