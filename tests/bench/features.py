#!/usr/bin/env python3
"""Times each feature of mipsmith-cli as a whole process, on a picture tiled to several sizes.

usage: features.py BUILD IMAGE ALPHA_IMAGE [SIDE...]

Needs Pillow. Prints milliseconds of CPU time, and the peak memory at the last size as a multiple of its RGBA size.
The variable ONLY keeps the features whose names match that regular expression.
"""

import os
import re
import sys
import tempfile
from multiprocessing import Process
from pathlib import Path

from timing import least_cpu, run_once

QUICK = "-o out.dds -f bc1 -q fast"
FEATURES: dict[str, str] = {
    **{f"read {kind}": f"convert in.{kind} {QUICK} --no-mips" for kind in "png jpg tga bmp tif webp ppm exr".split()},
    "png to bc1 fast, mips": f"convert in.png {QUICK}",
    "png to bc7 normal, mips": "convert in.png -o out.dds",
    "box mips": f"convert in.ppm {QUICK}",
    "kaiser mips, wrapped": f"convert in.ppm {QUICK} --filter kaiser --edges wrap",
    "normal mips": f"convert in.ppm {QUICK} --role normal",
    "cutout: bleed and coverage": "convert alpha.tga -o out.dds -f bc3 -q fast --role cutout",
    "flip and invert": f"convert in.ppm {QUICK} --no-mips --flip-y --invert g",
    "max-size": f"convert in.ppm {QUICK} --no-mips --max-size 50",
    "pack three maps": f"convert --pack in.ppm:r alpha.tga:a in.tga:b {QUICK}",
    "array of two": f"convert --array in.ppm in.tga {QUICK}",
    "cubemap of a panorama": f"convert --cubemap wide.ppm {QUICK}",
    "frame to bc1 fast": "convert in.y4m -o - -f bc1 -q fast",
    "bc7 fast": "convert in.ppm -o out.dds -q fast",
    "pick": "convert in.ppm -o out.dds -q fast --pick",
    "rank": "rank in.ppm -q fast -t desktop",
    "plan a budget": "convert in.ppm -o plan/ -t desktop --budget 1 --dry-run",
    "plan a report": "convert in.ppm -o plan/ -f bc1 -q fast --dry-run --report out.html",
    "info of a picture": "info in.ppm",
    "info of a texture": "info in.dds",
    "ktx2 with zstd": "convert in.dds -o out.ktx2 --zstd",
    "write png": "convert in.dds -o out.png --overwrite",
    "write tga": "convert in.dds -o out.tga --overwrite",
    "write exr": "convert in.dds -o out.exr --overwrite",
    "compare": "compare in.ppm in.dds",
    "compare, angles": "compare in.ppm in.dds --role normal",
    "compare, pitch": "compare in.ppm in.dds --pitch 7.5",
    "compare, heatmap": "compare in.ppm in.dds --heatmap out.png --overwrite",
}
SAVING: dict[str, dict[str, object]] = {
    "in.png": {"compress_level": 2},
    "in.tif": {"compression": "tiff_lzw"},
    "in.webp": {"lossless": True, "method": 0, "quality": 0},
}


def write_inputs(image: str, alpha_image: str, side: int) -> None:
    """Runs in a process of its own, whose memory the timed ones then do not inherit."""
    from PIL import Image

    for source, mode, names in ((image, "RGB", "in.png in.jpg in.tga in.bmp in.tif in.webp in.ppm"), (alpha_image, "RGBA", "alpha.tga")):
        tile = Image.open(source).convert(mode)
        sheet = Image.new(mode, (side, side))
        for top in range(0, side, tile.height):
            for left in range(0, side, tile.width):
                sheet.paste(tile, (left, top))
        for name in names.split():
            sheet.save(name, **SAVING.get(name, {}))
    picture = Image.open("in.ppm")
    picture.crop((0, 0, side, side // 2)).save("wide.ppm")
    planes = b"".join(plane.tobytes() for plane in picture.convert("YCbCr").split())
    Path("in.y4m").write_bytes(f"YUV4MPEG2 W{side} H{side} C444\nFRAME\n".encode() + planes)


def main() -> None:
    build, image, alpha_image = (str(Path(name).resolve()) for name in sys.argv[1:4])
    sides = [int(side) for side in sys.argv[4:]] or [64, 1024, 3240]
    cli = f"{build}/app/cli/mipsmith-cli"
    commands = {"libpng alone": [f"{build}/tests/bench/libpng-alone", "in.png"]}
    commands |= {name: [cli, *words.split()] for name, words in FEATURES.items()}
    commands = {name: command for name, command in commands.items() if re.search(os.environ.get("ONLY", ""), name)}
    rows = {name: "" for name in commands}
    for side in sides:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            writer = Process(target=write_inputs, args=(image, alpha_image, side))
            writer.start()
            writer.join()
            run_once([cli, *"convert in.ppm -o in.dds -f bc1 -q fast".split()])
            run_once([cli, *"convert in.ppm -o in.exr".split()])
            for name, command in commands.items():
                cost = least_cpu(command)
                rows[name] += f" {cost.cpu_seconds * 1000:9.1f}"
                if side == sides[-1]:
                    rows[name] += f" {cost.peak_bytes / (4 * side * side):7.2f}"
    print(f"{'':28}" + "".join(f" {side:8}²" for side in sides) + "  memory")
    for name, row in rows.items():
        print(f"{name:28}{row}")


if __name__ == "__main__":
    main()
