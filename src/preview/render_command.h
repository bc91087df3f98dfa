#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "settings/layer.h"

namespace letterstrings::preview {

/// A scene flag as it is typed.
struct TypedFlag {
  std::string key;  ///< The key that it sets; empty for a var.
  std::vector<std::string> words;
};

/// By the key's own flag if it has one, and else by --set. A switch takes "true" or "false".
TypedFlag typed_flag(const Key& key, const std::string& value);

/// The "letterstrings render" command for what the page shows. The preview reads its settings from
/// these very words, so the two cannot differ.
class RenderCommand {
 public:
  /// Reads scene flags as the command line does.
  using Reader = std::function<Layer(const std::vector<std::string>& words)>;

  /// `scene_file` is empty if there is none.
  RenderCommand(std::filesystem::path scene_file, std::vector<TypedFlag> flags, Reader reader);

  /// In place of any flag that sets this key.
  void set(std::string_view key, const std::string& value);
  void drop(std::string_view key);

  [[nodiscard]] const std::filesystem::path& scene_file() const { return scene_file_; }
  [[nodiscard]] Layer flags() const { return reader_(words()); }
  /// Quoted for a POSIX shell. With no `output`, it writes the usual file.
  [[nodiscard]] std::string text(const std::string& output = "") const;

 private:
  [[nodiscard]] std::vector<std::string> words() const;

  std::filesystem::path scene_file_;
  std::vector<TypedFlag> flags_;
  Reader reader_;
};

}  // namespace letterstrings::preview
