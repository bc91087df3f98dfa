#include "io/output_file.h"
#include "media/frame_pattern.h"
#include "media/png.h"
#include "media/sink.h"

namespace letterstrings {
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

}  // namespace letterstrings
