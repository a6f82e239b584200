"""Writing an annotation set's subjects into the MARC records that its documents came from."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from pathlib import Path
from typing import TypeVar

import pyarrow.compute as pc

from skoscope.errors import InputError
from skoscope.loaders.corpus.detection import record_format
from skoscope.loaders.corpus.marc import describes_publication, record_id, record_text
from skoscope.loaders.corpus.marc_subjects import identifiers_in, subjects_in
from skoscope.loaders.files import extension
from skoscope.loaders.formats.marc_headings import cataloguing_language
from skoscope.loaders.formats.marc_records import Record
from skoscope.loaders.writers import marc_fields
from skoscope.loaders.writers.marc_splicing import MAX_RECORD, Field, splice_iso2709, splice_xml
from skoscope.model.annotations import Annotations
from skoscope.model.document import OR_ELSE
from skoscope.model.messages import with_options
from skoscope.model.results import Result
from skoscope.model.vocabulary import RDF
from skoscope.model.wording import counted, listed
from skoscope.service.corpora.annotations import (
    AnnotationSet,
    best_of,
    covered_documents,
    find_set,
    is_by_machine,
    read_set,
)
from skoscope.service.corpora.set_origins import stale_warnings
from skoscope.service.corpora.sets_of_a_thesaurus import require_own, revision_for
from skoscope.service.output_files import require_apart, require_writable, writing
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Location, Session

Key = TypeVar("Key")

_BINARY, _XML = (".mrc", ".marc", ".iso", ".dat"), (".xml", ".marcxml")
_CODE = re.compile(r"[A-Za-z][\w:/-]{0,39}", re.ASCII)


@dataclass(frozen=True)
class MarcWritten(Result):
    name: str
    file: str | None
    """None where nothing was written."""
    records: int
    records_changed: int
    records_not_in_set: int
    records_too_long: int
    """Those that are copied unchanged, because ISO 2709 has no room for their new subjects."""
    subjects_added: int
    subjects_present: int
    """Those that their records had already."""
    summary: tuple[str, ...]
    warnings: tuple[str, ...]


def export_marc(
    session: Session,
    name: str,
    records: Location,
    file: Location | None,
    *,
    top: int | None = None,
    threshold: float | None = None,
    source: str | None = None,
    tag: str | None = None,
    agency: str | None = None,
    language: str | None = None,
    thesaurus: str | None = None,
) -> MarcWritten:
    """Copy the MARC 21 file `records` to `file`, with the set's subjects as 6XX fields.

    `top` and `threshold` keep each document's best concepts. `source` is the vocabulary's code
    for `$2` and `tag` the field, both by default told from the concept. `agency` is the
    library's code for field 883. Labels are in `language`, or else in the record's language of
    cataloguing. With None for `file`, the changes are only counted.
    """
    path = Path(records)
    is_xml = is_marcxml(path)
    if file is not None:
        require_apart(file, path)
        require_writable(file, *(_XML if is_xml else _BINARY))
    if tag is not None and (tag := str(tag)) not in marc_fields.TAGS:
        raise InputError(
            f'"{tag}" is not a subject field. Choose {listed(marc_fields.TAGS, 20, "or")}.'
        )
    for code, example in (source, "stw"), (agency, "DE-89"):
        if code is not None and not _CODE.fullmatch(code):
            raise InputError(f'"{code}" is not a MARC code. Give one such as {example}.')
    found, revision = find_set(session, name, thesaurus), revision_for(session, thesaurus, name)
    require_own(session, revision, found)
    whole = read_set(session, revision, found)
    process = f"Skoscope: {found.origin}"
    provenance = marc_fields.Provenance(process, f"{date.today():%Y%m%d}", agency)
    subjects = _Subjects(
        _Documents(session, found),
        _Headings(revision, source, tag, language),
        best_of(whole, top, threshold),
        provenance if is_by_machine(found, whole) else None,
        # The labels' scores rank a document's concepts, but they are no probabilities.
        confident=not found.origin.by_labels
        and whole.scores.min(initial=0) >= 0
        and whole.scores.max(initial=0) <= 1,
    )
    with nullcontext(Path(os.devnull)) if file is None else writing(file) as target:
        with target.open("wb") as stream:
            (splice_xml if is_xml else splice_iso2709)(path, stream, subjects)
        subjects.documents.require_some(path)
    counts = subjects.counts
    return MarcWritten(
        name=found.name,
        file=None if file is None else str(file),
        records=counts["records"],
        records_changed=counts["changed"],
        records_not_in_set=counts["others"],
        records_too_long=len(subjects.too_long),
        subjects_added=counts["added"],
        subjects_present=counts["present"],
        summary=tuple(subjects.summary()),
        warnings=(*stale_warnings(session, found), *subjects.warnings()),
    )


def is_marcxml(path: Path) -> bool:
    """False for ISO 2709. Any other file is refused."""
    if not path.is_file():
        raise InputError(f"{path} is not a file. Name one file of MARC 21 records.")
    kind = record_format(path, extension(path))
    if not (kind and kind.name.startswith("MARC")):
        raise InputError(
            f"{path.name} has no MARC 21 records. "
            "Export them from the catalogue as ISO 2709 or MARCXML."
        )
    return kind.name != "MARC 21"


class _Documents:
    """Which document a record is: by its id or, where that does not tell, by its text."""

    def __init__(self, session: Session, found: AnnotationSet) -> None:
        self._found, self._covered = found, covered_documents(session, found)
        self._by_id: dict[str, list[int]] = defaultdict(list)
        self._by_text: dict[int, list[int]] = defaultdict(list)
        self._texts: list[int] = []
        for batch in session.catalogue.batches(found.corpus.file, ["id", "text"]):
            for name, text in zip(batch["id"].to_pylist(), batch["text"].to_pylist(), strict=True):
                self._by_id[name].append(len(self._texts))
                self._by_text[hash(text)].append(len(self._texts))
                self._texts.append(hash(text))
        self._matched, self._unknown = False, ""
        self.other_text: list[str] = []

    def row(self, record: Record) -> int | None:
        if not describes_publication(record):
            return None
        name, text = record_id(record), hash(record_text(record))
        rows = self._by_id.get(name, []) if name else self._by_text.get(text, [])
        if len(rows) > 1:
            rows = [row for row in rows if self._texts[row] == text]
        if len(rows) != 1:
            self._unknown = self._unknown or name
            return None
        self._matched = True
        if not self._covered[rows[0]]:
            return None
        if self._texts[rows[0]] != text:
            self.other_text.append(name)
        return rows[0]

    def require_some(self, path: Path) -> None:
        if not self._matched:
            own = f'ids such as "{self._unknown}"' if self._unknown else "no ids"
            raise InputError(
                f'No record of {path.name} is a document of "{self._found.corpus.name}". '
                f"The records have {own} in field 001, and the corpus has "
                f'"{next(iter(self._by_id))}". Name the file that the documents came from.'
            )


class _Headings:
    """The field for each concept, and the concepts that a field stands for."""

    def __init__(
        self, revision: Revision, source: str | None, tag: str | None, language: str | None
    ) -> None:
        self._revision, self._source, self._tag, self._language = revision, source, tag, language
        self.field, self._concept = cache(self._field), cache(self._first_known)
        self.has_unnamed_source = False

    def language(self, record: Record) -> str:
        known = self._revision.thesaurus.languages
        stated = cataloguing_language(next((f for tag, f in record.fields if tag == "040"), ""))
        return self._language or (stated if stated in known else next(iter(known), ""))

    def _field(self, concept: int, language: str) -> tuple[Field, str]:
        """With its vocabulary's code."""
        named = self._revision.concept(concept, language or None)
        own = marc_fields.source_of(named.uri, language)
        source = self._source or own
        self.has_unnamed_source |= not source
        parents = self._revision.thesaurus.parents
        above = parents.values[parents.offsets[concept] : parents.offsets[concept + 1]].tolist()
        notations = [text for each in above for text in self._notations.get(each, ())]
        tag = self._tag or marc_fields.tag_of(own, self._classes.get(named.uri, ()), notations)
        return marc_fields.subject_field(tag, source, named.uri, named.label), source

    def present(self, record: Record, source: str) -> set[int]:
        """An identifier counts in any field, and a heading in a field of this vocabulary."""
        names: list[str] = []
        for tag, field in record.fields:
            if tag[:1] == "6":
                names += identifiers_in(field)
                if marc_fields.may_be_from(source, tag, field):
                    names += subjects_in(tag, field).values()
        return set(map(self._concept, names))

    def _first_known(self, alternatives: str) -> int:
        names = self._revision.names
        found = names.find_all([names.uri(name) for name in alternatives.split(OR_ELSE)])
        return next((concept for concept in found.tolist() if concept >= 0), -1)

    @cached_property
    def _classes(self) -> dict[str, list[str]]:
        statements = self._revision.statements
        typed = statements.filter(pc.equal(statements["predicate"], RDF + "type"))
        return _grouped(typed["subject"].to_pylist(), typed["object"].to_pylist())

    @cached_property
    def _notations(self) -> dict[int, list[str]]:
        notations = self._revision.thesaurus.notations
        return _grouped(notations["concept"].to_pylist(), notations["text"].to_pylist())


