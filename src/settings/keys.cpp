#include "settings/keys.h"

#include "base/limits.h"
#include "base/strings.h"
#include "base/typed.h"
#include "settings/bundles.h"
#include "settings/measures.h"

namespace letterstrings {
namespace {

// NOLINTBEGIN(google-build-using-namespace): the table is written in these.
using namespace scopes;
using namespace value_types;
// NOLINTEND(google-build-using-namespace)

class Table {
 public:
  template <typename T>
  Key& add(std::string name, std::string flag, T Settings::*field, ValueType<T> type, Scope scope,
           std::string help) {
    return add_row(std::move(name), std::move(flag), std::move(type), scope, std::move(help),
                   [=](auto& settings) -> auto& { return settings.*field; });
  }

  template <typename Group, typename Base, typename T>
  Key& add(std::string name, std::string flag, Group Settings::*group, T Base::*field,
           ValueType<T> type, Scope scope, std::string help) {
    return add_row(std::move(name), std::move(flag), std::move(type), scope, std::move(help),
                   [=](auto& settings) -> auto& { return settings.*group.*field; });
  }

  /// A key that puts its alternative into the group's `source`. No file at all means the default.
  template <typename Source, typename Group, typename T>
  Key& add_source(std::string_view of, const std::string& name, std::string flag,
                  Group Settings::*group, ValueType<T> type, Scope scope, std::string help) {
    const auto chosen = [=](const Settings& s) { return std::get_if<Source>(&(s.*group).source); };
    Key& key = describe(name, std::move(flag), type, scope, std::move(help));
    key.set = [=](Settings& s, const Value& value) {
      Source source{type.read(value, name)};
      (s.*group).source = {};
      if (type.form == Form::kText || !source.value.empty()) (s.*group).source = std::move(source);
    };
    key.toml = [=](const Settings& s) {
      return type.write(chosen(s) ? chosen(s)->value : Source().value);
    };
    key.copy = [=](Settings& to, const Settings& from) {
      (to.*group).source = (from.*group).source;
    };
    key.source_of = of;
    key.in_use = [=](const Settings& s) { return chosen(s) != nullptr; };
    return key;
  }

  void add_force(std::string name, double Physics::*field, ValueType<double> type, Scope scope,
                 std::string help) {
    Key& key = add(std::move(name), "", &Settings::physics, field, std::move(type), scope,
                   std::move(help));
    key.live = Live::kForce;
    key.force = field;
  }

  std::vector<Key> rows;
  Owner owner = Owner::kClip;  ///< The owner of the keys that are added next.

 private:
  template <typename T, typename Field>
  Key& add_row(std::string name, std::string flag, ValueType<T> type, Scope scope, std::string help,
               Field field) {
    Key& key = describe(name, std::move(flag), type, scope, std::move(help));
    key.set = [=](Settings& s, const Value& value) { field(s) = type.read(value, name); };
    key.toml = [=](const Settings& s) { return type.write(field(s)); };
    key.copy = [=](Settings& to, const Settings& from) { field(to) = field(from); };
    return key;
  }

