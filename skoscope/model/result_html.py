"""A result as a notebook shows it: its sentences, figures, plots and the top of each table."""

import re
from base64 import b64encode
from collections.abc import Iterator
from html import escape
from typing import Any

import pyarrow as pa

from skoscope.model.records import flattened
from skoscope.model.result_tables import OVERVIEW, Table, table_names, table_of
from skoscope.model.results import plots
from skoscope.model.wording import counted

MAX_ROWS, MAX_COLUMNS, MAX_CELL = 20, 30, 200

_SENTENCES = "answer", "summary", "warnings"
_FOR_PROGRAMS = "edits", "fix", "marks"
_EMPTY: tuple[object, ...] = None, "", [], "[]", "{}"
_TABLE = '<table style="margin-left: 0">'
_FIGURES_IN_VIEW = 12
_LONG_CELL = 60
_NO_FORMULAS = "tex2jax_ignore mathjax_ignore"  # or Jupyter reads what is between two $ as TeX


def result_html(result: Any) -> str:
    names = table_names(result)
    parts = _parts(result, names) if names else [_table(table_of(result, None, MAX_ROWS))]
    return f'<div class="{_NO_FORMULAS}" style="overflow-x: auto">{"".join(parts)}</div>'


def _parts(result: Any, names: list[str]) -> Iterator[str]:
    title = re.sub("(?<=.)(?=[A-Z])", " ", type(result).__name__).capitalize()
    yield f"<p><b>{title}</b></p>"
    figures = table_of(result, OVERVIEW).rows.to_pylist()[0] if OVERVIEW in names else {}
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
        if value not in _EMPTY
    ]
    first = "summary" if "summary" in names else names[0]
    if first != OVERVIEW:
        yield _table(main := table_of(result, first, MAX_ROWS), first)
        if figures.get("truncated") or figures.get("total", 0) > main.total:
            yield "<p>More was found. Ask again with a higher limit to get it.</p>"
    if first == OVERVIEW and not told:
        yield f"{_TABLE}{''.join(lines[:_FIGURES_IN_VIEW])}</table>"
        lines = lines[_FIGURES_IN_VIEW:]
    if lines:
        yield _folded(OVERVIEW, f"{_TABLE}{''.join(lines)}</table>")
    for name in names:
        if name not in (first, OVERVIEW) and (table := table_of(result, name, MAX_ROWS)).total:
            yield _folded(f"{name}: {counted(table.total, 'row')}", _table(table, name))


def _folded(caption: str, content: str) -> str:
    return f"<details><summary>{escape(caption)}</summary>{content}</details>"


def _table(table: Table, name: str | None = None) -> str:
    if not table.total:
        return "<p>No rows.</p>"
    top = table.rows.select(_worth_showing(table.rows)[:MAX_COLUMNS])
    head = "".join(f"<th{_side(field.type)}>{_text(field.name)}</th>" for field in top.schema)
    cells = zip(*(column.to_pylist() for column in top.columns), strict=True)
    body = "".join(f"<tr>{''.join(map(_cell, row))}</tr>" for row in cells)
    html = f"{_TABLE}<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    if table.total > len(top):
        call = f"<code>to_pandas({escape(repr(name)) if name else ''})</code>"
        html += f"<p>These are the first {len(top)} of {table.total:,} rows. {call} gives all.</p>"
    return html


def _worth_showing(table: pa.Table) -> list[int]:
    """The columns that hold something, without a URI where its label stands beside it."""
    names = table.column_names
    kept = [
        place
        for place, name in enumerate(names)
        if any(value not in _EMPTY for value in table[place].to_pylist())
        and name.rpartition(".")[2] not in _FOR_PROGRAMS
        and not (name.endswith("uri") and f"{name[:-3]}label" in names)
    ]
    return kept or list(range(len(names)))


def _side(kind: pa.DataType) -> str:
    number = pa.types.is_integer(kind) or pa.types.is_floating(kind)
    return f' style="text-align: {"right" if number else "left"}"'


def _cell(value: Any) -> str:
    number = isinstance(value, int | float) and not isinstance(value, bool)
    text = _text(value)
    room = "; min-width: 24em" if len(text) > _LONG_CELL else ""
    return f'<td style="text-align: {"right" if number else "left"}{room}">{text}</td>'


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
