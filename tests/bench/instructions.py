#!/usr/bin/env python3
"""Prints the instructions that each encoder's kernels execute for a texel on Arm64, counted by qemu, and fails
unless every instruction set writes the same file. `.ci/arm.sh FOLDER count PICTURE` builds the tool and runs this.

usage: instructions.py TOOL PICTURE
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ISAS = ("portable", "neon", "dotprod")
# Options, and the names of the kernels that encode for them.
ENCODERS = {
    "bc1 -q fast": "bc1_fast",
    "bc1 -q normal": "bc1_normal",
    "bc5 -q normal": "bc5_normal",
    "bc6h -q normal": "bc6h_normal",
    "bc7 -q fast": "bc7_fast",
    "bc7 -q normal": "bc7_normal",
    "etc1 -q fast": "etc1_fast",
    "etc2 -q normal": "etc2_normal",
    "astc6x6 -q normal": r"astc_encode\w*",
    "uastc -q normal": "uastc_normal",
    "etc1s -q normal": r"etc1s_\w+",
    "bc7 -q normal --rdo 50": "bc7_normal|bc7_rdo",
}


def measure(tool: str, picture: str, options: str, isa: str, folder: Path) -> tuple[float, bytes]:
    """Instructions for a texel, and the file."""
    log, output = folder / "log", folder / "out.ktx2"
    qemu = ["qemu-aarch64", "-cpu", "cortex-a76", "-plugin", str(folder / "count.so"), "-d", "plugin", "-D", str(log)]
    convert = [tool, "convert", picture, "-o", str(output), "-f", *options.split(), "--no-mips", "--overwrite"]
    command = [*qemu, *convert, "--device", "cpu", "--threads", "1", "--json"]
    result = json.loads(subprocess.check_output(command, env=os.environ | {"MIPSMITH_ISA": isa}))
    counts = re.findall(rf"^ms_(?:{ENCODERS[options]})_{isa} (\d+)$", log.read_text(), re.M)
    if not counts:
        sys.exit(f"No kernel named {ENCODERS[options]} ran as {isa}.")
    return sum(map(int, counts)) / (result["width"] * result["height"]), output.read_bytes()


def main() -> None:
    tool, picture = sys.argv[1:]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        plugin = Path(__file__).with_name("count_plugin.c")
        subprocess.check_call(["clang", "-O2", "-shared", "-fPIC", plugin, "-o", folder / "count.so"])
        print("| Encoder | " + " | ".join(f"`{isa}`" for isa in ISAS) + " |\n|---|---|---|---|")
        for options in ENCODERS:
            counts, files = zip(*(measure(tool, picture, options, isa, folder) for isa in ISAS))
            if len(set(files)) > 1:
                sys.exit(f"The instruction sets disagree on {options}.")
            falls = " | ".join(f"{count:,.1f} ({count / counts[0] - 1:+.0%})" for count in counts[1:])
            print(f"| `{options}` | {counts[0]:,.1f} | {falls.replace('-', '−')} |", flush=True)


if __name__ == "__main__":
    main()
