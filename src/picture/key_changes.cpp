#include "picture/key_changes.h"

#include "settings/live_keys.h"

namespace letterstrings {

void follow_keys(const DragPath& path, Settings settings,
                 const std::function<bool(const Key&)>& wanted,
                 const std::function<void(const Step&, const Key&, const Settings&)>& visit) {
  for (const Step& step : path.steps) {
    const Command& command = path.command_of(step);
    if (command.type != Command::Type::kSet) continue;
    const Key& key = live_key(command.arguments[0].text, command.arguments[0].place);
    if (!wanted(key)) continue;
    set_live(settings, key, command.arguments[1].text, command.arguments[1].place);
    visit(step, key, settings);
  }
}

}  // namespace letterstrings
