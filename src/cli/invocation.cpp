#include "cli/invocation.h"

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <algorithm>
#include <memory>

#include "base/parallel.h"
#include "base/strings.h"
#include "base/typed.h"
#include "base/version.h"
#include "cli/usage.h"

namespace letterstrings {
namespace {

/// CLI11's own layout differs between its releases, and packaging/completion.bash reads this one.
class HelpFormatter final : public CLI::Formatter {
 public:
  /// `synopsis` follows "Usage: ", and meanings start `indent` columns in.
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

std::string examples_of(std::span<const CommandUsage> usages) {
  std::string text = "Examples:\n";
  for (const CommandUsage& usage : usages) {
    for (const std::string& example : usage.examples) text += "  letterstrings " + example + '\n';
  }
  return text;
}

std::string general_help() {
  CLI::App app{std::string(kAbout)};
  app.set_help_flag();
  app.formatter(std::make_shared<HelpFormatter>("letterstrings COMMAND [SCENE] [FLAGS]", 11));
  for (const CommandUsage& command : commands()) {
    app.add_subcommand(command.name, command.summary)->group("Commands");
  }
  app.footer(examples_of(commands()) +
             "\n\"letterstrings COMMAND --help\" lists a command's flags, and \"letterstrings "
             "--version\" the release.\n");
  return app.help();
}

/// One command's flags. It is no subcommand to CLI11, since one of those stops reading at "--" and
/// at "++", and leaves the rest to its parent.
class CommandParser {
 public:
  explicit CommandParser(const CommandUsage& command)
      : command_(&command), app_(command.summary + ".") {
    app_.allow_extras();
    app_.get_help_ptr()->group("");
    app_.formatter(std::make_shared<HelpFormatter>(
        fmt::format("letterstrings {} {} [FLAGS]", command.name, command.operands), 30));
    app_.footer(examples_of({&command, 1}));
    for (const Flag& flag : command.flags) add(flag, "Flags");
    if (!command.takes_scene) return;
    for (const Flag& flag : scene_flags()) add(flag, "Scene flags, which override the scene file");
  }

  [[nodiscard]] std::string help() const { return app_.help(); }

  Invocation parse(std::span<const std::string> words) {
    try {
      app_.parse(guarded_and_reversed(words));
    } catch (const CLI::CallForHelp&) {
      return {.message = help()};
    } catch (const CLI::Error& error) {
      refuse({}, "{}", error.what());
    }
    Invocation call{.command = command_->name, .operands = operands(), .jobs = available_cores()};
    apply_flags(call);
    const std::size_t most = command_->operands.ends_with("...")
                                 ? SIZE_MAX
                                 : std::min<std::size_t>(1, command_->operands.size());
    if (call.operands.size() > most) {
      refuse({},
             "unexpected {}; put quotes round a value with spaces in it, and -o before an output",
             in_quotes(call.operands[most].string()));
    }
    return call;
  }

 private:
  void add(const Flag& flag, const std::string& group) {
    const std::string names =
        (flag.letter == 0 ? "" : fmt::format("-{},", flag.letter)) + "--" + flag.name;
    CLI::Option* option = flag.value.empty()
                              ? app_.add_flag(fmt::format("{},--no-{}{{false}}", names, flag.name))
                              : app_.add_option(names)->expected(1)->type_name(flag.value);
    option->take_all()->group(group)->description(flag.help)->option_text(flag.signature());
    flags_.push_back(&flag);
  }

  /// The option that the whole word names, if any.
  [[nodiscard]] const CLI::Option* option_named(const std::string& word) const {
    return word.starts_with('-') ? app_.get_option_no_throw(word) : nullptr;
  }

