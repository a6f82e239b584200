"""What ad hoc queries give and may take, in Cypher and in SPARQL alike."""

import json
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from skoscope.errors import InputError, LimitError
from skoscope.model.records import csv_text
from skoscope.model.results import Result

if TYPE_CHECKING:
    import pyarrow as pa

ROWS, MAX_ROWS = 10_000, 1_000_000
SECONDS, MAX_SECONDS = 10.0, 3_600.0
MAX_SERVED_ROWS, MAX_SERVED_SECONDS = 100_000, 30.0
"""The most that an HTTP request may ask for."""

MAX_QUERY_LENGTH = 100_000
"""Characters."""

MAX_QUERY_MEMORY = 1 << 30
"""Bytes, beyond those that the engine needs to hold the data."""

MAX_ANSWER_BYTES = 1 << 27


@dataclass(frozen=True)
class QueryResult(Result, table="table"):
    columns: list[str]
    rows: list[list[Any]]
    """Plain data, as JSON has it."""
    truncated: bool
    """Whether there were more rows than the limit."""
    revisions: dict[str, int]
    """The revision of each thesaurus that was asked."""

    def records(self) -> list[dict[str, Any]]:
        """Each row by its columns' names, as `pandas.DataFrame` takes them."""
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def flat_rows(self) -> list[list[Any]]:
        """The rows with lists and maps as JSON text."""
        return [[_flat(value) for value in row] for row in self.rows]

    def readable(self) -> "QueryResult":
        """Concepts as their labels, with the URI in a further column. Lists and paths as text."""
        places = range(len(self.columns))
        uris = [i for i in places if any(_is_concept(row[i]) for row in self.rows)]
        rows = [
            [*map(_readable, row), *(row[i]["uri"] if _is_concept(row[i]) else None for i in uris)]
            for row in self.rows
        ]
        columns = [*self.columns, *(f"{self.columns[i]} (URI)" for i in uris)]
        return replace(self, columns=columns, rows=rows)

    def table(self) -> "pa.Table":
        """The rows of `readable`."""
        from skoscope.model.result_tables import table_of_rows

        readable = self.readable()
        return table_of_rows(readable.columns, readable.rows)

    def csv(self) -> str:
        return csv_text([self.columns, *self.flat_rows()], "\r\n")


def require_within_limits(query: str, limit: int, timeout: float) -> None:
    if len(query) > MAX_QUERY_LENGTH:
        raise LimitError(f"A query may have {MAX_QUERY_LENGTH:,} characters. Shorten it.")
    if not 1 <= limit <= MAX_ROWS:
        raise InputError(f"The limit must be from 1 to {MAX_ROWS:,} rows.")
    if not 0 < timeout <= MAX_SECONDS:
        raise InputError(f"The timeout must be above 0 and at most {MAX_SECONDS:,.0f} seconds.")


def out_of_time(seconds: float) -> LimitError:
    return LimitError(
        f"The query was stopped after {seconds:g} s. Narrow it, or raise the timeout."
    )


def out_of_memory() -> LimitError:
    return LimitError("The query needs more memory than it may have. Narrow it, or add a LIMIT.")


def too_large() -> LimitError:
    return LimitError(
        f"The answer is larger than {MAX_ANSWER_BYTES >> 20} MB. Ask for less at a time."
    )


def _is_concept(value: Any) -> bool:
    return isinstance(value, dict) and {"uri", "hyponyms"} <= value.keys()


def _readable(value: Any) -> Any:
    def joined(values: list[Any], between: str) -> str:
        return between.join("" if each is None else str(_readable(each)) for each in values)

    if isinstance(value, list):
        return joined(value, "; ")
    if _is_concept(value):
        return value.get("label") or value["uri"]
    is_path = isinstance(value, dict) and "relationships" in value
    if is_path and isinstance(value.get("nodes"), list):
        return joined(value["nodes"], " – ")
    return _flat(value)


def _flat(value: Any) -> Any:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value
