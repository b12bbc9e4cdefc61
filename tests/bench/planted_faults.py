#!/usr/bin/env python3
"""planted_faults.py STATEYARD plants one fault at a time in three machines, and gives Check ten seconds for each."""
import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NPC = "tests/workloads/guard.machine.json"
TOWER = "samples/tower-defense/tower-defense.machine.json"
DUNGEON = "samples/dungeon/dungeon.machine.json"
ERROR, LOOP, LOCK, INVARIANT = "runtime-error", "endless-loop", "soft-lock", "invariant"

# The machine, the kind of finding, the text and what replaces it, and perhaps a used file that has the text.
# Without a text, the replacement is an invariant that does not hold.
FAULTS = [
    (NPC, ERROR, '"ammo == 0"', '"ammo == 0 && distance > 5"'),
    (NPC, ERROR, "(waypoint + 1) % 4", "(waypoint + 1) % 5"),
    (NPC, ERROR, '"ammo = 4"', '"ammo = health < 10 ? 5 : 4"'),
    (NPC, ERROR, "repath(distance)", "repath(100 / distance)"),
    (NPC, ERROR, "bark(randomInt(0, 2))", "bark(12 % (health - 37))"),
    (NPC, ERROR, "play('reload')", "bark(6 % (3 - waypoint))"),
    (NPC, INVARIANT, None, "!(In('Flee') && In('Angry'))"),
    (NPC, INVARIANT, None, "!(In('Reload') && In('Angry') && waypoint == 3)"),
    (NPC, INVARIANT, None, "!(In('Rest') && stamina == 0 && health == 0)"),
    (NPC, LOOP, "distance > 22", "distance > 14"),
    (NPC, LOOP, "anger < 30", "anger < 46"),
    (NPC, LOOP, "stamina > 50", "stamina > 19"),
    (NPC, LOCK, '"after": "0.7s"', '"after": "0.7s", "if": "false"'),
    (TOWER, ERROR, "clamp(distanceTo(enemy), 0, 1000) / range", "range / clamp(distanceTo(enemy), 0, 1000)"),
    (TOWER, ERROR, "clamp(distanceTo(enemy), 0, 1000)", "distanceTo(enemy)"),
    (TOWER, ERROR, "energy += 2", "energy += 40 % energy"),
    (TOWER, ERROR, "throwTrap(target)", "throwTrap(target % (enemiesInRange - 8))"),
    (TOWER, INVARIANT, None, "energy > 0"),
    (TOWER, INVARIANT, None, "!(In('Silent') && energy < 20)"),
    (TOWER, LOOP, "enemiesInRange < 8", "enemiesInRange <= 8"),
    (TOWER, LOOP, '"after": "reloadTime"', '"if": "reloadTime < 1"'),
    (TOWER, LOCK, '"health <= 0"', '"health <= 0 && false"'),
    (DUNGEON, ERROR, "might = 2", "might = 3"),
    (DUNGEON, ERROR, "foeHp -= might", "foeHp -= might + 0 % (hp - 1)", "combat"),
    (DUNGEON, ERROR, "foeHp = toughness", "foeHp = toughness + 0 % (might - 2)", "combat"),
    (DUNGEON, INVARIANT, None, "!(bag.has('crown') && !bag.has('sword'))"),
    (DUNGEON, INVARIANT, None, "!(inLair && hp == 1)"),
    (DUNGEON, LOOP, "might == 1 && bag.has('sword')", "might >= 1 && bag.has('sword')"),
    (DUNGEON, LOOP, '"!near"', '"!near || hp == 2"', "guard"),
    (DUNGEON, LOCK, '"bag.delete(key)"', '"bag.clear()"', "door"),
    (DUNGEON, LOCK, "bag.add(reward)", "if (!bag.has('sword')) bag.add(reward)", "quest"),
    (DUNGEON, LOCK, "raise('woke')", "raise('woke'); bag.delete('ironKey')"),
]


def plant(folder, machine, kind, text, replacement, used=None):
    path = Path(shutil.copytree((ROOT / machine).parent, folder / "copy")) / Path(machine).name
    changed = path.with_name(f"{used}.machine.json") if used else path
    whole = changed.read_text()
    if text is None:
        whole = json.dumps(json.loads(whole) | {"invariants": [replacement]})
    elif text not in whole:
        sys.exit(f"{changed.name} no longer has {text}")
    # The NPC has no goal of its own.
    if machine == NPC and kind == LOCK:
        whole = whole.replace('"name": "Patrol"', '"name": "Patrol", "staysReachable": true')
    changed.write_text(whole.replace(text, replacement) if text else whole)
    return path


found = 0
for fault in FAULTS:
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.argv[1], "check", plant(Path(scratch), *fault), "--json", "--time", "10"]
        began = time.monotonic()
        result = json.loads(subprocess.run(command, capture_output=True).stdout)
        seconds = time.monotonic() - began
    lines = [len(one["scenario"]) for one in result["findings"] if one["kind"] == fault[1]]
    found += bool(lines)
    outcome = f"{min(lines)} lines" if lines else "cannot happen" if result["complete"] else "undecided"
    print(f"{Path(fault[0]).parent.name:14}{fault[1]:14}{seconds:5.1f} s  {outcome:14}{fault[3]}", flush=True)
print(f"Found {found} of {len(FAULTS)}.")
