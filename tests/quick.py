#!/usr/bin/env python3
"""Builds and runs the tests that are nearest to one changed file. `./dev quick FILE` calls it."""
import json
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build-quick"

# Any other folder's tests are in the folder of the same name under tests/.
TESTS_OF = {
    "runtime": "runtime/*_test.cpp",
    "core/ir": "runtime/*_test.cpp",
    "core/lower": "runtime/*_test.cpp",
    "core/bytecode": "runtime/*_test.cpp",
    "core/load": "runtime/reload_test.cpp",
    "core/support": "core/format/*.cpp",
    "core/json": "core/format/*.cpp",
    "core/files": "app/lost_work_test.cpp",
    "core/explore": "core/check/*.cpp",
    "core/generate": "generated/output_test.cpp generated/compilers_test.cpp",
    "core/link": "live/protocol_test.cpp live/link_test.cpp",
    "app/capi": "embed/c_*_test.cpp",
    "app/gui": "editor/storage_test.cpp",
    "app/towers": "samples/tower_defense/*.cpp",
    "samples/tower-defense": "samples/tower_defense/*.cpp",
    "samples/tower-defense/arena": "editor/arena_test.cpp",
    "editor": "editor/canvas_test.cpp",
    "editor/actions": "editor/finding_test.cpp editor/keyboard_test.cpp",
    "editor/check_panel": "editor/checking_test.cpp",
    "editor/document": "editor/arranging_test.cpp editor/clipboard_test.cpp",
    "editor/fields": "editor/typing_test.cpp",
    "editor/storage": "editor/files_test.cpp editor/importing_test.cpp",
    "editor/inspector": "editor/inspector_test.cpp",
    "editor/live": "live/editor_test.cpp",
    "editor/panels": "editor/inspector_test.cpp editor/keyboard_test.cpp",
    "editor/render": "editor/picture_test.cpp editor/exporting_test.cpp",
    "editor/run": "editor/playback_test.cpp editor/scenarios_test.cpp",
    "editor/run_panels": "editor/time_travel_test.cpp",
    "editor/stage_panel": "editor/stage_test.cpp",
    "editor/window": "editor/desktop_test.cpp",
    "editor/workspace": "editor/exporting_test.cpp editor/scenarios_test.cpp",
    "editor/world": "editor/arena_test.cpp",
}
# Each takes from ten seconds to a minute. `./dev test` runs them.
SLOW = ["Differential.*", "Crowd.EachMemberDoes*", "*/AgainstBruteForce.*", "Recording.AnyRun*",
        "Recording.GoingBackToAnyMoment*", "TowerStudy.TheResults*", "Limits.MoreThan*"]


def test_files_for(changed):
    if changed.name.endswith("_test.cpp"):
        return [ROOT / changed]
    for folder in changed.parents:
        mirror = folder if folder.parts[:1] == ("tests",) else "tests" / folder
        patterns = TESTS_OF.get(folder.as_posix(), "").split()
        found = [path for pattern in patterns for path in (ROOT / "tests").glob(pattern)]
        if found := found or list((ROOT / mirror).glob("*_test.cpp")):
            return found
    sys.exit(f"No tests are known for {changed}. Add its folder to tests/quick.py.")


def main(name):
    if not Path(name).is_file() or ROOT not in Path(name).resolve().parents:
        sys.exit(f"{name} is not a file of this project.")
    files = test_files_for(Path(name).resolve().relative_to(ROOT))
    suites = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        if Path(entry["file"]) in files:
            program = re.search(r"CMakeFiles/(\w+)\.dir/", entry["command"])[1]
            text = Path(entry["file"]).read_text(encoding="utf-8")
            suites.setdefault(program, set()).update(re.findall(r"^TEST(?:_[FP])?\((\w+)", text, re.MULTILINE))
    if not suites:
        sys.exit(f"This build has none of the tests for {name}.")
    if subprocess.run(["cmake", "--build", BUILD, "--target", *suites], check=False).returncode != 0:
        return 1
    cores = os.cpu_count()
    slow = [] if name.endswith("_test.cpp") else SLOW
    failed = False
    for program, names in suites.items():
        chosen = ":".join(f"{suite}.*:*/{suite}.*" for suite in names) + "-" + ":".join(slow)
        shards = [subprocess.Popen([BUILD / "tests" / program, "--gtest_brief=1", f"--gtest_filter={chosen}"],
                                   env={**os.environ, "GTEST_TOTAL_SHARDS": str(cores), "GTEST_SHARD_INDEX": str(one)})
                  for one in range(cores)]
        failed = any([shard.wait() != 0 for shard in shards]) or failed
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else "Usage: ./dev quick FILE")
