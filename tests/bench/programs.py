#!/usr/bin/env python3
"""Times mipsmith-cli beside the converters that Debian packages, from PNG to a file with no mips.

usage: programs.py BUILD IMAGE...
"""

import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import best_of

# Format, extension, our level, and the peer's command.
MATCHES: list[tuple[str, str, str, str]] = [
    ("bc1", "dds", "fast", "nvcompress -nocuda -nomips -fast -bc1 {input} {output}"),
    ("bc1", "dds", "normal", "nvcompress -nocuda -nomips -bc1 {input} {output}"),
    ("etc1", "pkm", "fast", "etc1tool {input} --encode -o {output}"),
    ("astc4x4", "astc", "fast", "astcenc -cl {input} {output} 4x4 -fast"),
]


def measure(cli: Path, words: list[str], images: list[str], output: Path) -> tuple[float, float]:
    """Mean PSNR and total seconds."""
    scores: list[float] = []
    seconds = 0.0
    for image in images:
        names = {"{input}": image, "{output}": str(output)}
        seconds += best_of([names.get(word, word) for word in words], budget=0.1).seconds
        report = subprocess.run([cli, "compare", "--json", "--", image, output], capture_output=True, check=True)
        scores.append(json.loads(report.stdout)["psnr_db"] or 100)
    return statistics.mean(scores), seconds


def main() -> None:
    cli = Path(sys.argv[1], "app/cli/mipsmith-cli")
    images = [name for name in sys.argv[2:] if name.lower().endswith(".png")]
    print(f"{'format':8} {'program':34} {'dB':>7} {'seconds':>8}")
    with tempfile.TemporaryDirectory() as folder:
        for name, extension, level, peer in MATCHES if images else []:
            output = Path(folder, f"out.{extension}")
            ours = [str(cli), "convert", "-f", name, "-q", level, "--no-mips", "-o", "{output}", "--", "{input}"]
            their_db, their_seconds = measure(cli, peer.split(), images, output)
            our_db, our_seconds = measure(cli, ours, images, output)
            label = peer.split()[0] + (" -fast" if "-fast" in peer else "")
            print(f"{name:8} {label:34} {their_db:7.3f} {their_seconds:8.3f}")
            ratio = f"{their_seconds / our_seconds:.2f}x {label} at {our_db - their_db:+.2f} dB"
            print(f"{name:8} {'Mipsmith ' + level:34} {our_db:7.3f} {our_seconds:8.3f}  {ratio}", flush=True)


if __name__ == "__main__":
    main()
