"""A function for every verb, made from the library's own table of commands."""

from __future__ import annotations

import inspect
import sys
import textwrap
import warnings
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from types import ModuleType
from typing import Any

from talus import _data, _strategy
from talus._door import Report, describe_commands, keyword_of
from talus._errors import Caution, Error
from talus._result import Result

Entry = dict[str, Any]  # a command or a parameter, as the library describes it

_commands = {command["name"]: command for command in describe_commands()}


def takes_the_rest(param: Entry) -> bool:
    return bool(param["positional"] and (param["repeated"] or param["joined"]))


def signature_of(command: Entry) -> inspect.Signature:
    """Positional parameters come in the table's order, and all others are keywords."""
    kinds = inspect.Parameter
    parameters = []
    has_rest = False
    for param in sorted(command["params"], key=lambda param: not param["positional"]):
        name = keyword_of(param["name"])
        if takes_the_rest(param) and not has_rest:
            parameters.append(kinds(name, kinds.VAR_POSITIONAL))
            has_rest = True
        else:
            kind = (
                kinds.POSITIONAL_OR_KEYWORD
                if param["positional"] and not has_rest
                else kinds.KEYWORD_ONLY
            )
            parameters.append(kinds(name, kind, default=False if param["type"] == "flag" else None))
    return inspect.Signature(parameters, return_annotation=Result)


def docstring_of(command: Entry) -> str:
    def in_python(words: str) -> str:
        for param in sorted(command["params"], key=lambda param: -len(param["name"])):
            words = words.replace("--" + param["name"], keyword_of(param["name"]))
        return words

    lines = [command["summary"] + ".", ""]
    if "details" in command:
        lines += [*textwrap.wrap(in_python(command["details"]), 84), ""]
    for param in command["params"]:
        words = f"{keyword_of(param['name'])}: {in_python(param['help'])}."
        words += f" One of {', '.join(param['choices'])}." if "choices" in param else ""
        words += (
            " Or a function of me, them and turn that is true when to hold." * param["or_table"]
        )
        words += f" Default: {param['default']}." if "default" in param else ""
        lines += textwrap.wrap(words, 84, subsequent_indent="    ")
    return "\n".join(lines)


def _encode_one(param: Entry, value: Any) -> object:
    if param["type"] in ("file", "choice_or_file"):
        return _data.file_of(value)
    if param["or_file"]:
        return _data.text_or_file_of(value)
    if callable(value):
        if not param["or_table"]:
            raise Error("this takes a rule as text, not a function", "usage")
        return value
    if isinstance(value, Mapping):
        raise Error("this takes a value or a list, not a dict", "usage")
    return ",".join(map(_data.word_of, value)) if _data.is_many(value) else _data.word_of(value)


def _encode(param: Entry, value: Any) -> object:
    if param["type"] == "flag":
        if value not in (True, False):
            raise Error(f"give True or False, not {value!r}", "usage")
        return bool(value)
    if not param["repeated"]:
        return _encode_one(param, value)
    if param["type"] == "file":
        items = value if _data.is_list_of_files(value) else [value]
    elif isinstance(value, Mapping):
        items = [f"{key}={_data.word_of(member)}" for key, member in value.items()]
    else:
        items = value if _data.is_many(value) else [value]
    return [_encode_one(param, item) for item in items]


def _tabulate_functions(arguments: dict[str, Any]) -> None:
    """A strategy that is a function becomes a table of its choices, up to the game's goal."""
    goal = 0
    for name, value in arguments.items():
        values = value if isinstance(value, list) else [value]
        if any(map(callable, values)):
            shared = {param["name"] for param in _commands["pigs expect"]["params"]}
            game = {key: member for key, member in arguments.items() if key in shared}
            goal = goal or Report("pigs expect", game).outline["facts"]["goal"]
            tables = [
                _strategy.choice_table(item, goal) if callable(item) else item for item in values
            ]
            arguments[name] = tables if isinstance(value, list) else tables[0]


class _Binder:
    """Turns the values of one call into the door's arguments."""

    def __init__(self, command: Entry) -> None:
        self.name = command["name"]
        self.params = {keyword_of(param["name"]): param for param in command["params"]}
        self.positional = [word for word, param in self.params.items() if param["positional"]]

    def _place(self, values: tuple[Any, ...], keywords: dict[str, Any]) -> list[tuple[str, Any]]:
        given = [(word, value) for word, value in keywords.items() if value is not None]
        rest = list(values)
        for word in self.positional:
            param = self.params[word]
            if not rest:
                break
            if keywords.get(word) is not None:
                raise TypeError(f"{self.name} got two values for {word!r}")
            taken = len(rest) if takes_the_rest(param) else 1
            mine, rest = rest[:taken], rest[taken:]
            if param["joined"] and taken > 1:
                mine = [" ".join(map(_data.word_of, mine))]
            given += [(word, value) for value in mine if value is not None]
        if rest:
            raise TypeError(f"{self.name} has no use for {rest[0]!r}; name it with a keyword")
        return given

    def bind(self, values: tuple[Any, ...], keywords: dict[str, Any]) -> dict[str, Any]:
        for word in keywords.keys() - self.params.keys():
            near = "".join(
                f"; did you mean {name!r}?" for name in get_close_matches(word, self.params, 1)
            )
            raise TypeError(f"{self.name} has no keyword {word!r}{near}")
        arguments: dict[str, Any] = {}
        for word, value in self._place(values, keywords):
            param = self.params[word]
            try:
                encoded = _encode(param, value)
            except Error as refusal:
                raise Error(f"{word}: {refusal}", refusal.kind, word) from None
            if isinstance(encoded, list):
                arguments.setdefault(param["name"], []).extend(encoded)
            else:
                arguments[param["name"]] = encoded
        _tabulate_functions(arguments)
        return arguments


def _make_function(command: Entry, module: str, name: str) -> Callable[..., Result]:
    binder = _Binder(command)

    def verb(*values: Any, **keywords: Any) -> Result:
        result = Result(Report(command["name"], binder.bind(values, keywords)))
        for caution in result.cautions:
            warnings.warn(caution, Caution, stacklevel=2)
        return result

    verb.__name__ = verb.__qualname__ = name
    verb.__module__ = module
    verb.__doc__ = docstring_of(command)
    verb.__dict__["__signature__"] = signature_of(command)
    return verb


def list_groups() -> dict[str, dict[str, Entry]]:
    """The commands of each group, by their Python names; "" is the group's own."""
    groups: dict[str, dict[str, Entry]] = {}
    for name, command in _commands.items():
        group, _, verb = name.partition(" ")
        if group != "serve":  # the server is part of the program, not of the library
            groups.setdefault(group, {})[keyword_of(verb)] = command
    return groups


def make_groups() -> dict[str, object]:
    """A module for each group; or, where the group is itself a command, its function."""
    made: dict[str, object] = {}
    for group, commands in list_groups().items():
        path = f"talus.{group}"
        if "" in commands:
            made[group] = _make_function(commands[""], "talus", group)
        else:
            summaries = (f"{verb}: {command['summary']}" for verb, command in commands.items())
            made[group] = sys.modules[path] = ModuleType(path, "\n".join(summaries))
        for verb, command in commands.items():
            if verb:
                setattr(made[group], verb, _make_function(command, path, verb))
    return made
