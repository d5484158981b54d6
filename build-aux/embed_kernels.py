#!/usr/bin/env python3
"""Writes the table of kernels: for each, its native entry points and its OpenCL source.

usage: embed_kernels.py ROOT OUTPUT DEPFILE ISA[,ISA...] PROGRAM...
"""

import json
import re
import sys
from pathlib import Path

INCLUDE = re.compile(r'^#include "(kernels/[^"]+)"$', re.M)
DECLARATION = re.compile(r"^(KERNEL|ENCODERS|DECODER)\((\w+),\s*(\w+)", re.M)
REGISTERS = re.compile(r"^#define KERNEL_MOST_REGISTERS (\d+)$", re.M)
COLUMNS = re.compile(r"^#define KERNEL_GROUP_COLUMNS (\d+)$", re.M)


def collect(root: Path, name: str, order: list[str]) -> None:
    """Appends what a file includes, and then the file, each once."""
    if name in order or "/native/" in name:
        return
    for included in INCLUDE.findall((root / name).read_text()):
        collect(root, included, order)
    order.append(name)


def kernels_in(text: str) -> list[tuple[str, str]]:
    """Each kernel's name and parameter type; kernels/codec.h has the macros."""
    found: list[tuple[str, str]] = []
    for macro, name, params in DECLARATION.findall(text):
        if macro == "KERNEL":
            found.append((name, params))
        elif macro == "ENCODERS":
            found += [(f"{name}_{level}", "EncodeParams") for level in ("fast", "normal", "best")]
        else:
            found += [(f"{name}_decode", "NoParams"), (f"{name}_error", "ErrorParams")]
    return found


def literal(root: Path, name: str) -> str:
    text = INCLUDE.sub("", (root / name).read_text()).replace("#pragma once", "")
    lines = f'#line 1 "{name}"\n{text}'.splitlines(keepends=True)
    return "\n".join(json.dumps(line, ensure_ascii=False) for line in lines)


def main() -> None:
    root, output, depfile = (Path(argument).resolve() for argument in sys.argv[1:4])
    isas = sys.argv[4].split(",")
    files: list[str] = []
    code: list[str] = []
    rows: list[str] = []
    for number, program in enumerate(sys.argv[5:]):
        order: list[str] = []
        collect(root, Path(program).resolve().relative_to(root).as_posix(), order)
        files += [name for name in order if name not in files]
        parts = "".join(f"file{files.index(name)}, " for name in order)
        code.append(f"static const char *const program{number}[] = {{{parts}NULL}};")
        text = Path(program).read_text()
        registers = max(map(int, REGISTERS.findall(text)), default=0)
        columns = max(map(int, COLUMNS.findall(text)), default=0)
        for name, params in kernels_in(text):
            code += [f"MsNativeKernel ms_{name}_{isa};" for isa in isas]
            native = ", ".join(f"[MS_ISA_{isa.upper()}] = ms_{name}_{isa}" for isa in isas)
            rows.append(f'    {{"{name}", "{params}", program{number}, {{{native}}}, {registers}, {columns}}},')
    texts = [f"static const char file{i}[] =\n{literal(root, name)};" for i, name in enumerate(files)]
    table = ["const MsKernel ms_kernels[] = {", *rows, "    {0},", "};", ""]
    output.write_text("\n".join(['#include "kernels/table.h"', "#include <stddef.h>", *texts, *code, *table]))
    needs = " ".join(str(root / name).replace(" ", "\\ ") for name in files)
    depfile.write_text(f"{sys.argv[2]}: {needs}\n")


if __name__ == "__main__":
    main()
