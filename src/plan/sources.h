#pragma once

#include <span>

#include "assets/assets.h"
#include "assets/templates.h"
#include "settings/resolve.h"

/// The layers that other layers name: a template, a brand, and a changelog or a storyboard.
namespace letterstrings {

/// Like `resolve`, with the template and the brand under the first layer, which is the scene, and
/// the vars of a changelog or a storyboard over it.
Settings resolve_with_sources(std::span<const Layer* const> layers,
                              const Placeholders& placeholders, Assets& assets,
                              Diagnostics& diagnostics);

Encoding encoding_of(const Settings& settings);
/// The encoding of settings that name none.
inline Encoding usual_encoding() { return {TextSpec().encoding, {"text.encoding"}}; }

/// Null for "none". Refuses an unknown name.
const Template* template_named(const std::string& name, const Place& place);

}  // namespace letterstrings
