#!/usr/bin/env bash
# FOLDER PACKAGE: installs a package of conda-forge into a folder of its own, unless it is there already.
set -euo pipefail

[[ ! -f $1/fetched ]] || exit 0
command -v micromamba >/dev/null || {
    echo "This needs $2, which Debian 12 does not have. Install micromamba, and run the command again to fetch it from conda-forge." >&2
    exit 1
}
mkdir -p "$(dirname "$1")"
# Tests that run side by side fetch it only once.
exec 9>"$1.lock"
flock 9
[[ ! -f $1/fetched ]] || exit 0
echo "Fetching $2 into $1" >&2
rm -rf "$1"
micromamba create --quiet --yes --prefix "$1" --channel conda-forge "$2" >&2
touch "$1/fetched"
