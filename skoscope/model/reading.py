"""How a file was read: its format, the role of each column, and what was left out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from skoscope.errors import InputError

IGNORED = "ignored"
CORPUS_ROLES = "id", "text", "subjects", "metadata", IGNORED
THESAURUS_ROLES = (
    *("uri", "id", "notation", "prefLabel", "altLabel", "hiddenLabel", "broader", "narrower"),
    *("related", "level", "depth", "nestedCode", "path", "use", "definition", "scopeNote"),
    *("note", "language", "deprecated", IGNORED),
)
"""The roles to choose from. A reading may give others, such as `exactMatch`."""

_EXAMPLES = 3
_EXAMPLE_LENGTH = 120
_SAMPLE_ROWS = 50


@dataclass(frozen=True)
class ColumnReading:
    name: str
    """The heading or, where there is none, "column 3"."""
    role: str
    language: str | None = None
    examples: tuple[str, ...] = ()
    """The first values that are not empty, shortened."""


@dataclass(frozen=True)
class LeftOut:
    what: str
    """In the singular: "row", "record"."""
    count: int
    reason: str
    """Words that follow the count: "with totals", "marked as deleted"."""
    examples: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reading:
    file: str
    """Its name, without the folder."""
    format: str
    sheet: str | None = None
    columns: tuple[ColumnReading, ...] = ()
    """Empty where the format has no columns to choose from."""
    left_out: tuple[LeftOut, ...] = ()
    sheets: tuple[str, ...] = ()
    """All the sheets of a workbook."""


class ColumnsError(InputError):
    """A table cannot be read until the user says what its columns hold."""

    def __init__(self, message: str, reading: Reading) -> None:
        super().__init__(message)
        self.reading = reading

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.args[0], self.reading)


class ReadingLog:
    """What a reader finds out about one file while it goes through it."""

    def __init__(
        self, file: str, format: str = "", warn: Callable[[str], object] = lambda _: None
    ) -> None:
        self.file, self.format, self.warn = file, format, warn
        self.sheet: str | None = None
        self.sheets: Sequence[str] = ()
        self.columns: Sequence[ColumnReading] = ()
        self._left_out: dict[tuple[str, str], tuple[int, tuple[str, ...]]] = {}

    def leave_out(self, what: str, reason: str, example: str = "", count: int = 1) -> None:
        so_far, examples = self._left_out.get((what, reason), (0, ()))
        if example and len(examples) < _EXAMPLES:
            examples = *examples, shortened(example)
        self._left_out[what, reason] = so_far + count, examples

    def reading(self) -> Reading:
        left_out = tuple(
            LeftOut(what, count, reason, examples)
            for (what, reason), (count, examples) in self._left_out.items()
            if count
        )
        return Reading(
            self.file, self.format, self.sheet, tuple(self.columns), left_out, tuple(self.sheets)
        )


def column_readings(
    header: Sequence[str], roles: Sequence[str], rows: Iterable[Sequence[object]] = ()
) -> tuple[ColumnReading, ...]:
    """A role may end in a language. The first rows give the examples.

    >>> column_readings([""], ["prefLabel@de"], [[""], ["Steuer"]])
    (ColumnReading(name='column 1', role='prefLabel', language='de', examples=('Steuer',)),)
    """
    sample = list(islice(rows, _SAMPLE_ROWS))
    columns = []
    for at, (name, role) in enumerate(zip(header, roles, strict=True)):
        values = (row[at] for row in sample if at < len(row) and row[at] not in (None, "", []))
        examples = tuple(shortened(str(value)) for value in islice(values, _EXAMPLES))
        role, _, language = role.partition("@")
        columns.append(ColumnReading(name or f"column {at + 1}", role, language or None, examples))
    return tuple(columns)


def shortened(text: str, length: int = _EXAMPLE_LENGTH) -> str:
    """On one line."""
    start = " ".join(text[: 4 * length].split())
    return start if len(start) <= length else start[: length - 1].rstrip() + "…"
