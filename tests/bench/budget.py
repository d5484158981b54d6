#!/usr/bin/env python3
"""Compares a library under one format and one cap on size with the same library under a budget of that memory.

usage: budget.py MIPSMITH_CLI LIBRARY TARGET FORMAT:CAP... [-- OPTION...]

It also times the first plan against a plain conversion, in CPU seconds, and a later plan.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import fmean

from timing import Command, best_of, run_once

# So that a few lossless textures do not decide the mean.
MOST_DB = 60.0


def figures(command: Command) -> tuple[int, str]:
    """The memory, and cells for it and the scores."""
    outcome = json.loads(subprocess.run([*command, "--json"], check=True, capture_output=True).stdout)
    scores = [min(file["score_db"] or MOST_DB, MOST_DB) for file in outcome["files"]]
    totals = outcome["totals"]
    memory = totals["memory_bytes"]
    return memory, f"{memory / 2**20:.2f} | {fmean(scores):.2f} | {min(scores):.2f} | {totals['below_bar']}"


def main() -> None:
    end = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    if end < 5:
        sys.exit(__doc__)
    cli, library, target, *rivals = sys.argv[1:end]
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch
        convert = [cli, "convert", library, "-t", target, "--device", "cpu", *sys.argv[end + 1 :], "-o"]
        fitted = [*convert, Path(scratch, "fitted"), "--budget"]
        for name, cost in {
            "Converting": run_once([*convert, Path(scratch, "plain")]),
            "The first plan": run_once([*fitted, "100000", "-n"]),
            "A later plan": best_of([*fitted, "99999", "-n"]),
        }.items():
            print(f"{name}: {cost.cpu_seconds:.2f} CPU s, {cost.peak_bytes / 2**20:.0f} MiB", flush=True)
        print("\n| Format, cap |" + " MiB | Mean | Worst | Below the bar |" * 2 + "\n" + "|---" * 9 + "|")
        for rival in rivals:
            name, cap = rival.split(":")
            memory, capped = figures([*convert, Path(scratch, "capped"), "-f", name, "--max-size", cap])
            print(f"| `{name}`, {cap} | {capped} | {figures([*fitted, str(memory / 2**20)])[1]} |", flush=True)


if __name__ == "__main__":
    main()
