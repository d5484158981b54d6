#!/usr/bin/env python3
"""Times the commands that take many files, on pictures so small that what each file costs besides its texels shows.

usage: counts.py MIPSMITH_CLI IMAGE [COUNT...]

Needs Pillow. Prints milliseconds of CPU time. The rows run in order, so some find the work of the one before.
"""

import os
import sys
import tempfile
from pathlib import Path

from PIL import Image
from timing import run_once

SIDE = 32
MAPS = ("albedo", "normal", "rough", "metal", "ao")
LIBRARY = "convert art -t desktop -q fast"
COMMANDS: dict[str, str] = {
    "plan": f"{LIBRARY} -o out --dry-run",
    "convert": f"{LIBRARY} -o out",
    "again, unchanged": f"{LIBRARY} -o out",
    "again, with --json": f"{LIBRARY} -o out --json",
    "again, with --report": f"{LIBRARY} -o out --report out.html",
    "plan a budget": f"{LIBRARY} -o plan --dry-run --budget 1000",
    "plan another": f"{LIBRARY} -o plan --dry-run --budget 500",
    "plan packs": f"{LIBRARY} -o plan --dry-run --pack-as orm",
    "plan, a rule a material": f"{LIBRARY} -o plan --dry-run --preset rules.mipsmith",
    "one array": "convert --array FILES -q fast -o array.ktx2",
    "info": "info FILES",
}


def write_library(picture: Image.Image, count: int) -> list[str]:
    Path("art").mkdir()
    names = [f"art/m{number // len(MAPS)}_{MAPS[number % len(MAPS)]}.png" for number in range(count)]
    across = picture.width // SIDE
    for number, name in enumerate(names):
        left, top = number % across * SIDE, number // across * SIDE % (picture.height - SIDE)
        picture.crop((left, top, left + SIDE, top + SIDE)).save(name, compress_level=1)
    Path("rules.mipsmith").write_text("".join(f"[m{number}_*]\nno-mips = true\n" for number in range(count // len(MAPS))))
    return names


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    cli, picture = Path(sys.argv[1]).resolve(), Image.open(sys.argv[2]).convert("RGB")
    counts = [int(word) for word in sys.argv[3:]] or [500, 5000]
    rows = {name: "" for name in COMMANDS}
    for count in counts:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            files = " ".join(write_library(picture, count))
            for name, words in COMMANDS.items():
                cost = run_once([cli, *words.replace("FILES", files).split()], os.environ | {"XDG_CACHE_HOME": folder})
                rows[name] += f" {cost.cpu_seconds * 1000:9.0f}"
    print(f"{'':28}" + "".join(f" {count:9}" for count in counts))
    for name, row in rows.items():
        print(f"{name:28}{row}")


if __name__ == "__main__":
    main()
