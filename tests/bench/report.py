#!/usr/bin/env python3
"""Runs the benchmarks, then prints the race as a table of ratios and holds it to the targets.

Usage: report.py STATEYARD_BENCH [OPTION...]
Without options it runs the race alone, in repetitions that take turns, so that a noisy moment hits all alike.
"""

import json
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

COURSES = ["flat", "nested", "crowd", "busy", "idle"]
ENTRANTS = ["hand", "generated", "msm", "runtime", "batch", "traced", "qt-scxml"]
TARGETS = [
    ("nested/runtime", 1.0, "nested/msm"),
    ("crowd/runtime", 1.0, "crowd/msm"),
    ("nested/runtime", 1.7, "nested/hand"),
    ("crowd/runtime", 1.3, "crowd/hand"),
    ("nested/generated", 1.2, "nested/hand"),
]
RACE_OPTIONS = [
    f"--benchmark_filter=^({'|'.join(COURSES)})/",
    "--benchmark_min_time=0.1",
    "--benchmark_repetitions=9",
    "--benchmark_enable_random_interleaving",
]


def nanoseconds_an_item(results: str) -> dict[str, float]:
    times: dict[str, list[float]] = defaultdict(list)
    for run in json.loads(results)["benchmarks"]:
        if run.get("error_occurred"):
            sys.exit(f"{run['name']}: {run['error_message']}")
        if run["run_type"] == "iteration" and "items_per_second" in run:
            times[run["name"]].append(1e9 / run["items_per_second"])
    return {name: statistics.median(each) for name, each in times.items()}


def cell(times: dict[str, float], course: str, entrant: str) -> str:
    time, hand = times.get(f"{course}/{entrant}"), times.get(f"{course}/hand")
    if time is None:
        return ""
    text = f"{time:,.0f}" if time >= 100 else f"{time:.1f}"
    if hand is None or entrant == "hand":
        return text
    return f"{text} ({time / hand:,.{2 if time < 10 * hand else 0}f}×)"


def print_table(times: dict[str, float]) -> None:
    rows = [[entrant] + [cell(times, course, entrant) for course in COURSES] for entrant in ENTRANTS]
    rows = [row for row in rows if any(row[1:])]
    if rows:
        print("\nNanoseconds a call, and that as a multiple of hand's:\n")
        for row in [[""] + COURSES] + rows:
            print(f"{row[0]:10}" + "".join(f"{text:>18}" for text in row[1:]))
        print()
    for name, most, other in TARGETS:
        if name in times and other in times:
            ratio = times[name] / times[other]
            print(f"{name} is {ratio:.2f} × {other}; at most {most}: {'met' if ratio <= most else 'MISSED'}")


def main(bench: str, *options: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder, "results.json")
        if not options:
            print("Racing, which takes about a minute.", flush=True)
        ran = subprocess.run([bench, *(options or RACE_OPTIONS), f"--benchmark_out={results}"],
                             capture_output=not options, text=True, check=False)
        if ran.returncode != 0:
            sys.exit(ran.stderr or ran.returncode)
        # Options such as --help run nothing.
        if results.exists() and results.stat().st_size > 0:
            print_table(nanoseconds_an_item(results.read_text(encoding="utf-8")))


if __name__ == "__main__":
    main(*sys.argv[1:])
