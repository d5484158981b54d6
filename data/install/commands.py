"""The commands and options of mipsmith-cli, as its --help tells them."""

import json
import os
import re
import subprocess
from dataclasses import dataclass

# Values to offer, which --help gives only as prose. The formats come from the tool.
FITS = "none multiple-of-4 power-of-2"
CHOICES = {
    "container": "dds ktx ktx2 pkm astc",
    "device": "auto cpu gpu",
    "edges": "clamp wrap",
    "face": "+x -x +y -y +z -z",
    "filter": "box kaiser",
    "kind": "auto surface smooth lettering pixel-art lookup",
    "map": "error ssim block angle log pitch",
    "matrix": "bt709 bt601",
    "pack-as": "orm mask-map color-alpha",
    "pad": FITS,
    "quality": "fast normal best",
    "range": "limited full",
    "raw": "rgb rgba yuv444 uyvy yuv444p yuv422p yuv420p",
    "resize": FITS,
    "role": "auto color cutout normal data",
    "target": "desktop mobile mobile-astc android-etc1 godot unity threejs bevy raylib gltf",
    "weights": "uniform perceptual",
}
PATH_VALUE = re.compile(r"OUT|FILE|FOLDER|LIST|\.[a-z]{3}")
OPTION_LINE = re.compile(r"^  (?:-(\w), )?--([\w-]+)(?:=(\S+))? +(.*)$", re.MULTILINE)


@dataclass
class Option:
    letter: str  # empty if there is none
    name: str
    value: str  # empty for a switch
    help: str
    choices: list[str]

    @property
    def spellings(self) -> list[str]:
        return ([f"-{self.letter}"] if self.letter else []) + [f"--{self.name}"]

    @property
    def takes_path(self) -> bool:
        return bool(PATH_VALUE.search(self.value))


@dataclass
class Command:
    name: str
    arguments: str
    summary: str
    options: list[Option]


def ask(program: str, *arguments: str) -> str:
    english = os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""}
    return subprocess.check_output([program, *arguments], env=english, encoding="utf-8")


def read_formats(program: str) -> list[dict]:
    return json.loads(ask(program, "formats", "--json"))["formats"]


def read_command(program: str, name: str, choices: dict[str, str]) -> Command:
    text = ask(program, name, "--help")
    usage, summary = text.split("\n\n")[:2]
    options = [Option(*found, choices.get(found[1], "").split()) for found in OPTION_LINE.findall(text)]
    options.sort(key=lambda option: option.name == "help")
    return Command(name, usage.partition(f"] {name}")[2].strip(), summary, options)


def read_commands(program: str) -> list[Command]:
    formats = [name for row in read_formats(program) for name in (row["name"], row["alias"]) if name]
    choices = CHOICES | {"format": " ".join(["auto", *formats])}
    names = re.findall(r"^  ([a-z-]+) ", ask(program, "--help"), re.MULTILINE)
    return [read_command(program, name, choices) for name in names]
