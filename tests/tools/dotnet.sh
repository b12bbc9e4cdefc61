#!/usr/bin/env bash
# Runs the `dotnet` that is on the PATH, or else the .NET SDK of conda-forge, which goes into the user's cache.
set -euo pipefail
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1

! command -v dotnet >/dev/null || exec dotnet "$@"

readonly home=${XDG_CACHE_HOME:-$HOME/.cache}/stateyard/dotnet
export DOTNET_ROOT=$home/lib/dotnet

"$(dirname "${BASH_SOURCE[0]}")/../../packaging/conda_package.sh" "$home" dotnet-sdk=8
exec "$DOTNET_ROOT/dotnet" "$@"
