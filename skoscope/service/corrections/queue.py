"""The documents that wait for a cataloguer, and one document with its suggestions."""

import json
import shlex
from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import Any, get_args

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError
from skoscope.model.arguments import require_at_least
from skoscope.model.arrays import Flags, Indexes, Scores, offsets_of
from skoscope.model.corrections import Correction, CorrectionQueue, QueuedDocument, QueueOrder
from skoscope.model.language_tags import language_code
from skoscope.model.origin import Origin
from skoscope.model.results import Result
from skoscope.model.thesaurus import Concept
from skoscope.model.wording import counted, listed
from skoscope.service.corpora.annotations import AnnotationSet, covered_documents
from skoscope.service.corpora.document_texts import document_at, kept_ids, required_rows, rows_of
from skoscope.service.corpora.set_names import free_name, has_default_name
from skoscope.service.corrections.ledger import Ledger, reading, text_digest, version_of
from skoscope.service.corrections.reservations import reserve, reserved_by_others
from skoscope.service.indexing.annotator import Annotator, revisions_of
from skoscope.service.indexing.languages import stated_languages
from skoscope.service.indexing.models import model_indexer
from skoscope.service.indexing.options import IndexingOptions
from skoscope.service.indexing.suggest import Suggestion, Suggestions, suggest_for_each
from skoscope.service.state.cache import derived
from skoscope.service.state.concept_names import spelt
from skoscope.service.state.session import Session
from skoscope.storage.catalogue import CorpusEntry, SetEntry


@dataclass(frozen=True)
class DocumentToCorrect(Result, table="suggestions"):
    document_id: str
    text: str
    metadata: dict[str, Any]
    suggestions: tuple[Suggestion, ...]
    """The best first, with all that the model has learnt so far."""
    manual: tuple[Concept, ...]
    """The subjects that came with the document."""
    correction: Correction | None
    version: str
    """Give it to `correct` as `based_on`."""
    warnings: tuple[str, ...]


def correction_queue(
    session: Session,
    corpus: str,
    *,
    model: str | None = None,
    order: QueueOrder = "unsure",
    offset: int = 0,
    limit: int = 20,
    author: str | None = None,
    thesaurus: str | None = None,
) -> CorrectionQueue:
    """The documents that nobody has corrected yet, by default the least sure first.

    How sure the `model` is, or else the labels, is read from the set that `index` made with it.
    The order `random` is the same each time, and gives a fair sample for evaluation.
    Documents whose text was replaced after they were corrected come before all others, and those
    that somebody other than the `author` has open come last.
    """
    require_at_least(0, "offset", offset)
    require_at_least(1, "limit", limit)
    if order not in (orders := get_args(QueueOrder)):
        raise InputError(f'"{order}" is no order. Choose {listed(orders, last="or")}.')

    def read(ledger: Ledger) -> CorrectionQueue:
        entry, stored, name = ledger.corpus, ledger.stored, ledger.revision.name
        scored, ids = _scored_set(ledger, model), kept_ids(session, entry)
        unsure = np.full(entry.documents, np.nan, np.float32)
        if scored:
            unsure = _uncertainty(
                session, corpus, scored.name, version=AnnotationSet(entry, scored)
            )
        done = ledger.log.counting(stored) > 0 if stored else np.zeros(entry.documents, np.bool_)
        decided = rows_of(session, entry, ledger.log.standing_documents(corpus, name))
        outdated = np.zeros(entry.documents, np.bool_)
        outdated[decided[decided >= 0]] = True
        shuffled, first = _arrangement(session, corpus, version=entry)
        rows = np.arange(entry.documents) if order == "corpus" else shuffled
        rows = rows[(first & ~done)[rows]]
        if order == "unsure":
            rows = rows[np.argsort(-unsure[rows], kind="stable")]  # NaN goes last
        reserved = reserved_by_others(session, corpus, author or session.author)
        turn = np.where(np.isin(rows, rows_of(session, entry, reserved)), 2, ~outdated[rows])
        rows = rows[np.argsort(turn.astype(np.int8), kind="stable")]
        items = tuple(
            QueuedDocument(
                ids[row].as_py(),
                None if np.isnan(unsure[row]) else round(float(unsure[row]), 3),
                bool(outdated[row]),
            )
            for row in rows[offset : offset + limit].tolist()
        )
        warnings = []
        if order == "unsure" and (unscored := int(np.isnan(unsure[rows]).sum())):
            warnings.append(_unscored_note(ledger, unscored, model, scored))
        if repeated := int((~first).sum()):
            warnings.append(f"Left out {counted(repeated, 'document')} whose id is repeated.")
        own, scored_by = (f"{corpus}/{each.name}" if each else None for each in (stored, scored))
        count = int(done.sum())
        return CorrectionQueue(items, offset, len(rows), count, own, scored_by, tuple(warnings))

    return reading(session, corpus, thesaurus or _thesaurus_of(session, model), read)


