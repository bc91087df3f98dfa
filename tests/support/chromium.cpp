#include "support/chromium.h"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <utility>

namespace letterstrings::test {

Chromium::Chromium(const std::filesystem::path& folder) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::runtime_error("cannot make a socket pair");
  }
  socket_ = ends[0];
  std::string script = fmt::format(
      "cd {} && HOME=$PWD exec \"$(command -v chromium || command -v chromium-browser)\" "
      "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
      "--disable-component-update --disable-sync --disable-dev-shm-usage --user-data-dir=profile "
      "--allow-file-access-from-files --force-color-profile=srgb --window-size=1400,900 "
      "--remote-debugging-pipe {} 3<&0 4>&0 </dev/null >chromium.log 2>&1",
      quote(folder), geteuid() == 0 ? "--no-sandbox" : "");
  std::string bash = "bash";
  std::string flag = "-c";
  const std::array<char*, 4> words = {bash.data(), flag.data(), script.data(), nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  posix_spawnattr_t own_group;
  posix_spawnattr_init(&own_group);
  posix_spawnattr_setflags(&own_group, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawnp(&process_, "bash", &actions, &own_group, words.data(), environ);
  posix_spawnattr_destroy(&own_group);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error != 0) throw std::runtime_error("cannot run bash");
}

Chromium::~Chromium() {
  // Chromium leaves in good order when its pipe closes.
  shutdown(socket_, SHUT_WR);
  while (receive(10)) unread_.clear();
  kill(-process_, SIGKILL);
  waitpid(process_, nullptr, 0);
  close(socket_);
}

Chromium::Tab Chromium::open(const std::string& url) {
  tab_ = {};
  const std::string target = call("Target.createTarget", {{"url", "about:blank"}})["targetId"];
  turn_to({target,
           call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}})["sessionId"]});
  call("Page.navigate", {{"url", url}});
  evaluate("await until(() => location.protocol != 'about:' && document.readyState == 'complete')");
  return tab_;
}

void Chromium::turn_to(const Tab& tab) {
  tab_ = tab;
  call("Page.bringToFront", Json::object());
}

void Chromium::close_tab() {
  call("Target.closeTarget", {{"targetId", std::exchange(tab_, {}).target}});
}

Json Chromium::evaluate(const std::string& body) {
  const std::string expression =
      "(async until => {" + body +
      "})(async done => { while (!done()) await new Promise(go => setTimeout(go, 20)); })";
  const Json reply =
      call("Runtime.evaluate",
           {{"expression", expression}, {"awaitPromise", true}, {"returnByValue", true}});
  if (reply.contains("exceptionDetails")) throw std::runtime_error(reply.dump());
  return reply["result"].value("value", Json());
}

std::string Chromium::screenshot(int width, int height) {
  const Json clip = {{"x", 0}, {"y", 0}, {"width", width}, {"height", height}, {"scale", 1}};
  return call("Page.captureScreenshot", {{"clip", clip}})["data"];
}

bool Chromium::receive(int seconds) {
  pollfd ready{.fd = socket_, .events = POLLIN};
  std::array<char, 65536> chunk{};
  if (poll(&ready, 1, seconds * 1000) != 1) return false;
  const ssize_t count = recv(socket_, chunk.data(), chunk.size(), 0);
  if (count > 0) unread_.append(chunk.data(), count);
  return count > 0;
}

Json Chromium::call(const std::string& method, const Json& parameters) {
  Json request = {{"id", ++last_id_}, {"method", method}, {"params", parameters}};
  if (!tab_.session.empty()) request["sessionId"] = tab_.session;
  const std::string text = request.dump();
  send(socket_, text.c_str(), text.size() + 1, MSG_NOSIGNAL);
  for (;;) {
    while (unread_.find('\0') == std::string::npos) {
      if (!receive(180)) throw std::runtime_error("Chromium (see chromium.log) ignored " + text);
    }
    const Json reply = Json::parse(unread_.c_str());
    unread_.erase(0, unread_.find('\0') + 1);
    if (reply.value("id", 0) != last_id_) continue;
    if (reply.contains("error")) throw std::runtime_error(method + ": " + reply.dump());
    return reply.at("result");
  }
}

}  // namespace letterstrings::test
