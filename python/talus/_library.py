"""libtalus, as ctypes sees it. Each declaration follows a header in include/talus."""

from __future__ import annotations

import ctypes
import sys
from ctypes import (
    CFUNCTYPE,
    POINTER,
    Structure,
    c_bool,
    c_char,
    c_char_p,
    c_double,
    c_int,
    c_size_t,
    c_uint,
    c_uint32,
    c_uint64,
    c_void_p,
)
from pathlib import Path
from typing import Any

from talus._errors import KINDS, Error

OK, INPUT, LIMIT, MEMORY, CANCELLED = range(5)
STAGE_SIZE = 64


class Context(Structure):
    _fields_ = (
        ("message", c_char * 512),
        ("should_cancel", c_void_p),
        ("on_progress", c_void_p),
        ("user", c_void_p),
        ("memory_limit", c_uint64),
        ("threads", c_uint),
        ("portable", c_bool),
    )

    def check(self, status: int) -> None:
        """Raises the failure that a call left here, if it did."""
        if status != OK:
            raise Error(self.message.decode(errors="replace"), KINDS[status])


Say = CFUNCTYPE(None, c_void_p, c_char_p)
Ask = CFUNCTYPE(c_void_p, c_void_p, c_char_p)


class RunOptions(Structure):
    _fields_ = (
        ("size", c_size_t),
        ("largest_reply", c_size_t),
        ("may_use_files", c_bool),
        ("say", Say),
        ("ask", Ask),
        ("user", c_void_p),
    )


class Statement(Structure):
    """The start of talus_cgt_result."""

    _fields_ = (
        ("line", c_size_t),
        ("statement", c_char_p),
        ("variable", c_char_p),
        ("verdict", c_char_p),
        ("has_value", c_bool),
        ("value", c_uint32),
    )


class Details(Structure):
    _fields_ = (
        ("kind", c_int),
        ("outcome_class", c_char_p),
        ("item_count", c_size_t),
        ("items", POINTER(c_char_p)),
    )


Take = CFUNCTYPE(c_int, POINTER(Statement), c_void_p, c_void_p)


class Listener(Structure):
    _fields_ = (("take", Take), ("user", c_void_p), ("outcome_only", c_bool))


class Position(Structure):
    """A position of a Python ruleset, which is always text."""

    _fields_ = (("text", c_char_p), ("size", c_size_t))


Moves = CFUNCTYPE(None, c_void_p, Position, c_int, c_void_p)
Split = CFUNCTYPE(None, c_void_p, Position, c_void_p)


class Rules(Structure):
    _fields_ = (
        ("name", c_char_p),
        ("rules", c_void_p),
        ("moves", Moves),
        ("parse", c_void_p),
        ("format", c_void_p),
        ("split", Split),
        ("hint", c_void_p),
    )


class Traits(Structure):
    _fields_ = (
        ("size", c_size_t),
        ("lists_every_move", c_bool),
        ("may_loop", c_bool),
        ("letters", c_char_p),
        ("bounds", c_void_p),
    )


_ANY = c_void_p  # an opaque object, a context or an output
_GAME = c_uint32
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "talus_version": (c_char_p,),
    "talus_free": (None, _ANY),
    "talus_available_memory": (c_uint64,),
    "talus_watch_new": (_ANY, _ANY),
    "talus_watch_cancel": (None, _ANY),
    "talus_watch_progress": (c_double, _ANY, _ANY),
    "talus_run": (c_int, _ANY, c_char_p, _ANY, _ANY),
    "talus_result_reply": (_ANY, _ANY, _ANY),
    "talus_result_render": (c_int, _ANY, c_char_p, _ANY),
    "talus_result_free": (None, _ANY),
    "talus_describe_commands": (_ANY, _ANY),
    "talus_cgt_new": (c_int, _ANY, _ANY),
    "talus_cgt_free": (None, _ANY),
    "talus_cgt_set_effort": (None, _ANY, c_uint64),
    "talus_cgt_set_misere": (None, _ANY, c_bool),
    "talus_cgt_parse": (c_int, _ANY, _ANY, c_char_p, _ANY),
    "talus_cgt_format": (c_int, _ANY, _ANY, _GAME, _ANY),
    "talus_cgt_summarise": (c_int, _ANY, _ANY, _GAME, c_size_t, _ANY),
    "talus_cgt_from_options": (c_int, _ANY, _ANY, _ANY, c_size_t, _ANY, c_size_t, _ANY),
    "talus_cgt_combine": (c_int, _ANY, _ANY, _GAME, c_int, _GAME, _ANY),
    "talus_cgt_compare": (c_int, _ANY, _ANY, _GAME, _GAME, _ANY),
    "talus_cgt_set_variable": (c_int, _ANY, c_char_p, _GAME, _ANY),
    "talus_cgt_run": (c_int, _ANY, c_char_p, c_size_t, _ANY, _ANY),
    "talus_cgt_result_details": (POINTER(Details), _ANY),
    "talus_cgt_add_ruleset": (c_int, _ANY, _ANY, _ANY),
    "talus_cgt_describe_ruleset": (c_int, _ANY, c_char_p, _ANY, _ANY),
    "talus_cgt_list_add": (c_bool, _ANY, c_char_p, c_size_t),
    "talus_cgt_position_value": (c_int, _ANY, _ANY, c_char_p, c_char_p, _ANY),
    "talus_cgt_position_wins": (c_int, _ANY, _ANY, c_char_p, c_char_p, c_int, _ANY),
}

_FILE = {"win32": "talus.dll", "darwin": "libtalus.dylib"}.get(sys.platform, "libtalus.so")
lib = ctypes.CDLL(str(Path(__file__).with_name(_FILE)))
for _name, (_returns, *_takes) in _SIGNATURES.items():
    getattr(lib, _name).restype = _returns
    getattr(lib, _name).argtypes = _takes


def version() -> str:
    return str(lib.talus_version().decode())


def take_text(address: int | None) -> str:
    """The text that the library handed over, which is then freed."""
    if not address:
        raise Error("no memory for the answer", "memory")
    try:
        return ctypes.string_at(address).decode()
    finally:
        lib.talus_free(address)


def to_bytes(text: str) -> bytes:
    """C would take a NUL for the end, and answer another question."""
    if "\0" in text:
        raise Error("the text holds a NUL character")
    return text.encode(errors="replace")
