#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/color.h"
#include "base/image.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "base/timing.h"
#include "spec/caption_text.h"
#include "spec/mask_rule.h"
#include "spec/output_format.h"
#include "spec/physics.h"
#include "spec/stage.h"

/// The concrete values of a clip. Presets and defaults have had their say; an empty
/// optional is one that only the layout can choose. settings/keys.cpp gives meanings and ranges.
namespace letterstrings {

enum class Kind { kStrings, kRope, kCloth };
enum class StartPose { kBuilt, kSettled };
enum class ThreadStyle { kLetters, kCord };
enum class CursorStyle { kRing, kNone };
enum class LabelPosition { kRight, kBelow };
enum class Orientation { kUpright, kAlong };
enum class ClothAlign { kJustify, kLeft, kCentre, kRight };
enum class Fill { kLetters, kSolid };
enum class RevealStyle { kFade, kHit };
enum class Corner { kTopLeft, kTopRight, kBottomLeft, kBottomRight };

inline bool is_on_top(Corner corner) {
  return corner == Corner::kTopLeft || corner == Corner::kTopRight;
}
inline bool is_on_left(Corner corner) {
  return corner == Corner::kTopLeft || corner == Corner::kBottomLeft;
}

using Paths = std::vector<std::filesystem::path>;

/// A font as the user gave it.
struct FontChoice {
  std::filesystem::path file;  ///< The name may end in "#2", for a collection's second face.
  std::string name;  ///< What to look for if there is no such file; empty if it is plainly a path.
  Place place;
  bool prefers_bold = false;  ///< If the name is that of a family.
};

using FontChoices = std::vector<FontChoice>;

struct LetterWeight {
  int number = 400;  ///< As in CSS.
  /// The weight was given as "regular" or "bold". Only a number overrides the usual weight of a
  /// variable font, or that of its named style.
  bool named = true;

  [[nodiscard]] bool is_bold() const { return number >= 600; }
};
inline constexpr LetterWeight kBoldLetters{800};

struct TextOffset {
  int count = 0;
  bool lines = false;  ///< Counts lines; if false, characters, white space included.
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

struct TextSpec {
  TextSource source;
  std::filesystem::path words;  ///< A list that fills the shape; empty for none.
  std::string spotlight;
  TextOffset offset;
  std::string encoding = "UTF-8";
  FontChoices fonts;
  FontChoices heading_fonts;
  std::optional<double> size;
};

struct ShapeSpec {
  ShapeSource source;
  std::optional<ShapeSource> beside;
  std::string between;
  FontChoices fonts;
  MaskRule mask = MaskRule::kAuto;
  bool invert = false;
  std::optional<double> density;
  std::string label;
  std::optional<LabelPosition> label_position;

  [[nodiscard]] bool has_label() const { return !trimmed(label).empty(); }
  /// Null unless that is its source.
  template <typename Source>
  [[nodiscard]] const Source* from() const {
    return std::get_if<Source>(&source);
  }
};

struct CellSpec {
  double jitter = 1.4;
  double tilt = 10;
};

struct ThreadSpec {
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

struct RopeSpec {
  std::optional<int> segments;
  double span = 486.4;
  double length = 1;
  double floor = 471;
};

/// A cloth's columns, or its rows.
struct ClothSide {
  std::optional<int> count;  ///< None to fit the text.
  bool grows = false;        ///< Running text may have more, to fill the picture.
};

struct ClothSpec {
  ClothSide columns{30, true};
  ClothSide rows{26, true};
  bool line_breaks = false;
  std::optional<ClothAlign> align;
  bool repeat = true;
  ClothPins pins;
  bool diagonals = false;
};

struct Floor {
  enum class Type { kNone, kEdge, kAt };
  Type type = Type::kEdge;
  double y = 0;
};

/// How much of a figure is one of the two original pieces, the blob and the rope. Their traces and
/// pixels never change, so they do without some of what other figures get. Each value includes
/// those before it.
enum class Original {
  kNo,
  kOutline,  ///< The blob's outline, at its own size, but filled with a list of words.
  kManner,   ///< Regular letters on no ground, threads that start curled, and a filled pointer.
  kCells,    ///< The blob's very grid and its scatter.
  kWhole,    ///< The blob's five threads too; or a rope.
};

/// Where each key was set. This is only for messages: no result may depend on it.
struct Places : std::map<std::string, Place, std::less<>> {
  /// The key's name, if nobody set it.
  [[nodiscard]] Place of(std::string_view key) const;
};

/// A shape with its threads, a rope or a cloth.
struct FigureSpec {
  Kind kind = Kind::kStrings;
  std::uint32_t seed = 0;
  Original original = Original::kNo;
  StartPose pose = StartPose::kBuilt;
  TextSpec text;
  LetterWeight weight;
  /// Stands in for the built-in text if it can: the words that the clip shows, a line for each.
  std::string own_words;
  /// Its ink is `syntax` at some time, so its letters need their roles.
  bool is_highlighted = false;
  ShapeSpec shape;
  /// Width over height of the room that the figure fills; none if it keeps its own proportions.
  std::optional<double> room_aspect;
  bool shares_room = false;  ///< With a caption, beside which a logo keeps to a modest size.
  Track<double> wash;
  Fill fill = Fill::kLetters;
  double shading = 0;
  CellSpec cells;
  ThreadSpec threads;
  RopeSpec rope;
  ClothSpec cloth;
  Physics physics;
  std::optional<int> substeps;
  std::optional<double> cord_width;
  Floor floor;
  bool can_unravel = false;
  Place asked_at;  ///< For a later figure, the command or key that brings it in.

