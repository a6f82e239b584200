"""Turning documents into stored rows, with a count of what the user should know."""

import hashlib
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError
from skoscope.model.document import OR_ELSE, Document
from skoscope.model.messages import with_options
from skoscope.model.wording import counted, listed
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.tables import DOCUMENTS, document_tables

_UNKNOWN_LISTED = 1_000
_REMEMBERED = 200_000


class UnknownSubjectsError(InputError):
    """None of the documents' subjects is a concept."""


class Digest:
    """Tells whether two corpora hold the same documents, however they were batched or laid out."""

    def __init__(self) -> None:
        self._parts = {
            (name, part): hashlib.sha256()
            for name in DOCUMENTS.names
            for part in ("items", "lengths", "bytes")
        }

    def update(self, table: pa.Table) -> None:
        for name in DOCUMENTS.names:
            texts = table[name].combine_chunks()
            if pa.types.is_list(texts.type):
                self._parts[name, "items"].update(_numbers(texts.value_lengths()))
                texts = texts.flatten()
            self._parts[name, "lengths"].update(_numbers(pc.binary_length(texts)))
            whole = pa.ListArray.from_arrays([0, len(texts)], texts)
            joined = pc.binary_join(whole, pa.scalar("", texts.type))[0]
            self._parts[name, "bytes"].update(joined.as_buffer())

    def hexdigest(self) -> str:
        return hashlib.sha256(b"".join(p.digest() for p in self._parts.values())).hexdigest()


def _numbers(lengths: pa.Array) -> bytes:
    return bytes(lengths.to_numpy().astype("<i8"))


def _repeats(subjects: pa.ListArray, known: pa.Array) -> int:
    """How often a document names a concept again, as by the headings of two vocabularies."""
    concepts = subjects.values.dictionary_encode().indices.filter(known).to_numpy()
    pairs = np.sort(subjects.value_parent_indices().filter(known).to_numpy() << 32 | concepts)
    return int(np.count_nonzero(pairs[1:] == pairs[:-1]))


