#!/usr/bin/env bash
# start.sh KIND FOLDER [release]: builds that game from the machines in the folder, and runs it. It needs STATEYARD_CLI.
set -euo pipefail
games=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$games/../../..
cd "$2"
is_release=${3:+1}

case $1 in
CSharp)
    "$STATEYARD_CLI" export guard.machine.json --adapter -o Guard.cs
    mcs -langversion:7.2 -warn:4 -warnaserror "-define:$([[ $is_release ]] && echo RELEASE || echo DEBUG)" -out:game.exe Guard.cs \
        "$games/Game.cs" "$root"/runtime/unity/Runtime/Core/*.cs
    exec mono game.exe
    ;;
Node)
    "$STATEYARD_CLI" export "$PWD/guard.machine.json" --adapter --format javascript -o guard.mjs
    [[ ! $is_release ]] || export NODE_ENV=production
    exec node --input-type=module -e "import Guard from './guard.mjs'; import { play } from '$games/guards.mjs';
        import { LiveLink } from '$root/runtime/web/node.js'; const link = new LiveLink('Test');
        play(Guard, (name, guard) => link.add(name, guard), () => link.poll());"
    ;;
Browser)
    mkdir node_modules
    cp -r "$root/runtime/web" node_modules/stateyard-web
    ln -s "$root"/tests/node_modules/{vite,playwright-core} node_modules
    cp "$games"/{browser,guards}.mjs "$root/tests/web/chromium.mjs" .
    echo "<title>Test</title><script type=module>import Guard from './guard.machine.json'; import { play } from './guards.mjs';
        import { isPaused, nameInstance } from 'stateyard-web/client';
        play(Guard, (name, guard) => nameInstance(guard, name), () => !isPaused());</script>" >index.html
    exec node browser.mjs
    ;;
Godot)
    cp -r "$root/runtime/godot/addons" "$games/game.gd" .
    printf '%s\n' '[application]' 'config/name="Test"' 'run/flush_stdout_on_print=true' '[editor_plugins]' \
        'enabled=PackedStringArray("res://addons/stateyard/plugin.cfg")' >project.godot
    [[ ! $is_release ]] || printf '%s\n' '[stateyard]' 'live_link=false' >>project.godot
    export XDG_CONFIG_HOME=$PWD/.settings XDG_DATA_HOME=$PWD/.settings
    "$root/tests/tools/godot.sh" --headless --import >/dev/null
    exec "$root/tests/tools/godot.sh" --headless --script game.gd
    ;;
esac
