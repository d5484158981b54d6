"""Completion scripts for bash, zsh and fish."""

import re
from shlex import quote

from commands import Command, Option

# Bash splits a word at "=", so an option's value may stand one or two words after it.
BASH = """\
_mipsmith_cli() {
    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} words=
    [[ $word != = ]] || word=
    [[ $option != = ]] || option=${COMP_WORDS[COMP_CWORD - 2]}
    if ((COMP_CWORD == 1)); then
        words='%s --help --version'
    else
        case "${COMP_WORDS[1]} $option" in
%s
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _mipsmith_cli mipsmith-cli
"""

ZSH = """\
#compdef mipsmith-cli

if ((CURRENT == 2)); then
    local -a subcommands=(%s)
    _describe command subcommands
    return
fi
shift words
((CURRENT--))
case $words[1] in
%s
esac
"""


def bash(commands: list[Command]) -> str:
    cases = []
    for command in commands:
        for option in command.options:
            if option.value:
                patterns = " | ".join(quote(f"{command.name} {spelling}") for spelling in option.spellings)
                values = f"words='{' '.join(option.choices)}'" if option.choices else ""
                cases.append(f"{patterns}) {values} ;;")
        names = " ".join(f"--{option.name}" for option in command.options)
        cases.append(f"'{command.name} '*) [[ $word != -* ]] || words='{names}' ;;")
    return BASH % (" ".join(c.name for c in commands), "\n".join(" " * 8 + case for case in cases))


def zsh_specs(option: Option) -> list[str]:
    described = "[" + re.sub(r"[][:\\]", r"\\\g<0>", option.help) + "]"
    if not option.value:
        return [spelling + described for spelling in option.spellings]
    action = f"({' '.join(option.choices)})" if option.choices else "_files" if option.takes_path else " "
    value = option.value.replace(":", r"\:")
    return [f"{s}{'=' if s[1] == '-' else ''}{described}:{value}:{action}" for s in option.spellings]


def zsh(commands: list[Command]) -> str:
    cases = []
    for command in commands:
        specs = [spec for option in command.options for spec in zsh_specs(option)]
        specs += ["*:file:_files"] if command.arguments else []
        cases.append(" \\\n    ".join([f"{command.name}) _arguments -S", *map(quote, specs)]) + " ;;")
    return ZSH % (" ".join(quote(f"{c.name}:{c.summary}") for c in commands), "\n".join(cases))


def fish(commands: list[Command]) -> str:
    lines = [["-n", "__fish_use_subcommand", "-l", "version"]]
    for command in commands:
        lines.append(["-n", "__fish_use_subcommand", "-f", "-a", command.name, "-d", command.summary])
        for option in command.options:
            line = ["-n", f"__fish_seen_subcommand_from {command.name}", "-l", option.name, "-d", option.help]
            line += ["-s", option.letter] if option.letter else []
            line += ["-r" if option.takes_path else "-x"] if option.value else []
            line += ["-a", " ".join(option.choices)] if option.choices else []
            lines.append(line)
    return "".join(f"complete -c mipsmith-cli {' '.join(map(quote, line))}\n" for line in lines)
