#pragma once

#include <functional>
#include <mutex>
#include <vector>

#include "preview/render_command.h"
#include "preview/showing.h"

namespace letterstrings::preview {

/// The user's pointer during one tick, on the stage.
struct Touch {
  std::optional<Vec2> position;
  bool down = false;
};

/// A drag that is being recorded. Each touch becomes a row of a recording, which the world plays as
/// it would the file. It is performed on the opening of a clip, whose script stands still
/// meanwhile. Threads may share one.
class Take {
 public:
  static constexpr int kMostSeconds = 600;

  /// How to render a take by itself.
  struct Setup {
    RenderCommand command;
    Format format = Format::kMp4;
    std::optional<double> duration{};  ///< If the scene gives one.
  };

  /// The plan must not loop.
  Take(std::shared_ptr<const Plan> plan, Setup setup);

  /// A tick for each touch, of which the first is tick `from`. Returns the latest frame.
  Snapshot advance(int from, std::span<const Touch> touches);

  /// Whether the pointer has ever been in it.
  [[nodiscard]] bool is_performed() const;
  /// The command that renders all of the take, once it is saved as `file`.
  [[nodiscard]] std::string command(const std::filesystem::path& file) const;
  [[nodiscard]] std::string recording(char separator) const;
  /// The latest tick, as `trace` prints it.
  [[nodiscard]] std::string trace() const;

 private:
  Setup setup_;
  mutable std::mutex mutex_;
  std::shared_ptr<std::vector<Sample>> samples_;
  Scene scene_;
  World world_;
  Screen screen_;
};

/// What to do if the recording's file exists.
enum class Clash { kAsk, kReplace, kKeepBoth };

/// The latest takes of all tabs, and the file that they are saved to. A take that has to go before
/// the user has saved or discarded it is rescued to a file of its own. Threads may share one.
class TakeShelf {
 public:
  /// `say` gets a line for the user about each rescue.
  TakeShelf(std::filesystem::path file, std::function<void(const std::string&)> say)
      : file_(std::move(file)), say_(std::move(say)) {}

  /// Returns its number. Another take may make way.
  int add(std::shared_ptr<Take> take);
  /// Refuses one that is gone.
  std::shared_ptr<Take> find(int number);
  /// The file that has the take; none if the user must be asked first. A take is written only once.
  std::optional<std::filesystem::path> save(int number, Clash clash);
  void discard(int number);
  /// For when the program ends.
  void rescue_all();

  [[nodiscard]] const std::filesystem::path& file() const { return file_; }

 private:
  struct Entry {
    int number = 0;
    std::shared_ptr<Take> take;
    std::optional<std::filesystem::path> saved_as;
  };

  Entry& entry(int number);
  void rescue(Entry& entry);

  std::filesystem::path file_;
  std::function<void(const std::string&)> say_;
  std::mutex mutex_;
  std::vector<Entry> takes_;  ///< The latest to be used is last.
  int count_ = 0;
};

}  // namespace letterstrings::preview
