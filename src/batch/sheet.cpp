#include "batch/sheet.h"

#include <span>

#include "base/parallel.h"
#include "codec/png.h"
#include "decode/image_decoder.h"
#include "io/output_file.h"
#include "picture/labels.h"
#include "raster/canvas.h"
#include "render/strip.h"

namespace letterstrings {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kClipsPerPage = 48;
constexpr Size kLargestThumbnail{360, 360};
constexpr int kGap = 20;
constexpr int kLabelHeight = 44;

struct Thumbnail {
  Image image;
  std::string error;
};

Image strip_thumbnail(const ClipRecord& clip) {
  // Wide enough for a screen, however many moments there are.
  const Size most{std::min(kLargestThumbnail.width, 2400 / clip.strip), kLargestThumbnail.height};
  const auto shrunk = [](const Image& image, Size within) {
    return resized(image, image.box(), fitted(image.size(), within));
  };
  if (clip.still) return shrunk(decode_clip_frame(clip.path, 0), strip_size(most, clip.strip));
  const std::optional<FramePattern> pattern = clip.frame_pattern();
  std::vector<Moment> moments;
  for (const int frame : strip_frames(clip.strip, std::max(clip.frames, 1), /*loops=*/false)) {
    const Image picture =
        pattern ? decode_clip_frame(pattern->file(frame), 0) : decode_clip_frame(clip.path, frame);
    const Size size =
        moments.empty() ? fitted(picture.size(), most) : moments.front().picture.size();
    moments.push_back(
        {resized(picture, picture.box(), size), clip.duration * frame / std::max(clip.frames, 1)});
  }
  return draw_strip(moments);
}

Thumbnail make_thumbnail(const ClipRecord& clip) {
  if (!clip.error.empty()) return {};
  try {
    if (clip.strip > 1) return {strip_thumbnail(clip), {}};
    const Image frame = clip.poster
                            ? decode_clip_frame(clip.poster->path, 0)
                            : decode_clip_frame(clip.thumbnail_file(),
                                                clip.frame_pattern() ? 0 : clip.thumbnail_frame());
    return {resized(frame, frame.box(), fitted(frame.size(), kLargestThumbnail)), {}};
  } catch (const Error& error) {
    return {{}, error.what()};
  }
}

Image draw_page(std::span<const ClipRecord> clips, const std::vector<Thumbnail>& thumbnails) {
  Size tile{200, 60};
  for (const Thumbnail& thumbnail : thumbnails) {
    tile = {std::max(tile.width, thumbnail.image.width()),
            std::max(tile.height, thumbnail.image.height())};
  }
  const int count = static_cast<int>(clips.size());
  // Strips are wide, so fewer stand in a row.
  const int across = count > 0 ? std::max(clips.front().strip, 1) : 1;
  const int rows = std::clamp(round_to_int(std::sqrt(count * across / 1.5)), 1, std::max(count, 1));
  const int columns = std::max(1, (count + rows - 1) / rows);
  const Size step{tile.width + kGap, tile.height + kLabelHeight + kGap};
  const auto corner = [&](int i) {
    return Size{kGap + i % columns * step.width, kGap + i / columns * step.height};
  };

  Atlas atlas;
  LabelWriter titles(atlas, 15, Face::kBold);
  LabelWriter details(atlas, 12, Face::kRegular);
  DrawList labels;
  for (int i = 0; i < count; ++i) {
    const Vec2 below{double(corner(i).width), double(corner(i).height + tile.height)};
    titles.write(clips[i].title(), below + Vec2{0, 17}, kPageInk, labels, tile.width);
    details.write(clips[i].details(), below + Vec2{0, 36}, Color::from_hex(0xb4b6bd), labels,
                  tile.width);
    if (thumbnails[i].image.width() == 0) {
      titles.write(clips[i].error.empty() ? "missing" : "failed", below - Vec2{0, 12},
                   Color::from_hex(0xff8a80), labels);
    }
  }
  const Background background({.colors = {kPageColor}},
                              {kGap + columns * step.width, kGap + rows * step.height});
  Image page = Canvas(background, atlas).draw(labels).image;
  for (int i = 0; i < count; ++i) {
    const Image& image = thumbnails[i].image;
    paste_on_grey(image, corner(i).width, corner(i).height + tile.height - image.height(), page);
  }
  return page;
}

}  // namespace

std::vector<fs::path> sheet_pages(const fs::path& file, std::size_t clips) {
  std::vector<fs::path> pages = {file};
  while (pages.size() * kClipsPerPage < clips) {
    pages.push_back(file.parent_path() / fmt::format("{}-{}{}", file.stem().string(),
                                                     pages.size() + 1, file.extension().string()));
  }
  return pages;
}

void write_sheet(const Manifest& manifest, const fs::path& file, int jobs,
                 Diagnostics& diagnostics) {
  std::span<const ClipRecord> left = manifest.clips;
  for (const fs::path& page : sheet_pages(file, left.size())) {
    const std::span<const ClipRecord> clips = left.first(std::min(left.size(), kClipsPerPage));
    left = left.subspan(clips.size());
    std::vector<Thumbnail> thumbnails(clips.size());
    for_each_index(static_cast<int>(clips.size()), jobs,
                   [&](int i) { thumbnails[i] = make_thumbnail(clips[i]); });
    for (const Thumbnail& thumbnail : thumbnails) {
      if (!thumbnail.error.empty())
        diagnostics.warn({}, "{}; it is missing from the sheet", thumbnail.error);
    }
    write_file(page, encode_opaque_png(draw_page(clips, thumbnails)));
  }
}

}  // namespace letterstrings
