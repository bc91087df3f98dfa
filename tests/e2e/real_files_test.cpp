#include "support/colors.h"

/// Pictures and sound in the formats that people have.
namespace letterstrings::test {
namespace {

const std::string kConvert = "ffmpeg -nostdin -v error -y ";

const std::string kFlag = "<path d='M20 10h60v30h-40v50h-20z' fill='#d02020'/>";

class RealFiles : public Workspace {
 protected:
  Picture shape(const std::string& file) {
    return still("--size 240x300 --threads 0 --shape-file " + file);
  }

  /// A red flag on nothing, whose hidden pixels are the same red.
  void write_flag() {
    must(kConvert +
         "-f lavfi -i \"color=s=200x200,format=rgba,geq=r=208:g=32:b=32:"
         "a='255*between(Y,20,179)*between(X,40,if(lt(Y,80),159,79))'\" -frames:v 1 flag.png");
  }
};

TEST_F(RealFiles, AiffAndCafSoundLikeTheirWav) {
  must(kConvert + "-f lavfi -i sine=440:d=1 a.wav");
  const std::string render = "render --size 64x80 --duration 1 ";
  run(render + "--audio a.wav -o wav.mp4");
  for (const std::string name : {"a.aiff", "a.caf"}) {
    must(kConvert + "-i a.wav " + name);
    run(render + "-o other.mp4 --audio " + name);
    EXPECT_TRUE(read("other.mp4") == read("wav.mp4")) << name;
  }
}

TEST_F(RealFiles, EachPictureFormatGivesTheShapeOfItsPng) {
  write_flag();
  const Picture wanted = shape("flag.png");
  must(kConvert + "-i flag.png flag.bmp; " + kConvert +
       "-i flag.png flag.tiff; avifenc -l flag.png flag.avif; " + kConvert +
       "-i flag.png -vf 'split[a][b];[a]palettegen[p];[b][p]paletteuse' flag.gif; " + kConvert +
       "-i flag.png -filter_complex 'split=3[a][b][c];[a]scale=16:16[a];[c]scale=32:32[c]' "
       "-map [a] -map [b] -map [c] -c:v bmp -pix_fmt bgra flag.ico");
  for (const std::string name : {"flag.bmp", "flag.tiff", "flag.avif", "flag.gif", "flag.ico"}) {
    must("cp " + name + " unnamed");
    EXPECT_GT(psnr(shape("unnamed"), wanted), 40) << name;
    must("head -c 60 " + name + " >cut");
    EXPECT_THAT(refused("check --shape-file cut"), HasSubstr("cut: ")) << name;
  }
}

TEST_F(RealFiles, AnAvifIsTurnedAsItSays) {
  write_flag();
  must("avifenc -l --irot 1 --imir 1 flag.png turned.avif; " + kConvert +
       "-i flag.png -vf transpose=cclock,hflip turned.png");
  EXPECT_EQ(shape("turned.avif"), shape("turned.png"));
}

TEST_F(RealFiles, AnSvgMayBePackedOrPrefixedOrInUtf16) {
  write("plain.svg", svg_of(kFlag));
  write("prefixed.svg",
        "<s:svg xmlns:s='http://www.w3.org/2000/svg' viewBox='0 0 100 100' width='400' "
        "height='400'><s:" +
            kFlag.substr(1) + "</s:svg>");
  must("gzip <plain.svg >packed.svgz; iconv -f UTF-8 -t UTF-16 plain.svg >wide.svg");
  const Picture wanted = shape("plain.svg");
  for (const std::string name : {"prefixed.svg", "packed.svgz", "wide.svg"})
    EXPECT_EQ(shape(name), wanted) << name;
  must("head -c 300M /dev/zero | gzip -1 >bomb.svgz");
  EXPECT_THAT(refused("check --shape-file bomb.svgz"),
              HasSubstr("unpacked, this is over the limit of 256 MB"));
}

TEST_F(RealFiles, WhatIsNoPictureIsToldWhatToBecome) {
  write("logo.pdf", "%PDF-1.7\n1 0 obj\n<<>>\nendobj\n");
  EXPECT_THAT(refused("check --shape-file logo.pdf"), HasSubstr("export it as an SVG"));
  write_flag();
  write("list.png", "ffconcat version 1.0\nfile flag.png\n");
  write("page.svg", "<html><body>Not found</body></html>");
  for (const std::string name : {"list.png", "page.svg"})
    EXPECT_THAT(refused("check --shape-file " + name), HasSubstr("this is not an SVG, PNG"));
}

}  // namespace
}  // namespace letterstrings::test