def document_to_correct(
    session: Session,
    corpus: str,
    document_id: str,
    *,
    model: str | None = None,
    limit: int = 10,
    language: str | None = None,
    author: str | None = None,
    thesaurus: str | None = None,
) -> DocumentToCorrect:
    """A document with its suggestions, and what has been decided. `language` is the labels'.

    With an `author`, the queue offers the document to nobody else for a while.
    """
    document, options = spelt(str(document_id)), IndexingOptions(model, limit=limit)

    def read(ledger: Ledger) -> DocumentToCorrect:
        [row] = required_rows(session, ledger.corpus, [document]).tolist()
        stored = document_at(session.catalogue.numbered(ledger.corpus.file), row)
        if author:
            reserve(session, corpus, author, document)
        latest = next(iter(ledger.history(document)), None)
        standing = [latest] if latest and latest.stands else []
        in_use = ledger.in_use() if standing else set()
        found = _suggestions(ledger, stored, options)
        shown = ledger.concepts((each.uri for each in found.results), language)
        manual = ledger.revision.names.find_all(pa.array(stored["subjects"], pa.string()))
        nodes = dict.fromkeys(manual[manual >= 0].tolist())
        return DocumentToCorrect(
            document,
            stored["text"],
            json.loads(stored["metadata"]),
            tuple(replace(each, label=shown[each.uri].label) for each in found.results),
            tuple(ledger.revision.concept(node, language) for node in nodes),
            next(iter(ledger.described(standing, in_use, language)), None),
            version_of(latest, text_digest(stored["text"])),
            found.warnings,
        )

    return reading(session, corpus, thesaurus or _thesaurus_of(session, model), read)


def _thesaurus_of(session: Session, model: str | None) -> str | None:
    return revisions_of(session, None, model)[0].name if model else None


def _suggestions(ledger: Ledger, stored: dict[str, Any], options: IndexingOptions) -> Suggestions:
    """In the language that the corpus or the document states, if the indexer reads that."""
    session, revision = ledger.session, ledger.revision
    [stated] = stated_languages(pa.chunked_array([[stored["metadata"]]]))
    language = language_code(ledger.corpus.details["language"] or stated)
    if not Annotator(session, [revision], options).can_read(language):
        language = ""
    return suggest_for_each(session, [stored["text"]], options, language or None, revision.name)[0]


def _scored_set(ledger: Ledger, model: str | None) -> SetEntry | None:
    """The indexer's set for this model, or for the labels. Its default one goes before others."""
    if model:
        model_indexer(ledger.session, ledger.revision, model)
    origin = Origin((ledger.revision.name,), model or None)
    sets = [s for s in ledger.session.catalogue.sets_of(ledger.corpus) if s.origin == origin]
    return max(sets, key=has_default_name, default=None)


@derived
def _uncertainty(session: Session, corpus: str, name: str, *, version: AnnotationSet) -> Scores:
    """NaN for the documents that the set does not cover."""
    from skoscope.indexing.learning.uncertainty import uncertainty

    scores = pa.concat_tables(session.catalogue.batches(version.file, ["scores"]))["scores"]
    offsets = offsets_of(pc.list_value_length(scores).to_numpy())
    unsure = uncertainty(offsets, pc.list_flatten(scores).to_numpy())
    return np.where(covered_documents(session, version), unsure, np.float32("nan"))


@derived
def _arrangement(session: Session, name: str, *, version: CorpusEntry) -> tuple[Indexes, Flags]:
    """The rows in an order that looks random but outlasts appends, and each id's first row."""
    ids = kept_ids(session, version)
    keys = [blake2b(each.encode(), digest_size=8).digest() for each in ids.to_pylist()]
    first = pc.index_in(ids, ids).to_numpy() == np.arange(len(ids))
    return np.argsort(np.frombuffer(b"".join(keys), "<u8")), first


def _unscored_note(ledger: Ledger, count: int, model: str | None, scored: SetEntry | None) -> str:
    sets, origin = ledger.session.catalogue.sets(ledger.corpus.name), (ledger.revision.name,)
    name = scored.name if scored else free_name(sets, Origin(origin, model), None)
    words = ["index", ledger.corpus.name, "--name", name, *(["--model", model] if model else [])]
    if len(ledger.session.record.thesauri()) > 1:
        words += ["--thesaurus", ledger.revision.name]
    indexer = f'The model "{model}" has' if model else "The labels have"
    return (
        f"{indexer} not indexed {counted(count, 'document')}, so the least sure of those are "
        "not known. "
        f"To put them in order, run: {shlex.join(words)}"
    )
