#!/usr/bin/env python3
"""Installs the build into a temporary folder, and uses it from there. Prints TAP.

usage: installed.py C-COMPILER C++-COMPILER
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import traceback
from collections.abc import Callable
from pathlib import Path

BUILD = Path(os.environ["MIPSMITH_BUILD_DIR"])
SOURCE = Path(os.environ["MIPSMITH_SOURCE_DIR"])
OPTIONS = {o["name"]: o["value"] for o in json.loads((BUILD / "meson-info/intro-buildoptions.json").read_text())}
CC, CXX = map(shlex.split, sys.argv[1:])
APP_ID = "io.github.mipsmith.Mipsmith"

scratch = tempfile.TemporaryDirectory()
WORK = Path(scratch.name)
STAGE = WORK / "stage"
PREFIX = STAGE / OPTIONS["prefix"].lstrip("/")
LIB, DATA, MAN = (PREFIX / OPTIONS[name] for name in ("libdir", "datadir", "mandir"))
CLI = PREFIX / OPTIONS["bindir"] / "mipsmith-cli"


def run(*command: str | Path, **variables: str | Path) -> str:
    """Gives both output streams, and demands success."""
    done = subprocess.run(
        command, cwd=WORK, env=os.environ | variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    assert done.returncode == 0, f"{command}: {done.stdout}"
    return done.stdout


def offers(shell: str, line: str) -> list[str]:
    """What Tab would offer at the end of the line."""
    if shell == "fish":
        script = f"source {next(DATA.rglob('mipsmith-cli.fish'))}; complete -C {shlex.quote(line)}"
        listed = run("fish", "--no-config", "-c", script, HOME=WORK, PATH=f"{CLI.parent}:{os.environ['PATH']}")
        return [row.split("\t")[0] for row in listed.splitlines()]
    words = re.split(r" |(?==)|(?<==)(?=.)", line)
    script = f"""source {DATA}/bash-completion/completions/mipsmith-cli
        COMP_WORDS=({shlex.join(words)}) COMP_CWORD={len(words) - 1}
        _mipsmith_cli; echo "${{COMPREPLY[@]}}" """
    return run("bash", "-c", script).split()


def test_example_builds_against_the_library() -> None:
    example = SOURCE / "tests/install/example.c"
    assert example.read_text() in (SOURCE / "docs/library.md").read_text(), "the manual shows another example"
    # With no other package in sight, since a user has none of our build dependencies.
    search = {"PKG_CONFIG_LIBDIR": LIB / "pkgconfig", "PKG_CONFIG_PATH": "", "PKG_CONFIG_SYSROOT_DIR": STAGE}
    flags = run("pkg-config", "--cflags", "--libs", "mipsmith", **search).split()
    if OPTIONS["b_sanitize"] != "none":
        flags.append("-fsanitize=" + OPTIONS["b_sanitize"])
        # The library's C++ needs its part of the sanitizers' runtime from the program.
        flags += ["-fsanitize-link-c++-runtime", "-lstdc++"] if "clang" in CC[-1] else []
    run(*CC, "-std=c99", "-pedantic", "-Wall", "-Werror", example, *flags, "-o", "example")
    assert re.search(r"^bc7, \d+ levels, \d\d\.\d\d dB$", run("./example", "small.png", "a.dds", LD_LIBRARY_PATH=LIB), re.M)
    assert json.loads(run(CLI, "compare", "small.png", "a.dds", "--json"))["psnr_db"] > 25


def test_headers_stand_alone_in_cpp() -> None:
    for header in (PREFIX / OPTIONS["includedir"]).iterdir():
        run(*CXX, "-DCL_TARGET_OPENCL_VERSION=120", "-xc++", "-fsyntax-only", "-Wall", "-Werror", header)


def test_library_exports_its_headers_and_no_more() -> None:
    headers = "".join(header.read_text() for header in (PREFIX / OPTIONS["includedir"]).iterdir())
    exported = run("nm", "--dynamic", "--defined-only", "--format=just-symbols", LIB / "libmipsmith.so")
    assert set(exported.split()) == set(re.findall(r"\b(mipsmith_\w+)\(", headers)), exported
    assert "soname: [libmipsmith.so.0]" in run("readelf", "--dynamic", LIB / "libmipsmith.so")


def test_only_the_window_links_gtk() -> None:
    for binary in CLI, LIB / "libmipsmith.so":
        assert not re.search(r"\[lib(gtk|adwaita)", run("readelf", "--dynamic", binary))


def test_references_cover_every_option() -> None:
    manual = run("groff", "-man", "-Tutf8", "-P-cbou", "-rLL=999n", MAN / "man1/mipsmith-cli.1")
    zsh = next(DATA.rglob("_mipsmith-cli"))
    run("zsh", "-n", zsh)
    commands = re.findall(r"^  (\w+)", run(CLI, "--help"), re.M)
    assert "convert" in commands
    for command in commands:
        options = set(re.findall(r"^  (?:-\w, )?(--[\w-]+)", run(CLI, command, "--help"), re.M))
        assert "--json" in options
        for shell in "bash", "fish":
            assert set(offers(shell, f"mipsmith-cli {command} --")) == options, (shell, command)
        section = re.search(rf"^   {command}\b.*?^ ? ? ?\S", manual, re.M | re.S)[0]
        branch = re.search(rf"^{command}\).*?;;$", zsh.read_text(), re.M | re.S)[0]
        for text in section, branch:
            assert options <= set(re.findall(r"--[\w-]+", text)), (command, text)


def test_completions_offer_values_that_work() -> None:
    for shell in "bash", "fish":
        assert offers(shell, "mipsmith-cli conv") == ["convert"]
        assert set(offers(shell, "mipsmith-cli convert a.png -f bc1")) == {"bc1", "bc1a"}
    assert offers("bash", "mipsmith-cli convert --quality=b") == ["best"]
    usage = run(CLI, "convert", "--help")
    assert offers("bash", "mipsmith-cli convert -t ") == re.split(", | or ", re.search(r"=TARGET +(.*);", usage)[1])
    for option in re.findall(r"(--[\w-]+)=", usage):
        values = offers("bash", f"mipsmith-cli convert {option} ")
        # With no input, the complaint is about that only if every value was taken.
        said = subprocess.run([CLI, "convert", *(f"{option}={v}" for v in values)], capture_output=True, text=True)
        assert "name the input" in said.stderr, said.stderr


def test_man_pages_have_no_warnings() -> None:
    for page in (MAN / "man1").iterdir():
        assert run("groff", "-man", "-ww", "-Tutf8", "-z", page) == ""


def test_translations_are_listed_and_installed() -> None:
    listed = (SOURCE / "po/POTFILES.in").read_text()
    assert run(SOURCE / "build-aux/potfiles.sh") == listed, "run: build-aux/potfiles.sh > po/POTFILES.in"
    written = {path.stem for path in (SOURCE / "po").glob("*.po")}
    assert {path.parent.parent.name for path in PREFIX.rglob("mipsmith.mo")} == written


def test_desktop_pieces_come_with_the_window() -> None:
    pieces = [
        CLI.with_name("mipsmith"),
        PREFIX / OPTIONS["libexecdir"] / "mipsmith-thumbnailer",
        MAN / "man1/mipsmith.1",
        DATA / f"applications/{APP_ID}.desktop",
        DATA / f"glib-2.0/schemas/{APP_ID}.gschema.xml",
        DATA / f"icons/hicolor/scalable/apps/{APP_ID}.svg",
        DATA / f"metainfo/{APP_ID}.metainfo.xml",
        DATA / f"mime/packages/{APP_ID}.xml",
        DATA / "thumbnailers/mipsmith.thumbnailer",
    ]
    for piece in pieces:
        assert piece.exists() == OPTIONS["gui"], piece


def window_test_desktop_files_validate() -> None:
    assert run("desktop-file-validate", DATA / f"applications/{APP_ID}.desktop") == ""
    metainfo = DATA / f"metainfo/{APP_ID}.metainfo.xml"
    # The project has no home page, and later versions of the validator ask for one.
    report = subprocess.run(["appstreamcli", "validate", "--no-net", metainfo], capture_output=True, text=True)
    faults = re.findall(r"^[EW]: \S+ (\S+)", report.stdout, re.M)
    assert report.returncode == 0 or faults == ["url-homepage-missing"], report.stdout
    assert f'<release version="{run(CLI, "--version").split()[1]}"' in metainfo.read_text()
    run("glib-compile-schemas", "--strict", "--dry-run", DATA / "glib-2.0/schemas")


def window_test_every_texture_has_a_type_and_a_thumbnail() -> None:
    run("update-mime-database", DATA / "mime", XDG_DATA_HOME=DATA, PKGSYSTEM_ENABLE_FSYNC="0")
    entry = (DATA / "thumbnailers/mipsmith.thumbnailer").read_text()
    opener = (DATA / f"applications/{APP_ID}.desktop").read_text()
    for container in "dds", "ktx", "ktx2", "pkm", "astc":
        texture, picture = f"texture.{container}", f"{container}.png"
        run(CLI, "convert", "small.png", "-q", "fast", "-o", texture)
        kind = run("gio", "info", "-a", "standard::content-type", texture, XDG_DATA_HOME=DATA).split()[-1]
        assert kind + ";" in entry and kind + ";" in opener, kind
        program, *arguments = re.search(r"^Exec=(.*)", entry, re.M)[1].split()
        run(f"{STAGE}{program}", *({"%i": texture, "%o": picture, "%s": "32"}[word] for word in arguments))
        assert (WORK / picture).read_bytes().startswith(b"\x89PNG")


def main() -> None:
    run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", STAGE)
    run(CLI, "convert", BUILD / "data/sample.png", "--max-size", "256", "-o", "small.png")
    kinds = ("test_", "window_test_") if OPTIONS["gui"] else "test_"
    tests: list[Callable[[], None]] = [test for name, test in globals().items() if name.startswith(kinds)]
    print(f"1..{len(tests)}")
    for number, test in enumerate(tests, 1):
        try:
            test()
            print(f"ok {number} {test.__name__}")
        except AssertionError:
            traceback.print_exc()
            print(f"not ok {number} {test.__name__}")


if __name__ == "__main__":
    with scratch:
        main()
