#include "batch/manifest.h"

#include <functional>

#include <nlohmann/json.hpp>

#include "base/limits.h"
#include "base/strings.h"
#include "base/typed.h"
#include "io/files.h"
#include "io/input_file.h"

namespace letterstrings {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr int kManifestVersion = 1;

fs::path read_path(const Json& text, const fs::path& file) {
  return text == "-" ? fs::path("-")
                     : (folder_of(file) / text.get<std::string>()).lexically_normal();
}

std::string dump(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + '\n';
}

/// A message starts with its places, each a file's name and perhaps a line. `move` gives the name
/// to write for each that is a file.
std::string with_files_moved(std::string_view message,
                             const std::function<std::optional<fs::path>(const fs::path&)>& move) {
  std::string moved;
  for (std::size_t end = 0; (end = message.find(": ")) != std::string_view::npos;
       message.remove_prefix(end + 2)) {
    std::string_view name = message.substr(0, end);
    while (name.find(':') != std::string_view::npos && to_number(name.substr(name.rfind(':') + 1)))
      name = name.substr(0, name.rfind(':'));
    moved += move(name).value_or(name).string();
    moved += message.substr(name.size(), end + 2 - name.size());
  }
  return moved.append(message);
}

bool is_there(const fs::path& path) {
  std::error_code absent;
  return fs::is_regular_file(path, absent);
}

std::string read_message(const std::string& message, const fs::path& file) {
  return with_files_moved(message, [&](const fs::path& name) {
    const fs::path path = folder_of(file) / name;
    return is_there(path) ? std::optional(fs::proximate(path)) : std::nullopt;
  });
}

Json record_json(const ClipRecord& r, const fs::path& file) {
  const auto or_null = [](bool has, const auto& value) { return has ? Json(value) : Json(); };
  Json warnings = Json::array();
  for (const std::string& warning : r.warnings)
    warnings.push_back(message_seen_from(file, warning));
  Json json = {{"index", r.index},
               {"seed", r.seed},
               {"row", or_null(r.row > 0, r.row)},
               {"values", r.values},
               {"cells", r.cells},
               {"path", seen_from(file, r.path).string()},
               {"format", r.format},
               {"still", r.still},
               {"width", r.size.width},
               {"height", r.size.height},
               {"frames", r.frames},
               {"duration", r.duration},
               {"bytes", r.bytes},
               {"sha256", or_null(!r.sha256.empty(), r.sha256)},
               {"fingerprint", r.fingerprint},
               {"warnings", warnings},
               {"error", or_null(!r.error.empty(), message_seen_from(file, r.error))}};
  if (!r.preset.empty()) json["preset"] = r.preset;
  if (r.strip > 0) json["strip"] = r.strip;
  if (const std::optional<Poster>& poster = r.poster) {
    json["poster"] = {{"at", poster->at},
                      {"path", seen_from(file, poster->path).string()},
                      {"bytes", poster->bytes},
                      {"sha256", or_null(!poster->sha256.empty(), poster->sha256)}};
  }
  return json;
}

template <typename T>
T unless_null(const Json& json) {
  return json.is_null() ? T{} : json.get<T>();
}

std::int64_t read_bytes_field(const Json& json) {
  return std::clamp<std::int64_t>(json.at("bytes"), 0, std::int64_t{1} << 42);
}

std::optional<Poster> read_poster(const Json& json, const fs::path& file) {
  if (json.is_null()) return std::nullopt;
  return Poster{json.at("at"), read_path(json.at("path"), file), read_bytes_field(json),
                unless_null<std::string>(json.at("sha256"))};
}

ClipRecord read_record(const Json& json, const fs::path& file) {
  std::vector<std::string> warnings = json.at("warnings");
  for (std::string& warning : warnings) warning = read_message(warning, file);
  return {.index = json.at("index"),
          .seed = json.at("seed"),
          .row = unless_null<int>(json.at("row")),
          .preset = json.value("preset", ""),
          .values = json.at("values"),
          .cells = json.at("cells"),
          .path = read_path(json.at("path"), file),
          .format = json.at("format"),
          .still = json.at("still"),
          .strip = std::clamp(json.value("strip", 0), 0, limits::kStripMoments),
          .size = {json.at("width"), json.at("height")},
          .frames = json.at("frames"),
          .duration = json.at("duration"),
          .bytes = read_bytes_field(json),
          .sha256 = unless_null<std::string>(json.at("sha256")),
          .fingerprint = json.at("fingerprint"),
          .poster = read_poster(json.value("poster", Json()), file),
          .warnings = warnings,
          .error = read_message(unless_null<std::string>(json.at("error")), file)};
}

/// Copying a value recurses as deep as it nests, and a manifest is shallow.
Json parse_shallow(std::string_view text, const fs::path& file) {
  return Json::parse(text, [&](int depth, Json::parse_event_t, Json&) {
    if (depth > 16) refuse({file.string()}, "this is not a batch manifest: it nests too deeply");
    return true;
  });
}

}  // namespace

