#pragma once

#include "support/workspace.h"

namespace letterstrings::test {

/// A workspace with a preview running in it, on a port of its own.
class PreviewWorkspace : public Workspace {
 protected:
  void TearDown() override {
    if (exists("../pid") && !exists("../status")) {
      EXPECT_EQ(stop(), 130) << read("../said");
    }
    Workspace::TearDown();
  }

  /// `prefix` may set the environment.
  void start(const std::string& arguments,
             const std::string& prefix = "DISPLAY= WAYLAND_DISPLAY=") {
    url_ =
        must(fmt::format("({} letterstrings preview {} >../url 2>../said & echo $! >../pid; wait "
                         "$!; echo $? >../status) >/dev/null 2>&1 &\n"
                         "until [[ -s ../url && -s ../pid || -s ../status ]]; do sleep 0.02; done; "
                         "tr -d '\\n' <../url",
                         prefix, arguments));
    if (url_.empty()) throw std::runtime_error(read("../said"));
  }

  /// By Ctrl-C. Returns the status.
  int stop() const {
    return std::stoi(
        must("kill -INT $(<../pid); until [[ -s ../status ]]; do sleep 0.02; done; cat ../status"));
  }

  [[nodiscard]] const std::string& url() const { return url_; }
  /// The address without its token.
  [[nodiscard]] std::string origin() const { return url_.substr(0, url_.find('/', 8)); }

  /// The HTTP status. The body goes to the file "got".
  [[nodiscard]] int curl(const std::string& address, const std::string& options = "") const {
    return std::stoi(shell("curl -s --noproxy '*' --path-as-is -o got -w '%{http_code}' " +
                           options + " " + quote(address))
                         .out);
  }
  /// The body of a request that must succeed.
  std::string fetch(const std::string& path, const std::string& options = "") const {
    const int status = curl(url_ + path, options);
    EXPECT_EQ(status / 100, 2) << path << ": " << read("got");
    return read("got");
  }
  [[nodiscard]] Picture picture(const std::string& path, const std::string& options = "") const {
    write("got.png", fetch(path, options));
    return decode("got.png").at(0);
  }

 private:
  std::string url_;
};

}  // namespace letterstrings::test
