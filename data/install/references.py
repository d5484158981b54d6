#!/usr/bin/env python3
"""Writes the man page of mipsmith-cli and its completions.

usage: references.py MIPSMITH-CLI MAN-TEMPLATE MAN BASH ZSH FISH
"""

import sys
from pathlib import Path

import completions
from commands import Command, ask, read_commands, read_formats


def roff(text: str) -> str:
    plain = text.replace("\\", r"\e").replace("-", r"\-").replace("…", "...")
    return r"\&" + "".join(c if c.isascii() else rf"\[u{ord(c):04X}]" for c in plain)


def describe(command: Command) -> str:
    lines = [".SS " + roff(f"{command.name} {command.arguments}".strip()), roff(command.summary + ".")]
    for option in command.options:
        names = ", ".join(rf"\fB{roff(spelling)}\fR" for spelling in option.spellings)
        lines += [".TP", names + (rf" \fI{roff(option.value)}\fR" if option.value else ""), roff(option.help)]
    return "\n".join(lines)


def describe_format(row: dict) -> str:
    names = ", ".join(filter(None, (row["name"], row["alias"])))
    facts = f"{row['label']}: {row['channels']}, {row['bits_per_texel']:.3g} bits a texel"
    return f".TP 15\n.B {roff(names)}\n{roff(facts)}, in {', '.join(row['containers'])}"


def man_page(program: str, template: str, commands: list[Command]) -> str:
    parts = {
        "@VERSION@": ask(program, "--version").strip(),
        "@SYNOPSIS@": "\n.br\n".join(
            rf"\fBmipsmith\-cli {c.name}\fR [OPTION...] {roff(c.arguments)}" for c in commands
        ),
        "@COMMANDS@": "\n".join(map(describe, commands)),
        "@FORMATS@": "\n".join(map(describe_format, read_formats(program))),
    }
    for mark, text in parts.items():
        template = template.replace(mark, text)
    return template


def main(program: str, template: str, *outputs: str) -> None:
    commands = read_commands(program)
    texts = [man_page(program, Path(template).read_text("utf-8"), commands)]
    texts += [write(commands) for write in (completions.bash, completions.zsh, completions.fish)]
    for output, text in zip(outputs, texts, strict=True):
        Path(output).write_text(text, "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
