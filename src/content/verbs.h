#pragma once

#include <span>

#include "content/kinds.h"
#include "content/tokens.h"

/// Whether an item says by itself what happened.
namespace letterstrings {

/// As "Add tabs" and "Never block" do.
bool starts_with_verb(std::span<const Token> tokens);

/// With a verb at its start, or with words such as "now" anywhere.
bool tells_of_change(std::span<const Token> tokens);

/// Whether the item would mislead without the verb of its heading.
bool needs_verb(std::span<const Token> tokens, const Rubric& rubric);

}  // namespace letterstrings
