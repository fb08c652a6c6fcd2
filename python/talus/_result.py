"""What a verb returns."""

from __future__ import annotations

import base64
import html
import json
import os
from functools import cached_property
from pathlib import Path
from typing import Any

from talus import _strategy
from talus._door import Report, keyword_of, read_typed
from talus._errors import Error
from talus._table import Table, html_table

_FORMATS = {
    ".svg": "svg",
    ".gif": "gif",
    ".html": "html",
    ".json": "json",
    ".csv": "csv",
    ".txt": "text",
}


def _html_of(item: dict[str, Any]) -> str:
    words = html.escape(item["text"])
    if item["kind"] == "table":
        rows = [
            [cell[0] if isinstance(cell, list) else cell for cell in row] for row in item["rows"]
        ]
        return html_table(item["text"], item["labels"], rows)
    if item["kind"] == "plot":
        # As an image, it keeps its styles to itself.
        picture = base64.b64encode(item["svg"].encode()).decode()
        return f'<p><img alt="{words}" src="data:image/svg+xml;base64,{picture}"></p>'
    if item["kind"] == "fact":
        return f"<div>{words}: <b>{html.escape(item['value'])}</b></div>"
    tag = {"heading": "h4", "listing": "pre"}.get(item["kind"], "p")
    return "" if item["kind"] == "caution" else f"<{tag}>{words}</{tag}>"


class Result:
    """An answer. Its facts and tables are attributes, named as in the command's JSON.

    ``print`` gives the text that the command prints, and a notebook shows the plots too.
    """

    def __init__(self, report: Report) -> None:
        outline = report.outline
        self._report: Report | None = report
        self._facts: dict[str, Any] = outline["facts"]
        self._columns: dict[str, list[str]] = outline["tables"]
        self._tables: dict[str, Table] = {}
        self.answer: str = outline["answer"]
        self.answers_no: bool = outline["answers_no"]
        """True for a check that failed, such as of a pattern that cannot be juggled."""
        self.cautions: list[str] = outline["cautions"]
        self.notes: list[str] = outline["notes"]
        self.figure_titles: dict[str, str] = outline["plots"]

    def keys(self) -> list[str]:
        """The names of the facts and the tables."""
        return [*self._facts, *self._columns]

    def __contains__(self, key: object) -> bool:
        return key in self._facts or key in self._columns

    def __getitem__(self, key: str) -> Any:
        if key in self._facts:
            return self._facts[key]
        if key in ("answer", "cautions", "notes"):
            return getattr(self, key)
        if key not in self._columns:
            raise KeyError(f"this result has no {key!r}; it has: {', '.join(self.keys())}")
        if key not in self._tables:
            self._tables[key] = Table(self._columns[key], read_typed(self._render("typed", key)))
        return self._tables[key]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            return self[name if name in self else name.removesuffix("_")]
        except KeyError as missing:
            raise AttributeError(*missing.args) from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *map(keyword_of, self.keys())]

    @cached_property
    def policy(self) -> Any:
        """True where to roll, by the scores (mine first) and the turn total.

        A NumPy array, or nested lists without NumPy. ``result["policy"]`` is the table.
        """
        return _strategy.policy_array(self)

    def _render(self, form: str, table: str | None = None, figure: str | None = None) -> bytes:
        if not self._report:
            raise Error("a pickled result keeps only its facts and the tables that were read")
        return self._report.render(form, table, figure)

    def to_svg(self, figure: str | None = None) -> str:
        """The first plot, or one of ``figure_titles``."""
        return self._render("svg", figure=figure).decode()

    def to_html(self) -> str:
        """One page that needs nothing else, ready to print."""
        return self._render("html").decode()

    def save(
        self, path: str | os.PathLike[str], name: str | None = None, *, replace: bool = False
    ) -> None:
        """Writes .html, .json, .txt, .csv, .svg or .gif. ``name`` picks a table or a plot.

        A .csv, .json or .txt file that exists may be your data, so it needs ``replace``.
        """
        form = _FORMATS.get(Path(path).suffix.lower())
        if not form:
            raise Error(f"end the name in one of {', '.join(_FORMATS)}", "usage", "path")
        is_plot = form in ("svg", "gif")
        contents = self._render(form, None if is_plot else name, name if is_plot else None)
        try:
            with open(path, "wb" if replace or is_plot or form == "html" else "xb") as file:
                file.write(contents)
        except FileExistsError:
            raise Error(
                f"{path} exists; choose another name, or replace=True", "io", "path"
            ) from None

    def __getstate__(self) -> dict[str, Any]:
        """Tables that are part of the usual answer go too; those made on request do not."""
        usual = json.loads(self._render("json")) if self._report else {}
        tables = {key: self[key] for key in self._columns if key in usual or key in self._tables}
        return {**self.__dict__, "_report": None, "_tables": tables}

    def __str__(self) -> str:
        return self._render("text").decode().rstrip("\n") if self._report else self.answer

    def __repr__(self) -> str:
        return f"<talus.Result: {self.answer}>"

    def _repr_html_(self) -> str:
        items = json.loads(self._render("view"))["items"] if self._report else []
        cautions = "".join(
            f"<p><b>Caution:</b> {html.escape(words)}</p>" for words in self.cautions
        )
        return f"<p><b>{html.escape(self.answer)}</b></p>{cautions}{''.join(map(_html_of, items))}"


Result.__module__ = "talus"
