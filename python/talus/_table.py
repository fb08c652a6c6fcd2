"""A result's table."""

from __future__ import annotations

import html
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

if TYPE_CHECKING:
    import pandas

SHOWN_ROWS = 30


def html_table(title: str, labels: Iterable[object], rows: Sequence[Iterable[object]]) -> str:
    def line(tag: str, cells: Iterable[object]) -> str:
        return (
            "<tr>" + "".join(f"<{tag}>{html.escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"
        )

    body = "".join(line("td", row) for row in rows[:SHOWN_ROWS])
    more = f"<p>The first {SHOWN_ROWS} of {len(rows):,} rows.</p>" if len(rows) > SHOWN_ROWS else ""
    return f"<table><caption>{html.escape(title)}</caption>{line('th', labels)}{body}</table>{more}"


class Table(list[dict[str, Any]]):
    """A list of rows, each a dict. ``table["name"]`` is a column."""

    def __init__(self, columns: Sequence[str] = (), rows: Iterable[Sequence[Any]] = ()) -> None:
        super().__init__(dict(zip(columns, row)) for row in rows)
        self.columns = list(columns)

    @overload
    def __getitem__(self, key: SupportsIndex, /) -> dict[str, Any]: ...
    @overload
    def __getitem__(self, key: slice, /) -> list[dict[str, Any]]: ...
    @overload
    def __getitem__(self, key: str, /) -> list[Any]: ...
    def __getitem__(self, key: SupportsIndex | slice | str, /) -> Any:
        if not isinstance(key, str):
            return super().__getitem__(key)
        if key not in self.columns:
            raise KeyError(f"no column {key!r}; there are: {', '.join(self.columns)}")
        return [row[key] for row in self]

    def to_pandas(self) -> pandas.DataFrame:
        """A data frame. Fractions, and integers past 64 bits, stay exact."""
        import pandas

        def column(values: list[Any]) -> pandas.Series:
            is_huge = any(isinstance(value, int) and abs(value) >= 2**53 for value in values)
            return pandas.Series(values, dtype=object if is_huge or not values else None)

        return pandas.DataFrame({name: column(self[name]) for name in self.columns})

    def _repr_html_(self) -> str:
        return html_table("", self.columns, [row.values() for row in self])


Table.__module__ = "talus"
