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
    // Opened now, so that a folder that cannot be written is found before any work.
    file_.emplace(pattern_ ? pattern_->file(spec.frames.first) : spec.path);
  }

  std::unique_ptr<Packer> new_packer() override { return std::make_unique<PngPacker>(*this); }
  std::int64_t finish() override { return bytes_; }
  void commit() override {
    if (file_) file_->commit();
  }

 private:
  void write(int number, const std::string& png) {
    OutputFile& file = file_ || !pattern_ ? file_.value() : file_.emplace(pattern_->file(number));
    file.write(png);
    bytes_ += std::ssize(png);
    if (!pattern_) return;
    file.commit();
    file_.reset();
  }

  class PngPacker final : public Packer {
   public:
    explicit PngPacker(PngSink& sink) : sink_(&sink), encoder_(sink.size_, sink.has_alpha_) {}

    void pack(const Frame& frame) override { png_ = &encoder_.encode(frame); }
    void write(int number) override { sink_->write(number, *png_); }

   private:
    PngSink* sink_;
    PngEncoder encoder_;
    const std::string* png_ = nullptr;
  };

  Size size_;
  bool has_alpha_;
  std::optional<FramePattern> pattern_;
  std::optional<OutputFile> file_;
  std::int64_t bytes_ = 0;
};

}  // namespace

std::unique_ptr<Sink> open_png_sequence(const ClipSpec& spec) {
  return std::make_unique<PngSink>(spec);
}

}  // namespace letterstrings
