#include "preview/server.h"

#include <httplib.h>

#include "preview/gate.h"
#include "preview/routes.h"

namespace letterstrings::preview {
namespace {

constexpr const char* kLoopback = "127.0.0.1";

void send_failure(const httplib::Request& /*request*/, httplib::Response& response,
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

void serve(Studio& studio, int port, const std::filesystem::path& recording,
           const std::function<void(const Addresses&)>& on_ready) {
  Gate gate;
  TakeShelf takes(recording);
  httplib::Server server;
  configure(server);
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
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
