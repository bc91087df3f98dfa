#include "decode/tiff.h"

#include <tiffio.h>

#include <cstdio>
#include <cstring>

#include "base/owned.h"
#include "codec/av.h"
#include "decode/file_bytes.h"

namespace letterstrings {
namespace {

/// A TIFF file in memory, opened at its first picture.
class TiffFile {
 public:
  TiffFile(std::string_view bytes, Place place) : bytes_(bytes), place_(std::move(place)) {
    const Owned<TIFFOpenOptions> options(av::allocated(TIFFOpenOptionsAlloc()),
                                         TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_message, &error_);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keep_message, &warning_);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), kMostBytes);
    tiff_.reset(TIFFClientOpenExt(
        "TIFF", "r", this, read, [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; }, seek,
        [](thandle_t) { return 0; },
        [](thandle_t self) -> toff_t { return static_cast<TiffFile*>(self)->bytes_.size(); },
        nullptr, nullptr, options.get()));
    check(tiff_ != nullptr);
  }
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;
  ~TiffFile() = default;

  /// The most that all the strips or tiles may unpack to, with their overhang.
  static constexpr tmsize_t kMostBytes = 20 * kMostPixels;

  [[nodiscard]] TIFF* get() const { return tiff_.get(); }

  /// `T` must be the tag's own type. 0 if the tag is absent and has no default.
  template <typename T>
  [[nodiscard]] T number(ttag_t tag) const {
    T value = 0;
    TIFFGetFieldDefaulted(get(), tag, &value);
    return value;
  }

  void check(bool succeeded) const {
    if (!succeeded) refuse_damaged(place_, error_.empty() ? "its sizes do not agree" : error_);
  }

 private:
  static int keep_message(TIFF* /*tiff*/, void* kept, const char* /*module*/, const char* format,
                          va_list arguments) {
    std::array<char, 256> line{};
    if (std::vsnprintf(line.data(), line.size(), format, arguments) > 0)
      *static_cast<std::string*>(kept) = line.data();
    return 1;  // So that libtiff prints nothing.
  }
  static tmsize_t read(thandle_t handle, void* into, tmsize_t count) {
    auto& self = *static_cast<TiffFile*>(handle);
    const std::size_t got = bytes_at(self.bytes_, self.at_).copy(static_cast<char*>(into), count);
    self.at_ += got;
    return static_cast<tmsize_t>(got);
  }
  static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    auto& self = *static_cast<TiffFile*>(handle);
    if (whence == SEEK_CUR) offset += self.at_;
    if (whence == SEEK_END) offset += self.bytes_.size();
    return self.at_ = offset;
  }

  std::string_view bytes_;
  toff_t at_ = 0;
  Place place_;
  std::string error_;
  std::string warning_;
  Owned<TIFF> tiff_{nullptr, TIFFClose};
};

/// How a picture's samples are stored.
struct TiffLayout {
  explicit TiffLayout(const TiffFile& file)
      : width(file.number<std::uint32_t>(TIFFTAG_IMAGEWIDTH)),
        height(file.number<std::uint32_t>(TIFFTAG_IMAGELENGTH)),
        bits(file.number<std::uint16_t>(TIFFTAG_BITSPERSAMPLE)),
        channels(file.number<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL)),
        model(file.number<std::uint16_t>(TIFFTAG_PHOTOMETRIC)),
        compression(file.number<std::uint16_t>(TIFFTAG_COMPRESSION)),
        planar(file.number<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE),
        tiled(TIFFIsTiled(file.get()) != 0) {
    std::uint16_t count = 0;
    const std::uint16_t* extras = nullptr;
    TIFFGetField(file.get(), TIFFTAG_EXTRASAMPLES, &count, &extras);
    premultiplied = count > 0 && extras[0] == EXTRASAMPLE_ASSOCALPHA;
  }

  /// The channels before alpha; 0 for a model that we do not turn into colours ourselves.
  [[nodiscard]] int colors() const {
    if (model == PHOTOMETRIC_MINISBLACK || model == PHOTOMETRIC_MINISWHITE) return 1;
    if (model == PHOTOMETRIC_RGB) return 3;
    if (model == PHOTOMETRIC_YCBCR && compression == COMPRESSION_JPEG) return 3;
    return model == PHOTOMETRIC_SEPARATED ? 4 : 0;
  }
  /// The channels that are read: the colours, and the next one as alpha.
  [[nodiscard]] int used() const { return std::min(channels, colors() + 1); }

  [[nodiscard]] bool suits_libtiff() const {
    return colors() > 0 && channels >= colors() && (bits == 8 || bits == 16);
  }
  [[nodiscard]] bool suits_libav() const {
    constexpr std::array kCompressions = {
        COMPRESSION_NONE,    COMPRESSION_CCITTRLE,      COMPRESSION_CCITTFAX3,
        COMPRESSION_LZW,     COMPRESSION_CCITTFAX4,     COMPRESSION_PACKBITS,
        COMPRESSION_DEFLATE, COMPRESSION_ADOBE_DEFLATE, COMPRESSION_LZMA};
    const bool lab = model >= PHOTOMETRIC_CIELAB && model <= PHOTOMETRIC_ITULAB;
    return !tiled && !lab && std::ranges::count(kCompressions, compression) > 0;
  }

  std::uint32_t width;
  std::uint32_t height;
  int bits;
  int channels;
  int model;
  std::uint16_t compression;
  bool planar;
  bool tiled;
  bool premultiplied = false;
};

/// Up to four colours and alpha, at 8 bits.
using Samples = std::array<std::uint8_t, 5>;