  template <typename T>
  Key& describe(const std::string& name, std::string flag, const ValueType<T>& type, Scope scope,
                std::string help) {
    return rows.emplace_back(Key{.name = name,
                                 .flag = std::move(flag),
                                 .help = std::move(help),
                                 .scope = scope,
                                 .form = type.form,
                                 .accepts = type.accepts,
                                 .value_name = type.value_name,
                                 .owner = owner,
                                 .takes_colors = type.is_color,
                                 .has_placeholders = type.form == Form::kText ||
                                                     type.form == Form::kPath ||
                                                     type.form == Form::kPaths});
  }
};

void add_clip_keys(Table& t) {
  t.rows.push_back(
      {.name = "version",
       .help = "The number of the file format. None is needed, and it never changes the clip",
       .accepts = fmt::format("1 to {}", kFormatVersion),
       .set = [](Settings&, const Value& value) { check_version(value.items[0], value.place); },
       .toml = [](const Settings&) { return std::to_string(kFormatVersion); }});
  t.add("kind", "kind", &Settings::kind, choice<Kind>(kinds()), kAlways, "Kind of scene");
  t.add("seed", "seed", &Settings::seed, whole<std::uint32_t>(0, UINT32_MAX), kAlways,
        "Seed of the layout, the automatic drag and [vary]");
  t.add("template", "template", &Settings::template_name, called("NAME", text()), kAlways,
        "A ready-made scene and script; \"letterstrings templates\" lists them");
  t.add(
      "needs", "", &Settings::needs, phrases(), kAlways,
      "Keys that whoever uses this scene must give; shape and text stand for any source of those");
  t.add("changelog", "changelog", &Settings::changelog, path(), kAlways,
        "A changelog or a git log, whose newest release fills the vars release and item; - is "
        "standard input");
  t.add("drag", "drag", &Settings::drag, drag(), kAlways,
        "What the pointer does: a script, or a .csv or .tsv recording");
  t.add(
      "duration", "duration", &Settings::duration, or_auto(time(0.001)), kAlways,
      "Length of the clip; auto is the drag file's length plus 3 s, about 5 s for each change of a "
      "story, or else 8 s");
  t.add("loop", "loop", &Settings::loop, on_off(), kAlways, "Lead the last frame into the first");
  t.add(
      "pose", "pose", &Settings::pose,
      or_auto(choice<StartPose>({{"built", StartPose::kBuilt}, {"settled", StartPose::kSettled}})),
      kAlways, "Start as built, or hanging at rest; auto is settled for a shape of your own");
}

void add_text_keys(Table& t) {
  using T = TextSettings;
  constexpr auto kIn = &Settings::text;
  t.add_source<TextContent>("text", "text.content", "text", kIn, text(), kLetters,
                            "The letters; by default a built-in text")
      .has_placeholders = false;
  t.add_source<TextFiles>("text", "text.files", "text-file", kIn, paths(), kLetters,
                          "Take the letters from files; - is standard input");
  t.add("text.words", "words", kIn, &T::words, path(), kStrings,
        "Fill the shape with a list, such as of names: one entry a line, or a table's name column");
  t.add("text.spotlight", "spotlight", kIn, &T::spotlight, text(), kWords,
        "Mark this entry of the list");
  t.add("text.offset", "", kIn, &T::offset, text_offset(), kLetters,
        "Skip this much of the text, such as a licence header");
  t.add("text.encoding", "encoding", kIn, &T::encoding, encoding(), kAlways,
        "That of text files, tables and recordings with no byte-order mark");
  t.add("text.fonts", "font", kIn, &T::fonts, called("FONT", fonts()), kAlways,
        "Font files, or installed fonts' names, in fallback order; the bundled font comes last");
  t.add("text.heading_fonts", "heading-font", kIn, &T::heading_fonts,
        called("FONT", fonts(/*prefers_bold=*/true)), kAlways,
        "Fonts for words, labels, captions and lists of words, ahead of text.fonts; a family gives "
        "its bold");
  t.add("text.size", "", kIn, &T::size, or_auto(number(limits::kLeastEm, limits::kMostEm)), kGrid,
        "The letters' em in stage units; the grid follows it unless shape.density is set");
  t.add("text.weight", "", kIn, &T::weight, or_auto(weight()), kLetters,
        "The letters' weight; auto is bold, except in the blob. A number also sets a variable font "
        "in words and captions");
}

void add_shape_keys(Table& t) {
  using T = ShapeSettings;
  constexpr auto kIn = &Settings::shape;
  std::map<std::string, std::string> files;
  for (const std::string_view ending : kPictureEndings)
    files.emplace(ending, "--shape-file or shape.file for a picture");
  t.add_source<ShapeName>("shape", "shape.name", "shape", kIn,
                          name({"blob", "circle", "heart", "star", "cloud", "pebble"}, files),
                          kStrings,
                          "A built-in shape; pebble is a blob whose outline varies with the seed");
  t.add_source<ShapeFile>(
      "shape", "shape.file", "shape-file", kIn, path(), kStrings,
      "Take the shape from an SVG, PNG, JPEG, WebP, AVIF, GIF, BMP, ICO or TIFF");
  t.add_source<ShapeText>("shape", "shape.text", "shape-text", kIn, text(), kStrings,
                          "Make the shape of a word or a few lines; \\n starts a line")
      .breaks_lines = true;
  t.add("shape.fonts", "", kIn, &T::fonts, fonts(), kWord,
        "Fonts for shape.text and shape.label, ahead of text.fonts and the bundled ones");
  t.add("shape.label", "label", kIn, &T::label, text(), kStrings,
        "Set a word beside or below the shape, as one silhouette");
  t.rows.back().owner = Owner::kOneShape;
  t.rows.back().breaks_lines = true;
  t.add("shape.label_position", "", kIn, &T::label_position,
        or_auto(choice<LabelPosition>(
            {{"right", LabelPosition::kRight}, {"below", LabelPosition::kBelow}})),
        kLabel, "Its side; auto is the one that fills the room better")
      .owner = Owner::kOneShape;
  Key& beside =
      t.add("shape.beside", "beside", kIn, &T::beside_request, shape(), kStrings,
            "A second shape, beside or below the first: a word, a picture's file, or shape:NAME");
  beside.owner = Owner::kOneShape;
  Key& between = t.add("shape.between", "between", kIn, &T::between, text(), kPair,
                       "A small sign between the two, such as ×");
  between.owner = Owner::kOneShape;
  t.add("shape.room", "", kIn, &T::room_aspect, room_aspect(), kStrings,
        "Proportions that words wrap and threads hang to fill; picture follows the size");
}

void add_fill_keys(Table& t) {
  using T = ShapeSettings;
  constexpr auto kIn = &Settings::shape;
  t.add("shape.fill", "", kIn, &T::fill,
        or_auto(choice<Fill>({{"letters", Fill::kLetters}, {"solid", Fill::kSolid}})), kStrings,
        "Letters alone, or letters on the opaque artwork; auto is solid, except for the blob and "
        "with shape.wash, shape.shading or a palette");
  t.add("shape.wash", "", kIn, &T::wash, or_auto(number(0, 1)), kWashed,
        "Opacity of the crisp artwork under the letters; auto is 0 for the blob, else 0.32")
      .live = Live::kWash;
  t.add("shape.own_colors", "", kIn, &T::own_colors, or_auto(on_off()), kStrings,
        "A picture that is not plain black or white keeps its colours; auto is true unless "
        "look.ink is set outside a brand");
  t.add("shape.give", "", kIn, &T::give, or_auto(number(0, 4)), kStrings,
        "How far the shape dips and sways when a thread is pulled, and overshoots when it arrives; "
        "auto is 1, or 0 in a preset for GIFs. The blob alone has none")
      .owner = Owner::kClip;
  t.add("shape.reveal", "", kIn, &T::reveal,
        choice<RevealStyle>({{"fade", RevealStyle::kFade}, {"hit", RevealStyle::kHit}}), kStrings,
        "A reveal fades through its time, or winds up and lands at its end")
      .owner = Owner::kClip;
  t.add("shape.mask", "", kIn, &T::mask,
        choice<MaskRule>({{"auto", MaskRule::kAuto},
                          {"alpha", MaskRule::kAlpha},
                          {"contrast", MaskRule::kContrast},
                          {"dark", MaskRule::kDark},
                          {"light", MaskRule::kLight},
                          {"all", MaskRule::kAll}}),
        kImage,
        "Which pixels are the shape; auto is alpha if there is real transparency, else contrast")
      .owner = Owner::kOneShape;
  t.add("shape.invert", "", kIn, &T::invert, on_off(), kImage, "Take the other pixels").owner =
      Owner::kOneShape;
  t.add("shape.shading", "", kIn, &T::shading, or_auto(number(0, 1)), kImage,
        "How far letters fade where the picture's tone is nearest the background's, to show its "
        "details; auto is 0.8");
  t.add("shape.density", "", kIn, &T::density, or_auto(number(0.05, limits::kMostDensity)),
        kStrings,
        "Fineness of the grid: 1 suits the blob's letters, and 2 has twice the rows and columns")
      .owner = Owner::kOneShape;
}

void add_cell_keys(Table& t) {
  using C = CellSettings;
  constexpr auto kCells = &Settings::cells;
  t.add("cells.jitter", "", kCells, &C::jitter, number(0, 100), kStrings,
        "Scatter of the shape's letters, in units on the blob's grid")
      .owner = Owner::kEachShape;
  t.add("cells.tilt", "", kCells, &C::tilt, number(0, 360), kStrings,
        "Spread of their tilts, in degrees")
      .owner = Owner::kEachShape;
  t.add("cells.wobble", "", kCells, &C::wobble, or_auto(number(0, 100)), kStrings,
        "Reach of their slow drift, in units at density 1; auto is 0.4 for the blob, 0 in a preset "
        "for GIFs and in a solid fill, else 0.3")
      .live = Live::kWobble;
  t.add("cells.push", "", kCells, &C::push, number(0, 200), kStrings,
        "How far they move from the pointer, in units")
      .live = Live::kPush;
  t.add("cells.push_radius", "", kCells, &C::push_radius, number(0, 1000), kStrings,
        "Within how many units they do so");
}

void add_thread_keys(Table& t) {
  using T = ThreadSpec;
  constexpr auto kIn = &Settings::threads;
  t.add("threads.count", "threads", kIn, &T::count, or_auto(whole(0, limits::kNodes / 2)), kStrings,
        "Number of threads; auto is 5 for the blob, else suited to the shape");
  t.add("threads.min_length", "", kIn, &T::min_length, or_auto(whole(2, limits::kNodes)), kLengths,
        "Nodes in the shortest thread");
  t.add("threads.max_length", "", kIn, &T::max_length, or_auto(whole(2, limits::kNodes)), kLengths,
        "Nodes in the longest thread");
  t.add("threads.anchors", "", kIn, &T::anchors, anchors(), kStrings,
        "Where threads hang from: points, or shares of the way along the lower edge")
      .owner = Owner::kOneShape;
  t.add("threads.phrases", "", kIn, &T::phrases, phrases(), kPhrases,
        "Give each thread a phrase, spaces kept, and make it that long")
      .owner = Owner::kOneShape;
  t.add("threads.style", "", kIn, &T::style,
        choice<ThreadStyle>({{"letters", ThreadStyle::kLetters}, {"cord", ThreadStyle::kCord}}),
        kAlways, "How threads are drawn; cord for the rope");
  t.add("threads.size", "", kIn, &T::size, or_auto(number(limits::kLeastEm, limits::kMostEm)),
        kStrings, "The em of their letters, which their links follow; auto is readable on a phone");
  t.add("threads.orient", "", kIn, &T::orient,
        choice<Orientation>({{"upright", Orientation::kUpright}, {"along", Orientation::kAlong}}),
        kPhrases, "Letters stand one under another, or run along the thread as a line of text");
  t.add("threads.colors", "", kIn, &T::colors, colors(), kStrings,
        "A colour for each thread from the left, starting over when they run out");
}

void add_rope_and_cloth_keys(Table& t) {
  using R = RopeSpec;
  t.add("rope.segments", "", &Settings::rope, &R::segments, or_auto(whole(2, limits::kNodes - 1)),
        kRope, "Number of links; auto is 22, or as many as the letters need");
  t.add("rope.span", "", &Settings::rope, &R::span, number(1, 100'000), kRope,
        "Units between the pins");
  t.add("rope.length", "", &Settings::rope, &R::length, number(0.1, 10), kRope,
        "Length as a multiple of the span");
  t.add("rope.floor", "", &Settings::rope, &R::floor, number(120, limits::kCoordinate), kRope,
        "The y of the floor");

  using C = ClothSpec;
  t.add("cloth.columns", "", &Settings::cloth, &C::columns, cloth_side(C().columns), kCloth,
        "Letters across; fit takes the longest line, or makes running text about square; picture "
        "is 30, or more to fill a wide picture");
  t.add("cloth.rows", "", &Settings::cloth, &C::rows, cloth_side(C().rows), kCloth,
        "Letters down; fit takes as many as the text needs; picture is 26, or more to fill a tall "
        "picture");
  t.add("cloth.line_breaks", "", &Settings::cloth, &C::line_breaks, on_off(), kClothText,
        "Keep the text's lines and their indents, as for verse");
  t.add("cloth.align", "", &Settings::cloth, &C::align,
        or_auto(choice<ClothAlign>({{"justify", ClothAlign::kJustify},
                                    {"left", ClothAlign::kLeft},
                                    {"center", ClothAlign::kCentre},
                                    {"centre", ClothAlign::kCentre},
                                    {"right", ClothAlign::kRight}})),
        kClothText, "How rows line up; auto is left with cloth.line_breaks, else justify");
  t.add("cloth.repeat", "", &Settings::cloth, &C::repeat, on_off(), kClothText,
        "Start the text over until the cloth is full");
  t.add("cloth.pins", "", &Settings::cloth, &C::pins, cloth_pins(), kCloth,
        "Which nodes of the top row are pinned");
  t.add("cloth.diagonals", "", &Settings::cloth, &C::diagonals, on_off(), kCloth,
        "Add diagonal links, for a stiffer weave");
}

void add_physics_keys(Table& t) {
  using T = Physics;
  constexpr auto kIn = &Settings::physics;
  t.add_force("physics.gravity", &T::gravity, number(-limits::kGravity, limits::kGravity), kAlways,
              "Units per tick squared; 0.4 for the rope");
  t.add_force("physics.damping", &T::damping, number(0, 1), kAlways,
              "Share of velocity kept per tick; 0.992 for the rope");
  t.add("physics.stiffness", "", kIn, &T::stiffness, whole(1, limits::kPasses), kAlways,
        "Passes over the links in a step");
  t.add("physics.substeps", "", &Settings::substeps, or_auto(whole(1, limits::kPasses)), kAlways,
        "Steps in a tick; auto is 1 for the blob and the plain rope, else enough to limit stretch");
  t.add_force("physics.breeze", &T::breeze, number(0, 5), kAiry,
              "Sideways push at a tip, in units per tick squared");
  t.add_force("physics.wind", &T::wind, number(-5, 5), kAlways,
              "Steady push to the right, in units per tick squared");
  t.add_force("physics.stir", &T::stir, number(0, 10), kAiry,
              "Push beside the pointer, in units per tick squared");
  t.add("physics.stir_radius", "", kIn, &T::stir_radius, number(0, 1000), kAiry,
        "Units at which that push ends");
  t.add("physics.grab_radius", "", kIn, &T::grab_radius, number(0, 1000), kAlways,
        "Units within which a press takes a node; 26 for the rope");
  t.add("physics.release", "", kIn, &T::release, choice<Release>(kReleases), kAlways,
        "What a node does when let go; drop for the rope");
  t.add("physics.unravel", "", &Settings::pull_unravels, on_off(), kStrings,
        "A held thread that is pulled past its reach draws letters out of the shape");
  t.add("physics.tear", "", &Settings::tear, or_else("none", number(1.01, 1000)), kAlways,
        "A link that is stretched past this multiple of its length breaks");
}

void add_story_keys(Table& t) {
  using T = StorySettings;
  constexpr auto kIn = &Settings::story;
  t.add("story.shapes", "then", kIn, &T::shapes, shapes(), kStoryShapes,
        "A shape to become: a word, a picture's file, or shape:NAME; text: forces a word");
  t.add("story.style", "story", kIn, &T::style,
        or_auto(choice<StoryStyle>({{"unravel", StoryStyle::kUnravel},
                                    {"crumble", StoryStyle::kCrumble},
                                    {"burst", StoryStyle::kBurst},
                                    {"morph", StoryStyle::kMorph},
                                    {"any", StoryStyle::kAny},
                                    {"none", StoryStyle::kNone}})),
        kStory,
        "How the shape comes apart and forms again; with any the seed chooses, and auto is unravel "
        "if there is a shape to become");
  t.add("story.on_beat", "", kIn, &T::on_beat, on_off(), kTimed,
        "Move the changes onto the beats of audio.file, if it has any; a script asks with \"snap "
        "to beat\"");
  t.add("story.captions", "", kIn, &T::captions, phrases(), kTold,
        "A caption for each shape, the first included")
      .has_placeholders = true;
  t.rows.back().is_caption = true;
  t.add("story.reveal", "", kIn, &T::reveal, on_off(), kTold,
        "A clip that does not loop ends on the crisp last shape");
  t.add("story.board", "storyboard", kIn, &T::board, path(), kAlways,
        "A storyboard: Markdown with a title and cards, for the script's \"cards\"; - is standard "
        "input");
  t.add("story.cards", "", kIn, &T::board_text, text(), kAlways,
        "A storyboard's own text, in place of its file; check --resolved writes it")
      .has_placeholders = false;
  t.add("story.items", "", kIn, &T::items, whole(0, limits::kVarValues), kFromChangelog,
        "How many of the release's items are kept");
  t.add("story.floor", "", kIn, &T::floor, value_types::floor(), kAlways,
        "Where loose letters heap; edge is the picture's lower edge");
}

void add_look_keys(Table& t) {
  using T = LookSettings;
  constexpr auto kIn = &Settings::look;
  t.add(
       "look.theme", "theme", kIn, &T::theme,
       name(names_of(themes()), {{"light", "paper, riso or poster"},
                                 {"dark", "night, carbon, terminal, blueprint, sunset or syntax"}}),
       kAlways, "A set of the colours below; night for the rope")
      .live = Live::kTheme;
  t.add("look.background", "background", kIn, &T::background, background(), kAlways, "Background")
      .live = Live::kColor;
  t.add(
       "look.ink", "ink", kIn, &T::ink, ink(), kAlways,
       "Colour of the letters and cords; it replaces a logo's own, unless shape.own_colors is true")
      .live = Live::kColor;
  t.rows.back().owner = Owner::kEachShape;
  t.add("look.brand", "brand", kIn, &T::brand, path(), kAlways,
        "A scene file with a logo, fonts, colours and vars, laid under the scene");
  t.add("look.backdrop", "backdrop", kIn, &T::backdrop, path(), kAlways,
        "A picture or a video behind everything, cropped to cover");
  t.add("look.dim", "", kIn, &T::dim, or_auto(number(0, 1)), kBackdrop,
        "How much of the background's colour is mixed into that picture; auto is what words need, "
        "or 0.5 with none");
  t.add("look.badge", "badge", kIn, &T::badge, path(), kAlways,
        "A small logo in a corner of the safe area, for the whole clip");
  t.add("look.badge_position", "", kIn, &T::badge_position,
        choice<Corner>({{"top-left", Corner::kTopLeft},
                        {"top-right", Corner::kTopRight},
                        {"bottom-left", Corner::kBottomLeft},
                        {"bottom-right", Corner::kBottomRight}}),
        kBadge, "Its corner");
  t.add("look.accent", "", kIn, &T::accent, or_else("none", color()), kAlways,
        "Colour of the held thread, and of eyebrows, emphasis, addresses and the spotlight")
      .live = Live::kColor;
  t.add("look.cursor", "cursor", kIn, &T::cursor,
        choice<CursorStyle>({{"ring", CursorStyle::kRing}, {"none", CursorStyle::kNone}}), kAlways,
        "Show the pointer and its presses");
  t.add("look.pointer", "", kIn, &T::pointer, or_auto(color()), kAlways,
        "Colour of the pointer; auto stands out from the background, and takes the accent when "
        "pressed")
      .live = Live::kColor;
  t.add("look.cord", "", kIn, &T::cord, or_auto(color()), kCords,
        "Colour of cords; auto is the ink")
      .live = Live::kColor;
  t.add("look.cord_width", "", kIn, &T::cord_width, or_auto(number(0.05, 40)), kCords,
        "Width of cords in units, which their glow and discs follow; 4 for the rope");
  t.add("look.blur", "", kIn, &T::blur, or_auto(number(0, 1)), kAlways,
        "The share of a frame's time over which a flying letter is blurred; auto is 0.5, or 0 in a "
        "GIF and for the blob and the rope");
  t.add("look.glow", "", kIn, &T::glow, number(0, 1), kCords, "Opacity of the cords' glow");
  t.add("look.pin", "", kIn, &T::pin, color(), kCords, "Colour of the disc on a pinned node").live =
      Live::kColor;
  t.add("look.held", "", kIn, &T::held, color(), kCords, "Colour of the disc on the held node")
      .live = Live::kColor;
  t.add("look.node", "", kIn, &T::node, or_auto(color()), kCords,
        "Colour of the other discs; auto is the cord's")
      .live = Live::kColor;
}

void add_caption_keys(Table& t) {
  using C = CaptionSettings;
  constexpr auto kText = &Settings::caption;
  t.add("caption.text", "caption", kText, &C::text, text(), kAlways,
        "A caption, clear of the shape; \\n starts a line")
      .is_caption = true;
  t.add("caption.subtitle", "subtitle", kText, &C::subtitle, text(), kAlways,
        "A smaller line under the caption")
      .is_caption = true;
  t.add("caption.eyebrow", "eyebrow", kText, &C::eyebrow, text(), kAlways,
        "A small line above the caption, in the accent's colour")
      .is_caption = true;
  t.add("caption.fonts", "", kText, &C::fonts, fonts(), kCaption,
        "Fonts for the caption, ahead of text.fonts and the bundled ones");
  t.add("caption.color", "", kText, &C::color, or_auto(color()), kCaption,
        "Its colour; auto stands out from the background")
      .live = Live::kColor;
  t.add("caption.size", "", kText, &C::size, number(0.2, 4), kCaption, "Its size, as a multiple");
  t.add("caption.subtitle_size", "", kText, &C::subtitle_size,
        with_auto(number(0.1, 1), C().subtitle_size), kCaption,
        "The subtitle's size, as a share of the caption's");
  t.add("caption.enter", "", kText, &C::entrance, choice<Entrance>(kEntrances), kCaption,
        "How a caption comes in, unless it says otherwise");
  t.add("caption.position", "", kText, &C::position,
        or_auto(choice<CaptionPosition>(kCaptionPositions)), kCaption,
        "Its side of the shape; auto is left in a wide picture, below a logo that has no threads, "
        "and else top");
  t.add("caption.align", "", kText, &C::align, or_auto(choice<Align>(kAligns)), kCaption,
        "How its lines stand; auto is left beside the shape, and else center");
}

void add_output_keys(Table& t) {
  using C = CameraSpec;
  t.add("camera.view", "view", &Settings::camera, &C::view,
        or_else("fitted", called("X,Y,W,H", view())), kAlways,
        "The part of the stage to show, in units");
  t.add("camera.margin", "", &Settings::camera, &C::margin, percentage(30), kAlways,
        "Space round a fitted scene, as a share of the picture's shorter side");
  t.add("camera.safe_area", "", &Settings::camera, &C::safe_area, insets(), kAlways,
        "Edges that the shape and the caption keep out of; threads may hang into the bottom one");

  using T = OutputSettings;
  constexpr auto kIn = &Settings::output;
  std::vector<std::string> preset_names = names_of(presets());
  preset_names.insert(preset_names.begin(), "none");
  t.add("output.size", "size", kIn, &T::size, called("WxH", size()), kAlways,
        "Pixels; 1280x800 for the rope");
  t.add("output.scale", "scale", kIn, &T::scale, number(0.001, 100), kAlways,
        "Multiplies the size, keeping the framing");
  t.add("output.fps", "fps", kIn, &T::fps, frame_rate(), kAlways, "Frames a second");
  t.add("output.preset", "preset", kIn, &T::preset,
        name(preset_names, {{"instagram", "reels or square"}, {"twitter", "x"}}), kAlways,
        "Sets the size, frame rate, safe area, loop and format for a site");
  t.add("output.quality", "quality", kIn, &T::quality, choice<Quality>(kQualities), kAlways,
        "The encoder's trade of time and size for quality");
  t.add("output.format", "format", kIn, &T::format, choice<Format>(kFormats), kAlways,
        "File format; the output's extension overrides the key, and the flag overrides both");
  t.add("output.max_size", "max-size", kIn, &T::most_bytes, or_auto(called("SIZE", file_size())),
        kAlways,
        "Lower the quality of an MP4, WebM or GIF until it fits; auto is the preset's limit");
  t.add("output.repeat", "", kIn, &T::repeats, on_off(), kAlways, "A GIF plays again and again");
}

void add_audio_keys(Table& t) {
  using A = AudioSpec;
  t.add("audio.file", "audio", &Settings::audio, &A::file, path(), kAlways,
        "Sound from a WAV, AIFF, MP3, AAC, Opus or FLAC file, cut or padded to the clip");
  t.add("audio.start", "", &Settings::audio, &A::start, time(-limits::kSeconds), kSound,
        "Where in that file the clip starts; a negative time delays the sound");
  t.add("audio.fade", "", &Settings::audio, &A::fade, time(0), kSound,
        "Fade-out at the end of the clip, or of music that ends sooner");
  t.add("audio.volume", "", &Settings::audio, &A::volume, number(0, 4), kSound,
        "That file's level, as a multiple");
  t.add("audio.loop", "", &Settings::audio, &A::loops, on_off(), kSound,
        "Start that file over when it ends");
  t.add("audio.tempo", "", &Settings::audio, &AudioSettings::tempo, or_auto(number(1, 1000)),
        kSound,
        "Its beats a minute, for \"tempo auto\" and story.on_beat; auto finds them, and the first "
        "beat");
  t.add("audio.first_beat", "", &Settings::audio, &AudioSettings::first_beat, time(0), kTempo,
        "When in the clip its first beat comes");
  t.add("audio.effects", "sound", &Settings::audio, &A::effects, on_off(), kAlways,
        "Play the physics: threads sound as strings, and each change has its sound");
  t.add("audio.effects_volume", "", &Settings::audio, &A::effects_volume, or_auto(number(0, 1)),
        kEffects, "Their level, where 1 is about -16 LUFS; auto is 1, or 0.35 under audio.file");
}

}  // namespace

const std::vector<Key>& all_keys() {
  static const std::vector<Key> keys = [] {
    Table table;
    for (const auto& [add, owner] : {std::pair{&add_clip_keys, Owner::kClip},
                                     {add_text_keys, Owner::kEachShape},
                                     {add_shape_keys, Owner::kEachShape},
                                     {add_fill_keys, Owner::kEachShape},
                                     {add_cell_keys, Owner::kClip},
                                     {add_thread_keys, Owner::kEachShape},
                                     {add_rope_and_cloth_keys, Owner::kClip},
                                     {add_physics_keys, Owner::kClip},
                                     {add_story_keys, Owner::kClip},
                                     {add_look_keys, Owner::kClip},
                                     {add_caption_keys, Owner::kClip},
                                     {add_output_keys, Owner::kClip},
                                     {add_audio_keys, Owner::kClip}}) {
      table.owner = owner;
      add(table);
    }
    for (const auto& [name, flag] : {std::pair{"look.background", &Chosen::background},
                                     {"look.ink", &Chosen::ink},
                                     {"look.accent", &Chosen::accent},
                                     {"look.node", &Chosen::node},
                                     {"look.pin", &Chosen::pin},
                                     {"look.held", &Chosen::held},
                                     {"loop", &Chosen::loop},
                                     {"output.scale", &Chosen::scale},
                                     {"output.format", &Chosen::format}})
      std::ranges::find(table.rows, name, &Key::name)->chosen = flag;
    return table.rows;
  }();
  return keys;
}

namespace {

/// Keys that earlier releases had, and stored files still name, each with the value that is now
/// always in force. They are read, and then dropped.
const std::vector<Key>& retired_keys() {
  static const std::vector<Key> keys = [] {
    std::vector<Key> rows;
    for (const KeyText& retired : KeyTexts{{"text.own_words", "true"},
                                           {"shape.borrow", "smooth"},
                                           {"shape.whole_photos", "true"},
                                           {"threads.whole_words", "true"},
                                           {"rope.lines", "true"},
                                           {"physics.rip", "true"},
                                           {"story.editing", "lively"},
                                           {"story.spares", "merge"},
                                           {"story.offstage", "moment"},
                                           {"caption.emphasis", "true"},
                                           {"camera.subject", "shape"}}) {
      const auto note_if_outdated = [retired](Settings& settings, const Value& value) {
        const std::string word = lower_case(trimmed(value.items[0]));
        if ((to_switch(word).value_or(false) ? "true" : word) != retired.value)
          settings.retired[std::string(retired.key)] = value.place;
      };
      rows.push_back({.name = std::string(retired.key),
                      .set = note_if_outdated,
                      .owner = Owner::kEachShape,
                      .is_retired = true});
    }
    return rows;
  }();
  return keys;
}

std::string normalised(std::string_view name) {
  return replaced(lower_case(trimmed(name)), "-", "_");
}

}  // namespace

const Key* find_key(std::string_view name) {
  const std::string wanted = normalised(name);
  for (const std::vector<Key>* keys : {&all_keys(), &retired_keys()}) {
    if (const auto found = std::ranges::find(*keys, wanted, &Key::name); found != keys->end())
      return &*found;
  }
  return nullptr;
}

const Key& key_named(std::string_view name) {
  const Key* key = find_key(name);
  require(key != nullptr, "the program names only keys that exist");
  return *key;
}

const Key& key_named(std::string_view name, const Place& place) {
  if (const Key* key = find_key(name)) return *key;
  const std::string typed = normalised(name);
  std::optional<std::string> nearest = nearest_name(typed, names_of(all_keys()));
  // Else a flag's name, or the right last word under the wrong heading.
  const auto last_word = [](const std::string& full) { return full.substr(full.rfind('.') + 1); };
  const bool is_slip = nearest && edit_distance(typed, *nearest) < 2;
  for (const Key& key : all_keys()) {
    if (!is_slip && !key.flag.empty() && normalised(key.flag) == last_word(typed))
      nearest = key.name;
  }
  for (const Key& key : all_keys()) {
    if (!nearest && nearest_name(last_word(typed), std::vector{last_word(key.name)})) {
      nearest = key.name;
    }
  }
  if (nearest) refuse(place, "unknown key {}; did you mean \"{}\"?", in_quotes(name), *nearest);
  refuse(place, "unknown key {}; \"letterstrings keys\" lists them", in_quotes(name));
}

}  // namespace letterstrings
