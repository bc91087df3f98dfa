#include "preview/server.h"

#include <httplib.h>
#include <sys/random.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <optional>

#include "base/error.h"
#include "base/strings.h"
#include "base/typed.h"
#include "encode/clip_sound.h"
#include "io/output_file.h"
#include "preview/messages.h"
#include "preview/page_files.h"
#include "preview/take.h"
#include "settings/measures.h"

namespace letterstrings::preview {
namespace {

using httplib::Request;
using httplib::Response;

std::string secret_path() {
  std::array<unsigned char, 16> bytes{};
  if (getentropy(bytes.data(), bytes.size()) != 0)
    fail({}, "cannot make a token: {}", system_reason(errno));
  return fmt::format("/{:02x}/", fmt::join(bytes, ""));
}

/// Lets in only the owner: whoever has the secret that starts every path, from a page of our own.
class Gate {
 public:
  /// Such as "/9f3c.../".
  [[nodiscard]] const std::string& root() const { return root_; }
  /// A path that leads to the root, once. A browser's command line is there for all users to read,
  /// so it gets this instead.
  [[nodiscard]] const std::string& ticket() const { return ticket_; }

  /// For a request that is turned away or led on, this fills in the response.
  bool admits(const Request& request, Response& response);

 private:
  std::string root_ = secret_path();
  std::string ticket_ = secret_path();
  std::atomic<bool> ticket_used_ = false;
};

/// Takes the same time wherever the two differ, so that timing tells nothing.
bool starts_with_secret(std::string_view path, std::string_view secret) {
  if (path.size() < secret.size()) return false;
  int differences = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) differences |= path[i] ^ secret[i];
  return differences == 0;
}

/// A name that another site could point at this machine will not do. Any port will, for ssh's sake.
bool is_from_own_page(const Request& request) {
  const std::string host = request.get_header_value("Host");
  const std::size_t colon = std::min(host.find(':'), host.size());
  const std::string name = host.substr(0, colon);
  return request.get_header_value_count("Host") == 1 &&
         (name == "127.0.0.1" || name == "localhost") &&
         host.find_first_not_of(kDigits, colon + 1) == std::string::npos &&
         (!request.has_header("Origin") || request.get_header_value("Origin") == "http://" + host);
}

/// The library limits only a plain body of a stated length, and would serve any number of ranges.
bool is_bounded(const Request& request) {
  return !request.has_header("Transfer-Encoding") && !request.has_header("Content-Encoding") &&
         (request.method == "GET" ||
          (request.method == "POST" && request.has_header("Content-Length"))) &&
         request.ranges.size() <= 1;
}

bool Gate::admits(const Request& request, Response& response) {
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

constexpr auto kClashes = std::to_array<Named<Clash>>(
    {{"ask", Clash::kAsk}, {"replace", Clash::kReplace}, {"both", Clash::kKeepBoth}});

int whole_parameter(const Request& request, const char* name, int low, int high) {
  return static_cast<int>(read_whole(request.get_param_value(name), low, high, name, {}));
}

int take_number(const Request& request) { return whole_parameter(request, "number", 1, INT32_MAX); }

void send_json(const std::string& json, Response& response) {
  response.set_content(json, "application/json; charset=utf-8");
}

void send_snapshot(const Snapshot& snapshot, Response& response) {
  const auto& [scale, origin] = snapshot.camera;
  response.set_header("X-Camera", fmt::format("{} {} {}", scale, origin.x, origin.y));
  response.set_content(snapshot.png, "image/png");
}

void send_sound(const std::optional<SoundSpec>& sound, const Request& request, Response& response) {
  if (!sound) refuse({}, "the clip has no sound");
  const auto file = std::make_shared<WaveFile>(*sound, 0, sound->music.clip_seconds);
  response.set_header("Accept-Ranges", "bytes");
  // The library would promise whatever length a range asks for, and takes it from the request.
  const auto size = static_cast<ssize_t>(file->size());
  for (auto& [first, last] : const_cast<Request&>(request).ranges) {
    if (first >= size) {
      response.status = 416;
      response.set_header("Content-Range", fmt::format("bytes */{}", size));
      return;
    }
    last = std::min(last, first < 0 ? size : size - 1);
  }
  response.set_content_provider(
      file->size(), "audio/wav",
      [file](std::size_t offset, std::size_t most, httplib::DataSink& sink) {
        try {
          const std::string bytes = file->read(offset, most);
          return !bytes.empty() && sink.write(bytes.data(), bytes.size());
        } catch (const std::exception&) {
          return false;  // The file has changed, and the next loading will say how.
        }
      });
}

void add_clip_routes(httplib::Server& server, const std::string& root, Studio& studio) {
  server.Get(root + "status", [&](const Request& request, Response& response) {
    const Status status = studio.status();
    if (request.get_param_value("known") == std::to_string(status.revision)) {
      response.status = 204;
      if (status.is_loading) response.set_header("X-Loading", "true");
    } else {
      send_json(status_json(status, studio.scene_file()), response);
    }
  });
  server.Get(root + "frame", [&](const Request& request, Response& response) {
    const double seconds = read_seconds(request.get_param_value("at"), 0, "at", {});
    send_snapshot(studio.status().clip.showing->snapshot(
                      seconds, request.get_param_value("guides") == "true"),
                  response);
  });
  server.Get(root + "sound", [&](const Request& request, Response& response) {
    send_sound(studio.status().clip.showing->sound(), request, response);
  });
  server.Post(root + "seed", [&](const Request& request, Response&) {
    studio.change_seed(whole_parameter(request, "by", -1, 1));
  });
  server.Post(root + "proportions", [&](const Request& request, Response&) {
    const std::string name = request.get_param_value("to");
    studio.change_proportions(name.empty() ? nullptr
                                           : &row_named(name, kProportions, "proportions", {}));
  });
}

void add_take_routes(httplib::Server& server, const std::string& root, Studio& studio,
                     TakeShelf& takes) {
  server.Post(root + "take", [&](const Request&, Response& response) {
    const OutputFile trial(takes.file());  // Better to fail now than after the performance.
    send_json(take_json(takes.add(studio.new_take()), takes.file()), response);
  });
  server.Post(root + "take/discard",
              [&](const Request& request, Response&) { takes.discard(take_number(request)); });
  server.Post(root + "take/touches", [&](const Request& request, Response& response) {
    const Touches touches = read_touches(request.body);
    send_snapshot(takes.find(take_number(request))->advance(touches.from, touches.each), response);
  });
  server.Get(root + "take/trace", [&](const Request& request, Response& response) {
    send_json(takes.find(take_number(request))->trace(), response);
  });
  server.Post(root + "take/save", [&](const Request& request, Response& response) {
    const Clash clash = row_named(request.get_param_value("clash"), kClashes, "choice", {}).value;
    const std::shared_ptr<Take> take = takes.find(take_number(request));
    const std::optional<std::filesystem::path> file = takes.save(take_number(request), clash);
    send_json(file ? saved_json(*take, *file, studio.status().clip) : "null", response);
  });
}

/// What the page can ask for, under `root`. Nothing in a request ever names a file.
void add_routes(httplib::Server& server, const std::string& root, Studio& studio,
                TakeShelf& takes) {
  for (const PageFile& file : page_files()) {
    server.Get(root + std::string(file.name), [file](const Request&, Response& response) {
      response.set_content(file.bytes.data(), file.bytes.size(), file.type);
    });
  }
  add_clip_routes(server, root, studio);
  add_take_routes(server, root, studio, takes);
}

constexpr const char* kLoopback = "127.0.0.1";

void send_failure(const Request& /*request*/, Response& response,
                  const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const std::exception& error) {
    const auto* own = dynamic_cast<const Error*>(&error);
    response.status = own != nullptr && own->blame() == Error::Blame::kInput ? 400 : 500;
    response.set_content(error.what(), "text/plain; charset=utf-8");
  }
}

void configure(httplib::Server& server) {
  // A connection keeps its thread while it is open, and a browser opens six.
  server.new_task_queue = [] { return new httplib::ThreadPool(16); };
  server.set_keep_alive_max_count(10'000);
  server.set_payload_max_length(32 << 10);
  server.set_tcp_nodelay(true);
  // The library's own choice would let a second program share the port.
  server.set_socket_options([](int socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    fcntl(socket, F_SETFD, FD_CLOEXEC);
  });
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {"Content-Security-Policy",
                               "default-src 'self'; img-src data:; base-uri 'none'; form-action "
                               "'none'; frame-ancestors 'none'"},
                              {"Cross-Origin-Resource-Policy", "same-origin"},
                              {"Referrer-Policy", "same-origin"},
                              {"X-Content-Type-Options", "nosniff"}});
  server.set_exception_handler(send_failure);
}

int bind_port(httplib::Server& server, int wanted) {
  const int port = wanted == 0                              ? server.bind_to_any_port(kLoopback)
                   : server.bind_to_port(kLoopback, wanted) ? wanted
                                                            : -1;
  if (port < 0) {
    fail({wanted == 0 ? "" : "--port"},
         "cannot listen on {}:{}; is the port in use, or below 1024?", kLoopback, wanted);
  }
  return port;
}

}  // namespace

void serve(Studio& studio, TakeShelf& takes, int port,
           const std::function<void(const Addresses&)>& on_ready) {
  Gate gate;
  httplib::Server server;
  configure(server);
  server.set_pre_routing_handler([&](const Request& request, Response& response) {
    using Outcome = httplib::Server::HandlerResponse;
    return gate.admits(request, response) ? Outcome::Unhandled : Outcome::Handled;
  });
  add_routes(server, gate.root(), studio, takes);
  const std::string origin = fmt::format("http://{}:{}", kLoopback, bind_port(server, port));
  on_ready({origin + gate.root(), origin + gate.ticket()});
  server.listen_after_bind();
  fail({}, "the preview's server has stopped: {}", system_reason(errno));
}

}  // namespace letterstrings::preview
