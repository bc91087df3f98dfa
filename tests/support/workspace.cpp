#include "support/workspace.h"

#include <png.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <sstream>

namespace letterstrings::test {

namespace fs = std::filesystem;

namespace {

Picture decode_png(const std::string& bytes) {
  png_image image{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) == 0)
    throw std::runtime_error(image.message);
  image.format = PNG_FORMAT_RGBA;
  Picture picture{static_cast<int>(image.width), static_cast<int>(image.height),
                  std::string(std::size_t{4} * image.width * image.height, '\0')};
  if (png_image_finish_read(&image, nullptr, picture.rgba.data(), 0, nullptr) == 0)
    throw std::runtime_error(image.message);
  return picture;
}

}  // namespace

std::array<int, 4> Picture::at(int x, int y) const {
  const auto channel = [&](int i) -> int {
    return static_cast<unsigned char>(rgba.at((static_cast<std::size_t>(y) * width + x) * 4 + i));
  };
  return {channel(0), channel(1), channel(2), channel(3)};
}

std::ostream& operator<<(std::ostream& stream, const Picture& picture) {
  return stream << picture.width << 'x' << picture.height << " #"
                << std::hash<std::string>()(picture.rgba);
}

double psnr(const Picture& a, const Picture& b) {
  if (a.width != b.width || a.height != b.height) return 0;
  double squares = 0;
  const char* first = a.rgba.data();
  const char* second = b.rgba.data();
  for (std::size_t i = 0, size = a.rgba.size(); i < size; ++i) {
    const int difference =
        static_cast<unsigned char>(first[i]) - static_cast<unsigned char>(second[i]);
    if (i % 4 != 3) squares += difference * difference;
  }
  return 10 * std::log10(255.0 * 255 * 3 * a.width * a.height / std::max(squares, 1e-9));
}

std::string quote(const std::string& text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

std::vector<Json> json_lines(const std::string& text) {
  std::vector<Json> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(Json::parse(line));
  return lines;
}

void Workspace::SetUp() {
  std::string name = fs::temp_directory_path() / "letterstrings-test-XXXXXX";
  ASSERT_NE(mkdtemp(name.data()), nullptr);
  root_ = name;
  folder_ = root_ / "work";
  fs::create_directory(folder_);
}

void Workspace::TearDown() {
  if (HasFailure()) {
    std::cerr << "The test's files are kept in " << folder_ << '\n';
  } else {
    fs::remove_all(root_);
  }
}

fs::path Workspace::source(const std::string& name) { return fs::path(SOURCE_FOLDER) / name; }

Outcome Workspace::shell(const std::string& command) const {
  // The address sanitizer looks for leaks by tracing the program, which fails if strace does too.
  std::string script = fmt::format(
      "strace() {{ ASAN_OPTIONS=detect_leaks=0 command strace \"$@\"; }}; "
      "cd {} && exec >../out 2>../err </dev/null; export PATH={}:$PATH SOURCE={}; "
      "export LSAN_OPTIONS=\"suppressions='$SOURCE/tests/support/leaks.txt':print_suppressions=0\""
      "; set -o pipefail\n{}",
      quote(folder_), quote(PROGRAM_FOLDER), quote(SOURCE_FOLDER), command);
  std::string bash = "bash";
  std::string flag = "-c";
  const std::array<char*, 4> words = {bash.data(), flag.data(), script.data(), nullptr};
  pid_t child = 0;
  int status = 0;
  if (posix_spawnp(&child, "bash", nullptr, nullptr, words.data(), environ) != 0 ||
      waitpid(child, &status, 0) != child) {
    throw std::runtime_error("cannot run bash");
  }
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read("../out"),
          read("../err")};
}

std::string Workspace::must(const std::string& command) const {
  Outcome outcome = shell(command);
  if (outcome.status != 0) {
    throw std::runtime_error(
        fmt::format("status {} from: {}\n{}", outcome.status, command, outcome.err));
  }
  return std::move(outcome.out);
}

Outcome Workspace::run(const std::string& arguments) const {
  return {0, must("letterstrings " + arguments), read("../err")};
}

std::string Workspace::refused(const std::string& arguments) const {
  const Outcome outcome = shell("letterstrings " + arguments);
  EXPECT_EQ(outcome.status, 2) << arguments << '\n' << outcome.err;
  return outcome.err;
}

std::vector<Json> Workspace::trace(const std::string& arguments) const {
  return json_lines(run("trace " + arguments).out);
}

Picture Workspace::still(const std::string& arguments) const {
  run("still -o ../still.png " + arguments);
  return decode("../still.png").at(0);
}

void Workspace::write(const std::string& name, const std::string& bytes) const {
  fs::create_directories((folder_ / name).parent_path());
  std::ofstream(folder_ / name, std::ios::binary) << bytes;
}

std::string Workspace::read(const fs::path& name) const {
  const std::ifstream file(folder_ / name, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + name.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

bool Workspace::exists(const std::string& name) const { return fs::exists(folder_ / name); }

std::vector<std::string> Workspace::list(const std::string& name) const {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder_ / name))
    names.push_back(entry.path().filename());
  std::sort(names.begin(), names.end());
  return names;
}

Json Workspace::probe(const std::string& name) const {
  return Json::parse(must("ffprobe -v error -count_frames -show_streams -show_format -of json " +
                          quote("file:" + name)));
}

std::vector<Picture> Workspace::decode(const std::string& name) const {
  // Starting ffmpeg takes about as long as drawing a still.
  if (name.ends_with(".png") && exists(name)) return {decode_png(read(name))};
  // Each frame comes as a PAM, whose header has its size. Only libvpx decodes VP9's alpha.
  const std::string stream = must(fmt::format(
      "ffmpeg -v error {} -i {} -an -fps_mode passthrough -sws_flags accurate_rnd+full_chroma_int "
      "-pix_fmt rgba -c:v pam -f image2pipe -",
      name.ends_with(".webm") ? "-c:v libvpx-vp9" : "", quote("file:" + name)));
  std::vector<Picture> frames;
  for (std::size_t at = 0; at < stream.size(); at += frames.back().rgba.size()) {
    const auto field = [&](const std::string& word) {
      return std::stoi(stream.substr(stream.find(word, at) + word.size(), 8));
    };
    Picture& frame = frames.emplace_back(Picture{field("WIDTH"), field("HEIGHT"), {}});
    at = stream.find("ENDHDR\n", at) + 7;
    frame.rgba = stream.substr(at, std::size_t{4} * frame.width * frame.height);
  }
  return frames;
}

}  // namespace letterstrings::test
