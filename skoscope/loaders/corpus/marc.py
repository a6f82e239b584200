"""MARC 21 bibliographic records."""

from collections.abc import Iterator
from pathlib import Path

from skoscope.errors import InputError
from skoscope.loaders.corpus.citation import citation
from skoscope.loaders.corpus.marc_subjects import subjects_in
from skoscope.loaders.corpus.versions import Entry, Version
from skoscope.loaders.formats.marc_records import Record, binary_records, subfields, values
from skoscope.model.document import Document
from skoscope.model.reading import ReadingLog

_OTHER_TYPES = {
    "z": "of an authority file, which is loaded as a thesaurus",
    "w": "of a classification, which is loaded as a thesaurus",
    "q": "of community information",
    **dict.fromkeys("uvxy", "of holdings"),
}
_TEXTS = {"245": "abnp", "520": "ab", "505": "at"}
_CHANGED = "a", "c", "d", "p"
"""States in the leader. A new record replaces none, as two catalogues may use one number."""
_ISBD_MARK = " /:;=,"


def read_iso2709(path: Path, log: ReadingLog) -> Iterator[Entry]:
    for record in binary_records(path):
        if entry := marc_entry(record, path, log):
            yield entry


def marc_entry(record: Record, path: Path, log: ReadingLog) -> Entry | None:
    """None for a record that describes no publication."""
    first = dict(reversed(record.fields))
    number = first.get("001", "").strip()
    if reason := _OTHER_TYPES.get(record.leader[6:7]):
        log.leave_out("record", reason, number)
        return None
    if "200" in first and "245" not in first and "008" not in first:
        raise InputError(f"{path} has UNIMARC records. Export them as MARC 21 or Dublin Core.")
    document = None if record.leader[5:6] == "d" else _document(record, first)
    if number:
        agency = first.get("003", "").strip()
        key = f"({agency}){number}" if agency else number
        return Version(key, document, log, replaces=record.leader[5:6] in _CHANGED, id=number)
    if document is None:
        log.leave_out("record", "marked as deleted")
    return document


def record_id(record: Record) -> str:
    """The control number, or else the first number of another system. It may be empty."""
    number, other = (next((f for t, f in record.fields if t == tag), "") for tag in ("001", "035"))
    return number.strip() or _text(other, "a")


def record_text(record: Record) -> str:
    """The text that the record has as a document."""
    return _document(record, dict(reversed(record.fields))).text.strip()


def describes_publication(record: Record) -> bool:
    """False for a deleted record, and for holdings, which may have a publication's number."""
    return record.leader[5:6] != "d" and record.leader[6:7] not in _OTHER_TYPES


def _document(record: Record, first: dict[str, str]) -> Document:
    fixed = first.get("008", "")
    notes, imprints = [], []
    subjects: dict[str, str] = {}
    for tag, field in record.fields:
        if tag[:1] == "6":
            subjects.update(subjects_in(tag, field))
        elif tag in ("520", "505"):
            notes.append(_text(field, _TEXTS[tag]))
        elif tag in ("260", "264"):
            imprints.append(field)
        elif tag == "880" and (codes := _TEXTS.get(_text(field, "6")[:3])):  # in another script
            notes.append(_text(field, codes).rstrip(_ISBD_MARK))
    year, language = fixed[7:11], fixed[35:38].strip(" |#")
    if not year.isdecimal() or year in ("0000", "9999"):
        year = " ".join(_text(field, "c") for field in imprints)
    if language in ("", "mul", "und"):
        language = _text(first.get("041", ""), "a")[:3]
    return citation(
        record_id(record),
        _title(first.get("245", "")),
        "\n\n".join(filter(None, notes)),
        list(subjects.values()),
        date=year,
        journal=_text(first.get("773", ""), "t").rstrip(_ISBD_MARK),
        language=language,
        link=_text(first.get("856", ""), "u").partition(" ")[0],
    )


def _title(field: str) -> str:
    """With a mark between its parts, whether the catalogue writes ISBD's or not."""
    title = ""
    for part in subfields(field):
        if part[:1] in _TEXTS["245"] and (text := part[1:].strip()):
            is_marked = not title or title[-1] in ":;=,./?!"
            title += (" " if is_marked else " : " if part[0] == "b" else ". ") + text
    return title.strip(_ISBD_MARK)


def _text(field: str, codes: str) -> str:
    return field and " ".join(values(subfields(field), codes))
