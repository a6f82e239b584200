"""A result as a notebook shows it: its sentences, figures, plots and the top of each table."""

import re
from base64 import b64encode
from collections.abc import Iterator
from html import escape
from typing import Any

import pyarrow as pa

from skoscope.model.records import flattened
from skoscope.model.result_tables import OVERVIEW, Rows, arrow_table, rows_of, table_names
from skoscope.model.results import plots
from skoscope.model.wording import counted

MAX_ROWS, MAX_COLUMNS, MAX_CELL = 20, 30, 200

_SENTENCES = "answer", "summary", "warnings"
_FIGURES_IN_VIEW = 12
_NO_FORMULAS = "tex2jax_ignore mathjax_ignore"  # or Jupyter reads what is between two $ as TeX


def result_html(result: Any) -> str:
    names = table_names(result)
    parts = _parts(result, names) if names else [_table(result, None)]
    return f'<div class="{_NO_FORMULAS}">{"".join(parts)}</div>'


def _parts(result: Any, names: list[str]) -> Iterator[str]:
    title = re.sub("(?<=.)(?=[A-Z])", " ", type(result).__name__).capitalize()
    yield f"<p><b>{title}</b></p>"
    figures = arrow_table(rows_of(result, OVERVIEW)).to_pylist()[0]
    told = False
    for name in _SENTENCES:
        sentences = figures.pop(name, None) or []
        sentences = [sentences] if isinstance(sentences, str) else sentences
        told |= bool(sentences) and name != "warnings"
        start = "<b>Warning:</b> " if name == "warnings" else ""
        yield "".join(f"<p>{start}{escape(text)}</p>" for text in sentences[:MAX_ROWS])
    for caption, svg in plots(result).items():
        source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
        yield f'<div><img src="{source}" alt="{escape(caption)}" style="max-width: 100%"></div>'
    lines = [
        f"<tr><th>{escape(name)}</th>{_cell(value)}</tr>"
        for name, value in figures.items()
        if value not in (None, "", [])
    ]
    if names[0] != OVERVIEW:
        yield _table(rows_of(result, names[0]), None)
    if names[0] == OVERVIEW and not told:
        yield f"<table>{''.join(lines[:_FIGURES_IN_VIEW])}</table>"
        lines = lines[_FIGURES_IN_VIEW:]
    if lines:
        yield _folded(OVERVIEW, f"<table>{''.join(lines)}</table>")
    for name in names[1:]:
        if name != OVERVIEW and len(rows := rows_of(result, name)):
            yield _folded(f"{name}: {counted(len(rows), 'row')}", _table(rows, name))


def _folded(caption: str, content: str) -> str:
    return f"<details><summary>{escape(caption)}</summary>{content}</details>"


def _table(rows: Rows, name: str | None) -> str:
    if not len(rows):
        return "<p>No rows.</p>"
    whole = arrow_table(rows[: MAX_ROWS + 1])
    top = whole.select(_worth_showing(whole)[:MAX_COLUMNS])[:MAX_ROWS]
    head = "".join(f"<th{_side(field.type)}>{_text(field.name)}</th>" for field in top.schema)
    cells = zip(*(column.to_pylist() for column in top.columns), strict=True)
    body = "".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in cells)
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    if len(whole) > MAX_ROWS:
        of = f" of {len(rows):,}" if len(rows) >= len(whole) and "position" not in head else ""
        call = f"<code>to_pandas({escape(repr(name)) if name else ''})</code>"
        table += f"<p>These are the first {MAX_ROWS}{of} rows. {call} gives all.</p>"
    return table


def _worth_showing(table: pa.Table) -> list[int]:
    """The columns that hold something, without a URI where its label stands beside it."""
    names = table.column_names
    kept = [
        place
        for place, name in enumerate(names)
        if any(value not in (None, "", []) for value in table[place].to_pylist())
        and not (name.endswith("uri") and f"{name[:-3]}label" in names)
    ]
    return kept or list(range(len(names)))


def _side(kind: pa.DataType) -> str:
    number = pa.types.is_integer(kind) or pa.types.is_floating(kind)
    return f' style="text-align: {"right" if number else "left"}"'


def _cell(value: Any) -> str:
    number = isinstance(value, int | float) and not isinstance(value, bool)
    return f'<td style="text-align: {"right" if number else "left"}">{_text(value)}</td>'


def _text(value: Any) -> str:
    text = _words(value)
    return escape(text if len(text) <= MAX_CELL else f"{text[: MAX_CELL - 1]}…")


def _words(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.3f}" if 0.001 <= abs(value) < 1_000 or not value else f"{value:.6g}"
    if isinstance(value, list):
        return "; ".join(map(_words, value[:MAX_CELL]))
    if isinstance(value, dict):
        return str(flattened({"": [value]})[""])
    return "" if value is None else str(value)
