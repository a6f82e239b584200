"""Rankings of documents, scored against relevance judgements."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from skoscope.errors import InputError
from skoscope.loaders.trec import (
    Judgements,
    Run,
    Topics,
    read_judgements,
    read_run,
    read_topics,
    run_line,
)
from skoscope.measures.relevance import RankingScores, ranked, score_ranking
from skoscope.model.messages import with_options
from skoscope.model.results import Result
from skoscope.model.wording import counted, listed
from skoscope.service.corpora.corpora import document_ids
from skoscope.service.evaluation.training_documents import (
    REMEDY,
    NoUnseenDocumentsError,
    left_out_note,
    training_documents,
)
from skoscope.service.output_files import require_apart, require_writable, writing
from skoscope.service.search.collection import collection_for
from skoscope.service.search.options import WORDS, SearchOptions
from skoscope.service.search.search import rank
from skoscope.service.state.session import Location, Session


@dataclass(frozen=True)
class _Topic:
    topic: str
    query: str | None


@dataclass(frozen=True)
class TopicScores(RankingScores, _Topic):
    pass


@dataclass(frozen=True)
class RetrievalScores(Result, table="per_topic"):
    """Means over the topics."""

    topics: int
    cutoff: int
    precision: float
    recall: float
    ndcg: float
    """These three count the documents down to the cutoff."""
    map: float
    mrr: float
    per_topic: tuple[TopicScores, ...]
    warnings: tuple[str, ...]


def relevance(
    session: Session,
    judgements: Location | Judgements,
    *,
    topics: Location | Topics | None = None,
    run: Location | Run | None = None,
    cutoff: int = 10,
    depth: int = 1_000,
    out: Location | None = None,
    **search: Any,
) -> RetrievalScores:
    """Score a `run`, or else search for `topics` with the options of `search` and score that.

    Each input is a file in TREC's format, or a dictionary by topic. Every judged topic counts, or
    every one of `topics` that is judged; one with no result scores 0. `out` gets the run.
    Where a model's set is searched, the documents that it was trained on do not count.
    """
    _require_request(topics, run, cutoff, depth, search)
    if out:
        require_writable(out, ".run", ".trec", ".txt")
        require_apart(out, *(s for s in (judgements, topics, run) if not isinstance(s, Mapping)))
    grades = judgements if isinstance(judgements, Mapping) else read_judgements(Path(judgements))
    queries = topics if topics is None or isinstance(topics, Mapping) else read_topics(Path(topics))
    if run is not None:
        found = run if isinstance(run, Mapping) else read_run(Path(run))
        _require_judged(found, grades)
    learnt: set[str] = set()
    if queries is not None:
        _require_judged(queries, grades)
        if run is None:
            learnt = _training_ids(session, search)
            grades = _without(grades, learnt)
            if grades.keys().isdisjoint(queries):
                raise NoUnseenDocumentsError(
                    "The search cannot be scored: the model was trained on every relevant "
                    f"document, and it remembers their subjects. {REMEDY}"
                )
            found = _searched(session, queries, depth, search, learnt)
    rankings = {topic: ranked(scores)[:depth] for topic, scores in found.items()}
    scores = tuple(
        TopicScores(
            topic,
            queries[topic] if queries else None,
            **vars(score_ranking(rankings.get(topic, []), grades[topic], cutoff)),
        )
        for topic in queries or grades
        if topic in grades
    )
    if out:
        _write_run(rankings, found, out)
    return RetrievalScores(
        topics=len(scores),
        cutoff=cutoff,
        precision=fmean(each.precision for each in scores),
        recall=fmean(each.recall for each in scores),
        ndcg=fmean(each.ndcg for each in scores),
        map=fmean(each.average_precision for each in scores),
        mrr=fmean(each.reciprocal_rank for each in scores),
        per_topic=scores,
        warnings=(
            *[left_out_note(len(learnt))] * bool(learnt),
            *_warnings(scores, rankings, grades),
        ),
    )


def _require_request(
    topics: object, run: object, cutoff: int, depth: int, search: dict[str, Any]
) -> None:
    if topics is None and run is None:
        raise InputError(
            "There is nothing to score. " + with_options("Give {topics} to search for, or a {run}.")
        )
    if run is not None and search:
        raise InputError(f"A run is scored as it is. Leave out {listed([*search])}.")
    if not 1 <= cutoff <= depth:
        raise InputError(f"The cutoff is {cutoff}. Choose one from 1 to the depth, {depth}.")


def _require_judged(topics: Mapping[str, object], grades: Judgements) -> None:
    if grades.keys().isdisjoint(topics):
        raise InputError(
            f"None of the topics ({listed([*topics], 3)}) is among the judged ones "
            f"({listed([*grades], 3)}). Give a topic the same id in both."
        )


def _training_ids(session: Session, search: dict[str, Any]) -> set[str]:
    options = SearchOptions(**search)
    if options.match == WORDS:
        return set()
    collection, ids = collection_for(session, options), set[str]()
    for each in collection.sets:
        if (learnt := training_documents(session, collection.revision, each)).any():
            ids.update(document_ids(session, each.corpus).filter(learnt).to_pylist())
    return ids


def _without(grades: Judgements, learnt: set[str]) -> Judgements:
    """A topic whose relevant documents all go cannot be scored, and goes too."""
    kept = {}
    for topic, judged in grades.items():
        rest = {document: grade for document, grade in judged.items() if document not in learnt}
        if len(rest) == len(judged) or any(grade > 0 for grade in rest.values()):
            kept[topic] = rest
    return kept


def _searched(
    session: Session, queries: Topics, depth: int, search: dict[str, Any], learnt: set[str]
) -> Run:
    run: Run = {}
    for done, (topic, query) in enumerate(queries.items()):
        session.progress("Searching", done, len(queries))
        hits = rank(session, query, limit=depth + len(learnt), **search)
        hits = [hit for hit in hits if hit.document_id not in learnt]
        run[topic] = {hit.document_id: hit.score for hit in hits}
        if len(run[topic]) < len(hits):
            raise InputError(
                "These corpora share document ids, which judgements cannot tell apart. "
                + with_options("Name one with {corpus}.")
            )
    return run


def _write_run(rankings: dict[str, list[str]], run: Run, file: Location) -> None:
    with writing(file) as path, path.open("w", encoding="utf-8") as lines:
        for topic, ranking in rankings.items():
            for place, document in enumerate(ranking, 1):
                lines.write(run_line(topic, document, place, float(run[topic][document])))


def _warnings(
    scores: tuple[TopicScores, ...], rankings: dict[str, list[str]], grades: Judgements
) -> Iterator[str]:
    scored = {each.topic for each in scores}
    for topics, what in (
        ([t for t in grades if t not in scored], "with judgements but no query, left out"),
        ([t for t in rankings if t not in grades], "without judgements, left out"),
        ([s.topic for s in scores if not s.retrieved], "without results, scored 0"),
        ([s.topic for s in scores if not s.relevant], "without a relevant document, scored 0"),
    ):
        if topics:
            yield f"{counted(len(topics), 'topic')} {what}: {listed(topics)}."
    if any(rankings.values()) and not any(
        document in grades.get(topic, ()) for topic in rankings for document in rankings[topic]
    ):
        yield "No document that was found is judged. Check that both use the same document ids."
