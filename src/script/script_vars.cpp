#include "script/script_vars.h"

#include "base/limits.h"
#include "base/strings.h"
#include "text/markup.h"
#include "text/passages.h"

namespace letterstrings {

void ScriptVars::for_each(const PlacedText& var, const command::Repeat& block,
                          const std::function<void()>& run_round) {
  const std::map<std::string, std::string> outer = round_values_;
  const std::map<std::string, bool> outer_facts = round_facts_;
  std::vector<std::string> values = placeholders().each(var.text, var.place);
  if (block.by_parts) values = in_shots(joined(values, "\n"));
  for (const std::string& value : values) {
    if ((listed_steps_ += block.steps + 1) > limits::kDragSteps)
      refuse(var.place, "with its lists unrolled, the script is over the limit of {} commands",
             limits::kDragSteps);
    round_values_[block.by_parts ? "part" : var.text] = value;
    if (block.by_parts) parted_var_ = var.text;
    round_facts_ = {{"first", &value == &values.front()}, {"last", &value == &values.back()}};
    run_round();
  }
  round_values_ = outer;
  round_facts_ = outer_facts;
}

bool ScriptVars::holds(const command::Repeat& block, const std::string& name,
                       const Place& place) const {
  if (const std::optional<PlacedText>& within = block.within) {
    const auto value_of = [&](const std::string& var) {
      return filled({'{' + var + '}', place}).text;
    };
    return placeholders().has_value(name) &&
           value_of(within->text).find(value_of(name)) != std::string::npos;
  }
  if (name == "shape") return context_->has_own_shape;
  std::map<std::string, bool> facts = round_facts_;
  facts.insert({{"threads", context_->hangs_threads}, {"loop", context_->loops}});
  return placeholders().has_value(name) || facts[name];
}

Placeholders ScriptVars::placeholders() const {
  Placeholders all = context_->placeholders.with(round_values_);
  if (all.places.contains(parted_var_)) all.places["part"] = all.places.at(parted_var_);
  return all;
}

PlacedText ScriptVars::filled(PlacedText text, Placeholders::Use use) const {
  round_values_.empty() ? context_->placeholders.fill(text.text, use, text.place)
                        : placeholders().fill(text.text, use, text.place);
  return text;
}

ShapeRequest ScriptVars::filled(ShapeRequest shape) const {
  placeholders().expand(shape);
  shape.round_values = round_values_;
  return shape;
}

PlacedText ScriptVars::marked_up(const PlacedText& text) const {
  PlacedText marked = filled({read_markup(text.text), text.place});
  marked.text = tidy_markup(marked.text);
  return marked;
}

}  // namespace letterstrings
