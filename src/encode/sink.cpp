#include "encode/sink.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/strings.h"
#include "codec/png.h"
#include "encode/yuv.h"
#include "io/output_file.h"

namespace letterstrings {

std::optional<FramePattern> FramePattern::parse(const std::filesystem::path& path) {
  FramePattern pattern;
  pattern.folder_ = path.parent_path();
  const std::string name = path.filename().string();
  if (name.empty()) return pattern;
  for (std::size_t at = name.find('%'); at != std::string::npos; at = name.find('%', at + 1)) {
    const std::size_t end = name.find_first_not_of(kDigits, at + 1);
    if (end == std::string::npos || name[end] != 'd' || end - at > 3) continue;
    pattern.prefix_ = name.substr(0, at);
    pattern.digits_ = std::stoi("0" + name.substr(at + 1, end - at - 1));
    pattern.suffix_ = name.substr(end + 1);
    return pattern;
  }
  return std::nullopt;
}

std::filesystem::path FramePattern::file(int number) const {
  return folder_ / fmt::format("{}{:0{}}{}", prefix_, number, std::max(digits_, 1), suffix_);
}

std::optional<int> FramePattern::number_of(const std::string& file_name) const {
  if (file_name.size() <= prefix_.size() + suffix_.size()) return std::nullopt;
  int number = -1;
  std::from_chars(&file_name[prefix_.size()], &file_name[file_name.size() - suffix_.size()],
                  number);
  if (number < 0 || file(number).filename() != file_name) return std::nullopt;
  return number;
}

std::vector<int> FramePattern::existing() const {
  std::vector<int> numbers;
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(folder_ / ".", no_folder)) {
    if (const auto number = number_of(entry.path().filename().string())) numbers.push_back(*number);
  }
  std::sort(numbers.begin(), numbers.end());
  return numbers;
}

int held_frames(Format format, int squeeze) {
  // A GIF loses colours first, and then frames too.
  return format == Format::kGif ? 1 + std::max(squeeze - 4, 0) / 4 : 1;
}

namespace {

/// A file for each frame; or, with no pattern, one PNG after another down a pipe.
class PngSink final : public Sink {
 public:
  explicit PngSink(const ClipSpec& spec)
      : size_(spec.size), has_alpha_(spec.has_alpha), pattern_(FramePattern::parse(spec.path)) {
    // A folder that cannot be written is found now, before any work.
    stream_.emplace(pattern_ ? pattern_->file(spec.frames.first) : spec.path);
    if (pattern_) stream_.reset();
  }

  std::unique_ptr<Packer> new_packer() override { return std::make_unique<PngPacker>(*this); }
  std::int64_t finish() override { return bytes_; }
  void commit() override {
    if (stream_) stream_->commit();
  }

 private:
  /// Workers write their own files side by side, and only give them their names in turn.
  class PngPacker final : public Packer {
   public:
    explicit PngPacker(PngSink& sink) : sink_(&sink), encoder_(sink.size_, sink.has_alpha_) {}

    void pack(const Frame& frame, int number) override {
      png_ = encoder_.encode(frame);
      if (sink_->pattern_) file_.emplace(sink_->pattern_->file(number)).write(png_);
    }

    void write(int /*number*/) override {
      if (file_) file_->commit(OutputFile::Sync::kLater);  // A sync for each frame would be slow.
      if (sink_->stream_) sink_->stream_->write(png_);
      sink_->bytes_ += std::ssize(png_);
    }

   private:
    PngSink* sink_;
    PngEncoder encoder_;
    std::string_view png_;
    std::optional<OutputFile> file_;
  };

  Size size_;
  bool has_alpha_;
  std::optional<FramePattern> pattern_;
  std::optional<OutputFile> stream_;
  std::int64_t bytes_ = 0;
};

}  // namespace

std::unique_ptr<Sink> open_png_sequence(const ClipSpec& spec) {
  return std::make_unique<PngSink>(spec);
}

namespace {

class Y4mPacker final : public Packer {
 public:
  Y4mPacker(OutputFile& file, Size size, bool dither) : file_(&file) {
    const Size chroma{(size.width + 1) / 2, (size.height + 1) / 2};
    const std::size_t luma_bytes = static_cast<std::size_t>(size.width) * size.height;
    const std::size_t chroma_bytes = static_cast<std::size_t>(chroma.width) * chroma.height;
    const std::size_t header = bytes_.size();
    bytes_.resize(header + luma_bytes + 2 * chroma_bytes);
    auto* luma = reinterpret_cast<std::uint8_t*>(bytes_.data() + header);
    planes_ = {{luma, luma + luma_bytes, luma + luma_bytes + chroma_bytes},
               {size.width, chroma.width, chroma.width},
               dither};
  }

  void update(const Image& image, const PixelBox& part) override {
    to_yuv420(image, part, planes_);
  }
  void write(int /*number*/) override { file_->write(bytes_); }

 private:
  OutputFile* file_;
  std::string bytes_ = "FRAME\n";
  YuvPlanes planes_;
};

class Y4mSink final : public Sink {
 public:
  explicit Y4mSink(const ClipSpec& spec)
      : file_(spec.path), size_(spec.size), dither_(spec.has_gradient) {
    file_.write(fmt::format("YUV4MPEG2 W{} H{} F{}:{} Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n",
                            size_.width, size_.height, spec.rate.numerator, spec.rate.denominator));
  }

  std::unique_ptr<Packer> new_packer() override {
    return std::make_unique<Y4mPacker>(file_, size_, dither_);
  }
  std::int64_t finish() override { return file_.size(); }
  void commit() override { file_.commit(); }

 private:
  OutputFile file_;
  Size size_;
  bool dither_;
};

}  // namespace

std::unique_ptr<Sink> open_y4m(const ClipSpec& spec) { return std::make_unique<Y4mSink>(spec); }

}  // namespace letterstrings
