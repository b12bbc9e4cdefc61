"""Holds game/playthrough.cpp, as built for another platform, to the one of this build."""
import os
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = ("samples", "docs", "tests/workloads", "tests/stored", "tests/embed", "tests/generated")


def copy_machines(folder):
    """Gives their paths from the folder, which have a space and letters from several code pages."""
    paths = []
    for source in sorted(path for top in FOLDERS for path in (ROOT / top).rglob("*.machine.json")):
        paths.append(Path("Größe 模型") / source.relative_to(ROOT))
        (folder / paths[-1]).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, folder / paths[-1])
    return paths


def play(command, folder, paths, earlier):
    """Goes on from the saves in an earlier result, if there is one, and gives the lines printed."""
    saves = [line.removeprefix("save ") for line in earlier if line.startswith("save ")] or [""] * len(paths)
    given = "".join(f"{path}\n{save}\n" for path, save in zip(paths, saves, strict=True))
    done = subprocess.run(command, cwd=folder, input=given, encoding="utf-8", capture_output=True, check=False)
    if done.returncode != 0:
        raise AssertionError(f"{command} failed:\n{done.stdout[-2000:]}{done.stderr}")
    return done.stdout.splitlines()


def assert_plays_as_this_build(test, command, folder):
    """The second round goes on from the saves that the other side made in the first."""
    native = [os.environ["STATEYARD_PLAYTHROUGH"]]
    paths = copy_machines(folder)
    ours, theirs = [], []
    for _ in range(2):
        ours, theirs = play(native, folder, paths, theirs), play(command, folder, paths, ours)
        machine = ""
        for our_line, their_line in zip(ours, theirs, strict=True):
            machine = our_line if our_line.startswith("machine ") else machine
            test.assertEqual(their_line, our_line, machine)
        test.assertLessEqual({"call", "emit", "fault", "log", "save"}, {line.partition(" ")[0] for line in ours})
