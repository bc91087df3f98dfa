#pragma once

#include <memory>
#include <string>

namespace CLI {  // NOLINT(readability-identifier-naming): CLI11's own.
class FormatterBase;
}

namespace letterstrings {

/// CLI11's own layout differs between its releases, and packaging/completion.bash reads this one.
/// `synopsis` follows "Usage: ", and meanings start `indent` columns in.
std::shared_ptr<CLI::FormatterBase> help_formatter(std::string synopsis, std::size_t indent);

}  // namespace letterstrings
