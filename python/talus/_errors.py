"""What talus raises and warns."""

from __future__ import annotations

# By talus_status.
KINDS = ("", "input", "limit", "memory", "cancelled", "io", "usage")


class Error(Exception):
    """A refusal. The message names the place and the cause.

    ``field`` is the keyword at fault, if one is. ``kind`` is "input", "limit", "memory",
    "io" or "usage".
    """

    def __init__(self, message: str, kind: str = "input", field: str | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.field = field


class Caution(UserWarning):
    """An answer was given, but there is a reason to doubt it."""


Error.__module__ = Caution.__module__ = "talus"
