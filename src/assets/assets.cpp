#include "assets/assets.h"

#include "base/limits.h"
#include "base/strings.h"
#include "base/typed.h"
#include "codec/sha256.h"
#include "content/secrets.h"
#include "decode/image_decoder.h"
#include "io/csv.h"
#include "layout/layout.h"
#include "layout/room.h"
#include "layout/word_shape.h"
#include "script/recording.h"
#include "shape/built_in.h"
#include "shape/image_mask.h"
#include "shape/mask.h"

namespace letterstrings {

FontFile locate(const FontChoice& font) {
  std::error_code reported_on_reading;
  if (std::filesystem::exists(font.file, reported_on_reading)) return {font.file};
  if (!font.name.empty()) return installed_font(font.name, font.prefers_bold, font.place);
  const std::string name = font.file.filename().string();
  const std::size_t mark = name.rfind('#');
  if (mark == std::string::npos) return {font.file};
  const std::size_t colon = name.find(':', mark);
  const std::string face = name.substr(0, colon).substr(mark + 1);
  if (!to_number(face)) return {font.file};
  const auto read = [&](const std::string& number, int least, int most, std::string_view what) {
    return static_cast<int>(read_whole(number, least, most, what, font.place));
  };
  FaceIndex index{.face = read(face, 1, UINT16_MAX, "the font's face") - 1};
  if (colon != std::string::npos) {
    const int style =
        read(name.substr(colon + 1), 0, FaceIndex::kDefaultStyle - 1, "the font's style");
    index.style = style == 0 ? FaceIndex::kDefaultStyle : style;
  }
  return {font.file.parent_path() / name.substr(0, mark), index.packed()};
}

FontChoice by_file(const FontChoice& font) {
  const FontFile found = locate(font);
  const auto [face, style] = FaceIndex::unpacked(found.face);
  std::string name = found.path.string();
  if (face != 0 || style != 0) name += fmt::format("#{}", face + 1);
  if (style != 0) name += fmt::format(":{}", style == FaceIndex::kDefaultStyle ? 0 : style);
  return {.file = name, .place = font.place};
}

namespace {

Mask load_mask(const ShapeName& name, const FigureSpec& spec, Assets& /*unused*/,
               Diagnostics& /*unused*/) {
  return mask_from_outlines(built_in_shape(name.value, spec.seed));
}

Mask load_mask(const ShapeText& text, const FigureSpec& spec, Assets& assets,
               Diagnostics& /*unused*/) {
  const FontList list = assets.heading_fonts(spec.shape.fonts, spec, Face::kDisplay, Face::kBold);
  const std::optional<double> room_aspect = spec.room_aspect;
  const std::vector<GlyphShape> word = word_glyphs(
      text.value, list, room_aspect ? std::optional(best_shape_aspect(*room_aspect)) : std::nullopt,
      spec.places.of("shape.text"));
  // A word that fills a wide picture needs the pixels, and being low it can afford them.
  return mask_from_glyphs(word, room_aspect ? 3 * kMaskPixels / 2 : kMaskPixels);
}

Mask load_mask(const ShapeFile& file, const FigureSpec& spec, Assets& assets,
               Diagnostics& diagnostics) {
  const Place place{file.value.string()};
  const Image image =
      shrunk_if_huge(decode_image(assets.bytes(file.value, limits::kImageMegabytes, "image"),
                                  kMaskPixels, place, diagnostics),
                     3 * kMaskPixels / 2);
  return mask_from_image(image, {spec.shape.mask, spec.shape.invert, spec.fill == Fill::kSolid},
                         place, diagnostics);
}

/// From a name, a file or a word, with its label and any shape beside it.
Silhouette load_shape(const FigureSpec& spec, Assets& assets, Diagnostics& diagnostics) {
  const ShapeSpec& shape = spec.shape;
  Mask mask =
      std::visit([&](const auto& source) { return load_mask(source, spec, assets, diagnostics); },
                 shape.source);
  if (shape.has_label()) {
    constexpr double kLabelAspect = 5;
    const std::vector<GlyphShape> word = word_glyphs(
        shape.label, assets.heading_fonts(shape.fonts, spec, Face::kDisplay, Face::kBold),
        kLabelAspect, spec.places.of("shape.label"));
    const double aspect = best_shape_aspect(spec.room_aspect.value_or(1));
    LabelSide side = best_label_side(mask, word, aspect);
    if (shape.label_position)
      side = shape.label_position == LabelPosition::kRight ? LabelSide::kRight : LabelSide::kBelow;
    mask = with_label(mask, word, side, aspect);
  }
  if (shape.beside) {
    FigureSpec other = spec;
    other.shape.mask = MaskRule::kAuto;
    other.shape.invert = false;
    other.room_aspect.reset();
    const Mask second = std::visit(
        [&](const auto& source) { return load_mask(source, other, assets, diagnostics); },
        *shape.beside);
    std::vector<GlyphShape> sign;
    if (!trimmed(shape.between).empty()) {
      sign = word_glyphs(shape.between,
                         assets.heading_fonts(shape.fonts, spec, Face::kSemibold, Face::kBold),
                         std::nullopt, spec.places.of("shape.between"));
    }
    mask = paired(mask, second, sign, free_shape_aspect(spec.room_aspect.value_or(1)));
  }
  // On a grid of its own, the blob keeps its size.
  return Silhouette(std::move(mask),
                    spec.original == Original::kNo ? Silhouette::kUsualSide : blob::kSide);
}

/// Everything that `load_shape` depends on.
std::string shape_key(const FigureSpec& spec) {
  const ShapeSpec& shape = spec.shape;
  const std::string source =
      std::visit([](const auto& each) { return std::string(each.value); }, shape.source);
  // A logo alone is the same in any room, so a header shares it with the figure.
  const bool fits_room = shape.from<ShapeText>() != nullptr || shape.has_label() || shape.beside;
  std::string key = fmt::format("{} {} {} {} {} {} {} {} {} {}\n{}{}\n", shape.source.index(),
                                static_cast<int>(spec.fill), source == kSeededShape ? spec.seed : 0,
                                static_cast<int>(shape.mask), shape.invert,
                                shape.label_position ? static_cast<int>(*shape.label_position) : -1,
                                fits_room ? spec.room_aspect.value_or(0) : 0, spec.weight.number,
                                spec.weight.named, source.size(), source, shape.label);
  if (shape.beside) {
    const std::string beside =
        std::visit([](const auto& each) { return std::string(each.value); }, *shape.beside);
    key +=
        fmt::format("{} {} {} {}\n{}\n", shape.beside->index(),
                    beside == kSeededShape ? spec.seed : 0, beside.size(), beside, shape.between);
  }
  for (const FontChoices* fonts : {&shape.fonts, &spec.text.heading_fonts, &spec.text.fonts}) {
    for (const FontChoice& font : *fonts) key += by_file(font).file.string() + '\0';
  }
  return key;
}

namespace fs = std::filesystem;

bool is_regular(const fs::path& file) {
  std::error_code reported_on_reading;
  return file != "-" && fs::is_regular_file(file, reported_on_reading);
}

[[noreturn]] void fail_as_changed(const fs::path& file) {
  fail({file.string()}, "this changed while the batch ran; run it again with --resume");
}

/// A Markdown file is a storyboard, unless it is a single fence round a scene.
bool is_storyboard(const fs::path& file, const std::string& content) {
  const std::string ending = lower_case(file.extension().string());
  const std::string inner = unfenced(content);
  return (ending == ".md" || ending == ".markdown") &&
         (inner == content || inner.find("\n```") != std::string::npos);
}

/// The scene that a storyboard stands for.
Layer storyboard_scene(const fs::path& file) {
  Layer layer;
  layer.assign(key_named("story.board"),
               {.items = {escape_braces(file.string())}, .place = {file.string()}});
  return layer;
}

std::string cache_key(const Paths& files) {
  std::string key;
  for (const fs::path& file : files) key += file.string() + '\0';
  return key;
}

/// The cache's value for the key, which `load` makes if need be. What loading it had to say is
/// added to `diagnostics` on every call.
template <typename T, typename Load>
std::shared_ptr<const T> cached(SharedCache<std::pair<T, Diagnostics>>& cache,
                                const std::string& key, Diagnostics& diagnostics,
                                const Load& load) {
  const auto entry = cache.get(key, [&] {
    Diagnostics said;
    T value = load(said);
    return std::pair(std::move(value), std::move(said));
  });
  diagnostics.append(entry->second);
  return {entry, &entry->first};
}

/// What a variable font is set to; none leaves it at its default, or at its named style's.
std::optional<int> axis_weight(const FigureSpec& spec, int usual, FaceIndex index) {
  if (!spec.weight.named) return spec.weight.number;
  return index.style == 0 ? std::optional(usual) : std::nullopt;
}

}  // namespace

std::string Assets::bytes(const fs::path& file, int most_megabytes, std::string_view what) {
  const auto read = [&] { return read_bytes(file, most_megabytes, what); };
  if (is_stream(file)) return *streams_.get(file.string(), read);
  watch(file);
  std::string content = read();
  if (const auto pinned = pinned_digest(file); pinned && *pinned != Sha256().add(content).finish())
    fail_as_changed(file);
  return content;
}

void Assets::watch(const fs::path& file) {
  const std::lock_guard lock(stamps_mutex_);
  stamps_.try_emplace(file, stamp_of(file));
}

Assets::Stamps Assets::changed_files() {
  const std::lock_guard lock(stamps_mutex_);
  Stamps changed;
  for (const auto& [file, stamp] : stamps_) {
    if (const FileStamp now = stamp_of(file); now != stamp) changed[file] = now;
  }
  return changed;
}

void Assets::forget(const Stamps& files) {
  const std::lock_guard lock(stamps_mutex_);
  for (const auto& [file, stamp] : files) {
    stamps_.erase(file);
    // Each cache's keys hold the names of their files.
    const std::string name = file.filename().string();
    texts_.drop_if_key_has(name);
    drag_files_.drop_if_key_has(name);
    scenes_.drop_if_key_has(name);
    releases_.drop_if_key_has(name);
    fonts_.drop_if_key_has(name);
    shapes_.drop_if_key_has(name);
    beats_.drop_if_key_has(name);
    backdrops_.drop_if_key_has(name);
    card_pictures_.drop_if_key_has(name);
    tried_pictures_.drop_if_key_has(name);
    videos_.drop_if_key_has(name);
  }
}

std::optional<std::string> Assets::pinned_digest(const fs::path& file) {
  const std::lock_guard lock(digests_mutex_);
  const auto found = digests_.find(file);
  return found == digests_.end() ? std::nullopt : std::optional(found->second);
}

void Assets::while_unchanged(const Paths& files, const std::function<void()>& work) {
  Stamps before;
  for (const fs::path& file : files) {
    if (!before.try_emplace(file, stamp_of(file)).second || !is_regular(file)) continue;
    if (Sha256 hash; hash.add_file(file) < 0 || hash.finish() != digest(file))
      fail_as_changed(file);
  }
  work();
  for (const auto& [file, stamp] : before) {
    if (stamp_of(file) != stamp) fail_as_changed(file);
  }
}

std::shared_ptr<const std::string> Assets::text(const Paths& files, std::string_view what,
                                                const std::optional<Encoding>& encoding) {
  return texts_.get(cache_key(files) + (encoding ? encoding->name : ""), [&] {
    std::string all;
    for (const fs::path& file : files) {
      if (!all.empty()) all += '\n';
      const std::string own =
          decode_text(bytes(file, limits::kTextMegabytes, what), {file.string()}, encoding);
      refuse_if_secret(file, own);
      all += own;
      if (all.size() > std::size_t{limits::kTextMegabytes} << 20) {
        refuse({file.string()}, "with this file, the text is over the limit of {} MB",
               limits::kTextMegabytes);
      }
    }
    return all;
  });
}

std::shared_ptr<const std::string> Assets::table_text(const fs::path& file, std::string_view what,
                                                      const Encoding& encoding) {
  // The key differs from that of `text`, which keeps a fence and refuses a secret.
  return texts_.get(cache_key({file}) + encoding.name + " table", [&] {
    const std::string content = bytes(file, limits::kTextMegabytes, what);
    // The containers of .xlsx, .ods and .numbers, and of .xls.
    if (content.starts_with("PK\3\4") || content.starts_with("\xd0\xcf\x11\xe0"))
      refuse({file.string()}, "this is a workbook; save its sheet as \"CSV UTF-8\"");
    return unfenced(decode_text(content, {file.string()}, encoding));
  });
}

ReleaseNotes Assets::release(const fs::path& changelog, const ReleaseRequest& request) {
  return *releases_.get(
      fmt::format("{} {} {}", cache_key({changelog}), request.most_items, request.wanted), [&] {
        const Place place{changelog.string()};
        return read_changelog(
            decode_text(bytes(changelog, limits::kChangelogMegabytes, "changelog"), place), request,
            place);
      });
}

Layer Assets::scene(const fs::path& file, Diagnostics& diagnostics) {
  return *cached(scenes_, cache_key({file}), diagnostics, [&](Diagnostics& said) {
    const std::string content =
        decode_text(bytes(file, limits::kSceneMegabytes, "scene"), {file.string()});
    if (is_storyboard(file, content)) return storyboard_scene(file);
    if (trimmed(content).empty()) said.warn({file.string()}, "the scene file is empty");
    return parse_scene(unfenced(content), file);
  });
}

std::shared_ptr<const Script> Assets::drag_file(const fs::path& file, const Encoding& encoding,
                                                Diagnostics& diagnostics) {
  return cached(drag_files_, cache_key({file}) + encoding.name, diagnostics,
                [&](Diagnostics& said) {
                  const std::string name = file.string();
                  const bool is_table = names_table(name) || lower_case(name).ends_with(".xlsx");
                  std::string content = is_table ? *table_text(file, "drag path", encoding)
                                                 : unfenced(*text({file}, "drag path"));
                  return names_table(name) ? parse_recording(content, name, said)
                                           : parse_script(std::move(content), name);
                });
}

std::vector<std::shared_ptr<const Font>> Assets::fonts(
    std::initializer_list<const FontChoices*> lists, const FigureSpec& spec, int usual_weight,
    const std::vector<Face>& bundled) {
  std::vector<std::shared_ptr<const Font>> loaded;
  for (const FontChoices* list : lists) {
    for (const FontChoice& choice : *list) {
      const FontFile file = locate(choice);
      const FaceIndex index = FaceIndex::unpacked(file.face);
      loaded.push_back(fonts_.get(fmt::format("{} {}", file.face, file.path.string()), [&] {
        return Font(bytes(file.path, limits::kFontMegabytes, "font"), index, {file.path.string()});
      }));
      const std::optional<int> weight = axis_weight(spec, usual_weight, index);
      if (auto weighted = weight ? loaded.back()->at_weight(*weight) : nullptr)
        loaded.back() = std::move(weighted);
    }
  }
  for (const Face face : bundled) loaded.push_back(bundled_font(face));
  return loaded;
}

FontList Assets::letter_fonts(const FigureSpec& spec) {
  const LetterWeight weight = spec.weight;
  return {fonts({&spec.text.fonts}, spec, weight.number,
                {weight.is_bold() ? Face::kBold : Face::kRegular})};
}

FontList Assets::heading_fonts(const FontChoices& own, const FigureSpec& spec, Face display,
                               Face plain) {
  constexpr int kHeavy = 800;
  constexpr int kSemibold = 600;
  return {fonts({&own, &spec.text.heading_fonts, &spec.text.fonts}, spec,
                display == Face::kDisplay || display == Face::kTitle ? kHeavy : kSemibold,
                {display, plain})};
}

std::shared_ptr<const Silhouette> Assets::silhouette(const FigureSpec& spec,
                                                     Diagnostics& diagnostics) {
  return cached(shapes_, shape_key(spec), diagnostics,
                [&](Diagnostics& said) { return load_shape(spec, *this, said); });
}

std::shared_ptr<const Image> Assets::backdrop(const fs::path& file, Size size,
                                              Diagnostics& diagnostics) {
  const std::string key = fmt::format("{}x{} {}", size.width, size.height, file.string());
  return cached(backdrops_, key, diagnostics, [&](Diagnostics& said) {
    return covering(decode_image(bytes(file, limits::kImageMegabytes, "image"),
                                 std::max(size.width, size.height), {file.string()}, said),
                    size);
  });
}

std::shared_ptr<const Image> Assets::picture(const fs::path& file, Diagnostics& diagnostics) {
  constexpr int kSvgPixels = 3000;  // Along its longer side.
  return cached(card_pictures_, file.string(), diagnostics, [&](Diagnostics& said) {
    return decode_image(bytes(file, limits::kImageMegabytes, "image"), kSvgPixels, {file.string()},
                        said);
  });
}

void Assets::try_picture(const fs::path& file) {
  tried_pictures_.get(file.string(), [&] {
    Diagnostics said_later;
    return picture(file, said_later) != nullptr;
  });
}

std::shared_ptr<const Video> Assets::video(const fs::path& file, bool must_be_video,
                                           Diagnostics& diagnostics) {
  if (!is_stream(file)) watch(file);
  const auto found =
      cached(videos_, fmt::format("{} {}", must_be_video, file.string()), diagnostics,
             [&](Diagnostics& said) { return inspect_video(file, must_be_video, said); });
  const std::optional<Video>& video = *found;
  return video ? std::shared_ptr<const Video>(found, &*video) : nullptr;
}

std::shared_ptr<const Artwork> Assets::badge(const fs::path& file, Diagnostics& diagnostics) {
  FigureSpec logo;
  logo.shape.source = ShapeFile{file};
  logo.fill = Fill::kSolid;
  return silhouette(logo, diagnostics)->artwork();
}

std::optional<FoundBeat> Assets::beat(const AudioSpec& audio, double seconds) {
  watch(audio.file);
  const MusicSpec music{audio.file, audio.start, 0, std::max(seconds, kBeatSeconds), audio.loops};
  return *beats_.get(
      fmt::format("{} {} {} {}", music.start, music.clip_seconds, music.loops, music.file.string()),
      [&] { return find_beat(music); });
}

std::string Assets::digest(const fs::path& file) {
  if (const auto pinned = pinned_digest(file)) return *pinned;
  Sha256 hash;
  if (!is_regular(file) || hash.add_file(file) < 0)
    hash.add(bytes(file, limits::kImageMegabytes, "file"));
  const std::lock_guard lock(digests_mutex_);
  return digests_.try_emplace(file, hash.finish()).first->second;
}

}  // namespace letterstrings
