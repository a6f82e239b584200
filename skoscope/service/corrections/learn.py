"""Learning from documents that are in no corpus yet, as Annif's `learn` sends them."""

from collections.abc import Sequence
from itertools import chain, count
from typing import NamedTuple

import pyarrow as pa

from skoscope.errors import InputError
from skoscope.model.document import Document
from skoscope.model.wording import listed
from skoscope.service.corpora.append import append_documents
from skoscope.service.corpora.corpora import store_corpus
from skoscope.service.corpora.document_rows import DocumentRows
from skoscope.service.corpora.document_texts import rows_of
from skoscope.service.corrections.ledger import Ledger, text_digest, writing
from skoscope.service.state.concept_names import spelt
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.corrections import Entry
from skoscope.storage.history import now


class SentDocument(NamedTuple):
    text: str
    subjects: tuple[str, ...]
    record: str | None
    """The sender's own id for it."""


def learn_from(
    session: Session, documents: Sequence[SentDocument], author: str, thesaurus: str | None = None
) -> None:
    """Keep the texts in a corpus that is never public, and their subjects as corrections.

    A text's digest is its id, so sending it again replaces its subjects. As in Annif, a document
    without a text or a known subject is passed over. Unknown subjects are kept beside known ones.
    """
    revision = session.revision(thesaurus)
    uris = list({spelt(uri) for each in documents for uri in each.subjects})
    nodes = revision.names.find_all(pa.array(uris, pa.string())).tolist()
    known = {uri: revision.concept(n).uri for uri, n in zip(uris, nodes, strict=True) if n >= 0}
    if uris and not known:
        raise InputError(
            f'No subject is a concept of "{revision.name}": {listed(sorted(uris), 3)}. '
            "Is this the right project?"
        )
    usable = {
        text_digest(each.text.strip()): each
        for each in documents
        if each.text.strip() and not known.keys().isdisjoint(each.subjects)
    }
    if not usable:
        return
    corpus = _store(session, revision, usable)

    def save(ledger: Ledger) -> None:
        number, time, rows = ledger.log.last_id(), now(), dict[int, Entry]()
        for (name, each), (row, digest) in zip(
            usable.items(), ledger.located([*usable]), strict=True
        ):
            latest = next(iter(ledger.history(name)), None)
            previous = latest.id if latest and latest.stands else None
            subjects = tuple(dict.fromkeys(known.get(uri) or spelt(uri) for uri in each.subjects))
            rejected = tuple(u for u in (latest.rejected if latest else ()) if u not in subjects)
            place = corpus, revision.name, name, digest
            number += 1
            rows[row] = Entry(
                number, *place, "saved", previous, (), subjects, rejected, author, time
            )
        ledger.save(list(rows.values()), rows)

    writing(session, corpus, revision.name, save)


def _store(session: Session, revision: Revision, documents: dict[str, SentDocument]) -> str:
    """Gives the corpus's name, which stays when the thesaurus is renamed."""
    with session.database.lock("learn"):
        corpora, ids = session.catalogue.corpora(), list(documents)
        for entry in corpora.values():
            if entry.sent and entry.details["thesaurus"] == revision.name:
                rows = zip(ids, rows_of(session, entry, ids), strict=True)
                if records := [_record(id, documents[id]) for id, row in rows if row < 0]:
                    append_documents(session, records, corpus=entry.name, thesaurus=revision.name)
                return entry.name
        usual = f"annif-{revision.name}"
        names = chain([usual], (f"{usual}-{number}" for number in count(2)))
        name = next(name for name in names if name not in corpora)
        intake = DocumentRows(session, revision, "The request")
        new = (
            Document(id, spelt(each.text), [], _metadata(each)) for id, each in documents.items()
        )
        details = {"language": None, "thesaurus": revision.name, "sent": True}
        return store_corpus(session, intake, new, name, details, next_free_name=False)


def _record(id: str, document: SentDocument) -> dict[str, object]:
    return {"document_id": id, "text": spelt(document.text), "metadata": _metadata(document)}


def _metadata(document: SentDocument) -> dict[str, str]:
    return {"record": spelt(document.record)} if document.record else {}
