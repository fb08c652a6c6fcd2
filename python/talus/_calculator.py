"""A calculator of games, with the lock and the patience that Python needs."""

from __future__ import annotations

import ctypes
import threading
from collections.abc import Callable
from ctypes import byref
from typing import Any, NamedTuple

from talus._errors import Error
from talus._library import LIMIT, OK, Context, Listener, Take, lib, take_text, to_bytes
from talus._work import Job, new_context, settings

GAME, BOARD, LOOPY, TRUTH, OUTCOME, LIST, SET = range(7)  # talus_cgt_kind
_QUICK_EFFORT = 1  # millions of steps: too few for Ctrl-C to be missed


class Answer(NamedTuple):
    """What a statement came to: a game's handle, or else words and perhaps items."""

    kind: int
    handle: int | None
    words: str
    items: list[str]


class Calculator:
    def __init__(self) -> None:
        self.address = ctypes.c_void_p()
        self.lock = threading.RLock()
        self.job: Job | None = None
        self._context = new_context()
        self._context.check(lib.talus_cgt_new(byref(self.address), byref(self._context)))
        lib.talus_cgt_set_effort(self.address, _QUICK_EFFORT)
        self._pointer = byref(self._context)
        self._output = ctypes.c_uint32()
        self._output_pointer = byref(self._output)

    def __del__(self, free: Callable[[Any], None] = lib.talus_cgt_free) -> None:
        free(self.address)

    def work(self, function: Callable[..., int], *arguments: object) -> None:
        """Calls a function of the library, watched. The context is added to the arguments."""

        def run(context: Context) -> None:
            lib.talus_cgt_set_effort(self.address, settings.effort)
            status = function(*arguments, byref(context))
            lib.talus_cgt_set_effort(self.address, _QUICK_EFFORT)
            context.check(status)

        with self.lock:
            self.job = Job()
            self.job.run(run)

    def call(self, function: Callable[..., int], *arguments: object) -> None:
        """Most questions are answered in less time than it takes to wake another thread."""
        with self.lock:
            status = function(*arguments, self._pointer)
            if status == LIMIT:
                self.work(function, *arguments)
            elif status != OK:
                self._context.check(status)

    def find(self, function: Callable[..., int], *arguments: object) -> int:
        """The game, or the outcome, that is the function's one output."""
        with self.lock:
            status = function(self._output_pointer, self.address, *arguments, self._pointer)
            if status == LIMIT:
                self.work(function, self._output_pointer, self.address, *arguments)
            elif status != OK:
                self._context.check(status)
            return self._output.value

    def text_of(self, handle: int, length: int | None = None) -> str:
        """The whole canonical form, or as much as fits in ``length``."""
        text = ctypes.c_void_p()
        if length:
            self.call(lib.talus_cgt_summarise, byref(text), self.address, handle, length)
        else:
            self.call(lib.talus_cgt_format, byref(text), self.address, handle)
        return take_text(text.value)

    def evaluate(self, statement: str, call: Callable[..., None]) -> Answer:
        answers: list[Answer] = []

        def take(result: Any, _user: object, _context: object) -> int:
            details = lib.talus_cgt_result_details(result).contents
            items = [details.items[i].decode() for i in range(details.item_count)]
            verdict = result.contents.verdict
            handle = None if verdict else result.contents.value
            answers.append(Answer(details.kind, handle, (verdict or b"").decode(), items))
            return OK

        script = to_bytes(statement)
        listener = Listener(Take(take))
        call(lib.talus_cgt_run, self.address, script, len(script), byref(listener))
        if not answers:
            raise Error(f"{statement} has no value")
        return answers[-1]