std::string ClipRecord::details() const {
  std::string text =
      row > 0 ? fmt::format("row {}, seed {}", row, seed) : fmt::format("seed {}", seed);
  if (!preset.empty()) text = preset + ", " + text;
  for (const auto& [key, value] : values)
    text += fmt::format(", {} {}", key.substr(key.find('.') + 1), value);
  return text;
}

int Manifest::failed() const {
  return static_cast<int>(std::count_if(
      clips.begin(), clips.end(), [](const ClipRecord& clip) { return !clip.error.empty(); }));
}

std::vector<std::string> Manifest::failures() const {
  std::vector<std::string> messages;
  for (const ClipRecord& clip : clips) {
    if (!clip.error.empty())
      messages.push_back(
          fmt::format("{} failed ({}): {}", clip.title(), clip.details(), clip.error));
  }
  return messages;
}

std::int64_t Manifest::bytes() const {
  std::int64_t sum = 0;
  for (const ClipRecord& clip : clips) sum += clip.bytes + (clip.poster ? clip.poster->bytes : 0);
  return sum;
}

std::string message_seen_from(const fs::path& file, const std::string& message) {
  return with_files_moved(message, [&](const fs::path& name) {
    return name.is_absolute() || is_there(name) ? std::optional(seen_from(file, name))
                                                : std::nullopt;
  });
}

std::string to_json(const Manifest& manifest, const fs::path& file) {
  std::map<std::string, std::string> by_name;
  for (const auto& [path, sha256] : manifest.inputs)
    by_name[seen_from(file, path).string()] = sha256;
  Json inputs = Json::array();
  for (const auto& [path, sha256] : by_name) inputs.push_back({{"path", path}, {"sha256", sha256}});
  Json clips = Json::array();
  for (const ClipRecord& record : manifest.clips) clips.push_back(record_json(record, file));
  return dump({{"version", kManifestVersion},
               {"program", manifest.program},
               {"batch", manifest.batch},
               {"total", manifest.total},
               {"shard", {{"index", manifest.shard.index}, {"count", manifest.shard.count}}},
               {"inputs", std::move(inputs)},
               {"clips", std::move(clips)}},
              2);
}

Manifest parse_manifest(std::string_view text, const fs::path& file) {
  const Place place{file.string()};
  try {
    const Json json = parse_shallow(text, file);
    if (json.at("version") != kManifestVersion) {
      refuse(
          place,
          "this is a version {} manifest, and this release reads version {}; upgrade letterstrings",
          json.at("version").dump(), kManifestVersion);
    }
    Manifest manifest{.program = json.at("program"),
                      .batch = json.at("batch"),
                      .total = json.at("total"),
                      .shard = {json.at("shard").at("index"), json.at("shard").at("count")}};
    for (const Json& input : json.at("inputs"))
      manifest.inputs[read_path(input.at("path"), file)] = input.at("sha256");
    for (const Json& clip : json.at("clips")) manifest.clips.push_back(read_record(clip, file));
    if (manifest.total > limits::kClips)
      refuse(place, "the batch is over the limit of {} clips", limits::kClips);
    return manifest;
  } catch (const Json::exception& error) {
    const std::string_view reason = error.what();
    refuse(place, "this is not a batch manifest: {}", reason.substr(reason.find("] ") + 2, 200));
  }
}

Manifest read_manifest(const fs::path& file) {
  return parse_manifest(read_bytes(file, kManifestMegabytes, "manifest"), file);
}

std::string to_json_line(const ClipRecord& record, const fs::path& file) {
  return dump(record_json(record, file), -1);
}

std::vector<ClipRecord> parse_json_lines(std::string_view text, const fs::path& file) {
  std::vector<ClipRecord> records;
  for (const std::string& line : split(text, "\n")) {
    try {
      records.push_back(read_record(parse_shallow(line, file), file));
    } catch (const Json::exception&) {
      continue;  // That clip is simply made again.
    } catch (const Error&) {
      continue;  // Likewise if the line nests too deeply.
    }
  }
  return records;
}

}  // namespace letterstrings
