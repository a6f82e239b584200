"""Another tool's results: Annif's forms, subject files, and tables of document and concept."""

import math
import re
from collections.abc import Iterator
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any, NamedTuple

from skoscope.errors import InputError
from skoscope.loaders.cells import as_text, unguarded
from skoscope.loaders.corpus.archive import is_packed_folder, unpacked
from skoscope.loaders.corpus.folder import SUBJECT_FILES, namesakes
from skoscope.loaders.corpus.subjects import subject_on_line
from skoscope.loaders.files import extension, read_lines, stem
from skoscope.loaders.frames import IN_MEMORY, Data, frame_values
from skoscope.loaders.json_records import JSON_LINES, read_json, read_records
from skoscope.loaders.lines import whole_text
from skoscope.loaders.tables import TABLE_EXTENSIONS, Header, Table, naming, read_table

DOCUMENT = "document_id", "document", "doc_id", "doc", "record_id", "pmid", "id"
CONCEPT = "concept_uri", "subject_uri", "uri", "concept", "subject", "label_id", "notation", "label"
SCORE = "score", "confidence", "probability", "weight"

_LISTS = "results", "subjects", "concepts", "subject_uris", "uris", "labels"
_BRACKETED_URI = re.compile(r"<\w+:[^\s<>]+>(?!\t<?\w+://)")
_SCORED = re.compile(r"<[^\t]+>\t.*\t(?:0\.\d+|1\.0+|\d(?:\.\d+)?e-\d+)")
_HIGHEST_SCORE = 1e38  # scores are stored with single precision


class Result(NamedTuple):
    """Concepts for one document. A concept without a score has 1."""

    document: str | None
    """None where the results follow the corpus's order in place of naming their documents."""
    concepts: list[str]
    scores: list[float]
    occurrences: list[int]
    by_hand: bool = False
    """It is from a subject file without scores, as a person writes it."""


def read_results(path: Path | Data) -> Iterator[Result]:
    if not isinstance(path, Path):
        return _in_memory(path)
    if path.is_dir():
        return _folder(path)
    if not path.exists():
        raise InputError(f"{path} does not exist. Check the path.")
    if is_packed_folder(path):
        return _in_archive(path)
    kind = extension(path)
    if kind in JSON_LINES:
        return (_result(record, f"{path}, line {line}") for line, record in read_records(path))
    if kind == ".json":
        return _json(path)
    if kind == ".annif":
        return iter([_suggestions(path, stem(path))])
    if kind == ".key" or (kind == ".tsv" and _begins_with_a_subject(path)):
        return iter([_subject_file(path, stem(path))])
    if kind in TABLE_EXTENSIONS:
        return _table(read_table(path, naming(*DOCUMENT, *CONCEPT)))
    raise InputError(
        f"{path} is not named like a file of results. Give a .jsonl, .json, .csv, .tsv, .xlsx or "
        ".parquet file, or a folder of .annif, .key or .tsv files."
    )


def _in_memory(data: Data) -> Iterator[Result]:
    """A row for each annotation, or one for each document with a list of its concepts."""
    values = frame_values(data)
    names, first = list(next(values)), list(islice(values, 1))
    rows = chain(first, values)
    if "results" in names or any(isinstance(value, list) for row in first for value in row):
        header = Header(IN_MEMORY, names)
        if any(names):
            document, concepts = header.find(DOCUMENT), header.find([*_LISTS, *CONCEPT])
        else:
            document, concepts = 0, 1 if len(names) == 2 else None
        if concepts is None:
            raise header.lacks("concept", 'Name one "results".')
        for number, row in enumerate(rows, 1):
            record = {"id": None if document is None else row[document], "results": row[concepts]}
            yield _result(record, f"{IN_MEMORY}, row {number}")
    else:
        yield from _table(Table(Path(IN_MEMORY), names if any(names) else [], as_text(rows)))


def _result(record: Any, place: str) -> Result:
    try:
        given = record["results" if "results" in record else "subjects"] or []
        if not isinstance(given, list):
            raise TypeError
        entries = [{"uri": entry} if isinstance(entry, str) else entry for entry in given]
        concepts = [entry.get("uri") or entry["label"] for entry in entries]
        "".join(concepts).encode()  # fails unless all are text
        scores = [_score(entry.get("score", 1), place) for entry in entries]
        occurrences = [_occurrences(entry.get("occurrences", 1), place) for entry in entries]
        document = record.get("document_id", record.get("id"))
    except (KeyError, TypeError, AttributeError, UnicodeError):
        raise InputError(
            f'{place}: a document needs a list of "results", each with a "uri" or a "label", '
            'and may have a "document_id".'
        ) from None
    return Result(None if document is None else str(document), concepts, scores, occurrences)


