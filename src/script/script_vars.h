#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "script/context.h"

namespace letterstrings {

/// What a script's placeholders and conditions stand for at the line that is running. They are the
/// scene's vars, under the values of the "for each" blocks that the line is in.
class ScriptVars {
 public:
  explicit ScriptVars(const ScriptContext& context) : context_(&context) {}

  /// Calls `run_round` for each value of `var`. Within a round, the var's name, or "part", stands
  /// for that one value.
  void for_each(const PlacedText& var, const command::Repeat& block,
                const std::function<void()>& run_round);
  /// What "if" asks about `name`. A var that has a value comes before a fact of the same name.
  [[nodiscard]] bool holds(const command::Repeat& block, const std::string& name,
                           const Place& place) const;

  [[nodiscard]] Placeholders placeholders() const;
  [[nodiscard]] PlacedText filled(PlacedText text,
                                  Placeholders::Use use = Placeholders::Use::kText) const;
  [[nodiscard]] ShapeRequest filled(ShapeRequest shape) const;
  /// Reads the markup before it fills the text, so that the stars in a value stay stars.
  [[nodiscard]] PlacedText marked_up(const PlacedText& text) const;

 private:
  const ScriptContext* context_;
  std::map<std::string, std::string> round_values_;  ///< Of the blocks that are running.
  /// Whether the innermost block is in its "first" round, and in its "last".
  std::map<std::string, bool> round_facts_;
  std::string parted_var_;         ///< The var that `{part}` is a part of.
  std::int64_t listed_steps_ = 0;  ///< The commands that all blocks so far have unrolled to.
};

}  // namespace letterstrings
