#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "script/script_vars.h"

/// What the cards of "card" and "cards" hold. When they come and go is the compiler's business.
/// Each `place` is the command's.
namespace letterstrings {

/// The command's card, with its markup read, its placeholders filled in and its files found. A file
/// of code that it reads is added to `code_files`.
Card card_of(const command::ShowCard& shown, const ScriptVars& vars, const ScriptContext& context,
             const Place& place, std::set<std::string>& code_files);

/// The cards of the storyboard or the changelog, or else one for each value of the var "item".
std::vector<Card> scene_cards(const ScriptVars& vars, const ScriptContext& context,
                              const Place& place);

/// The entrances that the cards which state none take in turn.
std::vector<CardEntrance> entrances_to_deal(const command::ShowCards& shown,
                                            std::span<const Card> cards);

/// Finds the length of the card's video, or the roles of its code. All of a listing is coloured at
/// once, since a comment or a string may span two of its parts.
void examine_body(Card& card, const ScriptContext& context);

}  // namespace letterstrings