def _grouped(keys: list[Key], texts: list[str]) -> dict[Key, list[str]]:
    groups = defaultdict(list)
    for key, text in zip(keys, texts, strict=True):
        groups[key].append(text)
    return groups


class _Subjects:
    """The new fields of each record, and a count of what was done."""

    def __init__(
        self,
        documents: _Documents,
        headings: _Headings,
        annotations: Annotations,
        provenance: marc_fields.Provenance | None,
        confident: bool,
    ) -> None:
        self.documents, self._headings, self._annotations = documents, headings, annotations
        self._provenance, self._confident, self._offered = provenance, confident, 0
        self.counts: Counter[str] = Counter()
        self.too_long: list[str] = []

    def fields(self, record: Record) -> list[Field]:
        self.counts["records"] += 1
        if (row := self.documents.row(record)) is None:
            self.counts["others"] += 1
            return []
        rows, language = self._annotations.concepts, self._headings.language(record)
        present: dict[str, set[int]] = {}
        new: list[tuple[Field, float]] = []
        for place in range(rows.offsets[row], rows.offsets[row + 1]):
            field, source = self._headings.field(concept := int(rows.values[place]), language)
            if source not in present:
                present[source] = self._headings.present(record, source)
            if concept in present[source]:
                self.counts["present"] += 1
            else:
                new.append((field, float(self._annotations.scores[place])))
        self._offered = len(new)
        if not (new and (made := self._provenance)):
            return [field for field, _ in new]
        return [
            each
            for link, (field, score) in enumerate(new, marc_fields.last_link(record) + 1)
            for each in marc_fields.with_provenance(
                field, link, made, score if self._confident else None
            )
        ]

    def done(self, record: Record, fitted: bool) -> None:
        if fitted:
            self.counts.update(changed=1, added=self._offered)
        else:
            self.too_long.append(record_id(record) or f"record {self.counts['records']}")

    def summary(self) -> Iterator[str]:
        counts = self.counts
        yield (
            f"Added {counted(counts['added'], 'subject')} to {counts['changed']:,} of "
            f"{counted(counts['records'], 'record')}."
            + " Field 883 marks each as assigned by a machine."
            * bool(self._provenance and counts["added"])
        )
        if present := counts["present"]:
            yield f"Left out {counted(present, 'subject')} that the records had already."
        if others := counts["others"]:
            yield f"Copied {counted(others, 'record')} that the set does not cover, unchanged."

    def warnings(self) -> Iterator[str]:
        if ids := self.too_long:
            yield (
                f"No subject was added to {counted(len(ids), 'record')} that would pass ISO 2709's "
                f"limit of {MAX_RECORD:,} bytes (9,999 for a field): {listed(ids, 3)}. "
                + with_options("Use MARCXML, which has no limit, or add fewer with {top}.")
            )
        if ids := self.documents.other_text:
            yield (
                f"The title or abstract of {counted(len(ids), 'record')} differs from the text of "
                f"the document with the same id: {listed(ids, 3)}. Check that they are the same."
            )
        if self._headings.has_unnamed_source:
            yield (
                "Skoscope does not know the MARC code of this vocabulary, so the second indicator "
                'is 4, "source not specified". '
                + with_options("To get 7 with the code in $2, give it with {source}.")
            )
