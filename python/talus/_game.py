"""The value of a combinatorial game, as a Python object."""

from __future__ import annotations

import ctypes
import numbers
import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any, Union, cast

from talus._calculator import LIST, SET, TRUTH, Calculator
from talus._data import word_of
from talus._door import Report
from talus._errors import Error
from talus._library import lib, to_bytes
from talus._result import Result

GameLike = Union["Game", int, Fraction, str]

_PLUS, _MINUS, _TIMES = 0, 1, 4  # talus_cgt_operator
_EQUAL, _GREATER, _LESS, _CONFUSED = range(4)  # talus_cgt_outcome
OUTCOMES = ("Zero", "Positive", "Negative", "Fuzzy")
_NUMBER = re.compile(r"-?\d+(/\d+)?")
_SHOWN_LENGTH = 2000

# Equal games have equal handles only in one calculator, so every Game is in this one.
_calculator = Calculator()
_parse = lib.talus_cgt_parse


def _handle_of(value: GameLike) -> int:
    if isinstance(value, str):
        return _calculator.find(_parse, to_bytes(value))
    if isinstance(value, Game):
        return value._handle
    if isinstance(value, (numbers.Rational, float)):
        try:
            return _handle_of(word_of(Fraction(value)))
        except (ValueError, OverflowError):
            raise Error(f"{value} is no game") from None
    raise TypeError(f"a game is made from text or a number, not from {type(value).__name__}")


def _is_operand(value: object) -> bool:
    return isinstance(value, (Game, numbers.Rational, float))


