#include "text/languages.h"

#include <algorithm>
#include <array>

#include "base/strings.h"

namespace letterstrings {
namespace {

using enum Language::Habit;

constexpr std::string_view kShellKeywords =
    "case do done elif else esac export fi for function if in local readonly return select sudo "
    "then time until while";

constexpr auto kLanguages = std::to_array<Language>({
    {"c h cc cpp cxx c++ hh hpp hxx objc cu", "//", "\"'", "", "",
     kBlockComments | kDirectives | kCapitalTypes,
     "alignas alignof auto break case catch class co_await co_return co_yield concept const "
     "const_cast consteval constexpr constinit continue decltype default delete do dynamic_cast "
     "else enum explicit extern final for friend goto if import inline mutable namespace new "
     "noexcept operator override private protected public reinterpret_cast requires restrict "
     "return sizeof static static_assert static_cast struct switch template this thread_local "
     "throw try typedef typename union using virtual volatile while",
     "bool char double float int int8_t int16_t int32_t int64_t long short signed size_t ssize_t "
     "uint8_t uint16_t uint32_t uint64_t unsigned void wchar_t",
     "false nullptr true"},
    {"rust rs", "//", "\"'", "\"", "", kBlockComments | kLifetimes | kCapitalTypes,
     "as async await break const continue crate dyn else enum extern fn for if impl in let loop "
     "match mod move mut pub ref return self static struct super trait type unsafe use where while",
     "bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize", "false true"},
    {"go golang", "//", "\"'`", "`", "`", kBlockComments,
     "break case chan const continue default defer else fallthrough for func go goto if import "
     "interface map package range return select struct switch type var",
     "any bool byte complex64 complex128 error float32 float64 int int8 int16 int32 int64 rune "
     "string uint uint8 uint16 uint32 uint64 uintptr",
     "false iota nil true"},
    {"python py python3 pyi pycon", "#", "\"'", "", "", kTripleQuotes | kDecorators | kCapitalTypes,
     "and as assert async await break class continue def del elif else except finally for from "
     "global if import in is lambda nonlocal not or pass raise return self try while with yield",
     "bool bytes dict float int list str tuple", "False None True"},
    {"javascript js mjs cjs jsx node typescript ts mts cts tsx", "//", "\"'`", "`", "",
     kBlockComments | kDecorators | kRegexes | kCapitalTypes,
     "abstract as async await break case catch class const continue declare default delete do else "
     "enum export extends finally for from function if implements import in instanceof interface "
     "keyof let namespace new of private protected public readonly return satisfies static super "
     "switch this throw try type typeof var while yield",
     "any bigint boolean never number string symbol unknown void",
     "Infinity NaN false null true undefined"},
    {"java", "//", "\"'", "", "", kBlockComments | kTripleQuotes | kDecorators | kCapitalTypes,
     "abstract assert break case catch class continue default do else enum extends final finally "
     "for if implements import instanceof interface native new package permits private protected "
     "public record return sealed static super switch synchronized this throw throws transient try "
     "var volatile while yield",
     "boolean byte char double float int long short void", "false null true"},
    {"kotlin kt kts", "//", "\"'", "", "",
     kBlockComments | kTripleQuotes | kDecorators | kCapitalTypes,
     "as break by catch class companion const continue do else enum finally for fun if import in "
     "inline interface internal is object open override package private protected public return "
     "sealed super suspend this throw try typealias val var when while",
     "", "false null true"},
    {"swift", "//", "\"", "", "", kBlockComments | kTripleQuotes | kDecorators | kCapitalTypes,
     "actor as async await break case catch class continue default defer do else enum extension "
     "for func guard if import in init is let mutating override private protocol public return "
     "self some static struct switch throw throws try var where while",
     "", "false nil true"},
    {"csharp cs c#", "//", "\"'", "", "", kBlockComments | kTripleQuotes | kDirectives,
     "abstract as async await base break case catch class const continue default do else enum "
     "finally for foreach if in interface internal is namespace new out override private protected "
     "public readonly record ref return sealed static struct switch this throw try using var "
     "virtual while yield",
     "bool byte char decimal double float int long object string void", "false null true"},
    {"ruby rb", "#", "\"'", "", "", kDecorators | kRegexes | kCapitalTypes,
     "and begin break case class def do else elsif end ensure for if in module next not or raise "
     "require rescue return self super then unless until when while yield",
     "", "false nil true"},
    {"sh bash zsh ksh fish shell shellscript", "#", "\"'", "\"'", "'", kBareWords | kCommands,
     kShellKeywords},
    {"console terminal shell-session sh-session shellsession", "#", "\"'", "", "'",
     kBareWords | kCommands | kPrompts, kShellKeywords},
    {"json jsonc json5 jsonl ndjson geojson", "//", "\"'", "", "", kBlockComments | kColonKeys, "",
     "", "false null true"},
    {"toml ini", "#", "\"'", "", "'", kTripleQuotes | kEqualsKeys, "", "", "false inf nan true"},
    {"yaml yml", "#", "\"'", "", "'", kBareWords | kColonKeys | kAnyCase, "", "",
     "false null true ~"},
    {"sql psql pgsql mysql sqlite postgres postgresql", "--", "'\"", "'", "'\"",
     kBlockComments | kAnyCase,
     "add all alter and as asc begin between by cascade case check column commit conflict "
     "constraint create cross default delete desc distinct do drop else end exists explain foreign "
     "from full group having if ilike in index inner insert intersect into is join left like limit "
     "not offset on or order outer over partition primary references returning right rollback "
     "select set table then union unique update using values view when where with",
     "bigint blob bool boolean char date decimal double float int integer interval json jsonb "
     "numeric real serial smallint text timestamp timestamptz uuid varchar",
     "false null true"},
    {.names = "diff patch udiff", .habits = kDiff},
});

}  // namespace

bool is_listed(std::string_view word, std::string_view list) {
  for (std::size_t at = 0; !word.empty() && (at = list.find(word, at)) != std::string_view::npos;
       ++at) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

const Language* language_named(std::string_view name) {
  const std::string lower = lower_case(name);
  const std::vector<std::string> words = split(lower, " \t,:{}");
  if (words.empty()) return nullptr;
  const std::string ending = words.front().substr(words.front().rfind('.') + 1);
  const auto* const found = std::ranges::find_if(
      kLanguages, [&](const Language& language) { return is_listed(ending, language.names); });
  return found == kLanguages.end() ? nullptr : &*found;
}

}  // namespace letterstrings