  Places places;

  [[nodiscard]] bool has_words() const { return kind == Kind::kStrings && !text.words.empty(); }
  /// Whether it has a rope for each line of its text.
  [[nodiscard]] bool has_rope_lines() const {
    return kind == Kind::kRope && !rope.segments && threads.style == ThreadStyle::kLetters;
  }
  [[nodiscard]] bool is_original() const { return original >= Original::kManner; }
  /// Whether it is an emblem, as a picture or a built-in shape is, and not something to read.
  [[nodiscard]] bool is_logo() const {
    return kind == Kind::kStrings && !is_original() && !has_words() &&
           shape.from<ShapeText>() == nullptr;
  }
  /// The em of a cell's letter at density 1. It is taller than the blob's, to fill the outline.
  [[nodiscard]] double cell_em() const { return cell_height() * stage::kLetterEm; }
  [[nodiscard]] double cell_height() const { return is_original() ? 1 : 1.2; }
};

/// How cells move by themselves; the solver never sees it. Lengths are at density 1.
struct CellMotion {
  Track<double> wobble;
  double wobble_frequency = 0.9;  ///< Radians a second.
  Track<double> push;
  double push_radius = 0;
};

/// A number of the physics that a script changes.
struct ChangingForce {
  double Physics::*field = nullptr;
  Track<double> value;
};

/// What acts on all the figures as time passes.
struct MotionSpec {
  std::uint32_t seed = 0;
  int loop_ticks = 0;  ///< 0 if the clip does not loop.
  CellMotion cell_motion;
  std::vector<ChangingForce> forces;
  bool changes = false;  ///< Anything can be cut, come loose or arrive.
  bool pull_unravels = false;
  std::optional<double> tear;  ///< The multiple of its length past which a link breaks.
  bool rips = false;  ///< A tear runs across the cloth, and does not only free what is held.
  double give = 0;
  RevealStyle reveal = RevealStyle::kHit;
  Cancellation cancellation;  ///< Checked at every tick, and before each figure is laid out.
};

/// About how far along a background's gradient the shape lies.
inline constexpr double kBehindShape = 0.35;

/// An empty accent is none; any other empty colour comes from the ink.
struct Colors {
  Paint background;
  Paint ink;
  std::optional<Color> accent;
  std::optional<Color> pointer;
  std::optional<Color> cord;
  Color pin;
  Color held;
  std::optional<Color> node;

  friend bool operator==(const Colors&, const Colors&) = default;
};

/// Whether a picture keeps its own colours.
enum class OwnColors {
  kNo,
  kUnlessPlain,  ///< One that is all black or all white takes the ink, which is then a theme's.
  kYes,
};

/// Only the ink differs from figure to figure.
struct FigureColors : Colors {
  OwnColors own_colors = OwnColors::kNo;
  bool may_borrow = false;  ///< With no picture, it takes the main colours of the clip's logo.

