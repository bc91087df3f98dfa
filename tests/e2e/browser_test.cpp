#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <set>

#include "support/workspace.h"

namespace letterstrings::test {
namespace {

using testing::Each;
using testing::ElementsAre;

/// A headless Chromium with one tab, driven by the DevTools protocol over descriptors 3 and 4.
class Chromium {
 public:
  explicit Chromium(const std::filesystem::path& folder) {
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
  Chromium(const Chromium&) = delete;
  Chromium& operator=(const Chromium&) = delete;

  ~Chromium() {
    // Chromium leaves in good order when its pipe closes.
    shutdown(socket_, SHUT_WR);
    while (receive(10)) unread_.clear();
    kill(-process_, SIGKILL);
    waitpid(process_, nullptr, 0);
    close(socket_);
  }

  /// Returns when the page has loaded.
  void open(const std::filesystem::path& page) {
    const Json tab = call("Target.createTarget", {{"url", "about:blank"}});
    session_ = call("Target.attachToTarget",
                    {{"targetId", tab["targetId"]}, {"flatten", true}})["sessionId"];
    call("Page.navigate", {{"url", "file://" + page.string()}});
    call("Page.bringToFront", Json::object());
    evaluate(
        "await until(() => location.protocol == 'file:' && document.readyState == 'complete')");
  }

  /// Runs the body of an async function, in which `await until(condition)` waits.
  Json evaluate(const std::string& body) {
    const std::string expression =
        "(async until => {" + body +
        "})(async done => { while (!done()) await new Promise(go => setTimeout(go, 20)); })";
    const Json reply =
        call("Runtime.evaluate",
             {{"expression", expression}, {"awaitPromise", true}, {"returnByValue", true}});
    if (reply.contains("exceptionDetails")) throw std::runtime_error(reply.dump());
    return reply["result"].value("value", Json());
  }

  /// A PNG of the page's top left corner, in base 64.
  std::string screenshot(int width, int height) {
    const Json clip = {{"x", 0}, {"y", 0}, {"width", width}, {"height", height}, {"scale", 1}};
    return call("Page.captureScreenshot", {{"clip", clip}})["data"];
  }

 private:
  bool receive(int seconds) {
    pollfd ready{.fd = socket_, .events = POLLIN};
    std::array<char, 65536> chunk{};
    if (poll(&ready, 1, seconds * 1000) != 1) return false;
    const ssize_t count = recv(socket_, chunk.data(), chunk.size(), 0);
    if (count > 0) unread_.append(chunk.data(), count);
    return count > 0;
  }

  Json call(const std::string& method, const Json& parameters) {
    Json request = {{"id", ++last_id_}, {"method", method}, {"params", parameters}};
    if (!session_.empty()) request["sessionId"] = session_;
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

  int socket_ = -1;
  pid_t process_ = 0;
  int last_id_ = 0;
  std::string session_;
  std::string unread_;
};

class Browser : public Workspace {
 protected:
  [[nodiscard]] Picture screenshot(Chromium& chromium, int width, int height) const {
    write("shot.txt", chromium.screenshot(width, height));
    must("base64 -d shot.txt > shot.png");
    return decode("shot.png").at(0);
  }
};

/// Of the pictures that stand side by side on the page.
std::string pixels_of(const Picture& page, int picture) {
  std::string pixels;
  for (int y = 0; y < page.height; ++y) {
    pixels += page.rgba.substr((std::size_t{4} * y) * page.width + std::size_t{640} * picture, 640);
  }
  return pixels;
}

TEST_F(Browser, ClipsPlayInTheRightColours) {
  const std::vector<std::string> names = {"a.mp4", "a.webm", "a.gif", "clear.webm", "clear.gif"};
  must("ffmpeg -v error -f lavfi -i sine=d=1 tone.wav");
  std::string page =
      "<body style='margin: 0; display: flex; align-items: start; background: #2040c0'>";
  for (const std::string& name : names) {
    run(fmt::format(
        "render --size 160x200 --fps 25 --duration 1 --drag none --audio tone.wav --ink white "
        "--background {} -o {}",
        name.starts_with("clear") ? "transparent" : "'#008800'", name));
    page += name.ends_with("gif") ? "<img src=" + name + ">"
                                  : "<video muted loop src=" + name + "></video>";
  }
  write("page.html", page);
  Chromium chromium(folder());
  chromium.open(folder() / "page.html");
  const Json durations = chromium.evaluate(R"(
    return Promise.all([...document.querySelectorAll("video")].map(async video => {
      await video.play();
      await until(() => video.played.length > 0 && video.played.end(0) > 0.5);
      return video.duration;
    })))");
  EXPECT_THAT(durations.get<std::vector<double>>(),
              testing::AllOf(testing::SizeIs(3), Each(testing::DoubleNear(1, 0.03))));

  std::vector<std::set<std::string>> seen(names.size());
  const auto all_moved = [&] {
    return std::all_of(seen.begin(), seen.end(), [](const auto& set) { return set.size() > 1; });
  };
  Picture shot;
  for (int attempt = 0; attempt < 50 && !all_moved(); ++attempt) {
    shot = screenshot(chromium, 800, 200);
    for (int i = 0; i < 5; ++i) seen[i].insert(pixels_of(shot, i));
  }
  for (int i = 0; i < 5; ++i) {
    EXPECT_GT(seen[i].size(), 1U) << names[i] << " stands still";
    const auto wanted = i < 3 ? std::array{0, 0x88, 0} : std::array{0x20, 0x40, 0xc0};
    const auto [r, g, b, a] = shot.at(160 * i + 2, 2);
    EXPECT_NEAR(r, wanted[0], 3) << names[i];
    EXPECT_NEAR(g, wanted[1], 3) << names[i];
    // Without a GPU, Chromium shows this green with some blue in it, whatever made the video. The
    // wrong matrix would put the green out by 20.
    EXPECT_NEAR(b, wanted[2], i < 2 ? 8 : 3) << names[i];
  }
}

TEST_F(Browser, TheGalleryPlaysAndKeepsTextAsText) {
  const std::vector<std::string> names = {"<script>window.ran=1</script>",
                                          "' onerror='window.ran=1", "javascript:ran=1 #?%41&amp;é",
                                          "\"><img src=x onerror=window.ran=1>"};
  write("t.csv", fmt::format("name,type,<b>note\n{},mp4,x\n{},gif,x\n{},webm,x\n\"\"{}\",mp4,x\n",
                             names[0], names[1], names[2], names[3]));
  run("batch --table t.csv --size 64x80 --duration 0.5 -o '{name}.{type}' --gallery index.html");
  Chromium chromium(folder());
  chromium.open(folder() / "index.html");
  const Json page = chromium.evaluate(R"(
    const all = selector => [...document.querySelectorAll(selector)];
    for (const clip of all("video, img")) {
      clip.scrollIntoView();
      await (clip.decode?.() ?? until(() => clip.error || clip.currentTime > 0));
    }
    return {
      ran: "ran" in window,
      widths: all("video, img").map(clip => clip.videoWidth ?? clip.naturalWidth),
      links: all("a").map(link => link.protocol),
      strays: all("main script, main b, [onerror]").length,
      text: document.querySelector("main").textContent,
    })");
  EXPECT_EQ(page["ran"], false);
  EXPECT_EQ(page["strays"], 0);
  EXPECT_THAT(page["widths"], ElementsAre(64, 64, 64, 64));
  EXPECT_EQ(page["links"], Json(std::vector<std::string>(4, "file:")));
  for (const std::string& name : names) {
    EXPECT_THAT(page["text"].get<std::string>(), HasSubstr("name: " + name));
  }
}

}  // namespace
}  // namespace letterstrings::test
