#!/usr/bin/env python3
"""Runs the benchmarks, then prints those of running machines as tables of ratios, and holds them to the aims.

Usage: report.py STATEYARD_BENCH [OPTION...]
Without options it runs only those, in repetitions that take turns, so that a noisy moment hits all alike.
"""

import json
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

WORKLOADS = ["npc", "player", "flat", "nested", "crowd", "busy", "idle"]
IMPLEMENTATIONS = ["hand", "generated", "runtime", "batch", "2-threads", "traced", "msm", "statechart", "qt-scxml"]
TARGETS = [
    ("npc/generated", 1.2, "npc/hand"),
    ("npc/runtime", 4.0, "npc/hand"),
    ("npc/batch", 2.0, "npc/hand"),
    ("busy/generated", 1.5, "busy/hand"),
    ("busy/runtime", 4.0, "busy/hand"),
    ("nested/runtime", 1.0, "nested/msm"),
    ("crowd/runtime", 1.0, "crowd/msm"),
    ("nested/runtime", 1.7, "nested/hand"),
    ("crowd/runtime", 1.3, "crowd/hand"),
    ("nested/generated", 1.2, "nested/hand"),
]
USUAL_OPTIONS = [
    f"--benchmark_filter=^({'|'.join(WORKLOADS)})/",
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
            times[run["name"].removesuffix("/real_time")].append(1e9 / run["items_per_second"])
    return {name: statistics.median(each) for name, each in times.items()}


def cell(times: dict[str, float], workload: str, implementation: str) -> str:
    time, hand = times.get(f"{workload}/{implementation}"), times.get(f"{workload}/hand")
    if time is None:
        return ""
    text = f"{time:,.0f}" if time >= 100 else f"{time:.1f}"
    if hand is None or implementation == "hand":
        return text
    return f"{text} ({time / hand:,.{2 if time < 10 * hand else 0}f}×)"


def print_table(times: dict[str, float]) -> None:
    rows = [[one] + [cell(times, workload, one) for workload in WORKLOADS] for one in IMPLEMENTATIONS]
    rows = [row for row in rows if any(row[1:])]
    if rows:
        print("\nNanoseconds a call, or a unit's frame, and that as a multiple of hand's:\n")
        for row in [[""] + WORKLOADS] + rows:
            print(f"{row[0]:10}" + "".join(f"{text:>16}" for text in row[1:]))
        print()
    for name, most, other in TARGETS:
        if name in times and other in times:
            ratio = times[name] / times[other]
            print(f"{name} is {ratio:.2f} × {other}; at most {most}: {'met' if ratio <= most else 'MISSED'}")


def print_sizes(results: str) -> None:
    sizes = {run["name"].removesuffix("/real_time"): run["bytes"] for run in json.loads(results)["benchmarks"]
             if run["run_type"] == "iteration" and run["name"].split("/")[0] in WORKLOADS and "bytes" in run}
    if sizes:
        print("\nBytes a unit: " + ", ".join(f"{name} {size:.0f}" for name, size in sorted(sizes.items())))


def main(bench: str, *options: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder, "results.json")
        if not options:
            print("Measuring, which takes about two minutes.", flush=True)
        ran = subprocess.run([bench, *(options or USUAL_OPTIONS), f"--benchmark_out={results}"],
                             capture_output=not options, text=True, check=False)
        if ran.returncode != 0:
            sys.exit(ran.stderr or ran.returncode)
        # Options such as --help run nothing.
        if results.exists() and results.stat().st_size > 0:
            text = results.read_text(encoding="utf-8")
            print_table(nanoseconds_an_item(text))
            print_sizes(text)


if __name__ == "__main__":
    main(*sys.argv[1:])