  /// CLI11 would take the next flag for a value that was left out, and "--text=" for "--text". It
  /// reads from the back.
  [[nodiscard]] std::vector<std::string> guarded_and_reversed(
      std::span<const std::string> words) const {
    std::vector<std::string> result;
    for (std::size_t i = 0; i < words.size(); ++i) {
      const std::string& word = words[i];
      const bool empty_value = word.starts_with("--") && word.ends_with('=');
      const std::string name = word.substr(0, word.size() - (empty_value ? 1 : 0));
      const CLI::Option* option = option_named(name);
      if (option == nullptr || option->get_expected_min() == 0) {
        result.push_back(word);
      } else if (empty_value) {
        result.insert(result.end(), {name, ""});
      } else if (++i < words.size() && (words[i] == "-h" || option_named(words[i]) == nullptr)) {
        result.insert(result.end(), {name, words[i]});
      } else {
        refuse({name}, "its value ({}) is missing", option->get_type_name());
      }
    }
    std::reverse(result.begin(), result.end());
    return result;
  }

  /// A positional of CLI11's would take the stray "-5" for a file, and split the name "[a,b]".
  [[nodiscard]] std::vector<std::filesystem::path> operands() const {
    std::vector<std::filesystem::path> files;
    bool only_operands = false;
    for (const std::string& word : app_.remaining()) {
      if (word == "--" && !std::exchange(only_operands, true)) continue;
      if (word.size() > 1 && word.front() == '-' && !only_operands) refuse_unknown_flag(word);
      files.emplace_back(word);
    }
    return files;
  }

  /// CLI11's callbacks would run before --help and unknown flags are seen, and in 2.5 are given
  /// "%%" after the value "{}". Its switches would take any number for "true".
  void apply_flags(Invocation& call) const {
    for (const Flag* flag : flags_) {
      std::vector<std::string> values = app_.get_option("--" + flag->name)->results();
      if (values.empty()) continue;
      if (flag->value.empty()) {
        const std::optional<bool> on = to_switch(values.back());
        if (!on) refuse({"--" + flag->name}, "this is a switch, and takes no value");
        values = {*on ? "true" : "false"};
      }
      flag->apply(call, values);
    }
  }

  [[noreturn]] void refuse_unknown_flag(const std::string& word) const {
    const std::string name = word.substr(0, word.find('='));
    for (const Key& key : all_keys()) {
      if (command_->takes_scene &&
          key.name.ends_with("." + name.substr(std::min<std::size_t>(2, name.size())))) {
        refuse({}, "unknown flag {}; did you mean \"--set {}=...\"?", in_quotes(name), key.name);
      }
    }
    std::vector<std::string> names;
    for (const CLI::Option* option : app_.get_options()) {
      for (const std::string& whole : option->get_lnames()) names.push_back("--" + whole);
      if (option == app_.get_help_ptr()) continue;
      for (const std::string& letter : option->get_snames()) names.push_back("-" + letter);
    }
    if (const std::optional<std::string> nearest = nearest_name(name, names);
        nearest && name.size() > 2) {
      refuse({}, "unknown flag {}; did you mean \"{}\"?", in_quotes(name), *nearest);
    }
    refuse({}, "unknown flag {}; \"letterstrings {} --help\" lists the flags", in_quotes(name),
           command_->name);
  }

  const CommandUsage* command_;
  CLI::App app_;
  std::vector<const Flag*> flags_;
};

}  // namespace

Invocation read_command_line(std::span<const std::string> words) {
  if (words.empty())
    refuse({}, "no command is given; try \"letterstrings render\" or \"letterstrings --help\"");
  const std::string& first = words.front();
  if (first == "--version" || first == "-V")
    return {.message = fmt::format("letterstrings {}\n", program_version())};
  if (first == "--manual") return {.message = manual_page()};
  const bool wants_help = first == "--help" || first == "-h" || first == "help";
  if (wants_help && words.size() == 1) return {.message = general_help()};
  const CommandUsage command = row_named(words[wants_help ? 1 : 0], commands(), "command", {});
  CommandParser parser(command);
  if (wants_help) return {.message = parser.help()};
  return parser.parse(words.subspan(1));
}

}  // namespace letterstrings
