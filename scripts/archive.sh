# shellcheck shell=bash
# What the scripts that make, prove, release and fetch the archive must agree on. They source this.

# The name of the archive's folder, and of its file without ".tar.xz".
archive_name() { echo "letterstrings-$("$(dirname "${BASH_SOURCE[0]}")/version")-linux-$(uname -m)"; }

# Lists the project's own licences, from the top of the checkout. Arguments are actions for find.
find_licences() { find . -maxdepth 1 \( -iname 'licen[cs]e*' -o -iname 'copying*' \) "$@"; }
