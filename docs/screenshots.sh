#!/usr/bin/env bash
# Follows the tutorial in the real editor, on a display of its own, and saves the manual's pictures. Run by `./dev screenshots`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

scratch=$(mktemp -d)
started=()
trap 'kill "${started[@]}" 2>/dev/null; rm -rf "$scratch"' EXIT
export XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch XDG_RUNTIME_DIR=$scratch STATEYARD_LINK_HOME=$scratch QT_QPA_PLATFORM=xcb

# Without -noreset it starts again whenever the last window closes, and may refuse the next program.
Xvfb -noreset -displayfd 3 -screen 0 1280x1060x24 3>"$scratch/display" 2>/dev/null &
started+=($!)
until [[ -s $scratch/display ]]; do sleep 0.1; done
DISPLAY=:$(<"$scratch/display")
export DISPLAY

# There is no window manager, so the window is sized and given the keyboard here.
open_editor() {
    ../build/bin/stateyard-editor "$@" &
    editor=$!
    started+=("$editor")
    local window
    window=$(xdotool search --sync --onlyvisible --pid "$editor" | tail -1)
    xdotool windowmove "$window" 0 0 windowsize --sync "$window" 1280 800 windowfocus --sync "$window"
    sleep 1
}

close_editor() {
    kill "$editor"
    wait "$editor" || true
    rm -rf "${scratch:?}/Stateyard"
}

keys() {
    xdotool key "$@"
    sleep 0.3
}

write() {
    xdotool type --delay 10 -- "$1"
    sleep 0.3
}

enter() {
    write "$1"
    keys Return
}

click() {
    xdotool mousemove "$1" "$2" click --repeat "${3:-1}" --delay 60 1
    sleep "${4:-0.6}"
}

drag() {
    xdotool mousemove "$1" "$2" mousedown 1 sleep 0.1 mousemove $((($1 + $3) / 2)) $((($2 + $4) / 2)) sleep 0.1 \
        mousemove "$3" "$4" sleep 0.1 mouseup 1
    sleep 0.3
}

picture() {
    import -window root -crop "${2:-1280x800+0+0}" +repage -strip "images/$1.png"
}

# The samples' stages are 480 by 360, and are shown here at 444 pixels across.
click_stage() {
    click $((828 + $1 * 444 / 480)) $((118 + $2 * 444 / 480)) 1 1.2
}

stage_picture() {
    sleep 1.5
    import -window root -crop 438x327+831+121 +repage "$scratch/stage-$1.png"
}

open_editor --theme light
keys ctrl+n
click 400 270 2
enter Patrol
drag 470 270 740 270
enter Chase
write 'see [health > 20'
picture tutorial-label 700x300+230+115
keys alt+Return
enter ']'

drag 740 300 740 450
enter Attack
enter near
write t
enter Patrol
enter 'after 3s'
keys ctrl+a ctrl+g
enter Alive
keys Escape
write f
enter Dead
keys ctrl+f
enter Alive
write t
enter Dead
enter '[health <= 0]'
keys ctrl+f
enter Alive
write T
enter 'hit / health -= 40'
keys ctrl+l
sleep 1
keys ctrl+f
enter health
keys Tab Tab Tab
enter 100
picture tutorial-laid-out

keys F6 Escape F5
click 1060 240
click 1060 206
click 1200 206 1 0.05
picture tutorial-running
close_editor

open_editor --theme light guard.machine.json
keys F5
click 1130 212 1 2
click 1130 249 1 2.5
click 1130 249
click 1130 212 1 1.5
click 1130 249 1 1
keys ctrl+f
enter Chase
keys F9 Escape
click 560 690
picture simulator
close_editor

open_editor --theme light ../samples/light-switch/light-switch.machine.json
keys F5 space
stage_picture 1
close_editor

open_editor --theme light ../samples/keypad-lock/keypad-lock.machine.json
keys F5
sleep 1
write C
sleep 1
write 9
picture keypad-lock-running
write 4
stage_picture 2
close_editor

open_editor --theme light ../samples/adventure/adventure.machine.json
keys alt+2
click_stage 170 200
click_stage 110 200
click_stage 240 210
stage_picture 3
click 1240 94
click_stage 280 200
picture stage-editing
close_editor

open_editor --theme light ../samples/river-crossing/river-crossing.machine.json
keys alt+2
click_stage 90 210
stage_picture 4
close_editor
montage "$scratch"/stage-[1-4].png -tile 2x2 -geometry +6+6 -background none -strip images/stages.png

