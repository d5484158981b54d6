#!/usr/bin/env python3
"""Writes the encoder version: a digest of all the code that decides an output's bytes.

usage: digest_sources.py ROOT OUTPUT DEPFILE
"""

import hashlib
import sys
from pathlib import Path

SUFFIXES = {".c", ".cpp", ".h", ".build"}


def main() -> None:
    root, output, depfile = (Path(argument).resolve() for argument in sys.argv[1:4])
    files = sorted(
        path for folder in ("core", "kernels") for path in (root / folder).rglob("[!.]*") if path.suffix in SUFFIXES
    )
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16]
    output.write_text(f'const char ms_encoder_version[] = "{digest}";\n')
    needs = " ".join(str(path).replace(" ", "\\ ") for path in files)
    depfile.write_text(f"{sys.argv[2]}: {needs}\n")


if __name__ == "__main__":
    main()
