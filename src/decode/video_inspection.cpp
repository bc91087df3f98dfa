// Looks through a video before anything is drawn. What a header says of its length may be missing,
// as in a browser's recording, or untrue, as in a file that is cut short. So every packet is read,
// which takes a small part of the time that decoding would.

#include <algorithm>
#include <array>
#include <fstream>

#include "base/limits.h"
#include "decode/file_bytes.h"
#include "decode/video.h"
#include "decode/video_pixels.h"
#include "decode/video_stream.h"

namespace letterstrings {
namespace {

enum class Signature { kOther, kVideo, kGif };

/// By the file's first bytes. A pipe is left unread, since it could not be read again.
Signature signature_of(const std::filesystem::path& file) {
  std::string head(256, '\0');
  if (is_stream(file) ||
      !std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head)).gcount())
    return Signature::kOther;
  if (head.starts_with("GIF8")) return Signature::kGif;
  constexpr std::array<std::string_view, 6> kFirstBoxes = {"ftyp", "moov", "mdat",
                                                           "wide", "free", "skip"};
  // No text starts with a zero, as the length of such a box does unless it is the media's.
  const std::string_view box = bytes_at(head, 4, 4);
  const bool is_quicktime =
      std::ranges::count(kFirstBoxes, box) > 0 && (head[0] == 0 || box == "mdat");
  return head.starts_with("\x1a\x45\xdf\xa3") || (is_quicktime && !is_heif(head))
             ? Signature::kVideo
             : Signature::kOther;
}

void check_length(double seconds, std::int64_t frames, const Place& place) {
  if (seconds <= limits::kSeconds + 1 && frames <= limits::kVideoFrames) return;
  refuse(place,
         "the video is over the limit of one hour, or of {} frames; cut out the part to show",
         limits::kVideoFrames);
}

/// What the packets of a video stream tell. Times are in its own units.
struct PacketSurvey {
  int frames = 0;
  std::int64_t first = INT64_MAX;
  std::int64_t last = INT64_MIN;
  /// That of the last packet. With frames out of order, the others' durations are not their own.
  std::int64_t last_duration = 0;
  std::vector<std::int64_t> keyframes;
  bool is_broken = false;  ///< The packets did not end where the file does.

  /// In seconds, from the first frame to the last one's start.
  [[nodiscard]] double span(double tick) const {
    return frames == 0 ? 0 : (static_cast<double>(last) - static_cast<double>(first)) * tick;
  }
};

PacketSurvey survey_packets(const VideoStream& video, double tick, const Place& place) {
  PacketSurvey found;
  const av::Packet packet(av::allocated(av_packet_alloc()));
  av::take_complaint();
  int code = 0;
  for (; (code = av_read_frame(&video.context(), packet.get())) >= 0;
       av_packet_unref(packet.get())) {
    if ((packet->flags & AV_PKT_FLAG_CORRUPT) != 0) break;
    const std::int64_t time = packet->pts == AV_NOPTS_VALUE ? packet->dts : packet->pts;
    // An edit list hides the frames that are flagged to be discarded.
    if (packet->stream_index != video.stream().index || time == AV_NOPTS_VALUE ||
        (packet->flags & AV_PKT_FLAG_DISCARD) != 0)
      continue;
    found.first = std::min(found.first, time);
    found.last = std::max(found.last, time);
    found.last_duration = packet->duration;
    if ((packet->flags & AV_PKT_FLAG_KEY) != 0) found.keyframes.push_back(time);
    ++found.frames;
    check_length(found.span(tick), found.frames, place);
  }
  // Matroska's reader tells of a file that stops short only in its log.
  const std::string complaint = av::take_complaint();
  found.is_broken = code != AVERROR_EOF ||
                    complaint.find("ended prematurely") != std::string::npos ||
                    complaint.find("partial file") != std::string::npos;
  return found;
}

/// None if its header does not say.
std::optional<double> stated_seconds(const VideoStream& video, double tick) {
  if (video.stream().duration > 0) return static_cast<double>(video.stream().duration) * tick;
  if (video.context().duration > 0)
    return static_cast<double>(video.context().duration) / AV_TIME_BASE;
  return std::nullopt;
}

Video inspected(const std::filesystem::path& file, Diagnostics& diagnostics) {
  const Place place{file.string()};
  Video video{file, stamp_of(file)};
  const VideoStream packets(file);
  const AVStream& stream = packets.stream();
  check_video_size({stream.codecpar->width, stream.codecpar->height}, place);
  video.tick = av_q2d(stream.time_base);
  const std::optional<double> stated = stated_seconds(packets, video.tick);
  // Matroska counts its length from 0, however late it starts.
  if (stream.duration > 0) check_length(*stated, stream.nb_frames, place);
  PacketSurvey found = survey_packets(packets, video.tick, place);
  if (found.is_broken && stated) {
    refuse(place, "the video is cut short: the file ends after {:.1f} s of its {:.1f} s",
           found.span(video.tick), *stated);
  }
  const SharedFrame first = found.frames == 0 ? nullptr : VideoStream(file).next(1);
  if (!first)
    refuse(place, "the video {}",
           found.is_broken ? "is cut short before its first frame" : "has no frames");
  check_video_size({first->width, first->height}, place);
  video.size = shown_size(*first, orientation_of(stream));

  constexpr double kUsualFrameSeconds = 1.0 / 30;
  found.first = std::clamp(first->pts, found.first, found.last);
  video.seconds = found.span(video.tick) +
                  (found.last_duration > 0 ? static_cast<double>(found.last_duration) * video.tick
                                           : kUsualFrameSeconds);
  // Each frame of a GIF is drawn over the one before, whatever its flag says.
  if (stream.codecpar->codec_id != AV_CODEC_ID_GIF) video.keyframes = std::move(found.keyframes);
  std::erase_if(video.keyframes, [&](std::int64_t time) { return time <= found.first; });
  video.keyframes.push_back(found.first);
  std::ranges::sort(video.keyframes);
  if (found.is_broken)
    diagnostics.note(place, "the recording breaks off within a frame; its first {:.1f} s are whole",
                     video.seconds);
  return video;
}

bool has_several_frames(const std::filesystem::path& gif) {
  const MediaFile file(gif, "gif");
  const av::Packet packet(av::allocated(av_packet_alloc()));
  int frames = 0;
  for (;
       frames < 2 && file.context() != nullptr && av_read_frame(file.context(), packet.get()) >= 0;
       ++frames)
    av_packet_unref(packet.get());
  return frames == 2;
}

}  // namespace

std::optional<Video> inspect_video(const std::filesystem::path& file, bool must_be_video,
                                   Diagnostics& diagnostics) {
  const Signature signature = signature_of(file);
  if (signature == Signature::kVideo ||
      (signature == Signature::kGif && (must_be_video || has_several_frames(file))))
    return inspected(file, diagnostics);
  if (!must_be_video) return std::nullopt;
  const MediaFile readable(file, "none");  // Refuses an unreadable file, with the reason.
  refuse({file.string()}, "this is not an MP4, MOV, WebM, MKV or GIF video");
}

}  // namespace letterstrings
