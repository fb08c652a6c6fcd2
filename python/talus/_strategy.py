"""Strategies for Pass the Pigs: a Python function goes in, and an array comes out."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from talus._errors import Error

if TYPE_CHECKING:
    from talus._result import Result

LARGEST_GOAL = 300
_NAMES = ("me", "them", "turn", "goal")
_WORDS = {"hold": True, "roll": False}


def _by_position(function: Callable[..., object], goal: int) -> Callable[[int, int, int], object]:
    """It takes any of me, them, turn and goal; three other names stand for the first three."""
    needed = [
        parameter.name
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name in _NAMES or parameter.default is parameter.empty
    ]
    if needed == list(_NAMES[:3]) or (len(needed) == 3 and set(needed).isdisjoint(_NAMES)):
        return function
    if not set(needed) <= set(_NAMES):
        raise Error(f"a strategy takes any of {', '.join(_NAMES)}; not {', '.join(needed)}")
    places = [(name, _NAMES.index(name)) for name in needed]
    return lambda *position: function(**{name: (*position, goal)[at] for name, at in places})


def choice_table(function: Callable[..., object], goal: int) -> dict[str, str]:
    """Every choice of a function that says when to hold, as the library reads them."""
    if goal > LARGEST_GOAL:
        raise Error(
            f"a strategy that is a function needs a goal of at most {LARGEST_GOAL}", "limit"
        )
    choose = _by_position(function, goal)
    lines = ["table of choices"]
    for me in range(goal):
        for them in range(goal):
            changes = []
            held = False
            for turn in range(1, goal - me):
                choice = choose(me, them, turn)
                if choice is not held and _holds(choice) != held:
                    held = not held
                    changes.append(str(turn))
            lines.append(" ".join(changes))
    name = getattr(function, "__name__", "<lambda>")
    return {
        "name": "your function" if name == "<lambda>" else name,
        "text": "\n".join(lines) + "\n",
    }


def _holds(choice: object) -> bool:
    if isinstance(choice, bool) or type(choice).__name__ in ("bool", "bool_"):
        return bool(choice)
    if isinstance(choice, str) and choice in _WORDS:
        return _WORDS[choice]
    raise Error(f'a strategy must return True or "hold", or False or "roll"; not {choice!r}')


def policy_array(result: Result) -> Any:
    table = result["turns" if "turns" in result else "policy"] if "policy" in result else None
    if table is None and "turns" in result and "opening_hold" in result:
        table = result["turns"]
    if table is None:
        raise AttributeError("policy")
    goal = result["goal"]
    scores = [name for name in table.columns if name in ("me", "them", "next", "third", "fourth")]
    rolls = bytearray(goal ** (len(scores) + 1))
    for row in table:
        start = 0
        for name in scores:
            start = (start + row[name]) * goal
        if "roll_at" not in row:
            rolls[start + row["turn"]] = row["action"] == "roll"
            continue
        for run in row["roll_at"].replace(",", " ").split():
            first, _, last = run.partition("..")
            count = int(last or first) - int(first) + 1
            rolls[start + int(first) : start + int(first) + count] = b"\1" * count
    shape = [goal] * (len(scores) + 1)
    try:
        import numpy
    except ImportError:
        return memoryview(rolls).cast("?", shape).tolist()
    return numpy.frombuffer(rolls, dtype=bool).reshape(shape)