cp guard.machine.json "$scratch"
printf '%s\n' 'send see' 'wait 1s' 'expect in Attack' >"$scratch/attacks-when-near.scenario"
printf '%s\n' 'returns distance 8' 'send see' 'wait 5s' 'expect in Patrol' >"$scratch/gives-up-when-far.scenario"
printf '%s\n' 'send hit damage=30' 'expect health == 70' >"$scratch/is-hurt.scenario"
open_editor --theme light "$scratch/guard.machine.json"
keys ctrl+t
click 150 268
picture scenarios
close_editor

open_editor --theme light ../samples/tower-defense/tower-defense.machine.json
picture captions 960x664+0+112
keys F5
sleep 8.5
keys F5
picture arena
close_editor

open_editor --theme light ../samples/dungeon
keys alt+2
click_stage 54 150
click_stage 54 150
keys F5 ctrl+f
enter Rat
picture dungeon
keys ctrl+u
sleep 1
picture tuning
close_editor

open_editor --theme light ../samples/dungeon/combat.machine.json
keys ctrl+f
enter Won
keys o
click 140 400
keys Down Return
click 313 400
click 20 332 1 1.5
picture odds 972x700+0+72
close_editor

open_editor --theme light crypt.machine.json
keys F4
sleep 1
click 170 198
click 38 227 1 7.5
picture soft-lock
close_editor

open_editor --theme light ../samples/river-crossing/river-rules.machine.json
keys ctrl+f
enter Solved
keys shift+g
sleep 1
click 180 192 1 1.5
picture unfolded
close_editor

door=$scratch/door.machine.json
../build/bin/stateyard layout ../tests/app/door.machine.json -o "$scratch/base.machine.json"
sed 's/"Locked"/"Bolted"/; s/"3s", "to": "Shut"}/"9s", "to": "Shut"}, {"on": "slam", "to": "Unlocked"}/; /"do": "tries += 1"/d; s/"to": "Unlocked"},$/"to": "Unlocked"}/' \
    "$scratch/base.machine.json" >"$door"
open_editor --theme light "$door"
keys ctrl+shift+p
enter "Compare with another"
sleep 1
xdotool windowfocus --sync "$(xdotool search --sync --onlyvisible --name "Choose the version")"
enter "$scratch/base.machine.json"
sleep 1
picture compare 1203x752+29+0
close_editor

sed 's/"3s"/"1s"/' "$scratch/base.machine.json" >"$scratch/theirs.machine.json"
../build/bin/stateyard merge "$scratch/base.machine.json" "$door" "$scratch/theirs.machine.json" -o "$door" 2>/dev/null || true
open_editor --theme light "$door"
keys ctrl+shift+p
enter "Settle merge"
sleep 1
picture conflicts 1203x752+29+0
close_editor

cp -r ../samples/tower-defense "$scratch"
../build/bin/tower-defense play "$scratch/tower-defense" 2>/dev/null &
game=$!
started+=("$game")
field=$(xdotool search --sync --onlyvisible --pid "$game" | tail -1)
xdotool windowmove "$field" 0 800 windowsize "$field" 1280 260
open_editor --theme light
keys F12 Return
sleep 1
click 40 210 1 5
keys ctrl+f
enter Normal
keys ctrl+u
write 5
keys Return ctrl+F12
sleep 2.5
picture live-link 1280x1060+0+0
close_editor
kill "$game"

open_editor --theme dark ../samples/river-crossing/river-rules.machine.json
picture river-rules-dark
close_editor

# The page is shown after the first crossing.
../build/bin/stateyard export ../samples/river-crossing/river-crossing.machine.json -o "$scratch/river.html"
chromium --no-sandbox --test-type --user-data-dir="$scratch/chromium" --no-first-run --window-position=0,0 \
    --window-size=1280,800 --app="file://$scratch/river.html" 2>/dev/null &
browser=$!
started+=("$browser")
sleep 5
click 130 350 1 1.5
picture web-page
kill "$browser"

cp -r ../runtime/godot "$scratch"
../dev godot --headless --path "$scratch/godot" --import >/dev/null
../dev godot --path "$scratch/godot" --audio-driver Dummy --position 0,0 >/dev/null 2>&1 &
started+=($!)
demo=$(xdotool search --sync --onlyvisible --name 'Stateyard demo' | tail -1)
sleep 3
xdotool windowfocus --sync "$demo" keydown Right sleep 1.2 keyup Right
picture godot-demo 960x540+0+0
