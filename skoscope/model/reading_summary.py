"""How a file was read, in sentences."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from skoscope.model.reading import IGNORED, ColumnReading, Reading
from skoscope.model.wording import counted, listed

_MOST_COLUMNS = 8
_MOST_FILES = 3
_ROLE_NAMES = {
    "id": "identifiers",
    "uri": "URIs",
    "notation": "notations",
    "prefLabel": "preferred labels",
    "altLabel": "alternative labels",
    "hiddenLabel": "hidden labels",
    "broader": "broader concepts",
    "narrower": "narrower concepts",
    "related": "related concepts",
    "level": "levels of the hierarchy",
    "depth": "depth in the hierarchy",
    "nestedCode": "nested codes",
    "path": "paths from the top",
    "use": "the terms to use",
    "language": "languages",
    "definition": "definitions",
    "scopeNote": "scope notes",
    "note": "notes",
    "deprecated": "marks of deprecation",
}


def reading_summary(readings: Iterable[Reading]) -> tuple[str, ...]:
    """Files that were read alike share their sentences.

    >>> reading_summary([Reading("a.ris", "RIS"), Reading("b.ris", "RIS")])
    ('Read a.ris and b.ris as RIS.',)
    """
    alike: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for reading in readings:
        sheet = f', sheet "{reading.sheet}"' if reading.sheet else ""
        alike[f"{reading.format}{sheet}", *_columns(reading), *_left_out(reading)].append(
            reading.file
        )
    sentences: list[str] = []
    for (format, *details), files in alike.items():
        each = " In each:" if details and len(files) > 1 else ""
        sentences += f"Read {listed(files, _MOST_FILES)} as {format}.{each}", *details
    return tuple(sentences)


def _columns(reading: Reading) -> Iterator[str]:
    by_role: dict[str, list[str]] = defaultdict(list)
    for column in reading.columns:
        by_role[column.role].append(_named(column))
    names = {role: listed(columns, _MOST_COLUMNS) for role, columns in by_role.items()}
    unused, metadata = names.pop(IGNORED, None), names.pop("metadata", None)
    if names:
        used = (f"{_ROLE_NAMES.get(role, role)} from {columns}" for role, columns in names.items())
        yield f"Columns: {'; '.join(used)}."
    if metadata:
        yield f"Kept as metadata: {metadata}."
    if unused:
        yield f"Not used: {unused}."


def _named(column: ColumnReading) -> str:
    return f'"{column.name}"' + (f" ({column.language})" if column.language else "")


def _left_out(reading: Reading) -> Iterator[str]:
    for part in reading.left_out:
        examples = ", ".join(f'"{example}"' for example in part.examples)
        such = examples and f" ({'such as ' * (part.count > len(part.examples))}{examples})"
        plural = part.what[:-1] + "ies" if part.what.endswith(("ry", "ty")) else None
        yield f"Left out: {counted(part.count, part.what, plural)} {part.reason}{such}."
