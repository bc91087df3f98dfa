#include <fmt/core.h>

#include <array>

#include "media/video_sink.h"

namespace letterstrings {
namespace {

/// The entry for draft, good or best.
template <typename T>
T by_quality(const ClipSpec& spec, const std::array<T, 3>& choices) {
  return choices[static_cast<std::size_t>(spec.quality)];
}

/// docs/performance.md has the measurements behind these.
av::Options x264_options(const ClipSpec& spec) {
  // The same bytes on any processor, with any number of cores.
  std::string params = "cpu-independent=1:lookahead-threads=1:sliced-threads=0:chromaloc=1";
  params += ":scenecut=0:weightp=0:b-adapt=0:bframes=3";
  if (const char* extra = std::getenv("X264")) params += extra;
  return {{"preset", by_quality<const char*>(spec, {"superfast", "superfast", "faster"})},
          {"profile", "high"},
          {"qp", by_quality<const char*>(spec, {"32", "26", "16"})},
          {"x264-params", params}};
}

}  // namespace

std::unique_ptr<Sink> open_mp4(const ClipSpec& spec) {
  // In this timescale the duration is exact. Sites ask for no edit list; with negative offsets, the
  // first frame is still at time 0.
  const std::string timescale = std::to_string(spec.rate.numerator);
  return open_video(spec,
                    {.container = "mp4",
                     .encoder = "libx264",
                     .codec_title = "H.264",
                     .encoder_options = x264_options(spec),
                     .file_options = {{"movflags", "faststart+negative_cts_offsets+write_colr"},
                                      {"use_editlist", "0"},
                                      {"movie_timescale", timescale}},
                     .pipe_options = {{"movflags", "frag_keyframe+delay_moov+default_base_moof"}},
                     .sound_encoder = "aac"});
}

std::unique_ptr<Sink> open_webm(const ClipSpec& spec) {
  const int crf = by_quality<int>(spec, {38, 28, 16});
  return open_video(
      spec, {.container = "webm",
             .encoder = "libvpx-vp9",
             .codec_title = "VP9",
             .pixels = spec.has_alpha ? AV_PIX_FMT_YUVA420P : AV_PIX_FMT_YUV420P,
             .encoder_options = {{"b", "0"},
                                 {"crf", std::to_string(spec.has_gradient ? crf - 10 : crf)},
                                 {"deadline",
                                  by_quality<const char*>(spec, {"realtime", "realtime", "good"})},
                                 {"cpu-used", by_quality<const char*>(spec, {"8", "6", "4"})},
                                 {"lag-in-frames", "0"},
                                 {"g", "240"}},
             .sound_encoder = "libopus"});
}

std::unique_ptr<Sink> open_mov(const ClipSpec& spec) {
  return open_video(
      spec, {.container = "mov",
             .encoder = "prores_ks",
             .codec_title = "ProRes",
             .pixels = AV_PIX_FMT_YUVA444P10LE,
             // A fixed quantiser spares the encoder its search for one, which is most of its time.
             .encoder_options = {{"profile", "4444"},
                                 {"flags", "+qscale"},
                                 {"global_quality",
                                  std::to_string(FF_QP2LAMBDA * by_quality<int>(spec, {9, 4, 2}))},
                                 {"alpha_bits", spec.has_alpha ? "8" : "0"}},
             .file_options = {{"movflags", "faststart+write_colr"},
                              {"movie_timescale", std::to_string(spec.rate.numerator)}},
             // Every frame is a keyframe, and so a fragment.
             .pipe_options = {{"movflags", "frag_keyframe+delay_moov+default_base_moof"}},
             .sound_encoder = "pcm_s16le"});
}

}  // namespace letterstrings
