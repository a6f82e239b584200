"""A corpus kept ready for the question: which documents can this change affect?

A document's concepts follow from its matches, which depend on the labels alone, and from their
weights, which depend on the hierarchy. Previews and the refreshing of sets both start here.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields, replace
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.indexing.label_indexer import LabelIndexer
from skoscope.indexing.matching import Matches
from skoscope.indexing.reach.concordance import Concordance
from skoscope.indexing.reach.phrases import Repertoire
from skoscope.jit import cores
from skoscope.model.arrays import Flags, Indexes
from skoscope.service.indexing.label_indexers import label_indexer
from skoscope.service.indexing.languages import has_labels, stated_languages
from skoscope.service.state.cache import Owner, derived, supply
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.cache import Parts
from skoscope.storage.catalogue import CorpusEntry

MAX_BATCHES = 200
"""A corpus is held in memory up to so many batches, each of up to about a million characters."""

_AT_ONCE = 400_000  # bytes of text


def fits_in_memory(session: Session, corpus: CorpusEntry) -> bool:
    return len(session.catalogue.numbered(corpus.file).lengths) <= MAX_BATCHES


@derived
def prepared_corpus(
    session: Session, corpus: CorpusEntry, language: str, for_all: bool
) -> "PreparedCorpus":
    """`language` is for all documents, or for those that state none."""
    return PreparedCorpus(session, corpus, language, for_all)


class PreparedCorpus(Owner):
    def __init__(self, session: Session, corpus: CorpusEntry, language: str, for_all: bool) -> None:
        super().__init__()
        table = pa.concat_tables(session.catalogue.batches(corpus.file, ["id", "text", "metadata"]))
        stated = [""] * len(table) if for_all else stated_languages(table["metadata"])
        self.corpus = corpus
        self.ids, self._texts = table["id"].combine_chunks(), table["text"].combine_chunks()
        self.languages = pa.array([code or language for code in stated], pa.string())
        self.spoken: dict[str, Flags] = {
            code: np.asarray(pc.equal(self.languages, code))
            for code in self.languages.unique().to_pylist()
        }
        self._name = f"concordance {language} {for_all}"

    def __len__(self) -> int:
        return len(self.ids)

    def texts(self, rows: Indexes) -> list[str]:
        return list(self._texts.take(rows).to_pylist())

    def affected(self, session: Session, before: Revision, after: Revision) -> Flags:
        """Every document whose concepts, scores or spans may differ between two revisions."""
        affected = self._reworded(session, before, after)
        if not same_hierarchy(before, after):
            matches, now = self.matches(session, before), renumbering(before, after)
            old, new = before.hierarchy, after.hierarchy
            reweighed = (old.depth[: len(now)] != new.depth[now]) | (
                old.children.lengths[: len(now)] != new.children.lengths[now]
            )
            affected[matches.documents[reweighed[matches.concepts] | (matches.homonyms > 1)]] = True
        return affected

    def matches(self, session: Session, revision: Revision) -> Matches:
        """All of them. They follow from those of the revision last asked for, if there is one."""
        every = np.ones(len(self), np.bool_)
        if last := self._matched().get(revision.name):
            earlier, matches = last
            if earlier.entry.token == revision.entry.token:
                return matches
            matches = self.followed(session, earlier, matches, revision, every)
        else:
            matches = _joined(list(self._match(session, revision, every)))
        self._matched()[revision.name] = self.baseline(session, revision), matches
        return matches

    def baseline(self, session: Session, revision: Revision) -> Revision:
        """The revision with just what a comparison needs, so that the rest can be freed."""
        return _baseline(session, revision, tuple(self.spoken))

    @derived
    def _matched(self) -> dict[str, tuple[Revision, Matches]]:
        return {}

    def followed(
        self, session: Session, before: Revision, matches: Matches, after: Revision, wanted: Flags
    ) -> Matches:
        """The wanted documents' matches after a change. Only the reworded are read again."""
        reworded = self._reworded(session, before, after)
        kept = matches.take((wanted & ~reworded)[matches.documents])
        kept = replace(kept, concepts=renumbering(before, after)[kept.concepts])
        return _joined([kept, *self._match(session, after, wanted & reworded)])

    def _match(self, session: Session, revision: Revision, wanted: Flags) -> Iterator[Matches]:
        for language, spoken in self.spoken.items():
            if has_labels(revision, language):
                indexer = label_indexer(session, revision, language)
                with ThreadPoolExecutor(cores()) as pool:
                    yield from pool.map(
                        partial(self._match_rows, indexer), self._batches(wanted & spoken)
                    )

    def _match_rows(self, indexer: LabelIndexer, rows: Indexes) -> Matches:
        found = indexer.match(self.texts(rows))
        return replace(found, documents=rows[found.documents])

    def _reworded(self, session: Session, before: Revision, after: Revision) -> Flags:
        """The documents that may have a phrase which only one of the revisions looks for."""
        key = self._name, self.corpus.file, before.entry.token
        return _reworded(session, after, key, documents=self, before=before).copy()

    @derived
    def concordance(self, session: Session, language: str) -> Concordance:
        def built() -> Parts:
            session.progress("Listing the words of the corpus", 0, None)
            batches = self._batches(self.spoken[language])
            return Concordance.build(((b, self.texts(b)) for b in batches), language).arrays()

        name = f"{self._name} {language}"
        return Concordance.from_arrays(session.disk_cache.parts(self.corpus.file, name, built))

    def _batches(self, wanted: Flags) -> list[Indexes]:
        rows = np.flatnonzero(wanted)
        batch = np.asarray(pc.binary_length(self._texts))[rows].cumsum() // _AT_ONCE
        return np.split(rows, np.flatnonzero(np.diff(batch)) + 1) if len(rows) else []


