"""The documents that a model learns from, out of one or more annotation sets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa

from skoscope.errors import InputError
from skoscope.loaders.formats.languages import named_language
from skoscope.model.arrays import Flags, Indexes, Rows, offsets_of
from skoscope.service.corpora.annotations import AnnotationSet, find_set, peoples_set, read_set
from skoscope.service.corpora.corpora import find_corpus
from skoscope.service.indexing.languages import open_dictionary, stated_languages, usual_language
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.catalogue import CorpusEntry

_SAMPLE = 2_000  # documents whose language is looked at


@dataclass(frozen=True, eq=False)
class _Part:
    corpus: CorpusEntry
    used: Flags


class TrainingSet:
    """Each document once: from the last corpus and the last set that give it subjects."""

    def __init__(
        self, session: Session, revision: Revision, names: Sequence[str], allowed: Flags
    ) -> None:
        """Subjects that are not `allowed` do not count."""
        if not names:
            raise InputError("Name at least one corpus to learn from.")
        self._session, self._revision = session, revision
        by_corpus: dict[str, list[AnnotationSet]] = {}
        for name in names:
            own = "/" not in name and peoples_set(
                session, find_corpus(session, name), revision.name
            )
            found = find_set(session, f"{name}/{own}" if own else name)
            by_corpus[found.corpus.name] = [*by_corpus.pop(found.corpus.name, []), found]
        self.corrections: dict[str, int] = {
            corpus: last.details["last_correction"]
            for corpus, sets in by_corpus.items()
            if (last := sets[-1].stored) and last.origin.corrected
        }
        """For each corpus, the id up to which its corrections are among the subjects."""
        self._parts: list[_Part] = []
        self.bare = self.repeated = 0
        subjects, later = list[Rows](), np.zeros(0, np.int64)
        for sets in reversed(by_corpus.values()):
            theirs, texts = self._subjects(sets, allowed), self._text_hashes(sets[0].corpus)
            usable = (theirs.lengths > 0) & (texts != 0)
            used = usable & ~np.isin(texts, later)
            self.bare += int((~usable).sum())
            self.repeated += int((usable & ~used).sum())
            later = np.append(later, texts[used])
            self._parts.insert(0, _Part(sets[0].corpus, used))
            subjects.insert(0, theirs.take(np.flatnonzero(used)))
        self.subjects = _stacked(subjects)

    def texts(self, most: int) -> Iterator[list[str]]:
        """In the order of the subjects, in batches."""
        done = 0
        for part in self._parts:
            for table in self._tables(part.corpus, part.used, ["text"]):
                self._session.progress("Reading the documents", done, len(self.subjects))
                texts = table["text"].to_pylist()
                yield from (texts[first : first + most] for first in range(0, len(texts), most))
                done += len(texts)

    def languages(self) -> list[str]:
        """Those that enough documents are in, the commonest first."""
        from skoscope.indexing.learning.languages import corpus_languages

        session, revision = self._session, self._revision
        parts = [part for part in self._parts if part.used.any()]
        declared = [named_language(t) or t for p in parts if (t := p.corpus.details["language"])]
        if len(declared) == len(parts) and len(set(declared)) == 1:
            return declared[:1]
        share, random = _SAMPLE / len(self.subjects), np.random.default_rng(0)
        texts, assumed = [], []
        for part in parts:
            given = named_language(part.corpus.details["language"] or "")
            usual = given or usual_language(session, [revision], part.corpus)
            chosen = part.used & (random.random(len(part.used)) < share)
            for table in self._tables(part.corpus, chosen, ["text", "metadata"]):
                texts += table["text"].to_pylist()
                assumed += [given or code or usual for code in stated_languages(table["metadata"])]
        likely = revision.thesaurus.languages
        return corpus_languages(texts, assumed, likely, partial(open_dictionary, session))

    def _subjects(self, sets: list[AnnotationSet], allowed: Flags) -> Rows:
        read = [read_set(self._session, self._revision, each).concepts for each in sets]
        read = [rows.where(allowed[rows.values]) for rows in read]
        count = len(read[0])
        chosen = np.arange(count)
        for number, rows in enumerate(read):
            chosen = np.where(rows.lengths > 0, number * count + np.arange(count), chosen)
        return _stacked(read).take(chosen)

    def _text_hashes(self, corpus: CorpusEntry) -> Indexes:
        """0 for a blank text."""
        tables = self._session.catalogue.batches(corpus.file, ["text"])
        texts = (text for table in tables for text in table["text"].to_pylist())
        return np.fromiter((hash(text.strip()) for text in texts), np.int64, corpus.documents)

    def _tables(self, corpus: CorpusEntry, chosen: Flags, columns: list[str]) -> Iterator[pa.Table]:
        start = 0
        for table in self._session.catalogue.batches(corpus.file, columns):
            yield table.filter(chosen[start : start + len(table)])
            start += len(table)


def _stacked(parts: list[Rows]) -> Rows:
    lengths = np.concatenate([part.lengths for part in parts])
    return Rows(offsets_of(lengths), np.concatenate([part.values for part in parts]))
