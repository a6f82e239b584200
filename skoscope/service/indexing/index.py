"""Indexing a corpus: batch by batch, so that an interrupted run goes on where it stopped."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.arguments import valid_name
from skoscope.model.messages import with_options
from skoscope.model.origin import Origin
from skoscope.model.results import Result
from skoscope.model.wording import counted, listed
from skoscope.service.corpora.annotations import require_not_manual
from skoscope.service.corpora.corpora import find_corpus
from skoscope.service.corpora.set_names import AUTO, default_name, free_name
from skoscope.service.indexing.annotator import Annotator, Thesauri, revisions_of
from skoscope.service.indexing.backends import TRAINING_COLUMN
from skoscope.service.indexing.batches import LANGUAGE_COLUMN, Order, Work, local_pool
from skoscope.service.indexing.corrected_models import digest_of
from skoscope.service.indexing.dask_workers import cluster_pool
from skoscope.service.indexing.options import IndexingOptions
from skoscope.service.indexing.refresh import Refresh
from skoscope.service.state.session import Session
from skoscope.storage.cache import installation
from skoscope.storage.catalogue import CorpusEntry
from skoscope.storage.checkpoints import Checkpoints, checkpoints, indexing_turn


@dataclass(frozen=True)
class Indexed(Result):
    name: str
    origin: str
    """The set's thesauri and method, in words."""
    language: str
    """The language that most documents were read in."""
    languages: dict[str, int]
    """The number of documents in each language, read or not."""
    documents: int
    annotations: int
    documents_without_concept: int
    documents_unread: int
    """Those without a concept because there are no labels, or no model, for their language."""
    documents_resumed: int
    """Those that an interrupted run had finished."""
    documents_refreshed: int | None
    """Those that were indexed to bring a set up to date. None where the set was made whole."""
    warnings: tuple[str, ...]


def index(
    session: Session,
    corpus: str,
    *,
    name: str | None = None,
    next_free_name: bool = False,
    model: str | None = None,
    language: str | None = None,
    thesaurus: Thesauri = None,
    disambiguate: bool = True,
    limit: int | None = None,
    threshold: float = 0.0,
    scheduler: str | None = None,
) -> Indexed:
    """Annotate a corpus, and keep the result with its evidence as the set `CORPUS/name`.

    Without a trained `model`, the thesaurus's labels are matched. `language` overrides what the
    documents state. `scheduler` is the address of a Dask cluster to do the work. In a set that
    is out of date, only the new documents are indexed, and those that the changes can affect.

    A set is replaced only by one of the same thesauri and model. Without a `name`, that is the one
    made so before, or else `auto`. A name that another set has is refused or, with
    `next_free_name`, gives way to a free one.
    """
    entry, options = (
        find_corpus(session, corpus),
        IndexingOptions(model, disambiguate, limit, threshold),
    )
    if name is not None:
        require_not_manual(name := valid_name(name.removeprefix(f"{corpus}/")))
    session.progress("Preparing the indexer", 0, None)
    annotator = Annotator(session, revisions_of(session, thesaurus, model), options)
    backend = annotator.backend
    origin = Origin(tuple(revision.name for revision in annotator.revisions), model)
    name = _name(session, entry, origin, name, next_free_name)
    if given := language or entry.details["language"]:
        language = annotator.required(given)
    else:
        language = backend.usual_language(entry)
    order = Order(entry.file, language, bool(given), backend.stored_model())
    recipe = _recipe(annotator, order)

    with ExitStack() as stack:
        stack.enter_context(indexing_turn(session.database, entry.file, name))
        refresh = Refresh.of(annotator, entry, name, order, recipe)
        work = Work(
            annotator, replace(order, only=refresh.affected if refresh else None), session.path
        )
        run = recipe | {"refreshing": refresh.stale.file} if refresh else recipe
        finished = stack.enter_context(checkpoints(session.database, entry.file, name, run))
        count, tally = len(work.batches.lengths), _Tally()
        resumed = _finish_batches(session, work, finished, scheduler)
        batches = refresh.tables(finished.read) if refresh else map(finished.read, range(count))
        tables = tally.counting(session, batches, count)
        with session.catalogue.written(backend.schema.append(LANGUAGE_COLUMN), tables) as file:
            languages = dict(tally.languages.most_common())
            if not (read := [code for code in languages if annotator.can_read(code)]):
                finished.clear()
                raise backend.refusal(list(languages))
            details = recipe | {"language": read[0]}
            if refresh and not refresh.affected.any() and details == refresh.stale.details:
                session.catalogue.discard(file)  # what was derived from the set stays valid
            else:
                session.catalogue.put_set(entry, name, file, details)
        finished.clear()
    return Indexed(
        name=f"{corpus}/{name}",
        origin=str(origin),
        language=read[0],
        languages=languages,
        documents=entry.documents,
        annotations=tally.annotations,
        documents_without_concept=tally.without_concept,
        documents_unread=entry.documents - sum(languages[code] for code in read),
        documents_resumed=resumed,
        documents_refreshed=int(refresh.affected.sum()) if refresh else None,
        warnings=tuple(_warnings(annotator, languages)),
    )