def renumbering(before: Revision, after: Revision) -> Indexes:
    """Each earlier concept's later number, or −1."""
    if before.thesaurus.uris.equals(after.thesaurus.uris):
        return np.arange(len(before.thesaurus), dtype=np.int32)
    return np.asarray(pc.index_in(before.thesaurus.uris, after.thesaurus.uris).fill_null(-1))


def same_hierarchy(before: Revision, after: Revision) -> bool:
    old, new = before.thesaurus, after.thesaurus
    return bool(old.uris.equals(new.uris) and old.broader.equals(new.broader))


@derived
def _reworded(
    session: Session,
    revision: Revision,
    key: object,
    *,
    documents: PreparedCorpus,
    before: Revision,
) -> Flags:
    reworded = np.zeros(len(documents), np.bool_)
    for language, spoken in documents.spoken.items():
        sides = [r for r in (before, revision) if has_labels(r, language)]
        known = [_repertoire(session, side, language) for side in sides]
        if len(known) == 2 and (phrases := known[0].differences(known[1])) is not None:
            if phrases:
                reworded |= documents.concordance(session, language).reached(
                    phrases, len(documents)
                )
        elif known:
            reworded |= spoken
    return reworded


@derived
def _baseline(session: Session, revision: Revision, languages: tuple[str, ...]) -> Revision:
    bare = revision.bare(partial(session.record.statements, revision.entry))
    for language in filter(partial(has_labels, revision), languages):
        supply(_repertoire(session, revision, language), _repertoire, session, bare, language)
    return bare


@derived
def _repertoire(session: Session, revision: Revision, language: str) -> Repertoire:
    return Repertoire(label_indexer(session, revision, language))


def _joined(parts: list[Matches]) -> Matches:
    """No two parts may share a document."""
    none = Matches(*(np.zeros(0, bool if f.name == "qualified" else int) for f in fields(Matches)))
    shifted, places = [], 0
    for part in parts:
        shifted.append(replace(part, places=part.places + places))
        places += int(part.places.max(initial=-1)) + 1
    return Matches.joined(shifted or [none])
