#!/usr/bin/env python3
"""Runs clang-tidy, with compiler warnings as errors, once on each source file that the build compiles.

usage: tidy.py BUILD FILE...
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def main() -> int:
    wanted = {Path(name).resolve() for name in sys.argv[2:]}
    entries: list[dict[str, str]] = json.loads(Path(sys.argv[1], "compile_commands.json").read_text())
    # A kernel is compiled once for each instruction set; the last of them stands for all.
    commands = {Path(entry["directory"], entry["file"]).resolve(): entry for entry in entries}
    files = sorted(wanted & commands.keys())
    # Without the precompiled headers, a missing include shows.
    for entry in commands.values():
        entry["command"] = re.sub(r" -include(-pch)? \S+", "", entry["command"])
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "compile_commands.json").write_text(json.dumps([commands[file] for file in files]))

        def passes(file: Path) -> bool:
            command = ["clang-tidy-14", "--quiet", "-p", folder, "--checks=clang-diagnostic-*", str(file)]
            result = subprocess.run(command, capture_output=True, text=True, check=False)
            if result.returncode != 0:
                print(result.stdout or result.stderr, flush=True)
            return result.returncode == 0

        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            failures = list(pool.map(passes, files)).count(False)
    print(f"clang-tidy: {len(files)} files, {failures} with findings")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
