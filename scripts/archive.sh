# shellcheck shell=bash
# What the scripts that make, prove, release and fetch the archive must agree on. They source this.

# The name of the archive's folder, and of its file without ".tar.xz".
archive_name() { echo "letterstrings-$("$(dirname "${BASH_SOURCE[0]}")/version")-linux-$(uname -m)"; }

# Lists the project's own licences, from the top of the checkout. Arguments are actions for find.
find_licences() { find . -maxdepth 1 \( -iname 'licen[cs]e*' -o -iname 'copying*' \) "$@"; }

# Downloads source packages, given as NAME or NAME=VERSION, into the current folder. It works on a
# private copy of apt's sources, so it needs no root and the system's stay as they are.
download_sources() (
  state=$(mktemp -d)
  trap 'rm -rf "$state"' EXIT
  mkdir -p "$state"/{lists/partial,sources}
  for list in /etc/apt/sources.list /etc/apt/sources.list.d/*.{list,sources}; do
    [[ ! -f $list ]] || sed -E 's/^deb /deb-src /; s/^Types:.*/Types: deb-src/' "$list" >"$state/sources/${list##*/}"
  done
  apt=(apt-get -q -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$state/sources"
    -o Dir::State::Lists="$state/lists" -o Dir::Cache="$state" -o Debug::NoLocking=1)
  "${apt[@]}" update || echo "warning: apt-get update failed; trying the lists that came" >&2
  "${apt[@]}" source --download-only --only-source "$@"
)

# debian_root FOLDER RELEASE [OPTION]... installs a minimal Debian there, unless an earlier run did.
# The folder gets its name only when it is complete, so an interrupted run is never taken for one.
debian_root() {
  [[ ! -d $1 ]] || return 0
  rm -rf "$1.part"
  mkdir -p "$1.part"
  unshare --mount debootstrap --variant=minbase "${@:3}" "$2" "$1.part"
  mv "$1.part" "$1"
}
