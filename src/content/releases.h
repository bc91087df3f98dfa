#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Finding the releases in a changelog, whatever its markup.
namespace letterstrings {

struct Version {
  std::string number;   ///< "3.1.1", or "3.0.0rc1".
  std::string package;  ///< What a tag has before the number, such as "@org/pkg"; mostly empty.
};

/// The version in a tag or a heading. A date is none.
std::optional<Version> version_in(std::string_view text);

struct ReleaseSection {
  Version version;  ///< Its number is empty if the heading is only a date, or "Unreleased".
  bool is_published = true;
  std::span<const std::string_view> lines{};  ///< Those under its heading.
};

/// The releases among a changelog's lines, the newest first.
std::vector<ReleaseSection> find_releases(std::span<const std::string_view> lines);

}  // namespace letterstrings
