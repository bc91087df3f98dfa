#include <fmt/format.h>

#include "io/output_file.h"
#include "media/sink.h"
#include "media/yuv.h"

namespace letterstrings {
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

  void pack(const Frame& frame, int /*number*/) override {
    for (const PixelBox& box : frame.changed) to_yuv420(frame.image, box, planes_);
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
