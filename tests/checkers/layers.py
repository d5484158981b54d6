#!/usr/bin/env python3
"""Holds the sources to the rules of docs/architecture.md, and reports in TAP.

usage: layers.py ROOT
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# From the ground up. A folder includes only itself and those on earlier lines, so there can be no cycle.
LAYERS = """
    kernels
    core/base
    core/format
    core/image
    core/device
    core/astc core/basis
    core/etc1s
    core/codec core/container
    core/recipe
    core/prepare core/measure
    core/picture core/target
    core/texture
    core/preset core/budget
    core/batch core/video
    core/report
    core/api
    ui/common
    ui/paint
    ui/model
    ui/panel
    ui/sidebar ui/stage ui/timing
    ui/inspect
    ui/batch ui/material ui/pack
    ui/window
    app
"""
HEIGHTS = {folder: height for height, line in enumerate(LAYERS.splitlines()) for folder in line.split()}
SYSTEM_HEADER = re.compile(
    r"#include <(sys/\w+|unistd|fcntl|dirent|dlfcn|sched|malloc|signal|pthread|poll|windows|gio/g(unix|win32)\w+)\.h>"
)
SYSTEM_NAME = re.compile(r"\b(st_ino|ino_t|struct stat|realpath|clock_gettime|posix_\w+)\b")
# On Windows these spell a path with backslashes, cannot reach a long one, or quote it for another shell.
PATH_CALL = re.compile(r"\b(g_file_(get|peek)_path|g_file_test|g_canonicalize_filename|g_shell_quote|(g_)?fopen)\(")
FLAG_IN_STRING = re.compile(r'(?:_\(|^\s*)"[^"]*(?<![\w-])--[a-z][a-z-]*(?![a-z:-])')


def folder_of(path: str) -> str:
    parts = path.split("/")
    return "/".join(parts[: 2 if parts[0] in ("core", "ui") else 1])


def lines_in(root: Path) -> Iterator[tuple[str, str, str]]:
    """Each line of the product's sources, after its folder and its place."""
    for top in ("app", "core", "kernels", "ui"):
        for file in sorted((root / top).rglob("*")):
            name = file.relative_to(root).as_posix()
            if file.suffix in (".c", ".h", ".cpp"):
                for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
                    yield folder_of(name), f"{name}:{number}", line


def reaches_up(folder: str, line: str) -> bool:
    included = re.match(r'#include "(\w+/[^"]+)"', line)
    if not included or included[1] == "ui/resources.h" or folder_of(included[1]) == folder:
        return False
    return HEIGHTS.get(folder_of(included[1]), len(HEIGHTS)) >= HEIGHTS.get(folder, -1)


def calls_the_system(folder: str, line: str) -> bool:
    return folder != "core/base" and bool(SYSTEM_HEADER.match(line) or SYSTEM_NAME.search(line) or PATH_CALL.search(line))


def names_a_flag(folder: str, line: str) -> bool:
    return folder != "app" and bool(FLAG_IN_STRING.search(line))


def main() -> int:
    lines = list(lines_in(Path(sys.argv[1])))
    rules = {
        "folders include only those below them": reaches_up,
        "only core/base calls the operating system": calls_the_system,
        "only the command line names its flags": names_a_flag,
    }
    print(f"1..{len(rules)}")
    failures = 0
    for number, (rule, breaks) in enumerate(rules.items(), 1):
        found = [f"# {place}: {line.strip()}" for folder, place, line in lines if breaks(folder, line)]
        print(f"{'not ' * bool(found or not lines)}ok {number} - {rule}", *found, sep="\n")
        failures += bool(found or not lines)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