class Game:
    """A short game's value, always in canonical form. It never changes.

    ``Game("{1|0}")``, ``Game("domineering(2x3)")``, ``Game(Fraction(3, 4))`` or
    ``Game(left=[1], right=[0])``. Games add, subtract and compare with each other and with
    numbers. Two games may be confused: then none of <, == and > holds.
    """

    __slots__ = ("_handle",)

    def __init__(
        self,
        value: GameLike | None = None,
        *,
        left: Iterable[GameLike] = (),
        right: Iterable[GameLike] = (),
    ) -> None:
        if value is not None:
            if left or right:
                raise TypeError("give a game either a value or its options")
            self._handle: int = _handle_of(value)
            return
        sides: list[object] = []
        for options in (left, right):
            handles = [
                _handle_of(option)
                for option in ([options] if isinstance(options, str) else options)
            ]
            sides += [(ctypes.c_uint32 * len(handles))(*handles), len(handles)]
        self._handle = _calculator.find(lib.talus_cgt_from_options, *sides)

    @staticmethod
    def _of(handle: int) -> Game:
        game = object.__new__(Game)
        game._handle = handle
        return game

    @staticmethod
    def _combine(a: GameLike, operator: int, b: GameLike) -> Game:
        if not (_is_operand(a) and _is_operand(b)):
            return cast("Game", NotImplemented)
        return Game._of(
            _calculator.find(lib.talus_cgt_combine, _handle_of(a), operator, _handle_of(b))
        )

    def __add__(self, other: GameLike) -> Game:
        return self._combine(self, _PLUS, other)

    __radd__ = __add__

    def __sub__(self, other: GameLike) -> Game:
        return self._combine(self, _MINUS, other)

    def __rsub__(self, other: GameLike) -> Game:
        return self._combine(other, _MINUS, self)

    def __neg__(self) -> Game:
        return self._combine(0, _MINUS, self)

    def __pos__(self) -> Game:
        return self

    def __mul__(self, copies: int) -> Game:
        is_whole = isinstance(copies, numbers.Integral)
        return self._combine(copies, _TIMES, self) if is_whole else NotImplemented

    __rmul__ = __mul__

    def _order(self, other: GameLike) -> int:
        return _calculator.find(lib.talus_cgt_compare, self._handle, _handle_of(other))

    def _is(self, other: GameLike, *orders: int) -> bool:
        return self._order(other) in orders if _is_operand(other) else NotImplemented

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Game):
            return self._handle == other._handle
        return self._number() == other if _is_operand(other) else NotImplemented

    def __lt__(self, other: GameLike) -> bool:
        return self._is(other, _LESS)

    def __le__(self, other: GameLike) -> bool:
        return self._is(other, _LESS, _EQUAL)

    def __gt__(self, other: GameLike) -> bool:
        return self._is(other, _GREATER)

    def __ge__(self, other: GameLike) -> bool:
        return self._is(other, _GREATER, _EQUAL)

    def is_confused_with(self, other: GameLike) -> bool:
        return self._order(other) == _CONFUSED

    def outcome(self) -> str:
        """Who wins: "Positive" (Left), "Negative" (Right), "Fuzzy" (first) or "Zero" (second)."""
        return OUTCOMES[self._order(0)]

    def __bool__(self) -> bool:
        return self._handle != 0

    def _number(self) -> Fraction | None:
        if self._handle not in _numbers:
            text = _calculator.text_of(self._handle, 64)
            _numbers[self._handle] = Fraction(text) if _NUMBER.fullmatch(text) else None
        return _numbers[self._handle]

    def as_fraction(self) -> Fraction:
        number = self._number()
        if number is None:
            raise Error(f"{_calculator.text_of(self._handle, 80)} is not a number")
        return number

    def __float__(self) -> float:
        return float(self.as_fraction())

    def __int__(self) -> int:
        return int(self.as_fraction())

    def __hash__(self) -> int:
        number = self._number()
        return self._handle if number is None else hash(number)

    def __reduce__(self) -> tuple[Callable[[str], Game], tuple[str]]:
        return Game, (str(self),)

    def __str__(self) -> str:
        return _calculator.text_of(self._handle)

    def __repr__(self) -> str:
        return f"Game({_calculator.text_of(self._handle, _SHOWN_LENGTH)!r})"

    def explain(self) -> Result:
        """The calculator's whole answer, with the figures "thermograph" and "tree"."""
        script = {"name": "the game", "text": str(self)}
        return Result(Report("cgt eval", {"expression": script}))

    def _repr_svg_(self) -> str | None:
        """The game's tree; or, if that is too large to draw, its thermograph."""
        result = self.explain()
        for figure in ("tree", None):
            try:
                return result.to_svg(figure)
            except Error:
                continue
        return None

    def ask(self, method: str, *arguments: GameLike) -> Any:
        """Any method of the calculator by name, such as ``game.ask("IsEven")``."""
        if not method.isidentifier():
            raise Error(f"{method!r} is not the name of a method", "usage")
        names = [f"operand_{i}" for i in range(len(arguments) + 1)]
        with _calculator.lock:
            for name, value in zip(names, (self, *arguments)):
                _calculator.call(
                    lib.talus_cgt_set_variable,
                    _calculator.address,
                    name.encode(),
                    _handle_of(value),
                )
            try:
                answer = _calculator.evaluate(f"{method}({', '.join(names)})", _calculator.call)
            except Error as refusal:
                cause = str(refusal).partition(": ")[2] or str(refusal)
                raise Error(f"{method}: {cause}", refusal.kind) from None
        if answer.handle is not None:
            return Game._of(answer.handle)
        if answer.kind in (LIST, SET):
            return [Game(item) for item in answer.items]
        return answer.words == "true" if answer.kind == TRUTH else answer.words

    def mean(self) -> Game:
        """The value of a typical copy in a long sum of copies."""
        return cast("Game", self.ask("mean"))

    def temperature(self) -> Game:
        """How urgent it is to move."""
        return cast("Game", self.ask("temperature"))

    def birthday(self) -> Game:
        """The depth of the canonical form."""
        return cast("Game", self.ask("birthday"))

    def atomic_weight(self) -> Game:
        """How many ups an all-small game is like."""
        return cast("Game", self.ask("atomic_weight"))

    def left_stop(self) -> Game:
        """The number reached if Left starts and both play well."""
        return cast("Game", self.ask("left_stop"))

    def right_stop(self) -> Game:
        """The number reached if Right starts and both play well."""
        return cast("Game", self.ask("right_stop"))

    def reduced_canonical_form(self) -> Game:
        """The simplest game that differs from this by an infinitesimal."""
        return cast("Game", self.ask("reduced_canonical_form"))

    def companion(self) -> Game:
        """Conway's companion, which turns 0 and * round."""
        return cast("Game", self.ask("companion"))

    def freeze(self) -> Game:
        """The game cooled by its own temperature."""
        return cast("Game", self.ask("freeze"))

    def stop_count(self) -> Game:
        """How many numbers end the lines of play."""
        return cast("Game", self.ask("stop_count"))

    def left_options(self) -> list[Game]:
        """Left's options in the canonical form."""
        return cast("list[Game]", self.ask("left_options"))

    def right_options(self) -> list[Game]:
        """Right's options in the canonical form."""
        return cast("list[Game]", self.ask("right_options"))

    def left_incentives(self) -> list[Game]:
        """What Left's best moves gain."""
        return cast("list[Game]", self.ask("left_incentives"))

    def right_incentives(self) -> list[Game]:
        """What Right's best moves gain."""
        return cast("list[Game]", self.ask("right_incentives"))

    def incentives(self) -> list[Game]:
        """What the best moves of either side gain."""
        return cast("list[Game]", self.ask("incentives"))

    def followers(self) -> list[Game]:
        """Every position of the canonical form, itself included."""
        return cast("list[Game]", self.ask("followers"))

    def outcome_class(self) -> str:
        """ "L" or "R" if that side wins; "N" if the next player does, "P" if the other."""
        return cast("str", self.ask("outcome_class"))

    def is_integer(self) -> bool:
        return cast("bool", self.ask("is_integer"))

    def is_number(self) -> bool:
        return cast("bool", self.ask("is_number"))

    def is_nimber(self) -> bool:
        return cast("bool", self.ask("is_nimber"))

    def is_switch(self) -> bool:
        return cast("bool", self.ask("is_switch"))

    def is_numberish(self) -> bool:
        return cast("bool", self.ask("is_numberish"))

    def is_infinitesimal(self) -> bool:
        return cast("bool", self.ask("is_infinitesimal"))

    def is_all_small(self) -> bool:
        return cast("bool", self.ask("is_all_small"))

    def is_atomic(self) -> bool:
        return cast("bool", self.ask("is_atomic"))

    def cool(self, by: GameLike) -> Game:
        """The game with a tax of ``by`` on each move."""
        return cast("Game", self.ask("cool", by))

    def heat(self, by: GameLike) -> Game:
        """The game with a bonus of ``by`` for each move."""
        return cast("Game", self.ask("heat", by))

    def overheat(self, unit: GameLike, by: GameLike) -> Game:
        """The game overheated from ``unit`` to ``by``."""
        return cast("Game", self.ask("overheat", unit, by))

    def ordinal_sum(self, other: GameLike) -> Game:
        """This game, with ``other`` on top: a move here removes that."""
        return cast("Game", self.ask("ordinal_sum", other))

    def norton_product(self, unit: GameLike) -> Game:
        """As many copies of ``unit`` as this game says."""
        return cast("Game", self.ask("norton_product", unit))

    def pow(self, exponent: GameLike) -> Game:
        """A power of a game such as up."""
        return cast("Game", self.ask("pow", exponent))

    def pow_to(self, exponent: GameLike) -> Game:
        """The sum of those powers, up to ``exponent``."""
        return cast("Game", self.ask("pow_to", exponent))


_numbers: dict[int, Fraction | None] = {}  # by handle
Game.__module__ = "talus"
