#!/usr/bin/env bash
# Runs the `dotnet` that is on the PATH, or else the .NET SDK of conda-forge, which goes into the user's cache.
set -euo pipefail
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1

! command -v dotnet >/dev/null || exec dotnet "$@"

readonly home=${XDG_CACHE_HOME:-$HOME/.cache}/stateyard/dotnet
export DOTNET_ROOT=$home/lib/dotnet

fetch() {
    command -v micromamba >/dev/null || {
        echo "The tests of the Unity package need the .NET SDK 8. Install it, or install micromamba to have it fetched." >&2
        exit 1
    }
    echo "Fetching the .NET SDK into $home" >&2
    rm -rf "$home"
    micromamba create --quiet --yes --prefix "$home" --channel conda-forge dotnet-sdk=8 >&2
    touch "$home/fetched"
}

if [[ ! -f $home/fetched ]]; then
    mkdir -p "$(dirname "$home")"
    { flock 9 && { [[ -f $home/fetched ]] || fetch; }; } 9>"$home.lock"
fi
exec "$DOTNET_ROOT/dotnet" "$@"
