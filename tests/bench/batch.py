#!/usr/bin/env python3
"""Times a library's conversion to BC7 with mips, and the same again with nothing changed.

usage: batch.py MIPSMITH_CLI CORPUS [COUNT...]

Each library is links to the corpus's PNG files in turn. The ideal is every core working through the
same files at the speed that one thread reaches, by its CPU time.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import best_of, run_once

OPTIONS = ("-f", "bc7", "-q", "normal", "--device", "cpu")


def make_library(folder: Path, pictures: list[Path], count: int) -> Path:
    for number in range(count):
        picture = pictures[number % len(pictures)]
        link = folder / str(number // len(pictures)) / picture.parent.name / picture.name
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(picture)
    return folder


def megapixels(cli: Path, library: Path, output: Path) -> float:
    command = [cli, "convert", library, "-o", output, *OPTIONS, "--json"]
    files = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["files"]
    return sum(file["width"] * file["height"] for file in files) / 1e6


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    cli = Path(sys.argv[1])
    pictures = sorted(Path(sys.argv[2]).resolve().rglob("*.png"))
    cores = len(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        library, output = make_library(scratch / "each", pictures, len(pictures)), scratch / "each-out"
        alone = run_once([cli, "convert", library, "-o", output, *OPTIONS, "--threads", "1"])
        speed = megapixels(cli, library, output) / alone.cpu_seconds
        print(f"One thread: {speed:.2f} Mpix/s by CPU time; {cores} cores.\n")
        print("| Files | Mpix | Wall s | CPU s | Of ideal, wall | Of ideal, CPU | Peak MiB | Again s | Again CPU s | Load |")
        print("|---" * 10 + "|")
        for count in [int(word) for word in sys.argv[3:]] or [500, 5000]:
            library, output = make_library(scratch / str(count), pictures, count), scratch / f"{count}-out"
            command = [cli, "convert", library, "-o", output, *OPTIONS]
            first = run_once(command)
            load = os.getloadavg()[0]
            again = best_of(command)
            size = megapixels(cli, library, output)
            ideal = size / speed
            print(
                f"| {count} | {size:.0f} | {first.seconds:.1f} | {first.cpu_seconds:.1f} "
                f"| {ideal / cores / first.seconds:.0%} | {ideal / first.cpu_seconds:.0%} "
                f"| {first.peak_bytes / 2**20:.0f} | {again.seconds:.3f} | {again.cpu_seconds:.3f} | {load:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
