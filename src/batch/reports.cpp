#include "batch/reports.h"

#include <fmt/format.h>

#include "base/strings.h"
#include "batch/sheet.h"
#include "io/files.h"
#include "io/output_file.h"
#include "render/destination.h"
#include "settings/placeholders.h"

namespace letterstrings {
namespace {

constexpr std::string_view kHead = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>letterstrings batch</title>
<style>
body { margin: 0; padding: 24px; background: #1b1c20; color: #f2f1ec; font: 14px/1.45 ui-monospace, monospace; }
h1 { margin: 0 0 20px; font-size: 18px; }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(260px, 1fr)); gap: 28px 20px; }
figure { margin: 0; overflow-wrap: anywhere; }
video, img { display: block; width: 100%; height: auto; margin-bottom: 8px; border-radius: 6px; background: #8a8c93; }
a { color: inherit; font-weight: bold; }
p { margin: 0; color: #b4b6bd; font-size: 12px; }
.error { color: #ff8a80; }
</style>
)";

// Only the clips in sight load and play, so that a page of a thousand stays light. A clip that is
// already paused when it leaves the window was paused by hand, and stays so.
constexpr std::string_view kTail = R"(</main>
<script>
const waiting = new Set(document.querySelectorAll("video"));
const watcher = new IntersectionObserver(entries => {
  for (const {target, isIntersecting} of entries) {
    if (isIntersecting && waiting.delete(target)) target.play().catch(() => {});
    if (isIntersecting || target.paused) continue;
    waiting.add(target);
    target.pause();
  }
});
waiting.forEach(video => watcher.observe(video));
</script>
</html>
)";

std::string html_text(std::string_view text) {
  std::string safe;
  for (const char c : text) {
    safe += std::string_view("&<>\"'").find(c) == std::string_view::npos
                ? std::string(1, c)
                : fmt::format("&#{};", int{c});
  }
  return safe;
}

/// With its colons escaped too, a name cannot be taken for a scheme.
std::string url_of(const std::filesystem::path& path) {
  std::string url;
  for (const char c : path.string()) {
    url += is_plain_in_names(c) ? std::string(1, c)
                                : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return url;
}

std::string figure(const ClipRecord& clip, const std::filesystem::path& page) {
  const std::string url = url_of(seen_from(page, clip.thumbnail_file()));
  const std::string source =
      fmt::format(R"(src="{}" width="{}" height="{}")", url, clip.size.width, clip.size.height);
  const std::string title = html_text(clip.title());
  const std::string poster =
      clip.poster && clip.error.empty() ? url_of(seen_from(page, clip.poster->path)) : "";
  std::string body;
  if (!clip.error.empty()) {
    body =
        fmt::format(R"(<p class="error">{}</p>)", html_text(message_seen_from(page, clip.error)));
  } else if (clip.format == "mp4" || clip.format == "webm") {
    body = fmt::format(R"(<video {}{} preload="none" controls muted loop playsinline></video>)",
                       source, poster.empty() ? "" : fmt::format(R"( poster="{}")", poster));
  } else if (clip.format == "png" || clip.format == "gif") {
    body = fmt::format(R"(<img {} loading="lazy" alt="{}">)", source, title);
    if (clip.frame_pattern())
      body += fmt::format("<p>This is one of {}.</p>", counted(clip.frames, "PNG frame"));
  } else if (!poster.empty()) {
    body = fmt::format(R"(<img src="{}" loading="lazy" alt="{}">)", poster, title) +
           "<p>This is its poster: the page does not play this format.</p>";
  } else {
    body = "<p>The page does not play this format.</p>";
  }
  std::string cells =
      poster.empty() ? "" : fmt::format(R"(<p><a href="{}">poster</a></p>)", poster);
  for (const auto& [heading, cell] : clip.cells) {
    if (!cell.empty()) cells += fmt::format("<p>{}: {}</p>", html_text(heading), html_text(cell));
  }
  const std::string name =
      clip.error.empty() ? fmt::format(R"(<a href="{}">{}</a>)", url, title) : title;
  return fmt::format("<figure>{}<figcaption>{}<p>{}</p>{}</figcaption></figure>\n", body, name,
                     html_text(clip.details()), cells);
}

}  // namespace

std::string gallery_page(const Manifest& manifest, const std::filesystem::path& file) {
  const int failed = manifest.failed();
  std::string page = fmt::format(
      "{}<h1>{}{}</h1>\n<main>\n", kHead, counted(std::ssize(manifest.clips) - failed, "clip"),
      failed == 0 ? "" : fmt::format(R"(, <span class="error">{} failed</span>)", failed));
  for (const ClipRecord& clip : manifest.clips) page += figure(clip, file);
  return page.append(kTail);
}

Reports Reports::for_shard(Shard shard) const {
  const Placeholders placeholders{.values = {{"shard", std::to_string(shard.index)}},
                                  .strict = true};
  const auto expand = [&](const std::filesystem::path& path, const char* flag) {
    return placeholders.expand(path.string(), Placeholders::Use::kFileName, {flag});
  };
  return {expand(manifest, "--manifest"), expand(sheet, "--sheet"), expand(gallery, "--gallery")};
}

std::vector<std::filesystem::path> Reports::files(std::size_t clips) const {
  std::vector<std::filesystem::path> all;
  if (!sheet.empty()) {
    check_still_path(sheet);
    all = sheet_pages(sheet, clips);
  }
  if (!manifest.empty()) all.push_back(manifest);
  if (!gallery.empty()) all.push_back(gallery);
  return all;
}

void Reports::check_writable() const {
  for (const std::filesystem::path& file : files(0)) {
    // Opening a pipe to try it would use it up.
    if (!is_stream(file)) const OutputFile trial(file);
  }
}

void Reports::write(const Manifest& made, int jobs, Diagnostics& diagnostics) const {
  if (!manifest.empty()) write_file(manifest, to_json(made, manifest));
  if (!sheet.empty()) write_sheet(made, sheet, jobs, diagnostics);
  if (!gallery.empty()) write_file(gallery, gallery_page(made, gallery));
}

Manifest gather(const std::vector<std::filesystem::path>& files, const Reports& reports,
                Diagnostics& diagnostics) {
  Manifest all;
  std::map<int, ClipRecord> clips;
  ProtectedFiles inputs;
  for (const std::filesystem::path& file : files) {
    Manifest part = read_manifest(file);
    inputs.add(file);
    if (&file == &files.front()) {
      all = {.program = part.program, .batch = part.batch, .total = part.total};
    } else if (part.batch != all.batch) {
      refuse({file.string()},
             "this is from another batch than {}: the version, settings, seeds, labels, names or "
             "input files differ",
             files.front().string());
    }
    all.inputs.merge(part.inputs);
    for (ClipRecord& clip : part.clips) {
      inputs.add(clip.path);
      if (clip.poster) inputs.add(clip.poster->path);
      // The same clip may come twice, from a shard that was run again.
      const auto [kept, fresh] = clips.try_emplace(clip.index, clip);
      // Manifests of release 1.0.0 leave labels out of the batch's hash.
      if (!fresh && kept->second.cells != clip.cells) {
        refuse({file.string()},
               "this is from another batch: row {} has other cells; gather each batch by itself",
               clip.row);
      }
      if (!fresh && !kept->second.error.empty()) kept->second = std::move(clip);
    }
  }
  for (auto& [index, clip] : clips) {
    if (all.program.starts_with("letterstrings 1.") && !std::exchange(clip.cells, {}).empty()) {
      diagnostics.note({},
                       "the table's cells are left out, since a manifest of release 1 has the "
                       "unused ones too, which may be private");
    }
    all.clips.push_back(std::move(clip));
  }
  for (const auto& [file, sha256] : all.inputs) inputs.add(file);
  for (const std::filesystem::path& file : reports.files(all.clips.size())) {
    inputs.refuse_overwriting(file);
    inputs.add(file);
  }
  if (const auto missing = all.total - std::ssize(all.clips); missing > 0) {
    diagnostics.warn({}, "{} of the batch's {} are in none of these manifests; is a shard missing?",
                     missing, counted(all.total, "clip"));
  }
  return all;
}

}  // namespace letterstrings
