#include "preview/render_command.h"

#include <algorithm>

#include "base/strings.h"

namespace letterstrings::preview {
namespace {

std::string shell_word(const std::string& text) {
  const auto is_plain = [](char c) { return is_plain_in_names(c) || c == '=' || c == ':'; };
  const bool plain = !text.empty() && text.front() != '=' && std::ranges::all_of(text, is_plain);
  return plain ? text : '\'' + replaced(text, "'", "'\\''") + '\'';
}

/// One that starts with a dash would be taken for a flag.
std::string file_word(const std::string& file) {
  return shell_word(file.size() > 1 && file.front() == '-' ? "./" + file : file);
}

}  // namespace

TypedFlag typed_flag(const Key& key, const std::string& value) {
  if (key.flag.empty()) return {key.name, {"--set", key.name + '=' + value}};
  if (key.form == value_types::Form::kSwitch)
    return {key.name, {(value == "true" ? "--" : "--no-") + key.flag}};
  // As a word of its own, such a value might be taken for the next flag.
  if (value.starts_with('-')) return {key.name, {fmt::format("--{}={}", key.flag, value)}};
  return {key.name, {"--" + key.flag, value}};
}

RenderCommand::RenderCommand(std::filesystem::path scene_file, std::vector<TypedFlag> flags,
                             Reader reader)
    : scene_file_(std::move(scene_file)), flags_(std::move(flags)), reader_(std::move(reader)) {}

void RenderCommand::set(std::string_view key, const std::string& value) {
  drop(key);
  flags_.push_back(typed_flag(key_named(key), value));
}

void RenderCommand::drop(std::string_view key) {
  std::erase_if(flags_, [&](const TypedFlag& flag) { return flag.key == key; });
}

std::vector<std::string> RenderCommand::words() const {
  std::vector<std::string> all;
  for (const TypedFlag& flag : flags_) all.insert(all.end(), flag.words.begin(), flag.words.end());
  return all;
}

std::string RenderCommand::text(const std::string& output) const {
  std::string line = "letterstrings render";
  if (!scene_file_.empty()) line += ' ' + file_word(scene_file_.string());
  for (const std::string& word : words()) line += ' ' + shell_word(word);
  return output.empty() ? line : line + " -o " + file_word(output);
}

}  // namespace letterstrings::preview
