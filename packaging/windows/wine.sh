#!/usr/bin/env bash
# Runs a Windows program under Wine, in a prefix of its own unless WINEPREFIX is set. Usage: wine.sh PROGRAM ARGUMENT...
set -euo pipefail
readonly cache=${XDG_CACHE_HOME:-$HOME/.cache}/stateyard/windows

export WINEPREFIX=${WINEPREFIX:-$cache/wine} WINEDEBUG=${WINEDEBUG:--all}
# Wine must neither ask to download Mono and Gecko, nor write menu entries, nor wait in a dialog after a crash.
export WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe,winedbg.exe=
# Wine reads the names of files in the locale's encoding.
[[ $(locale charmap) == UTF-8 ]] || export LC_ALL=C.UTF-8
# The DLLs, for a program that is not packaged yet.
runtime=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-file-name=libstdc++-6.dll)")
export WINEPATH=${WINEPATH-"$cache/libraries/bin;$runtime;/usr/x86_64-w64-mingw32/lib"}

# Else Wine's background programs would start with this program's output, and hold it open.
# By default, this Wine says that it is Windows 7.
mkdir -p "$WINEPREFIX"
if wineserver --persistent=30 &>/dev/null; then
    wine winecfg -v win10 &>/dev/null </dev/null
fi
exec wine "$@"