std::uint8_t sample_at(const std::uint8_t* block, std::size_t index, int bits) {
  if (bits == 8) return block[index];
  std::uint16_t sample = 0;
  std::memcpy(&sample, block + 2 * index, sizeof sample);
  return static_cast<std::uint8_t>((sample + 128) / 257);
}

/// Reads block by block. A block is a tile or a strip, with one channel or with all.
Plane<Samples> read_samples(const TiffFile& file, const TiffLayout& layout) {
  TIFF* tiff = file.get();
  if (layout.model == PHOTOMETRIC_YCBCR)
    TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
  const std::uint32_t width = layout.width;
  const std::uint32_t height = layout.height;
  const std::uint32_t across = layout.tiled ? file.number<std::uint32_t>(TIFFTAG_TILEWIDTH) : width;
  const std::uint32_t down = std::min(
      height, file.number<std::uint32_t>(layout.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP));
  const std::size_t stride = layout.planar ? 1 : layout.channels;
  const tmsize_t capacity = layout.tiled ? TIFFTileSize(tiff) : TIFFStripSize(tiff);
  const tmsize_t blocks = layout.tiled ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
  file.check(across > 0 && down > 0 && capacity > 0 &&
             capacity <= TiffFile::kMostBytes / std::max<tmsize_t>(blocks, 1));
  std::vector<std::uint8_t> block(capacity);
  Plane<Samples> samples({static_cast<int>(width), static_cast<int>(height)});

  const auto read_block = [&](std::uint32_t left, std::uint32_t top, std::uint16_t first) {
    const tmsize_t got = layout.tiled
                             ? TIFFReadTile(tiff, block.data(), left, top, 0, first)
                             : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, first),
                                                    block.data(), capacity);
    const std::size_t rows = std::min(down, height - top);
    file.check(got > 0 && got / (across * stride * layout.bits / 8) >= rows);
    const int count = layout.planar ? 1 : layout.used();
    for (std::size_t y = 0; y < rows; ++y) {
      Samples* row = samples.row(static_cast<int>(top + y)) + left;
      for (std::size_t x = 0; x < std::min(across, width - left); ++x) {
        for (int i = 0; i < count; ++i)
          row[x][first + i] = sample_at(block.data(), (y * across + x) * stride + i, layout.bits);
      }
    }
  };
  for (std::uint16_t plane = 0; plane < (layout.planar ? layout.used() : 1); ++plane) {
    for (std::uint32_t top = 0; top < height; top += down) {
      for (std::uint32_t left = 0; left < width; left += across) read_block(left, top, plane);
    }
  }
  return samples;
}

void read_pixels(const TiffFile& file, const TiffLayout& layout, StoredPicture& picture) {
  const Plane<Samples> samples = read_samples(file, layout);
  const int colors = layout.colors();
  picture.pixels = Plane<Color>(samples.size());
  if (colors == 4 && picture.tags.profile) picture.inks.emplace(samples.size());
  for (int i = 0; i < samples.width() * samples.height(); ++i) {
    Samples s = samples.row(0)[i];
    const std::uint8_t alpha = layout.channels > colors ? s[colors] : 255;
    if (layout.premultiplied) {
      for (int c = 0; c < colors; ++c) s[c] = straight({s[c], 0, 0, alpha}).r;
    }
    if (picture.inks) picture.inks->row(0)[i] = {s[0], s[1], s[2], s[3]};
    if (layout.model == PHOTOMETRIC_MINISWHITE) s[0] = 255 - s[0];
    if (colors == 1) s[1] = s[2] = s[0];
    if (colors == 4) {
      for (int c = 0; c < 3; ++c) s[c] = divide_by_255((255 - s[c]) * (255 - s[3]));
    }
    picture.pixels.row(0)[i] = {s[0], s[1], s[2], alpha};
  }
}

}  // namespace

StoredPicture decode_tiff(std::string_view file, const std::function<Plane<Color>()>& decode_plain,
                          const Place& place) {
  const TiffFile tiff(file, place);
  const TiffLayout layout(tiff);
  check_pixel_count(layout.width, layout.height, place);
  StoredPicture picture{.turn = exif_turn(tiff.number<std::uint16_t>(TIFFTAG_ORIENTATION))};
  std::uint32_t length = 0;
  const char* profile = nullptr;
  if (TIFFGetField(tiff.get(), TIFFTAG_ICCPROFILE, &length, &profile) != 0)
    picture.tags.profile.emplace(profile, length);

  if (tiff.number<std::uint16_t>(TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP || layout.bits > 16)
    refuse(place, "this TIFF has floating-point or 32-bit samples; save it with 8 or 16 bits");
  if (TIFFIsCODECConfigured(layout.compression) == 0) {
    refuse(place, "this TIFF's compression (number {}) cannot be read; save it as a PNG",
           layout.compression);
  }
  const bool plain = layout.suits_libav() && TIFFIsBigTIFF(tiff.get()) == 0;
  // libav hides the inks that a profile needs, and misreads the other layouts named here.
  const bool cmyk = layout.colors() == 4;
  const bool special = (cmyk && (picture.tags.profile || layout.planar || layout.bits > 8)) ||
                       layout.premultiplied || layout.channels > layout.used();
  if (layout.suits_libtiff() && (special || !plain)) {
    read_pixels(tiff, layout, picture);
  } else if (plain) {
    picture.pixels = decode_plain();
  } else {
    refuse(place,
           "this kind of TIFF is read only in grey, RGB or CMYK of 8 or 16 bits; save it as a PNG");
  }
  return picture;
}

}  // namespace letterstrings