class DocumentRows:
    def __init__(self, session: Session, revision: Revision, origin: str) -> None:
        self._session, self._revision, self._origin = session, revision, origin
        self._id_hashes = array("q")
        self._stored: dict[str, tuple[str, bool]] = {}
        self._empty = 0
        self.documents = self.subjects = self.unknown_count = 0
        self.unknown: Counter[str] = Counter()
        self.digest = Digest()
        self.notes: list[str] = []
        """The readers' own warnings."""

    def tables(self, documents: Iterable[Document]) -> Iterator[pa.Table]:
        try:
            for table in document_tables(documents):
                yield self._resolved(table)
                self._session.progress("Reading documents", self.documents, None)
        except (UnicodeError, orjson.JSONEncodeError, pa.ArrowException) as error:
            raise InputError(f"{self._origin} holds something that is not text: {error}") from None
        if not self.documents:
            remedy = " ".join(self.notes) or "Check that it is the corpus itself."
            raise InputError(f"{self._origin} has no document. {remedy}")
        if self.subjects and self.unknown_count == self.subjects:
            raise UnknownSubjectsError(
                f'No subject in {self._origin} is a concept of "{self._revision.name}": it has '
                f"{listed(list(self.unknown), 3)}. {self._cause()}"
                + with_options(
                    " To add the documents without their subjects, use {subjects=False}."
                )
            )

    def known(self, subjects: list[str]) -> set[str]:
        """Those that stand for a concept."""
        if new := [subject for subject in subjects if subject not in self._stored]:
            self._learn(new)
        return {subject for subject in subjects if self._stored[subject][1]}

    def contents(self, name: str, dry_run: bool, complete: bool) -> str:
        known = counted(self.subjects - self.unknown_count, "manual subject")
        subjects = (
            f'{known} from "{self._revision.name}"' if self.subjects else "no manual subjects"
        )
        documents = counted(self.documents, "document")
        if not complete:
            return f"Only the first {documents} were read. They have {subjects}."
        return f'"{name}" {"would have" if dry_run else "has"} {documents} with {subjects}.'

    def warnings(self, repeated_ids: bool = True) -> Iterator[str]:
        yield from self.notes
        if self.unknown_count:
            examples = listed([subject for subject, _ in self.unknown.most_common()], 3)
            count = counted(self.unknown_count, "subject")
            left_out = f"The figures leave out {count} that no current concept stands for"
            yield f"{left_out}: {examples}{self._hint() and '.'}{self._hint()}"
        if self._empty:
            yield f"There is no text in {counted(self._empty, 'document')}."
        hashes = np.frombuffer(self._id_hashes, np.int64)
        hashes.sort()
        if repeated_ids and (repeated := int(np.count_nonzero(hashes[1:] == hashes[:-1]))):
            yield f"An earlier id is repeated by {counted(repeated, 'document')}. All are kept."

    def _cause(self) -> str:
        names = self._revision.names
        if all(names.uri(subject) in names.deprecated for subject in self.unknown):
            return "All are deprecated, with no single replacement. Load an earlier release."
        return f"Is this the right thesaurus?{self._hint()}"

    def _hint(self) -> str:
        with_comma = sum("," in subject for subject in self.unknown)
        hint = ' A comma does not separate labels: use ";" or "|".'
        return hint if 2 * with_comma > len(self.unknown) else ""

    def _resolved(self, table: pa.Table) -> pa.Table:
        self.documents += len(table)
        self._empty += pc.sum(pc.equal(table["text"], "")).as_py()
        self._id_hashes.extend(map(hash, table["id"].to_pylist()))
        lists = table["subjects"].chunk(0)
        uris, known = self._as_uris(lists.values)
        subjects = pa.ListArray.from_arrays(lists.offsets, uris)
        self.subjects += len(uris) - _repeats(subjects, known)
        table = table.set_column(DOCUMENTS.get_field_index("subjects"), "subjects", subjects)
        self.digest.update(table)
        return table

    def _as_uris(self, subjects: pa.Array) -> tuple[pa.Array, pa.Array]:
        """Labels and notations as the URIs that they stand for today, since labels may change.

        URIs stay as they are, deprecated or not, and so does a subject that is not known.
        The second array tells which are known.
        """
        encoded = subjects.dictionary_encode()
        distinct = encoded.dictionary.to_pylist()
        if len(self._stored) > _REMEMBERED:
            self._stored.clear()
        if new := [subject for subject in distinct if subject not in self._stored]:
            self._learn(new)
        found = [self._stored[subject] for subject in distinct]
        if not all(known for _, known in found):
            uses = np.bincount(encoded.indices.to_numpy()).tolist()
            for subject, (_, known), count in zip(distinct, found, uses, strict=True):
                if not known:
                    self.unknown[subject.rpartition(OR_ELSE)[2]] += count
                    self.unknown_count += count
            self.unknown = Counter(dict(self.unknown.most_common(_UNKNOWN_LISTED)))
        uris = pa.array([stored for stored, _ in found], pa.string())
        are_known = pa.array([known for _, known in found], pa.bool_())
        return uris.take(encoded.indices), are_known.take(encoded.indices)

    def _learn(self, subjects: list[str]) -> None:
        names, uris = self._revision.names, self._revision.thesaurus.uris
        given = [names.uri(subject.partition(OR_ELSE)[0]) for subject in subjects]
        concepts = names.find_all(pa.array(given, pa.string()))
        current = uris.take(pa.array(concepts, mask=concepts < 0)).to_pylist()
        for subject, name, uri in zip(subjects, given, current, strict=True):
            self._stored[subject] = uri if uri and name not in names.deprecated else name, bool(uri)
        others = {s: s.partition(OR_ELSE)[2] for s in subjects if not self._stored[s][1]}
        if others := {subject: other for subject, other in others.items() if other}:
            self._learn(list(others.values()))
            self._stored |= {subject: self._stored[other] for subject, other in others.items()}
