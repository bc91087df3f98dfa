#include "plan/sources.h"

#include "base/limits.h"
#include "base/strings.h"
#include "base/typed.h"
#include "plan/board.h"
#include "settings/needs.h"

namespace letterstrings {
namespace {

using Layers = std::vector<const Layer*>;

/// Settings with only these keys, as the last layer that has each gives it. The others must wait
/// for the vars that these bring.
Settings only(std::vector<std::string_view> names, const Layers& layers,
              Placeholders placeholders) {
  names.emplace_back("seed");
  Layer alone;
  for (const Layer* layer : layers) {
    for (const std::string_view key : names) {
      if (const Value* value = layer->find(key))
        alone.assignments.push_back({&key_named(key), *value});
    }
    for (const auto& [var, value] : layer->vars) alone.vars[var] = value;
  }
  return resolve(std::array<const Layer*, 1>{&alone}, std::move(placeholders));
}

Layer brand_layer(const std::filesystem::path& file, Assets& assets, Diagnostics& diagnostics) {
  if (file.empty()) return {};
  Layer brand = assets.scene(file, diagnostics);
  if (const Value* inner = brand.find("look.brand");
      inner != nullptr && inner->items.front() != "none")
    refuse(inner->place, "a brand cannot name another");
  brand.is_shared = true;
  return brand;
}

/// What a changelog or a storyboard brings.
struct ContentLayers {
  Layer vars;     ///< It overrides what files say of the vars.
  Layer version;  ///< It overrides the tag that picked the release, from a column or --var.
  std::shared_ptr<const std::vector<Card>> cards;
};

bool is_overridden(const std::string& name, const Settings& settings, const Placeholders& columns) {
  const auto var = settings.vars.find(name);
  return columns.has_value(name) ||
         (var != settings.vars.end() && var->second.place.source == "--var");
}

ContentLayers storyboard_layers(const Settings& settings, Assets& assets,
                                Diagnostics& diagnostics) {
  const Storyboard board = load_storyboard(settings, assets, diagnostics);
  ContentLayers layers{
      .cards = std::make_shared<const std::vector<Card>>(board.cards.begin(), board.cards.end())};
  const Place place{settings.story.board.string()};
  for (const auto& [name, value] :
       {std::pair{title_var(settings), board.title}, {"line", board.line}, {"url", board.url}}) {
    if (!value.empty()) layers.vars.add_var(name, {.items = {value}, .place = place});
  }
  return layers;
}

ContentLayers changelog_layers(const Settings& settings, const Placeholders& columns,
                               Assets& assets, Diagnostics& diagnostics) {
  const Place place{settings.changelog.string()};
  const std::string wanted =
      is_overridden("release", settings, columns)
          ? settings.placeholders.expand("{release}", Placeholders::Use::kText, {"--var"})
          : "";
  const ReleaseNotes notes =
      assets.release(settings.changelog, {wanted, static_cast<std::size_t>(settings.story.items)});
  std::vector<std::string> items;
  std::ranges::transform(notes.items, std::back_inserter(items), &ReleaseItem::text);
  if (is_overridden("item", settings, columns)) {
    diagnostics.note(place, "took the release {}", notes.release);
  } else {
    const std::string others =
        notes.runners_up == 0 ? ""
                              : fmt::format("; story.items leaves out {} more", notes.runners_up);
    diagnostics.note(
        place, "took the release {}, with {}{}; for your own words, give --var item=TEXT for each",
        notes.release, items.empty() ? "no items" : '"' + joined(items, "\", \"") + '"', others);
  }
  ContentLayers layers;
  layers.vars.add_var("release", {.items = {notes.release}, .place = place});
  layers.vars.add_var("item", {.items = items, .is_list = true, .place = place});
  if (is_overridden("release", settings, columns) && notes.release != wanted)
    layers.version.add_var("release", {.items = {notes.release}, .place = {"--var"}});
  if (!is_overridden("item", settings, columns))
    layers.cards = std::make_shared<const std::vector<Card>>(
        changelog_cards(notes, settings.changelog, assets, diagnostics));
  return layers;
}

ContentLayers content_layers(const Settings& settings, const Placeholders& columns, Assets& assets,
                             Diagnostics& diagnostics) {
  const StorySettings& story = settings.story;
  if (!settings.changelog.empty() && !story.board.empty())
    refuse(settings.place_of("story.board"),
           "a storyboard and a changelog would both give the cards; drop one of the two");
  if (!settings.changelog.empty()) return changelog_layers(settings, columns, assets, diagnostics);
  if (story.board.empty() && trimmed(story.board_text).empty()) return {};
  ContentLayers layers = storyboard_layers(settings, assets, diagnostics);
  if (is_overridden("item", settings, columns)) layers.cards = nullptr;
  return layers;
}

/// A storyboard with neither a template nor a script to show it is an announcement.
Layer implied_template(const Layers& layers) {
  const auto is_given = [&](std::string_view key) {
    return std::ranges::any_of(layers, [&](const Layer* layer) {
      const Value* value = layer->find(key);
      return value != nullptr && !value->items.empty() && value->items.front() != "none" &&
             value->items.front() != "auto";
    });
  };
  Layer implied{.is_shared = true};
  if (is_given("story.board") && !is_given("drag"))
    implied.assign(key_named("template"), {.items = {"announcement"}});
  return implied;
}

/// Lets `{text}`, `{caption}` and the like stand for the scene's own texts, unless a var has that
/// name.
void offer_own_texts(Settings& settings, Assets& assets) {
  if (!settings.placeholders.asks_for_vars) return;
  const auto offer = [&](const char* name, std::string_view value, const Place& place) {
    if (settings.placeholders.values.try_emplace(name, value).second)
      settings.placeholders.places[name] = place;
  };
  offer("caption", settings.caption.text, settings.place_of("caption.text"));
  offer("subtitle", settings.caption.subtitle, settings.place_of("caption.subtitle"));
  offer("eyebrow", settings.caption.eyebrow, settings.place_of("caption.eyebrow"));
  offer("spotlight", settings.text.spotlight, settings.place_of("text.spotlight"));
  const auto* wordmark = settings.shape.from<ShapeText>();
  offer("wordmark", wordmark == nullptr ? "" : wordmark->value, settings.place_of("shape.text"));
  // Nothing longer can be shown, and one byte too many is enough to be refused for it.
  const auto offer_text = [&](std::string_view text, const Place& place) {
    if (!text.empty()) offer("text", trimmed(text).substr(0, limits::kLineBytes + 1), place);
  };
  if (const auto* content = std::get_if<TextContent>(&settings.text.source))
    offer_text(content->value, settings.place_of("text.content"));
  if (const auto* files = std::get_if<TextFiles>(&settings.text.source))
    offer_text(*assets.text(files->value, "text", encoding_of(settings)),
               {files->value.front().string()});
}

}  // namespace

Encoding encoding_of(const Settings& settings) {
  return {settings.text.encoding, settings.place_of("text.encoding")};
}

const Template* template_named(const std::string& name, const Place& place) {
  return name == "none" ? nullptr : &row_named(name, templates(), "template", place);
}

Settings resolve_with_sources(std::span<const Layer* const> layers,
                              const Placeholders& placeholders, Assets& assets,
                              Diagnostics& diagnostics) {
  Layers all(layers.begin(), layers.end());
  const Layer brand =
      brand_layer(only({"look.brand"}, all, placeholders).look.brand, assets, diagnostics);
  all.insert(all.begin(), &brand);
  const Layer implied = implied_template(all);
  all.insert(all.begin(), &implied);
  const Settings named = only({"template"}, all, placeholders);
  const Template* chosen = template_named(named.template_name, named.place_of("template"));
  const Layer base = chosen == nullptr ? Layer() : chosen->scene();
  const ContentLayers content =
      content_layers(only({"template", "changelog", "story.items", "story.board", "story.cards"},
                          all, placeholders),
                     placeholders, assets, diagnostics);
  all.insert(all.begin() + 3, &content.vars);  // Over the brand and the scene.
  all.push_back(&content.version);
  all.insert(all.begin(), &base);

  Settings settings = resolve(all, placeholders);
  settings.cards = content.cards;
  refuse_unmet_needs(settings);
  offer_own_texts(settings, assets);
  if (chosen == nullptr) return settings;
  if (settings.drag.type == DragSource::Type::kAuto) settings.drag.type = DragSource::Type::kFile;
  // A template tells a story with an end, whatever its preset would like.
  settings.loop = settings.loop && settings.chosen.loop;
  return settings;
}

}  // namespace letterstrings
