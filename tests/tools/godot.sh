#!/usr/bin/env bash
# Runs $GODOT, or else the Godot 4 of Debian's unstable suite. That one is unpacked with its libraries into the user's
# cache, and started through its own loader, so the system stays as it is.
set -euo pipefail

[[ -z ${GODOT:-} ]] || exec "$GODOT" "$@"

readonly home=${XDG_CACHE_HOME:-$HOME/.cache}/stateyard/godot

fetch() {
    local apt=$home/apt archive
    echo "Fetching Godot 4 into $home. To use your own, set GODOT to its path." >&2
    rm -rf "$apt" "$home/unpacking"
    mkdir -p "$home/unpacking"
    # Godot loads the libraries of X11 and OpenGL only when it opens a window.
    "$(dirname "${BASH_SOURCE[0]}")/../../packaging/debian_suite.sh" "$apt" deb sid install --download-only \
        --no-install-recommends godot libgl1 libglx-mesa0 libxcursor1 libxi6 libxinerama1 libxrandr2 libxkbcommon0 >&2
    for archive in "$apt"/archives/*.deb; do
        dpkg -x "$archive" "$home/unpacking"
    done
    mv "$home/unpacking" "$home/root"
    rm -rf "$apt"
}

if [[ ! -d $home/root ]]; then
    mkdir -p "$home"
    # Tests that run side by side fetch it only once.
    { flock 9 && { [[ -d $home/root ]] || fetch; }; } 9>"$home/lock"
fi
libraries=$home/root/usr/lib/$(uname -m)-linux-gnu
GODOT_SILENCE_ROOT_WARNING=1 exec "$libraries"/ld-linux-*.so.? --library-path "$libraries:$libraries/pulseaudio" "$home/root/usr/bin/godot" "$@"