  friend bool operator==(const FigureColors&, const FigureColors&) = default;
};

/// One set of colours that the clip has at some time.
struct LookSpec {
  /// What is painted behind everything. With a backdrop, the figures' background is what the two
  /// come to on average, since contrast is judged against that.
  Paint page;
  std::vector<FigureColors> figures;
  std::optional<Color> caption;
  bool has_chosen_ink = false;
  bool has_chosen_accent = false;  ///< If not, words take theirs from the logo where they can.

  friend bool operator==(const LookSpec&, const LookSpec&) = default;
};

/// How much of each look shows. They add up to 1.
struct LookShares {
  std::array<float, limits::kLooks> of{1};

  friend bool operator==(const LookShares&, const LookShares&) = default;
};

LookShares mix(const LookShares& from, const LookShares& to, double t);

struct CaptionSpec {
  FontChoices fonts;
  double size = 1;
  double subtitle_size = 0.44;  ///< As a share of the title's.
  OrAuto<CaptionPosition> position;
  OrAuto<Align> align;
  Entrance entrance = Entrance::kRise;

  [[nodiscard]] OrAuto<CaptionPosition> position_of(const CaptionText& text) const {
    return text.style.position.value_or(position);
  }
  [[nodiscard]] OrAuto<Align> align_of(const CaptionText& text) const {
    return text.style.align.value_or(align);
  }
};

struct CameraSpec {
  std::optional<Rect> view;
  double margin = 0.05;
  Insets safe_area;
  bool is_lively = false;  ///< It closes in on a knit and drifts in a hold, without being told to.
};

struct BadgeSpec {
  std::filesystem::path file;  ///< Empty for none.
  Corner corner = Corner::kTopLeft;
};

struct OutputSpec {
  Size size{1080, 1350};
  double scale = 1;
  FrameRate fps;
  Quality quality = Quality::kGood;
  Format format = Format::kMp4;
  std::optional<double> most_bytes;  ///< 0 is no limit; none is that of the preset.
  bool repeats = true;
};

struct AudioSpec {
  std::filesystem::path file;
  double start = 0;
  double fade = 0.5;
  double volume = 1;
  bool loops = false;
  bool effects = false;
  std::optional<double> effects_volume;
};

/// What a site accepts; 0 is no limit.
struct SiteLimits {
  double least_seconds = 0;
  double most_seconds = 0;
  double least_fps = 0;
  double most_fps = 0;
  double least_megabytes = 0;
  double most_megabytes = 0;
  double most_gif_megabytes = 0;
  double most_megabits_per_second = 0;
  int most_gif_frames = 0;
  Size largest_picture;  ///< In landscape; the same size in portrait is accepted too.
  int least_side = 0;    ///< In pixels, as is the width.
  int most_width = 0;
  double most_proportion = 0;  ///< The longer side over the shorter.
  double most_sound_kilobits_per_second = 0;
  bool takes_edit_list = true;
  std::vector<Format> formats;  ///< Empty for any.
};

/// The site that a clip is made for.
struct Destination {
  std::string_view name;
  SiteLimits limits;
};

struct Spec {
  std::vector<FigureSpec> figures;  ///< The clip opens on the first.
  MotionSpec motion;
  std::vector<LookSpec> looks;  ///< The clip opens with the first.
  Track<LookShares> look_shares;
  BackdropPicture backdrop;
  bool has_scrim = false;  ///< The backdrop is dimmed for the sake of words, and not by the user.
  BadgeSpec badge;
  CursorStyle cursor = CursorStyle::kRing;
  bool bold_ring = false;  ///< Thickens the pointer's ring, to show among flying letters.
  double glow = 0;
  double blur = 0;  ///< A share of a frame's time.
  CaptionSpec caption;
  CaptionText opening_caption;
  std::vector<CaptionText> captions;       ///< Every different caption of the clip.
  std::vector<CaptionText> headers;        ///< Every different header.
  std::optional<FigureSpec> header_shape;  ///< None if a header is only its words.
  bool has_cards = false;
  CameraSpec camera;
  OutputSpec output;
  AudioSpec audio;
  std::optional<Destination> site;
  Places places;

  [[nodiscard]] const Colors& opening_colors() const { return looks.front().figures.front(); }
};

}  // namespace letterstrings
