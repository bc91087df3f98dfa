#pragma once

#include <atomic>
#include <string>

namespace httplib {
struct Request;
struct Response;
}  // namespace httplib

namespace letterstrings::preview {

/// Lets in only the owner: whoever has the secret that starts every path, from a page of our own.
class Gate {
 public:
  Gate();

  /// Such as "/9f3c.../".
  [[nodiscard]] const std::string& root() const { return root_; }
  /// A path that leads to the root, once. A browser's command line is there for all users to read,
  /// so it gets this instead.
  [[nodiscard]] const std::string& ticket() const { return ticket_; }

  /// If not, the response is filled in.
  bool admits(const httplib::Request& request, httplib::Response& response);

 private:
  std::string root_;
  std::string ticket_;
  std::atomic<bool> ticket_used_ = false;
};

}  // namespace letterstrings::preview
