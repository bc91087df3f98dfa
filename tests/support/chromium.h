#pragma once

#include <sys/types.h>

#include "support/workspace.h"

namespace letterstrings::test {

/// A headless Chromium, driven by the DevTools protocol over descriptors 3 and 4.
class Chromium {
 public:
  struct Tab {
    std::string target;
    std::string session;
  };

  explicit Chromium(const std::filesystem::path& folder);
  Chromium(const Chromium&) = delete;
  Chromium& operator=(const Chromium&) = delete;
  ~Chromium();

  /// In a new tab, which the other calls then mean. Returns when the page has loaded.
  Tab open(const std::string& url);
  void turn_to(const Tab& tab);
  void close_tab();

  /// Runs the body of an async function, in which `await until(condition)` waits.
  Json evaluate(const std::string& body);
  /// A PNG of the page's top left corner, in base 64.
  std::string screenshot(int width, int height);
  Json call(const std::string& method, const Json& parameters);

 private:
  bool receive(int seconds);

  int socket_ = -1;
  pid_t process_ = 0;
  int last_id_ = 0;
  Tab tab_;
  std::string unread_;
};

}  // namespace letterstrings::test
