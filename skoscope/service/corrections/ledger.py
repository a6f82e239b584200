"""One corpus's corrections for one thesaurus: reading them, and writing in turn."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

import pyarrow as pa

from skoscope.errors import ReplacedError
from skoscope.model.corrections import Correction
from skoscope.model.origin import Origin
from skoscope.model.thesaurus import Concept
from skoscope.service.corpora.corpora import find_corpus
from skoscope.service.corpora.document_texts import required_rows, texts_at
from skoscope.service.corpora.set_names import free_name
from skoscope.service.state.session import Session
from skoscope.storage.corrections import CorrectionLog, Entry

Result = TypeVar("Result")

SET_NAME = "corrected"
_ATTEMPTS = 10


def text_digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def version_of(latest: Entry | None, digest: str) -> str:
    """Changes with a document's decisions and with its text."""
    return f"{latest.id if latest else 0}-{digest[:8]}"


class Ledger:
    """The corpus and its corrected set, as they stood when this was made."""

    def __init__(self, session: Session, corpus: str, thesaurus: str | None) -> None:
        self.session, self.corpus = session, find_corpus(session, corpus)
        own = self.corpus.details.get("thesaurus")
        held = own if own in session.record.thesauri() else None
        self.revision = session.revision(thesaurus or held)
        self.log = CorrectionLog(session.database)
        self.stored = self.log.sets(self.revision.name).get(corpus)
        if self.stored:
            self.stored.require_beside(self.corpus)

    def history(self, document: str | None = None) -> list[Entry]:
        """The newest first."""
        return self.log.entries(self.corpus.name, self.revision.name, document)

    def in_use(self) -> set[int]:
        """The ids of the entries that count."""
        ids = self.log.counting(self.stored) if self.stored else None
        return set() if ids is None else set(ids[ids > 0].tolist())

    def located(self, ids: Sequence[str]) -> list[tuple[int, str]]:
        """Each document's row, and the digest of its text."""
        rows = required_rows(self.session, self.corpus, ids)
        texts = texts_at(self.session.catalogue.numbered(self.corpus.file), rows)
        digests = {row: text_digest(text) for row, text in texts}
        return [(row, digests[row]) for row in rows.tolist()]

    def save(
        self, new: Sequence[Entry], rows: Mapping[int, Entry | None], *, afresh: bool = False
    ) -> None:
        thesaurus, sets = self.revision.name, self.session.catalogue.sets(self.corpus.name)
        origin = Origin((thesaurus,), imported=True, corrected=True)
        name = self.stored.name if self.stored else free_name(sets, origin, SET_NAME)
        self.log.save(self.corpus, thesaurus, name, new, rows, afresh=afresh)

    def described(
        self, entries: Sequence[Entry], in_use: set[int], language: str | None = None
    ) -> list[Correction]:
        """With today's concepts: a subject that was replaced shows as its replacement."""
        today = self.concepts({u for e in entries for u in e.subjects + e.rejected}, language)

        def correction(entry: Entry) -> Correction:
            accepted = dict.fromkeys(today[uri] for uri in entry.accepted)
            added = dict.fromkeys(today[u] for u in entry.added if today[u] not in accepted)
            rejected = (today[u] if today[u].uri == u else self._gone(u) for u in entry.rejected)
            return Correction(
                entry.document,
                tuple(accepted),
                tuple(added),
                tuple(each for each in rejected if each not in accepted and each not in added),
                entry.author,
                entry.time,
                entry.action,
                entry.id in in_use,
                version_of(entry, entry.text_digest),
            )

        return list(map(correction, entries))

    def concepts(self, names: Iterable[str], language: str | None) -> dict[str, Concept]:
        uris = list(names)
        nodes = self.revision.names.find_all(pa.array(uris, pa.string())).tolist()
        return {
            uri: self.revision.concept(node, language) if node >= 0 else self._gone(uri)
            for uri, node in zip(uris, nodes, strict=True)
        }

    def _gone(self, uri: str) -> Concept:
        retired = self.revision.names.deprecated.get(uri)
        return Concept(uri, f"{retired[0]} (deprecated)" if retired else uri)


def reading(
    session: Session, corpus: str, thesaurus: str | None, work: Callable[[Ledger], Result]
) -> Result:
    """The work starts again if somebody saves meanwhile."""
    for _ in range(_ATTEMPTS - 1):
        with suppress(ReplacedError):
            return work(Ledger(session, corpus, thesaurus))
    return work(Ledger(session, corpus, thesaurus))


def writing(
    session: Session, corpus: str, thesaurus: str | None, work: Callable[[Ledger], Result]
) -> Result:
    """Nobody else changes the corpus's documents, or any corrections, during the work."""
    find_corpus(session, corpus)
    with session.database.lock(f"change the corpus {corpus}"), session.database.lock("correct"):
        return reading(session, corpus, thesaurus, work)