def _json(path: Path) -> Iterator[Result]:
    """The answer of Annif's `suggest-batch`, or that of `suggest` in a file named by its id."""
    answer = read_json(path)
    if isinstance(answer, dict):
        answer = [{"id": stem(path)} | answer]
    for number, record in enumerate(answer if isinstance(answer, list) else [answer], 1):
        yield _result(record, f"{path}, document {number}")


def _folder(folder: Path) -> Iterator[Result]:
    """Annif writes its results beside the subject files, so they go first where there are any."""
    groups = list(namesakes(folder))
    results = [(name, files[".annif"]) for name, files in groups if ".annif" in files]
    subjects = [
        (name, files[kind])
        for name, files in groups
        if (kind := next((kind for kind in SUBJECT_FILES if kind in files), None))
    ]
    if not (results or subjects):
        raise InputError(
            f"{folder} has no .annif, .key or .tsv file. Name the files of results themselves."
        )
    for name, path in results or subjects:
        yield (_suggestions if results else _subject_file)(path, name)


def _in_archive(path: Path) -> Iterator[Result]:
    with unpacked(path) as folder:
        yield from _folder(folder)


def _begins_with_a_subject(path: Path) -> bool:
    """A table of results begins with a heading or a document's id, not with `<URI>`."""
    return any(_BRACKETED_URI.match(line) for _, line in islice(read_lines(path), 1))


def _subject_file(path: Path, document: str) -> Result:
    """Lines of a label or a URI, as Maui and Annif have them. What follows a tab is left out."""
    lines = [line.strip() for line in whole_text(path).splitlines() if line.strip()]
    if lines and "\t" in lines[0] and lines[0].partition("\t")[0].lower() in CONCEPT:
        del lines[0]
    if lines and all(map(_SCORED.fullmatch, lines)):  # Annif's results under another extension
        cells = [line.split("\t") for line in lines]
        scores = [float(each[-1]) for each in cells]
        return Result(document, [each[0] for each in cells], scores, [1] * len(cells))
    names = [name for line in lines for name in subject_on_line(line)]
    return Result(document, names, [1.0] * len(names), [1] * len(names), by_hand=True)


def _suggestions(path: Path, document: str) -> Result:
    """Lines of a URI, a label, perhaps a notation, and a score."""
    lines = [(f"{path}, line {number}", line.split("\t")) for number, line in read_lines(path)]
    scores = [_score(cells[-1], place) for place, cells in lines]
    return Result(document, [cells[0] for _, cells in lines], scores, [1] * len(lines))


def _table(table: Table) -> Iterator[Result]:
    for document, group in groupby(_entries(table), key=lambda entry: entry[0]):
        result = Result(document, [], [], [])
        for _, concept, score, occurrences in group:
            if concept:
                result.concepts.append(concept)
                result.scores.append(score)
                result.occurrences.append(occurrences)
        yield result


def _entries(table: Table) -> Iterator[tuple[str, str, float, int]]:
    """A table without a header has the document, the concept and perhaps the score, in order."""
    columns: tuple[int, int, int | None, int | None] = 0, 1, 2, None
    if table.header:
        columns = (
            table.column(DOCUMENT, "document", 'Name one "document".'),
            table.column(CONCEPT, "concept", 'Name one "concept".'),
            table.find(SCORE),
            table.find(["occurrences"]),
        )
        if columns[2] is None and table.find(["rank"]) is not None:
            raise InputError(f'{table.path} has ranks but no scores. Add a column "score".')
    scored: bool | None = None
    for line, cells in table.rows:
        place = f"{table.path}, line {line}"
        document, concept, score, occurrences = (
            unguarded(cells[column]) if column is not None and column < len(cells) else ""
            for column in columns
        )
        if not document or (not table.header and (len(cells) < 2 or any(cells[3:]))):
            raise InputError(
                f"{place}: a row needs a document's id, a concept and perhaps a score. Put them "
                "in that order, or under the headings document, concept and score."
            )
        if concept and scored is None:
            scored = bool(score)
        if concept and scored != bool(score):
            raise InputError(f"{place}: only some rows have a score. Give one in all or in none.")
        value = _score(score.replace(",", "."), place) if score else 1.0
        yield document, concept, value, _occurrences(occurrences or 1, place)


def _occurrences(given: Any, place: str) -> int:
    if not (text := str(given)).isdecimal() or len(text) > 9 or not int(text):
        raise InputError(f'{place}: "{text:.40}" is no number of occurrences. Give 1 or more.')
    return int(text)


def _score(given: Any, place: str) -> float:
    try:
        score = float(given)
    except (TypeError, ValueError, OverflowError):
        score = math.nan
    if not abs(score) <= _HIGHEST_SCORE:
        raise InputError(f'{place}: "{given!s:.40}" is not a score. Give a number, such as 0.85.')
    return score
