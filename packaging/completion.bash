# shellcheck shell=bash
# Completion for letterstrings. Commands, flags and choices are read from --help, so they are always
# those of the installed release. With nothing to offer, bash completes file names.

_letterstrings() {
  local program=${1/#\~\//$HOME/} word=$2 previous=$3 words
  # bash splits --theme=night at the sign.
  if [[ $previous == = ]] && ((COMP_CWORD > 2)); then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi

  if ((COMP_CWORD == 1)); then
    words="--help --version $("$program" --help 2>/dev/null |
      awk '/^Commands:/ { on = 1; next } !NF { on = 0 } on && /^  [a-z]/ { print $1 }')"
  else
    words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | awk -v word="$word" -v previous="$previous" '
      /^  -/ {
        mine = 0
        for (i = 1; $i ~ /^-/; i++) { sub(/,$/, "", $i); flags = flags " " $i; if ($i == previous) mine = 1 }
        if (mine && $i ~ /^[A-Z][^a-z]*$/) value = $i
      }
      /^  -/ || /^    / { if (mine) text = text " " $0 }
      END {
        if (value == "NAME" && match(text, /\([^()]*\)$/)) {
          text = substr(text, RSTART + 1, RLENGTH - 2); gsub(/,/, "", text); print text
        } else if (NR && value == "" && word ~ /^-/) print flags, "--help"
      }')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _letterstrings letterstrings