def _name(
    session: Session, corpus: CorpusEntry, origin: Origin, wanted: str | None, next_free: bool
) -> str:
    sets = session.catalogue.sets(corpus.name)
    name = wanted or default_name(sets, origin)
    if next_free:
        return free_name(sets, origin, name)
    session.catalogue.require_replaceable(corpus.name, name or AUTO, origin)
    return name or AUTO


def _recipe(annotator: Annotator, order: Order) -> dict[str, Any]:
    """All that the result depends on, besides the documents."""
    entries, options = [r.entry for r in annotator.revisions], asdict(annotator.options)
    model, learnt = options.pop("model"), annotator.backend.corrections
    return {
        "thesauri": [
            {"name": e.thesaurus, "revision": e.number, "token": e.token} for e in entries
        ],
        "model": order.model
        and {
            "name": model,
            "identity": order.model.file,
            "training_column": TRAINING_COLUMN.name,
            **({"corrections": digest_of(learnt)} if learnt else {}),
        },
        "options": options | {"language": order.language if order.for_all else None},
        "usual_language": order.language,
        "version": installation(),  # another lemmatiser reads words differently too
    }


def _finish_batches(
    session: Session, work: Work, finished: Checkpoints, scheduler: str | None
) -> int:
    """Do the batches that are missing. Returns the number of documents in the others."""
    lengths = [len(work.rows(number)) for number in range(len(work.batches.lengths))]
    earlier = finished.finished()
    missing = [number for number, rows in enumerate(lengths) if rows and number not in earlier]
    done = resumed = sum(lengths[number] for number in earlier)
    total = sum(lengths)
    session.progress("Indexing", done, total)
    with cluster_pool(work, scheduler) if scheduler else local_pool(work) as pool:
        for number, table in pool.annotated(missing):
            finished.save(number, table)
            done += len(table)
            session.progress("Indexing", done, total)
    return resumed


@dataclass
class _Tally:
    annotations: int = 0
    without_concept: int = 0
    languages: Counter[str] = field(default_factory=Counter)

    def counting(
        self, session: Session, tables: Iterable[pa.Table], count: int
    ) -> Iterator[pa.Table]:
        for number, table in enumerate(tables):
            session.progress("Writing the set", number, count)
            lengths = pc.list_value_length(table["subjects"]).to_numpy()
            self.annotations += int(lengths.sum())
            self.without_concept += int((lengths == 0).sum())
            for row in table["language"].value_counts().to_pylist():
                self.languages[row["values"]] += row["counts"]
            yield table


def _warnings(annotator: Annotator, languages: dict[str, int]) -> Iterator[str]:
    backend = annotator.backend
    for revision in annotator.revisions:
        unread = {code: n for code, n in languages.items() if not backend.reads(revision, code)}
        if unread:
            lack = backend.why_unread
            yield (
                f"{counted(sum(unread.values()), 'document')} got no concept of "
                f'"{revision.name}", as {lack} '
                f"{listed([f'{code} ({n:,})' for code, n in unread.items()], last='or')}. "
                + with_options("If that is the wrong language, set {language}.")
            )
