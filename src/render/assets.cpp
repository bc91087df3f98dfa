#include "render/assets.h"

#include <sys/stat.h>

#include "base/limits.h"
#include "io/input_file.h"
#include "layout/word_shape.h"
#include "media/image_decoder.h"
#include "media/sha256.h"
#include "shape/built_in.h"
#include "shape/image_mask.h"

namespace letterstrings {
namespace {

namespace fs = std::filesystem;

bool is_regular(const fs::path& file) {
  std::error_code reported_on_reading;
  return file != "-" && fs::is_regular_file(file, reported_on_reading);
}

/// Changes with any write or replacement, even one that is undone.
std::tuple<ino_t, time_t, std::int64_t> stamp_of(const fs::path& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return {};
  return {status.st_ino, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

[[noreturn]] void fail_as_changed(const fs::path& file) {
  fail({file.string()}, "this changed while the batch ran; run it again with --resume");
}

std::string cache_key(const Paths& files) {
  std::string key;
  for (const fs::path& file : files) key += file.string() + '\0';
  return key;
}

}  // namespace

std::string Assets::bytes(const fs::path& file, int most_megabytes, std::string_view what) {
  const auto read = [&] { return read_bytes(file, most_megabytes, what); };
  if (!is_regular(file)) return *streams_.get(file.string(), read);
  std::string content = read();
  if (const auto pinned = pinned_digest(file); pinned && *pinned != Sha256().add(content).finish())
    fail_as_changed(file);
  return content;
}

std::optional<std::string> Assets::pinned_digest(const fs::path& file) {
  const std::lock_guard lock(digests_mutex_);
  const auto found = digests_.find(file);
  return found == digests_.end() ? std::nullopt : std::optional(found->second);
}

void Assets::while_unchanged(const fs::path& file, const std::function<void()>& work) {
  const auto before = stamp_of(file);
  if (Sha256 hash; is_regular(file) && (hash.add_file(file) < 0 || hash.finish() != digest(file)))
    fail_as_changed(file);
  work();
  if (stamp_of(file) != before) fail_as_changed(file);
}

std::shared_ptr<const std::string> Assets::text(const Paths& files, std::string_view what) {
  return texts_.get(cache_key(files), [&] {
    std::string all;
    for (const fs::path& file : files) {
      if (!all.empty()) all += '\n';
      all += decode_text(bytes(file, limits::kTextMegabytes, what), {file.string()});
      if (all.size() > std::size_t{limits::kTextMegabytes} << 20) {
        refuse({file.string()}, "with this file, the text is over the limit of {} MB",
               limits::kTextMegabytes);
      }
    }
    return all;
  });
}

FontList Assets::fonts(std::initializer_list<const Paths*> lists, Weight bundled) {
  FontList loaded;
  for (const Paths* list : lists) {
    for (const fs::path& file : *list) {
      loaded.push_back(fonts_.get(file.string(), [&] {
        return Font(bytes(file, limits::kFontMegabytes, "font"), {file.string()});
      }));
    }
  }
  loaded.push_back(bundled_font(bundled));
  return loaded;
}

Assets::Shape Assets::load_shape(const Settings& settings) {
  const ShapeSettings& shape = settings.shape;
  if (shape.text) {
    const FontList list = fonts({&shape.fonts, &settings.text.fonts}, Weight::kBold);
    return {Silhouette(mask_from_outlines(
                word_outlines(*shape.text, list, settings.place_of("shape.text")))),
            {}};
  }
  if (shape.file.empty()) {
    // On a grid of its own, the blob keeps its size.
    const double side = shape.name == "blob" ? blob::kSide : Silhouette::kUsualSide;
    return {Silhouette(mask_from_outlines(built_in_shape(shape.name, settings.seed)), side), {}};
  }
  const Place place{shape.file.string()};
  Diagnostics diagnostics;
  const Image image = decode_image(bytes(shape.file, limits::kImageMegabytes, "image"), kMaskPixels,
                                   place, diagnostics);
  Mask mask = mask_from_image(image, shape.mask, shape.invert, place, diagnostics);
  return {Silhouette(std::move(mask)), diagnostics};
}

std::shared_ptr<const Silhouette> Assets::silhouette(const Settings& settings,
                                                     Diagnostics& diagnostics) {
  const ShapeSettings& shape = settings.shape;
  std::string key =
      fmt::format("name {} {}", shape.name, shape.name == kSeededShape ? settings.seed : 0);
  if (shape.text)
    key = "text " + cache_key(shape.fonts) + '\0' + cache_key(settings.text.fonts) + '\0' +
          *shape.text;
  if (!shape.file.empty()) {
    key = fmt::format("file {} {} {}", static_cast<int>(shape.mask), shape.invert,
                      shape.file.string());
  }
  const std::shared_ptr<const Shape> loaded =
      shapes_.get(key, [&] { return load_shape(settings); });
  diagnostics.append(loaded->diagnostics);
  return {loaded, &loaded->silhouette};
}

std::string Assets::digest(const fs::path& file) {
  if (const auto pinned = pinned_digest(file)) return *pinned;
  Sha256 hash;
  if (!is_regular(file) || hash.add_file(file) < 0)
    hash.add(bytes(file, limits::kImageMegabytes, "file"));
  const std::lock_guard lock(digests_mutex_);
  return digests_.try_emplace(file, hash.finish()).first->second;
}

std::vector<std::pair<std::string_view, fs::path>> input_files(const Settings& settings) {
  std::vector<std::pair<std::string_view, fs::path>> files;
  const auto add = [&](std::string_view key, const Paths& paths) {
    for (const fs::path& path : paths) {
      if (!path.empty()) files.emplace_back(key, path);
    }
  };
  add("drag", {settings.drag.file});
  add("text.files", settings.text.files);
  add("text.fonts", settings.text.fonts);
  add("shape.file", {settings.shape.file});
  add("shape.fonts", settings.shape.fonts);
  add("caption.fonts", settings.caption.fonts);
  add("audio.file", {settings.audio.file});
  return files;
}

}  // namespace letterstrings
