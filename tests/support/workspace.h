#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace letterstrings::test {

using Json = nlohmann::json;
using testing::HasSubstr;
using testing::Not;

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// A decoded frame, with straight alpha.
struct Picture {
  int width = 0;
  int height = 0;
  std::string rgba;

  [[nodiscard]] std::array<int, 4> at(int x, int y) const;
  friend bool operator==(const Picture&, const Picture&) = default;
};

/// Keeps a failed comparison from printing megabytes.
std::ostream& operator<<(std::ostream& stream, const Picture& picture);

/// Over red, green and blue, in decibels.
double psnr(const Picture& a, const Picture& b);

/// A test in an empty folder of its own. Commands are for bash, and run there with `letterstrings`
/// on the PATH and $SOURCE naming the source tree.
class Workspace : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  [[nodiscard]] Outcome shell(const std::string& command) const;
  /// Fails the test unless the command succeeds. Returns its standard output.
  std::string must(const std::string& command) const;
  /// Runs the program with these arguments, and fails the test unless it succeeds.
  Outcome run(const std::string& arguments) const;
  /// Runs the program, expects status 2, and returns its standard error.
  [[nodiscard]] std::string refused(const std::string& arguments) const;
  [[nodiscard]] std::vector<Json> trace(const std::string& arguments) const;
  /// Runs `still` with these arguments, and decodes it.
  [[nodiscard]] Picture still(const std::string& arguments) const;

  void write(const std::string& name, const std::string& bytes) const;
  [[nodiscard]] std::string read(const std::filesystem::path& name) const;
  [[nodiscard]] bool exists(const std::string& name) const;
  /// The names in a folder, hidden ones too, in order.
  [[nodiscard]] std::vector<std::string> list(const std::string& name = ".") const;

  /// ffprobe's "streams", with frames counted, and "format".
  [[nodiscard]] Json probe(const std::string& name) const;
  /// Every frame of a clip, a picture or a pattern, by ffmpeg; or one PNG, by libpng.
  [[nodiscard]] std::vector<Picture> decode(const std::string& name) const;

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  static std::filesystem::path source(const std::string& name);

 private:
  std::filesystem::path root_;
  std::filesystem::path folder_;
};

/// One word for bash.
std::string quote(const std::string& text);
std::vector<Json> json_lines(const std::string& text);

}  // namespace letterstrings::test
