#pragma once

#include <algorithm>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <string>

namespace letterstrings {

/// Makes each value once, however many threads ask for it, and keeps the most recently used.
template <typename T>
class SharedCache {
 public:
  explicit SharedCache(std::size_t capacity) : capacity_(capacity) {}

  std::shared_ptr<const T> get(const std::string& key, const std::function<T()>& make) {
    const std::shared_ptr<Slot> slot = slot_for(key);
    const std::lock_guard lock(slot->mutex);
    if (!slot->value) slot->value = std::make_shared<const T>(make());
    return slot->value;
  }

  void drop_if_key_has(const std::string& part) {
    const std::lock_guard lock(mutex_);
    slots_.remove_if([&](const auto& slot) { return slot->key.find(part) != std::string::npos; });
  }

 private:
  struct Slot {
    std::string key;
    std::mutex mutex;
    std::shared_ptr<const T> value;
  };

  std::shared_ptr<Slot> slot_for(const std::string& key) {
    const std::lock_guard lock(mutex_);
    const auto found = std::find_if(slots_.begin(), slots_.end(),
                                    [&](const auto& slot) { return slot->key == key; });
    if (found != slots_.end()) {
      slots_.splice(slots_.begin(), slots_, found);
    } else {
      slots_.emplace_front(std::make_shared<Slot>())->key = key;
      if (slots_.size() > capacity_) slots_.pop_back();
    }
    return slots_.front();
  }

  std::size_t capacity_;
  std::mutex mutex_;
  std::list<std::shared_ptr<Slot>> slots_;
};

}  // namespace letterstrings
