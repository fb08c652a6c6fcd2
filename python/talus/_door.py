"""One run of a command through talus_run, and its report in any format."""

from __future__ import annotations

import ctypes
import json
import threading
from collections.abc import Callable, Mapping
from fractions import Fraction
from keyword import iskeyword
from typing import Any

from talus._errors import KINDS, Error
from talus._library import OK, Ask, Context, RunOptions, Say, lib, take_text
from talus._work import Job


def keyword_of(name: str) -> str:
    """Python's name for a verb or an option: hold_at for hold-at, and from_ for from."""
    word = name.replace("-", "_")
    return word + "_" if iskeyword(word) else word


_BYTES_FOR_EACH_BYTE = 50  # what a table takes as Python objects, beside its text
_jobs: dict[int, Job] = {}  # by the `user` of their options, for the callbacks
_replies = threading.local()


def _say(user: int, line: bytes) -> None:
    _jobs[user].on_caller(lambda: print(line.decode(errors="replace")))


def _ask(user: int, prompt: bytes) -> int | None:
    def ask() -> str | None:
        try:
            return input(prompt.decode(errors="replace"))
        except EOFError:
            return None

    reply = _jobs[user].on_caller(ask)
    if reply is None:
        return None
    _replies.latest = ctypes.create_string_buffer(reply.strip().encode(errors="replace"))
    return ctypes.addressof(_replies.latest)


_CALLBACKS = Say(_say), Ask(_ask)


def _options(user: int | None, memory: int = 0) -> RunOptions:
    largest_reply = memory // _BYTES_FOR_EACH_BYTE
    return RunOptions(ctypes.sizeof(RunOptions), largest_reply, True, *_CALLBACKS, user)


def describe_commands() -> list[dict[str, Any]]:
    text = take_text(lib.talus_describe_commands(ctypes.byref(_options(None))))
    return list(json.loads(text)["commands"])


def _whole(digits: str) -> int:
    """Python refuses to read a very long number at once, so it is read in halves."""
    if len(digits) <= 600:
        return int(digits)
    if digits[0] == "-":
        return -_whole(digits[1:])
    half = len(digits) // 2
    return int(_whole(digits[:-half]) * 10**half + _whole(digits[-half:]))


def _exact(members: dict[str, Any]) -> Any:
    text = members.get("exact")
    if len(members) != 1 or not isinstance(text, str):
        return members
    above, slash, below = text.partition("/")
    try:
        return Fraction(_whole(above), _whole(below)) if slash else _whole(above)
    except ValueError:
        with_point = above.replace(".", "", 1).lstrip("-")
        return Fraction(text) if with_point.isdigit() else text


_typed = json.JSONDecoder(object_hook=_exact)


def read_typed(reply: bytes) -> Any:
    return _typed.decode(reply.decode())


class Report:
    """Keeps what a command worked out, so that a table or a plot costs no second solve."""

    def __init__(self, command: str, arguments: Mapping[str, object]) -> None:
        self._handle = ctypes.c_void_p()
        self._lock = threading.Lock()
        request = {"command": command, "arguments": arguments, "format": "typed"}
        text = json.dumps(request).encode()
        job = Job()
        options = _options(id(job), job.context.memory_limit)

        def run(context: Context) -> bytes:
            where = ctypes.byref(self._handle)
            return self._reply(
                lib.talus_run(where, text, ctypes.byref(options), ctypes.byref(context))
            )

        _jobs[id(job)] = job
        try:
            self.outline: dict[str, Any] = read_typed(job.run(run))
        finally:
            del _jobs[id(job)]

    def __del__(self, free: Callable[[Any], None] = lib.talus_result_free) -> None:
        free(self._handle)

    def _reply(self, status: int) -> bytes:
        size = ctypes.c_size_t()
        address = lib.talus_result_reply(self._handle, ctypes.byref(size))
        reply = ctypes.string_at(address, size.value)
        if status != OK:
            refusal = json.loads(reply)
            field = refusal.get("field")
            raise Error(refusal["error"], KINDS[status], field and keyword_of(field))
        return reply

    def render(self, form: str, table: str | None = None, figure: str | None = None) -> bytes:
        text = json.dumps({"format": form, "table": table, "figure": figure}).encode()

        def run(context: Context) -> bytes:
            with self._lock:
                return self._reply(
                    lib.talus_result_render(self._handle, text, ctypes.byref(context))
                )

        return Job().run(run)
