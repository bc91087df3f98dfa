#include "picture/looks.h"

#include "base/paint_text.h"
#include "settings/live_keys.h"

namespace letterstrings {
namespace {

/// Alike for settings that colour a clip alike.
std::string colors_text(const Settings& settings) {
  std::string text = settings.given.contains("look.ink") ? "own ink\n" : "";
  for (const Key& key : all_keys()) {
    if (is_color(key) && key.name != "look.theme") text += key.toml(settings) + '\n';
  }
  return text;
}

/// A figure keeps an ink of its own until the script sets one for all.
std::vector<Settings> recolored(std::span<const Settings> figures, const Settings& now) {
  const bool has_ink = now.given.contains("look.ink");
  const bool same_ink = to_text(now.look.ink) == to_text(figures.front().look.ink) &&
                        has_ink == figures.front().given.contains("look.ink");
  std::vector<Settings> made(figures.begin(), figures.end());
  for (Settings& figure : made) {
    const Paint own = std::exchange(figure.look, now.look).ink;
    figure.caption.color = now.caption.color;
    if (same_ink) {
      figure.look.ink = own;
    } else if (has_ink) {
      figure.given["look.ink"] = now.place_of("look.ink");
    } else {
      figure.given.erase("look.ink");
    }
  }
  return made;
}

}  // namespace

LookShares mix(const LookShares& from, const LookShares& to, double t) {
  LookShares shares;
  for (std::size_t i = 0; i < shares.of.size(); ++i)
    shares.of[i] = static_cast<float>(mix(double{from.of[i]}, double{to.of[i]}, t));
  return shares;
}

Recoloring follow_color_keys(std::span<const Settings> figures, std::span<const KeyChange> changes,
                             const Scene& scene) {
  Recoloring recoloring{.looks = {{figures.begin(), figures.end()}}};
  std::vector<std::string> known = {colors_text(figures.front())};
  const auto recolor = [&](const KeyChange& change, const Settings& now) {
    const Place& place = change.value.place;
    if (figures.front().look.background.opaque() && !now.look.background.opaque())
      refuse(place, "a clip that opens opaque stays so; start it with --background transparent");
    const std::string text = colors_text(now);
    const auto index = static_cast<std::size_t>(std::ranges::find(known, text) - known.begin());
    if (index == known.size()) {
      if (index == limits::kLooks || (index + 1) * figures.size() > limits::kShapesTimesLooks) {
        refuse(
            place,
            "the clip is over the limit of {} sets of colours, or of {} for those times its shapes",
            limits::kLooks, limits::kShapesTimesLooks);
      }
      known.push_back(text);
      recoloring.looks.push_back(recolored(figures, now));
    }
    LookShares alone;
    alone.of.fill(0);
    alone.of[index] = 1;
    recoloring.shares.change(change.span, alone);
  };
  follow_keys(changes, figures.front(), is_color, recolor);
  recoloring.shares.close_loop(scene.loop_ticks);
  return recoloring;
}

}  // namespace letterstrings
