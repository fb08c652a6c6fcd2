"""Writes type stubs into the talus package that it imports, from the table of commands."""

from __future__ import annotations

import inspect
import textwrap
from pathlib import Path

import talus
from talus._door import keyword_of
from talus._verbs import Entry, docstring_of, list_groups, signature_of

HEADER = """from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from os import PathLike
from typing import IO, Any, Literal

from talus._game import Game as Game
from talus._result import Result as Result

_Path = str | PathLike[str]
_Data = _Path | bytes | IO[Any] | Mapping[Any, Any] | Iterable[Any]
_Text = str | int | float | Fraction | Game | Iterable[Any]

"""
EXPORTS = """from talus._errors import Caution as Caution
from talus._errors import Error as Error
from talus._ruleset import Ruleset as Ruleset
from talus._table import Table as Table
from talus._work import settings as settings

__version__: str

"""
TYPES = {
    "flag": "bool",
    "integer": "int",
    "number": "float | Fraction",
    "text": "_Text",
    "file": "_Data",
    "choice_or_file": "_Data",
    "path": "_Path",
}


def type_of(param: Entry) -> str:
    if param["type"] == "choice":
        return f"Literal[{', '.join(map(repr, param['choices']))}]"
    name = TYPES[param["type"]] + (" | _Data" if param["or_file"] else "")
    return name + (" | Callable[..., bool | str]" if param["or_table"] else "")


def stub_of(name: str, command: Entry, first: str = "") -> str:
    params = {keyword_of(param["name"]): param for param in command["params"]}
    parts = [first] if first else []
    has_star = False
    for word, parameter in signature_of(command).parameters.items():
        kind = type_of(params[word])
        if parameter.kind is inspect.Parameter.VAR_POSITIONAL:
            parts += [f"*values: {kind}"]
        elif parameter.kind is inspect.Parameter.KEYWORD_ONLY and not has_star:
            parts.append("*")
        has_star |= parameter.kind is not inspect.Parameter.POSITIONAL_OR_KEYWORD
        many = f" | Iterable[{kind}]" * params[word]["repeated"]
        parts.append(f"{word}: {kind}{many} | None = ...")
    doc = docstring_of(command).replace("\\", "\\\\").replace('"""', "'" * 3)
    body = textwrap.indent(f'"""{doc}\n"""\n', "    ")
    return f"def {name}({', '.join(parts)}) -> Result:\n{body}\n"


def write_stubs(folder: Path) -> None:
    top = HEADER + EXPORTS
    for group, commands in list_groups().items():
        if "" in commands:
            stubs = (
                stub_of(verb or "__call__", command, "self") for verb, command in commands.items()
            )
            top += (
                f"class _{group}:\n{textwrap.indent(''.join(stubs), '    ')}{group}: _{group}\n\n"
            )
        else:
            text = HEADER + "".join(stub_of(verb, command) for verb, command in commands.items())
            (folder / f"{group}.pyi").write_text(text, encoding="utf-8")
            top += f"from talus import {group} as {group}\n\n"
    (folder / "__init__.pyi").write_text(top, encoding="utf-8")


if __name__ == "__main__":
    write_stubs(Path(talus.__file__).parent)
