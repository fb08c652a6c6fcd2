"""A game whose moves a Python function gives."""

from __future__ import annotations

import ctypes
import inspect
import threading
from collections.abc import Callable, Hashable, Iterable
from ctypes import byref
from typing import Any, TypeVar

from talus._calculator import Calculator
from talus._errors import Error
from talus._game import OUTCOMES, Game
from talus._library import Moves, Position, Rules, Split, Traits, lib

T = TypeVar("T")

_NAME = b"python"
_SIDES = ("left", "right")


class Ruleset:
    """A combinatorial game of your own. A position is anything hashable.

    ``moves(position, side)`` gives the positions that "left" or "right" can move to. Or
    ``moves(position)`` gives a pair: Left's, and Right's. ``split(position)``, if given,
    gives parts that are played separately, which can save a great deal of work. Every game
    must come to an end.

        @talus.Ruleset
        def take_away(heap, side):
            return [heap - take for take in ((1, 2) if side == "left" else (1, 3)) if take <= heap]

        take_away.value(10)
    """

    def __init__(
        self, moves: Callable[..., Any], split: Callable[[Any], Iterable[Hashable]] | None = None
    ) -> None:
        self._moves = moves
        self._split = split
        parameters = inspect.signature(moves).parameters.values()
        self._takes_side = sum(each.default is each.empty for each in parameters) >= 2
        self._lock = threading.RLock()
        self._is_working = False
        self._calculator: Calculator | None = None
        self._names: dict[Hashable, bytes] = {}
        self._positions: list[Hashable] = []

    def __reduce__(self) -> tuple[type[Ruleset], tuple[object, object]]:
        return Ruleset, (self._moves, self._split)

    def moves(self, position: Hashable, side: str) -> list[Any]:
        """The positions that "left" or "right" can move to."""
        if self._takes_side:
            return list(self._moves(position, _SIDES[_side_of(side)]))
        left, right = self._moves(position)
        return list((left, right)[_side_of(side)])

    def _name(self, position: Hashable) -> bytes:
        """The library knows a position by its number."""
        name = self._names.get(position)
        if name is None:
            name = self._names[position] = b"%d" % len(self._positions)
            self._positions.append(position)
        return name

    def _begin(self) -> Calculator:
        calculator = Calculator()

        def answer(
            into: int, position: Position, find: Callable[[Any], Iterable[Hashable]]
        ) -> None:
            job = calculator.job
            if job and not job.has_failed:
                try:
                    for each in find(self._positions[int(position.text)]):
                        name = self._name(each)
                        if not lib.talus_cgt_list_add(into, name, len(name)):
                            break
                except BaseException as failure:
                    job.fail(failure)

        def add_moves(into: int, position: Position, side: int, _rules: object) -> None:
            answer(into, position, lambda each: self.moves(each, _SIDES[side]))

        self._rules = Rules(name=_NAME, moves=Moves(add_moves))
        split = self._split
        if split:
            self._rules.split = Split(lambda into, position, _rules: answer(into, position, split))
        traits = Traits(ctypes.sizeof(Traits), lists_every_move=True)
        calculator.call(lib.talus_cgt_add_ruleset, calculator.address, byref(self._rules))
        calculator.call(lib.talus_cgt_describe_ruleset, calculator.address, _NAME, byref(traits))
        return calculator

    def _ask(self, question: Callable[[Calculator], T]) -> T:
        if self._is_working and threading.current_thread() is self._worker():
            raise Error("a ruleset's moves cannot ask about that same ruleset", "usage")
        with self._lock:
            self._calculator = self._calculator or self._begin()
            self._is_working = True
            try:
                return question(self._calculator)
            except BaseException:
                # It may have taken a list that was cut short for the truth, so it starts again.
                self._calculator = None
                self._names, self._positions = {}, []
                raise
            finally:
                self._is_working = False

    def _worker(self) -> threading.Thread | None:
        job = self._calculator and self._calculator.job
        return job.thread if job else None

    def value(self, position: Hashable) -> Game:
        """The position's value."""

        def question(calculator: Calculator) -> Game:
            value = ctypes.c_uint32()
            calculator.work(
                lib.talus_cgt_position_value,
                byref(value),
                calculator.address,
                _NAME,
                self._name(position),
            )
            return Game(calculator.text_of(value.value))

        return self._ask(question)

    __call__ = value

    def wins(self, position: Hashable, first: str, *, misere: bool = False) -> bool:
        """Whether "left" or "right" wins by moving first. In misere play the last move loses."""
        side = _side_of(first)

        def question(calculator: Calculator) -> bool:
            wins = ctypes.c_bool()
            lib.talus_cgt_set_misere(calculator.address, misere)
            calculator.work(
                lib.talus_cgt_position_wins,
                byref(wins),
                calculator.address,
                _NAME,
                self._name(position),
                side,
            )
            return wins.value

        return self._ask(question)

    def outcome(self, position: Hashable, *, misere: bool = False) -> str:
        """As Game.outcome, but by a search that is far cheaper than the value."""
        left, right = (self.wins(position, side, misere=misere) for side in _SIDES)
        return OUTCOMES[left + 2 * right]

    def winning_moves(self, position: Hashable, side: str, *, misere: bool = False) -> list[Any]:
        """The positions to which that side can move and win."""
        other = _SIDES[1 - _side_of(side)]
        return [
            after
            for after in self.moves(position, side)
            if not self.wins(after, other, misere=misere)
        ]


def _side_of(side: str) -> int:
    if str(side).lower() not in _SIDES:
        raise Error(f'a side is "left" or "right", not {side!r}', "usage")
    return _SIDES.index(side.lower())


Ruleset.__module__ = "talus"
