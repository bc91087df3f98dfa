#include "settings/needs.h"

#include "base/strings.h"
#include "settings/keys.h"

namespace letterstrings {
namespace {

bool meets(const Key& key, const std::string& need) {
  return key.name == need || key.source_of == need;
}

}  // namespace

std::string flags_for_need(const std::string& need) {
  std::vector<std::string> flags;
  for (const Key& key : all_keys()) {
    if (meets(key, need))
      flags.push_back(key.flag.empty() ? fmt::format("--set {}=VALUE", key.name) : "--" + key.flag);
  }
  if (flags.size() < 2) return joined(flags, "");
  return joined(std::span(flags).first(flags.size() - 1), ", ") + " or " + flags.back();
}

void refuse_unmet_needs(const Settings& settings) {
  for (const std::string& need : settings.needs) {
    const std::string flags = flags_for_need(need);
    if (flags.empty())
      refuse(settings.place_of("needs"), R"(unknown key {}; "letterstrings keys" lists them)",
             in_quotes(need));
    const auto is_given = [&](const Key& key) {
      return meets(key, need) && settings.given.contains(key.name);
    };
    if (std::ranges::none_of(all_keys(), is_given))
      refuse({settings.place_of("needs").source}, "this needs {}; add {}",
             need.find('.') == std::string::npos ? "its " + need : need, flags);
  }
}

}  // namespace letterstrings
