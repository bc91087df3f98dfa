#include "preview/routes.h"

#include <httplib.h>

#include "base/typed.h"
#include "preview/messages.h"
#include "preview/page_files.h"
#include "preview/wave_file.h"
#include "settings/measures.h"

namespace letterstrings::preview {
namespace {

using httplib::Request;
using httplib::Response;

constexpr auto kClashes = std::to_array<Named<Clash>>(
    {{"ask", Clash::kAsk}, {"replace", Clash::kReplace}, {"both", Clash::kKeepBoth}});

int whole_parameter(const Request& request, const char* name, int low, int high) {
  return static_cast<int>(read_whole(request.get_param_value(name), low, high, name, {}));
}

int take_number(const Request& request) { return whole_parameter(request, "number", 1, INT32_MAX); }

void send_json(const std::string& json, Response& response) {
  response.set_content(json, "application/json; charset=utf-8");
}

void send_shot(const Shot& shot, Response& response) {
  const auto& [scale, origin] = shot.camera;
  response.set_header("X-Camera", fmt::format("{} {} {}", scale, origin.x, origin.y));
  response.set_content(shot.png, "image/png");
}

void send_sound(const Plan& plan, Response& response) {
  const std::optional<SoundSpec> sound = plan.sound();
  if (!sound) refuse({}, "the clip has no sound");
  const auto file = std::make_shared<WaveFile>(*sound);
  response.set_header("Accept-Ranges", "bytes");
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
    } else {
      send_json(status_json(status, studio.scene_file()), response);
    }
  });
  server.Get(root + "frame", [&](const Request& request, Response& response) {
    const double seconds = read_seconds(request.get_param_value("at"), 0, "at", {});
    send_shot(studio.status().showing->shot(seconds, request.get_param_value("guides") == "true"),
              response);
  });
  server.Get(root + "sound", [&](const Request&, Response& response) {
    send_sound(studio.status().showing->plan(), response);
  });
  server.Post(root + "seed", [&](const Request& request, Response&) {
    studio.change_seed(whole_parameter(request, "by", -1, 1));
  });
}

void add_take_routes(httplib::Server& server, const std::string& root, Studio& studio,
                     TakeShelf& takes) {
  server.Post(root + "take", [&](const Request&, Response& response) {
    send_json(take_json(takes.add(studio.new_take()), takes.file()), response);
  });
  server.Post(root + "take/touches", [&](const Request& request, Response& response) {
    const Touches touches = read_touches(request.body);
    send_shot(takes.find(take_number(request))->advance(touches.from, touches.each), response);
  });
  server.Get(root + "take/trace", [&](const Request& request, Response& response) {
    send_json(takes.find(take_number(request))->trace(), response);
  });
  server.Post(root + "take/save", [&](const Request& request, Response& response) {
    const Clash clash = row_named(request.get_param_value("clash"), kClashes, "choice", {}).value;
    const std::shared_ptr<Take> take = takes.find(take_number(request));
    const std::optional<std::filesystem::path> file = takes.save(*take, clash);
    send_json(file ? saved_json(*take, *file) : "null", response);
  });
}

}  // namespace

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

}  // namespace letterstrings::preview
