#include "plan/brief.h"

#include <algorithm>

#include "base/limits.h"
#include "base/strings.h"
#include "content/secrets.h"
#include "direct/story.h"
#include "io/csv.h"
#include "plan/sources.h"
#include "settings/resolve.h"
#include "settings/scene_writer.h"

namespace letterstrings {
namespace {

/// Every file that these settings name, in a fixed order.
InputFiles input_files(const Settings& settings) {
  InputFiles files;
  const auto add = [&](std::string_view key, const Paths& paths) {
    for (const std::filesystem::path& path : paths) {
      if (!path.empty()) files.emplace_back(key, path);
    }
  };
  const auto add_fonts = [&](const std::string& key, const FontChoices& fonts) {
    for (const FontChoice& font : fonts) {
      const auto [path, face] = locate(font);
      files.emplace_back(face == 0 ? key : fmt::format("{}#{}", key, face + 1), path);
    }
  };
  add("drag", {settings.drag.file});
  if (const auto* text = std::get_if<TextFiles>(&settings.text.source))
    add("text.files", text->value);
  add("text.words", {settings.text.words});
  add_fonts("text.fonts", settings.text.fonts);
  add_fonts("text.heading_fonts", settings.text.heading_fonts);
  if (const auto* shape = settings.shape.from<ShapeFile>()) add("shape.file", {shape->value});
  if (const std::optional<ShapeRequest>& beside = settings.shape.beside_request;
      beside && beside->source == ShapeRequest::Source::kFile)
    add("shape.beside", {beside->value});
  add_fonts("shape.fonts", settings.shape.fonts);
  add_fonts("caption.fonts", settings.caption.fonts);
  add("changelog", {settings.changelog});
  add("story.board", {settings.story.board});
  add("look.brand", {settings.look.brand});
  add("look.backdrop", {settings.look.backdrop});
  add("look.badge", {settings.look.badge});
  add("audio.file", {settings.audio.file});
  return files;
}

std::optional<Beat> beat_of(const AudioSettings& audio, Assets& assets) {
  if (audio.tempo) return Beat{*audio.tempo, audio.first_beat};
  const std::optional<FoundBeat> found = assets.beat(audio);
  return found ? std::optional(found->beat) : std::nullopt;
}

std::optional<Beat> story_beat(const Settings& settings, Assets& assets) {
  if (!settings.story.on_beat || !settings.has_automatic_story() || settings.audio.file.empty())
    return std::nullopt;
  try {
    return beat_of(settings.audio, assets);
  } catch (const Error&) {
    return std::nullopt;  // Whatever needs the sound itself will say what is wrong with its file.
  }
}

/// Says which beat was found for a clip that follows its music, and where it cannot follow.
void note_beat(const Brief& brief, Assets& assets, Diagnostics& diagnostics) {
  const Settings& settings = brief.settings;
  if (settings.audio.file.empty() || settings.audio.tempo) return;
  const Place place{settings.audio.file.string()};
  if (brief.beat) {
    diagnostics.note(place, "found {} beats a minute, the first at {:.2f} s",
                     brief.beat->beats_a_minute, brief.beat->first);
  }
  const bool snaps = std::ranges::any_of(brief.script->statements, [](const Statement& statement) {
    return std::holds_alternative<command::Snap>(statement.command);
  });
  if (!settings.story.on_beat || !(brief.beat || snaps || settings.has_automatic_story())) return;
  try {
    const std::optional<FoundBeat> found = assets.beat(settings.audio, brief.duration());
    if (!found) {
      diagnostics.note(place,
                       "no steady beat was found, so the changes do not follow the music; give "
                       "audio.tempo, or set story.on_beat to false");
    } else if (found->lost_at && *found->lost_at < brief.duration()) {
      diagnostics.note(place,
                       "the beat changes at about {:.0f} s, and the clip does not follow it there; "
                       "choose a steady part with audio.start, or give audio.tempo",
                       *found->lost_at);
    }
  } catch (const Error&) {
    return;  // Whatever needs the sound or the duration itself will say what is wrong with it.
  }
}

std::filesystem::path beside_script(const Settings& settings, const std::string& file) {
  return settings.drag.file.parent_path() / file;
}

std::optional<AutomaticStory> story_of(const Settings& settings) {
  if (!settings.has_automatic_story()) return std::nullopt;
  const StorySettings& wanted = settings.story;
  if (const std::size_t count = std::max<std::size_t>(wanted.shapes.size(), 1) + 1;
      wanted.captions.size() > count) {
    refuse(settings.place_of("story.captions"),
           "there are {} captions for {} shapes, the first included; give one for each",
           wanted.captions.size(), count);
  }
  AutomaticStory story{wanted.shapes};
  if (story.shapes.empty() || settings.loop) story.shapes.emplace_back();
  const ShapeRequest last = story.shapes.back();
  const bool has_logo =
      settings.shape.from<ShapeText>() == nullptr && settings.original() < Original::kManner;
  story.ends_on_card = wanted.reveal && has_logo && last.source == ShapeRequest::Source::kText;
  if (story.ends_on_card) {
    const std::string label(trimmed(settings.shape.label + ' ' + last.value));
    story.shapes.push_back(
        {.place = last.place, .overrides = {{"label", escape_braces(label), last.place}}});
  }
  return story;
}

std::vector<Settings> figures_of(const Settings& settings, const Synopsis& synopsis,
                                 const std::optional<AutomaticStory>& story) {
  const std::filesystem::path folder = settings.drag.file.parent_path();
  std::vector<Settings> all = {synopsis.opening ? settings_for(*synopsis.opening, settings, folder)
                                                : settings};
  for (const ShapeRequest& shape : story ? story->shapes : synopsis.shapes)
    all.push_back(settings_for(shape, settings, folder));
  // A key that is there for a later shape must not touch the others. The look is the whole clip's.
  for (const Key* key : idle_keys(settings)) {
    for (Settings& figure : all) {
      if (!key->applies_to(figure) && !key->name.starts_with("look.")) drop_key(figure, *key);
    }
  }
  return all;
}

std::shared_ptr<const Script> script_of(const Settings& settings, Assets& assets,
                                        Diagnostics& diagnostics) {
  if (!settings.drag.file.empty())
    return assets.drag_file(settings.drag.file, encoding_of(settings), diagnostics);
  return std::make_shared<const Script>(settings.drag.type == DragSource::Type::kFile
                                            ? template_named(settings.template_name, {})->script()
                                            : Script());
}

}  // namespace

double Brief::duration() const {
  constexpr double kUsualSeconds = 8;
  if (settings.drag.type == DragSource::Type::kFile) {
    if (settings.duration) return *settings.duration;
    if (synopsis.seconds + synopsis.linger > limits::kSeconds)
      refuse({script->source}, "the clip would be over the limit of one hour; give a --duration");
    // Rounded, so that a script's ticks and its linger add up to a round figure again.
    return std::floor((synopsis.seconds + synopsis.linger) * 1e5 + 0.5) / 1e5;
  }
  const int changes = story ? static_cast<int>(story->shapes.size()) - int{story->ends_on_card} : 0;
  if (settings.duration && *settings.duration < kLeastSecondsPerChange * changes) {
    refuse(settings.place_of("duration"), "a story of {}{} needs at least {:g} s; raise --duration",
           counted(changes, "change"),
           settings.loop && changes > 1 ? ", with the one that loops back," : "",
           kLeastSecondsPerChange * changes);
  }
  return settings.duration.value_or(changes > 0 ? usual_story_seconds(changes, settings.loop)
                                                : kUsualSeconds);
}

std::set<std::string> Brief::placeholders() const {
  std::set<std::string> names = script->placeholders;
  for (const auto& [key, asked] : settings.asked_for) names.insert(asked.begin(), asked.end());
  // The release chooses which items a changelog gives.
  if (!settings.changelog.empty() && names.contains("item")) names.insert("release");
  return names;
}

InputFiles Brief::inputs() const {
  InputFiles files;
  for (const Settings& figure : figures)
    std::ranges::move(input_files(figure), std::back_inserter(files));
  for (const std::string& file : synopsis.recordings)
    files.emplace_back("play", beside_script(settings, file));
  for (const std::string& file : synopsis.code_files) files.emplace_back("code", file);
  for (const Card& card : synopsis.cards) {
    if (const auto* picture = std::get_if<Card::Picture>(&card.body))
      files.emplace_back(picture->video_seconds ? "video" : "picture", picture->file.text);
  }
  return files;
}

std::string Brief::identity() const {
  std::string text = keys_without_files(settings);
  std::vector<ShapeRequest> shapes = settings.story.shapes;
  if (settings.shape.beside_request) shapes.push_back(*settings.shape.beside_request);
  for (const ShapeRequest& shape : shapes) {
    text += fmt::format("{} {}\n", row_of(kShapeSources, shape.source).name,
                        shape.source == ShapeRequest::Source::kFile ? "" : shape.value);
  }
  for (const auto& [name, value] : settings.placeholders.values) {
    if (script->placeholders.contains(name))
      text += fmt::format("{} {} {}\n", name, value.size(), value);
  }
  for (const auto& [name, values] : settings.placeholders.lists) {
    if (!script->placeholders.contains(name)) continue;
    for (const std::string& value : values)
      text += fmt::format("{} {} {}\n", name, value.size(), value);
  }
  // A changelog's cards also hold credits and code, which are in no var.
  if (!settings.changelog.empty()) {
    for (const Card& card : synopsis.cards) {
      const auto* code = std::get_if<Card::Code>(&card.body);
      text += fmt::format("{}\n{}\n", card.credit.text,
                          code == nullptr ? "" : code->language + '\n' + code->text);
    }
  }
  return text;
}

ScriptContext script_context(const Settings& settings, Assets& assets, Diagnostics& diagnostics) {
  const auto read_recording = [&, settings](const PlacedText& file) {
    if (!names_table(file.text))
      refuse(file.place, "\"play\" takes a recording, whose name ends in .csv or .tsv");
    return read_for(file.place, [&] {
      return assets.drag_file(beside_script(settings, file.text), encoding_of(settings),
                              diagnostics);
    });
  };
  ScriptContext context{settings.placeholders, read_recording, settings.kind == Kind::kStrings};
  context.may_snap = settings.story.on_beat;
  context.seed = settings.seed;
  context.has_own_shape = settings.kind != Kind::kStrings || settings.original() == Original::kNo;
  context.hangs_threads = settings.threads.count != 0;
  context.loops = settings.loop;
  context.has_second_shape = settings.shape.beside_request.has_value();
  context.cards = settings.cards;
  context.find_file = [folder = settings.drag.file.parent_path()](const std::string& name) {
    return (folder / name).string();
  };
  context.read_code = [&assets, encoding = encoding_of(settings)](const PlacedText& file) {
    return read_for(file.place, [&] {
      std::string code = decode_text(assets.bytes(file.text, limits::kStoryboardMegabytes, "code"),
                                     {file.text}, encoding);
      if (trimmed(code).empty())
        refuse({file.text}, "the file is empty, so its card would be blank");
      refuse_if_secret(file.text, code);
      return code;
    });
  };
  context.measure_video = [&](const Card::Picture& picture) {
    const std::shared_ptr<const Video> video = read_for(picture.file.place, [&] {
      return assets.video(picture.file.text, picture.must_be_video, diagnostics);
    });
    return video ? std::optional(video->seconds) : std::nullopt;
  };
  if (!settings.audio.file.empty())
    context.find_beat = [&assets, audio = settings.audio] { return beat_of(audio, assets); };
  return context;
}

Brief read_brief(Settings settings, Assets& assets, Diagnostics& diagnostics) {
  check_encoding(encoding_of(settings));
  std::shared_ptr<const Script> script = script_of(settings, assets, diagnostics);
  ScriptContext context = script_context(settings, assets, diagnostics);
  Synopsis synopsis = survey(*script, context);
  if (synopsis.is_fitted && settings.duration) {
    const Fitting fitting = fit_to(*settings.duration, *script, context);
    context.stretch = fitting.stretch;
    synopsis = survey(*script, context);
    if (fitting.seconds_needed) {
      diagnostics.warn(settings.place_of("duration"),
                       "{:g} s is too short to read all that the clip says; it needs {:g} s",
                       *settings.duration, *fitting.seconds_needed);
    }
  }
  // With any other number, the threads would not be where the recorded pointer found them.
  if (!settings.substeps) settings.substeps = synopsis.recorded_substeps;
  const std::optional<Beat> beat =
      synopsis.found_beat ? synopsis.found_beat : story_beat(settings, assets);
  std::optional<AutomaticStory> story = story_of(settings);
  std::vector<Settings> figures = figures_of(settings, synopsis, story);
  std::vector<const Key*> unused = drop_unused_keys(settings, figures, diagnostics);
  if (!unused.empty()) figures = figures_of(settings, synopsis, story);
  for (const Settings& figure : figures) {
    for (const auto& [key, place] : figure.retired)
      diagnostics.note(place, "{} is no longer a key, and has no effect; remove it", key);
  }
  Brief brief{std::move(settings), std::move(script),  std::move(synopsis), beat,
              std::move(story),    std::move(figures), std::move(unused),   context.stretch};
  note_beat(brief, assets, diagnostics);
  return brief;
}

Brief without_loop(const Brief& brief) {
  Settings settings = brief.settings;
  settings.loop = false;
  const std::optional<AutomaticStory> story = story_of(settings);
  return {settings,          brief.script, brief.synopsis,
          brief.beat,        story,        figures_of(settings, brief.synopsis, story),
          brief.unused_keys, brief.stretch};
}

}  // namespace letterstrings
