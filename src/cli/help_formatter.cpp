#include "cli/help_formatter.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "base/strings.h"

namespace letterstrings {
namespace {

class HelpFormatter final : public CLI::Formatter {
 public:
  HelpFormatter(std::string synopsis, std::size_t indent) : synopsis_(std::move(synopsis)) {
    column_width(indent);
  }

  /// CLI11 2.5 would reflow the description and the examples.
  std::string make_help(const CLI::App* app, std::string /*name*/,
                        CLI::AppFormatMode mode) const override {
    return fmt::format("Usage: {}\n\n{}\n{}{}\n{}", synopsis_, app->get_description(),
                       make_groups(app, mode), make_subcommands(app, mode), app->get_footer());
  }

  std::string make_subcommand(const CLI::App* command) const override {
    return entry(command->get_name(), command->get_description());
  }

  std::string make_option(const CLI::Option* option, bool /*is_positional*/) const override {
    return entry(option->get_option_text(), option->get_description());
  }

 private:
  /// A term, and its meaning wrapped in a column beside it.
  [[nodiscard]] std::string entry(const std::string& term, const std::string& meaning) const {
    constexpr std::size_t kWidth = 99;
    std::string text = fmt::format("  {:{}}", term, get_column_width() - 3);
    std::size_t used = text.size();
    for (const std::string& word : split(meaning, " ")) {
      if (used + 1 + word.size() > kWidth) {
        used = get_column_width() - 1;
        text += '\n' + std::string(used, ' ');
      }
      text += ' ' + word;
      used += 1 + word.size();
    }
    return text + '\n';
  }

  std::string synopsis_;
};

}  // namespace

std::shared_ptr<CLI::FormatterBase> help_formatter(std::string synopsis, std::size_t indent) {
  return std::make_shared<HelpFormatter>(std::move(synopsis), indent);
}

}  // namespace letterstrings
