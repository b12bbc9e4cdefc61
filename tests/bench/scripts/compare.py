#!/usr/bin/env python3
"""compare.py STATEYARD times the NPC in JavaScript and in GDScript, each implementation in a process of its own."""
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
TESTS = HERE.parents[1]
NPC = TESTS / "workloads/guard.machine.json"
FRAMES = 300
REPETITIONS = 5


def compare(title, units, commands):
    times = {name: [] for name in commands}
    sums = {}
    for _ in range(REPETITIONS):
        for name, command in commands.items():
            time, sums[name] = subprocess.check_output(list(map(str, command))).split()
            times[name].append(float(time))
    if len(set(sums.values())) > 1:
        sys.exit(f"{title}: the implementations give different results: {sums}")
    first = statistics.median(next(iter(times.values())))
    print(f"{title}, {units} units")
    for name, all_times in times.items():
        print(f"  {name:10}{statistics.median(all_times):8.0f} ns{statistics.median(all_times) / first:8.2f}")


with tempfile.TemporaryDirectory() as folder:
    for ending in ("js", "gd"):
        subprocess.check_call([sys.argv[1], "export", NPC, "-o", f"{folder}/guard.{ending}"])
    Path(folder, "package.json").write_text('{"type": "module"}')
    Path(folder, "project.godot").touch()
    for script in HERE.glob("*.gd"):
        shutil.copy(script, folder)

    def in_node(units, *names):
        node = ["node", HERE / "level.mjs"]
        compare("JavaScript", units, {name: [*node, name, units, FRAMES, folder] for name in names})

    in_node(10_000, "hand", "generated")
    in_node(1000, "hand", "generated", "xstate")
    godot = [TESTS / "tools/godot.sh", "--headless", "--no-header", "--path", folder, "--script", "level.gd", "--"]
    compare("GDScript", 1000, {name: [*godot, name, 1000, FRAMES] for name in ("hand", "generated")})
