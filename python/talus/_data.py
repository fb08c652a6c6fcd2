"""Data as people hold it in Python, turned into the files and words that talus reads."""

from __future__ import annotations

import base64
import csv
import io
import math
import os
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from talus._errors import Error

_FILE_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".ods", ".json")
_MOST_FACES = 30


def _is_pandas(value: object, kind: str) -> bool:
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, getattr(pandas, kind))


def is_many(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes, bytearray))


def _digits(number: int) -> str:
    """Python refuses to write a very long number at once, so it is written in halves."""
    if abs(number) < 10**600:
        return str(number)
    half = number.bit_length() * 3 // 20
    high, low = divmod(abs(number), 10**half)
    return "-" * (number < 0) + _digits(high) + _digits(low).zfill(half)


def word_of(value: Any) -> str:
    """One number or name, as it would be typed. What pandas calls missing is empty."""
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if type(value).__module__ == "numpy" and not is_many(value):
        value = value.item()
    if value is None or type(value).__name__ in ("NAType", "NaTType"):
        return ""
    if isinstance(value, float):
        return "" if math.isnan(value) else repr(value).removesuffix(".0")
    if isinstance(value, Fraction) and value.denominator != 1:
        return f"{_digits(value.numerator)}/{_digits(value.denominator)}"
    if isinstance(value, (int, Fraction)) and not isinstance(value, bool):
        return _digits(int(value))
    return str(value)


def _cells(item: Any) -> list[Any]:
    return list(item) if is_many(item) else [item]


def _csv(rows: Iterable[Iterable[Any]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([word_of(cell) for cell in row] for row in rows)
    return text.getvalue()


def _counts(pairs: Iterable[tuple[Any, Any]], heading: str = "count") -> str:
    rows = [[*_cells(key), count] for key, count in pairs]
    width = max(map(len, rows), default=2) - 1
    names = ["result"] if width == 1 else [f"die{number + 1}" for number in range(width)]
    return _csv([[*names, heading], *rows])


def _mapping(value: Mapping[Any, Any]) -> str:
    members = list(value.values())
    if members and all(isinstance(member, Mapping) for member in members):
        names = list(dict.fromkeys(name for member in members for name in member))
        rows = [[key, *(member.get(name, 0) for name in names)] for key, member in value.items()]
        return _csv([["", *names], *rows])
    if members and all(map(is_many, members)):
        columns = [list(member) for member in members]
        height = max(map(len, columns))
        return _csv(
            [list(value), *zip(*(column + [None] * (height - len(column)) for column in columns))]
        )
    return _counts(value.items())


def _holds_counts(series: Any) -> bool:
    """Whether a Series is like value_counts, and not a column of rolls."""
    if series.dtype.kind not in "iuf":
        return False
    index = series.index
    if series.name in ("count", "proportion") or index.dtype.kind not in "iuf":
        return True
    if len(series) > _MOST_FACES or not index.is_unique or list(index) == list(range(len(series))):
        return False
    if index.name is not None or series.is_monotonic_decreasing:
        return True
    raise Error("this Series could be counts or rolls; give series.to_dict() or series.tolist()")


def _frame(frame: Any) -> str:
    index = frame.index
    if index.nlevels == 1 and index.name is None and index.dtype.kind in "iu":
        return _csv([list(frame.columns), *frame.itertuples(index=False)])
    labels = [" ".join(map(word_of, _cells(label))) for label in frame.columns]
    rows = ([*_cells(key), *row] for key, *row in frame.itertuples())
    return _csv([[*index.names, *labels], *rows])


def _sheet(value: Any) -> str:
    if _is_pandas(value, "DataFrame"):
        return _frame(value)
    if _is_pandas(value, "Series") and _holds_counts(value):
        return _counts(value.items(), "share" if value.name == "proportion" else "count")
    if isinstance(value, Mapping):
        return _mapping(value)
    items = list(value)
    if items and all(isinstance(item, Mapping) for item in items):
        return _csv([list(items[0]), *([item.get(key) for key in items[0]] for item in items)])
    return _csv(map(_cells, items))


def file_of(value: Any) -> str | dict[str, str]:
    """A path, or else the contents of a file, as the door takes them."""
    if isinstance(value, (str, os.PathLike)):
        text = os.fsdecode(value)
        return {"name": "the text", "text": text} if "\n" in text else text
    if hasattr(value, "read") and not _is_pandas(value, "DataFrame"):
        value = value.read()
        value = value.encode() if isinstance(value, str) else value
    if isinstance(value, (bytes, bytearray)):
        return {"name": "the file", "base64": base64.b64encode(value).decode()}
    if not is_many(value):
        raise Error(f"give a path, counts or rolls; not {value!r}", "usage")
    return {"name": f"the {type(value).__name__}", "text": _sheet(value)}


def text_or_file_of(value: Any) -> str | dict[str, str]:
    """For a parameter that is typed, or else a file: terms, a polygon, a script."""
    if isinstance(value, str) or not (is_many(value) or isinstance(value, (bytes, os.PathLike))):
        return word_of(value)
    if isinstance(value, os.PathLike) and not os.path.exists(value):
        raise Error(f"cannot read {os.fsdecode(value)}: there is no such file", "io")
    if (
        isinstance(value, (bytes, os.PathLike, Mapping))
        or hasattr(value, "columns")
        or hasattr(value, "read")
    ):
        return file_of(value)
    items = list(value)
    return file_of(items) if any(map(is_many, items)) else ", ".join(map(word_of, items))


def is_list_of_files(value: object) -> bool:
    """Whether a list holds several sheets, and is not itself a list of rolls or of rows."""

    def is_sheet(item: object) -> bool:
        if isinstance(item, str):
            return item.lower().endswith(_FILE_ENDINGS) or (os.sep in item and os.path.isfile(item))
        return isinstance(item, (os.PathLike, Counter)) or hasattr(item, "iloc")

    return isinstance(value, (list, tuple)) and bool(value) and all(map(is_sheet, value))
