#pragma once

#include <string_view>

#include "settings/settings.h"

namespace letterstrings {

/// When a key has any effect.
struct Scope {
  bool (*includes)(const Settings&) = nullptr;  ///< Always, if null.
  std::string_view words;                       ///< Follows "applies only to".
};

namespace scopes {

inline bool is_strings(const Settings& s) { return s.kind == Kind::kStrings; }
inline bool has_cords(const Settings& s) { return s.threads.style == ThreadStyle::kCord; }

inline constexpr Scope kAlways{};
inline constexpr Scope kStrings{is_strings, "the strings kind"};
inline constexpr Scope kWords{
    [](const Settings& s) { return is_strings(s) && !s.text.words.empty(); },
    "the strings kind with text.words"};
inline constexpr Scope kPair{
    [](const Settings& s) { return is_strings(s) && s.shape.beside_request; },
    "the strings kind with shape.beside"};
inline constexpr Scope kWashed{
    [](const Settings& s) { return is_strings(s) && s.shape.fill != Fill::kSolid; },
    "the strings kind without a solid fill"};
inline constexpr Scope kRope{[](const Settings& s) { return s.kind == Kind::kRope; },
                             "the rope kind"};
inline constexpr Scope kCloth{[](const Settings& s) { return s.kind == Kind::kCloth; },
                              "the cloth kind"};
inline constexpr Scope kClothText{
    [](const Settings& s) { return s.kind == Kind::kCloth && !has_cords(s); },
    "the cloth kind with letters"};
inline constexpr Scope kAiry{[](const Settings& s) { return s.kind != Kind::kRope; },
                             "the strings and cloth kinds"};
inline constexpr Scope kLetters{[](const Settings& s) { return is_strings(s) || !has_cords(s); },
                                "scenes with letters (see threads.style)"};
inline constexpr Scope kGrid{
    [](const Settings& s) { return s.kind != Kind::kRope || !has_cords(s); },
    "scenes with letters or a grid (see threads.style)"};
inline constexpr Scope kPhrases{[](const Settings& s) { return is_strings(s) && !has_cords(s); },
                                "the strings kind with threads of letters"};
inline constexpr Scope kLengths{
    [](const Settings& s) { return is_strings(s) && (s.threads.phrases.empty() || has_cords(s)); },
    "the strings kind without threads.phrases"};
inline constexpr Scope kCords{has_cords, "cords (see threads.style)"};
inline constexpr Scope kImage{
    [](const Settings& s) { return is_strings(s) && s.shape.from<ShapeFile>(); },
    "the strings kind with shape.file"};
inline constexpr Scope kWord{
    [](const Settings& s) {
      return is_strings(s) &&
             (s.shape.from<ShapeText>() || s.shape.has_label() || s.shape.beside_request);
    },
    "the strings kind with shape.text or shape.label"};
inline constexpr Scope kLabel{
    [](const Settings& s) { return is_strings(s) && s.shape.has_label(); },
    "the strings kind with shape.label"};
inline bool may_tell_story(const Settings& s) {
  return is_strings(s) && s.drag.type == DragSource::Type::kAuto;
}
inline constexpr Scope kStory{may_tell_story, "the strings kind with the automatic drag"};
inline constexpr Scope kStoryShapes{
    [](const Settings& s) { return may_tell_story(s) && s.story.style != StoryStyle::kNone; },
    "the strings kind with the automatic drag and a story.style"};
inline constexpr Scope kTold{[](const Settings& s) { return s.has_automatic_story(); },
                             "an automatic story (see story.shapes and story.style)"};
inline constexpr Scope kFromChangelog{[](const Settings& s) { return !s.changelog.empty(); },
                                      "a changelog"};
inline constexpr Scope kTimed{[](const Settings& s) {
                                return s.has_automatic_story() ||
                                       s.drag.type == DragSource::Type::kFile;
                              },
                              "an automatic story, a template or a script"};
inline constexpr Scope kCaption{[](const Settings& s) {
                                  return !s.caption.empty() || !s.story.captions.empty() ||
                                         s.drag.type == DragSource::Type::kFile;
                                },
                                "a caption"};
inline constexpr Scope kSound{[](const Settings& s) { return !s.audio.file.empty(); },
                              "audio.file"};

inline constexpr Scope kBackdrop{[](const Settings& s) { return !s.look.backdrop.empty(); },
                                 "look.backdrop"};

inline constexpr Scope kBadge{[](const Settings& s) { return !s.look.badge.empty(); },
                              "look.badge"};

inline constexpr Scope kEffects{[](const Settings& s) { return s.audio.effects; }, "audio.effects"};

inline constexpr Scope kTempo{[](const Settings& s) { return s.audio.tempo.has_value(); },
                              "audio.tempo"};

}  // namespace scopes
}  // namespace letterstrings
