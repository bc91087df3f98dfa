// Most frames are three planes, which are resampled as they are and become colours at the smaller
// size. Any other frame, such as one with alpha, becomes premultiplied pixels first, since what is
// clear must not tint its neighbours.

#include "decode/video_pixels.h"

#include <algorithm>

#include "raster/blend.h"

extern "C" {
#include <libavutil/csp.h>
#include <libavutil/pixdesc.h>
}

namespace letterstrings {
namespace {

const AVPixFmtDescriptor& format_of(const AVFrame& frame) {
  return *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(frame.format));
}

/// A pixel's width over its height.
double pixel_aspect(const AVFrame& frame) {
  constexpr double kMost = 8;
  const double stated = frame.sample_aspect_ratio.num > 0 ? av_q2d(frame.sample_aspect_ratio) : 1;
  return std::clamp(stated, 1 / kMost, kMost);
}

/// From the numbers in the frame's three planes, by ITU-T H.273.
ColorMatrix matrix_of(const AVFrame& frame) {
  const AVPixFmtDescriptor& format = format_of(frame);
  const double steps = 1 << (format.comp[0].depth - 8);  // In one level of eight bits.
  const double most = 256 * steps - 1;
  const auto row = [](double y, double u, double v, double offset) {
    return std::array{float(y), float(u), float(v), float(offset)};
  };
  if ((format.flags & AV_PIX_FMT_FLAG_RGB) != 0)  // Its planes are green, blue and red.
    return {row(0, 0, 255 / most, 0), row(255 / most, 0, 0, 0), row(0, 255 / most, 0, 0)};
  const bool is_full = frame.color_range == AVCOL_RANGE_JPEG;
  const double luma = 255 / (is_full ? most : 219 * steps);
  const double chroma = 255 / (is_full ? most : 224 * steps);
  const auto from = [&](double u, double v) {
    return row(luma, u * chroma, v * chroma,
               -steps * ((is_full ? 0 : 16 * luma) + 128 * (u + v) * chroma));
  };
  const AVLumaCoefficients* shares = av_csp_luma_coeffs_from_avcsp(frame.colorspace);
  if (shares == nullptr) shares = av_csp_luma_coeffs_from_avcsp(AVCOL_SPC_BT709);
  if (frame.colorspace == AVCOL_SPC_YCGCO) return {from(-1, 1), from(1, 0), from(-1, -1)};
  const double red = av_q2d(shares->cr);
  const double blue = av_q2d(shares->cb);
  const double green = 1 - red - blue;
  return {from(0, 2 * (1 - red)),
          from(-2 * blue * (1 - blue) / green, -2 * red * (1 - red) / green),
          from(2 * (1 - blue), 0)};
}

std::array<SampleLayout, 3> plane_layouts(const AVFrame& frame, const Rect& window) {
  const AVPixFmtDescriptor& format = format_of(frame);
  const bool is_wide = format.comp[0].depth > 8;
  const int across = 1 << format.log2_chroma_w;
  const int down = 1 << format.log2_chroma_h;
  // Unless it says otherwise, a sample of chroma lies on the first of its columns, not amid them.
  const double lead = frame.chroma_location == AVCHROMA_LOC_CENTER ? 0 : (across - 1) / 2.0;
  const SampleLayout chroma{{(frame.width + across - 1) / across, (frame.height + down - 1) / down},
                            {(window.left + lead) / across, window.top / down,
                             (window.right + lead) / across, window.bottom / down},
                            1,
                            is_wide};
  return {SampleLayout{{frame.width, frame.height}, window, 1, is_wide}, chroma, chroma};
}

}  // namespace

Size shown_size(const AVFrame& frame, ExifTurn turn) {
  return turn.applied_to(
      {std::max(1, round_to_int(frame.width * pixel_aspect(frame))), frame.height});
}

FrameConverter::Traits FrameConverter::traits_of(const AVFrame& frame) {
  return {frame.width,      frame.height,          frame.format,
          frame.colorspace, frame.color_range,     frame.color_primaries,
          frame.color_trc,  frame.chroma_location, shown_size(frame, {}).width};
}

FrameConverter::FrameConverter(const AVFrame& frame, ExifTurn turn, Size size, VideoFit fit)
    : traits_(traits_of(frame)),
      turn_(turn),
      size_(size),
      window_(picture_rect({frame.width, frame.height})),
      filled_(turn.applied_to(size)),
      to_srgb_(srgb_converter({frame.color_primaries, frame.color_trc})) {
  const Size shown = shown_size(frame, {});
  if (fit == VideoFit::kCover) {
    const double wider =
        double(shown.width) * filled_.height / (double(shown.height) * filled_.width);
    window_ = window_.grown(frame.width * (std::min(1 / wider, 1.0) - 1) / 2,
                            frame.height * (std::min(wider, 1.0) - 1) / 2);
  } else {
    // A size that was meant to have the video's proportions has been rounded a few times.
    constexpr int kMostRounding = 8;
    const Size whole = fitted(shown, filled_);
    if (filled_.width - whole.width + filled_.height - whole.height > kMostRounding)
      filled_ = whole;
  }
  if (format_of(frame).nb_components == 3 &&
      av_pix_fmt_count_planes(static_cast<AVPixelFormat>(frame.format)) == 3)
    of_planes_.emplace(plane_layouts(frame, window_), matrix_of(frame), filled_);
}

Image FrameConverter::operator()(const AVFrame& frame) const {
  Image image;
  if (of_planes_) {
    std::array<SampleRows, 3> planes;
    for (std::size_t i = 0; i < planes.size(); ++i) planes[i] = {frame.data[i], frame.linesize[i]};
    image = (*of_planes_)(planes);
    to_srgb_(image);
  } else {
    image = pixels_of(frame);
    to_srgb_(image);
    std::transform(image.row(0), image.row(image.height()), image.row(0), premultiplied);
    image = resampled_sharply(image, window_, filled_);
  }
  image = upright(std::move(image), turn_);
  if (image.size() == size_) return image;
  Image whole(size_);
  const int left = (size_.width - image.width()) / 2;
  const int top = (size_.height - image.height()) / 2;
  blend_picture(whole, {left, top, left + image.width(), top + image.height()}, image.row(0),
                image.width(), 255);
  return whole;
}

}  // namespace letterstrings
