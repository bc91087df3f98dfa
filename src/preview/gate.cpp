#include "preview/gate.h"

#include <httplib.h>
#include <unistd.h>

#include <array>

#include "base/error.h"

namespace letterstrings::preview {
namespace {

std::string secret_path() {
  std::array<unsigned char, 16> bytes{};
  if (getentropy(bytes.data(), bytes.size()) != 0)
    fail({}, "cannot make a token: {}", system_reason(errno));
  return fmt::format("/{:02x}/", fmt::join(bytes, ""));
}

/// It takes as long wherever they differ.
bool starts_with_secret(std::string_view path, std::string_view secret) {
  if (path.size() < secret.size()) return false;
  int differences = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) differences |= path[i] ^ secret[i];
  return differences == 0;
}

/// A name that another site could point at this machine will not do. Any port will, for ssh's sake.
bool is_from_own_page(const httplib::Request& request) {
  const std::string host = request.get_header_value("Host");
  const std::size_t colon = std::min(host.find(':'), host.size());
  const std::string name = host.substr(0, colon);
  return request.get_header_value_count("Host") == 1 &&
         (name == "127.0.0.1" || name == "localhost") &&
         host.find_first_not_of("0123456789", colon + 1) == std::string::npos &&
         (!request.has_header("Origin") || request.get_header_value("Origin") == "http://" + host);
}

/// The library limits only a plain body of a stated length, and would serve any number of ranges.
bool is_bounded(const httplib::Request& request) {
  return !request.has_header("Transfer-Encoding") && !request.has_header("Content-Encoding") &&
         (request.method == "GET" ||
          (request.method == "POST" && request.has_header("Content-Length"))) &&
         request.ranges.size() <= 1;
}

}  // namespace

Gate::Gate() : root_(secret_path()), ticket_(secret_path()) {}

bool Gate::admits(const httplib::Request& request, httplib::Response& response) {
  const bool own = is_from_own_page(request);
  if (own && starts_with_secret(request.path, ticket_) && !ticket_used_.exchange(true)) {
    response.set_redirect(root_, 303);
  } else if (!own || !starts_with_secret(request.path, root_)) {
    response.status = 403;
    response.set_content("Open the address that \"letterstrings preview\" printed.\n",
                         "text/plain");
  } else if (!is_bounded(request)) {
    response.status = 400;
  } else {
    return true;
  }
  return false;
}

}  // namespace letterstrings::preview
