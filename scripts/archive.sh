# shellcheck shell=bash
# What the scripts that make, prove, release and fetch the archive must agree on. They source this.

# The name of the archive's folder, and of its file without ".tar.xz".
archive_name() { echo "letterstrings-$("$(dirname "${BASH_SOURCE[0]}")/version")-linux-$(uname -m)"; }
