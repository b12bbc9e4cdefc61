#!/usr/bin/env bash
# Runs apt-get on another suite of the system's Debian mirror. Its lists and downloads go to FOLDER, so the system
# stays as it is. Usage: debian_suite.sh FOLDER deb|deb-src SUITE ARGUMENT...
set -euo pipefail
readonly apt=$1 kind=$2 suite=$3

mkdir -p "$apt"/{lists/partial,archives/partial,empty}
touch "$apt/status"
# shellcheck disable=SC2016 # apt expands this
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m 1 '/debian/$') || {
    echo "apt has no Debian mirror here, so nothing can be fetched from $suite." >&2
    exit 1
}
echo "$kind [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$apt/sources.list"
options=(-qq -o "Dir::Etc::SourceList=$apt/sources.list" -o "Dir::Etc::SourceParts=$apt/empty"
    -o "Dir::State::Lists=$apt/lists" -o "Dir::State::Status=$apt/status" -o "Dir::Cache=$apt"
    -o "APT::Sandbox::User=$(id -un)" -o Debug::NoLocking=1)
apt-get "${options[@]}" update
apt-get "${options[@]}" "${@:4}"
