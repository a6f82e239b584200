"""A user's own SPARQL query."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from skoscope.errors import InputError, LimitError
from skoscope.model.querying import MAX_ROWS, ROWS, SECONDS, QueryResult, require_within_limits
from skoscope.model.wording import listed
from skoscope.sandbox.messages import Message
from skoscope.service.output_files import require_writable, writing
from skoscope.service.state.session import Location, Session
from skoscope.sparql.formats import GRAPHS, TABLES
from skoscope.storage.history import RevisionEntry


@dataclass(frozen=True)
class Question:
    query: str
    limit: int
    timeout: float
    default_graphs: Sequence[str] = ()
    named_graphs: Sequence[str] = ()
    """If either names a graph, the two take the place of the query's FROM and FROM NAMED."""
    thesaurus: str | None = None
    revision: int | str | None = None


@dataclass(frozen=True)
class ResultDocument:
    graph: bool
    """Whether the query gives statements, and not rows or a truth value."""
    body: bytes


def sparql(
    session: Session,
    query: str,
    *,
    thesaurus: str | None = None,
    revision: int | str | None = None,
    limit: int = ROWS,
    timeout: float = SECONDS,
) -> QueryResult:
    """The rows of a SPARQL query over all thesauri, or over the one named.

    IRIs and literals become text, numbers or truth values. ASK gives the column `answer`;
    CONSTRUCT and DESCRIBE give `subject`, `predicate` and `object`.
    """
    return result_rows(session, Question(query, limit, timeout, (), (), thesaurus, revision))


def export_sparql(
    session: Session,
    query: str,
    out: Location,
    *,
    thesaurus: str | None = None,
    revision: int | str | None = None,
    limit: int = MAX_ROWS,
    timeout: float = SECONDS,
) -> None:
    """Write a query's whole result in the standard format that the file's extension names.

    For SELECT and ASK that is `.srj`, `.srx`, `.csv` or `.tsv`; for CONSTRUCT and DESCRIBE
    `.ttl`, `.nt`, `.rdf` or `.jsonld`.
    """
    tables, graphs = ([*dict.fromkeys(f".{e}" for e in kind.values())] for kind in (TABLES, GRAPHS))
    ending = require_writable(out, *tables, *graphs)
    question = Question(query, limit, timeout, (), (), thesaurus, revision)
    formats = (ending[1:], None) if ending in tables else (None, ending[1:])
    result = result_document(session, question, *formats)
    if ending not in (fitting := graphs if result.graph else tables):
        raise InputError(f"For this query, {out} must end in {listed(fitting, 4, 'or')}.")
    with writing(out) as partial:
        partial.write_bytes(result.body)


def result_rows(session: Session, question: Question) -> QueryResult:
    entries = _entries(session, question)
    head, _ = _answer(session, entries, question, None)
    return QueryResult(**head, revisions={entry.thesaurus: entry.number for entry in entries})


def result_document(
    session: Session, question: Question, table: str | None, graph: str | None
) -> ResultDocument:
    """In the format, by its extension, that suits the query. Without one the body is empty."""
    formats = {"table": table, "graph": graph}
    head, body = _answer(session, _entries(session, question), question, formats)
    if head["truncated"]:
        raise too_many_rows(question.limit)
    return ResultDocument(head["graph"], body)


def too_many_rows(limit: int) -> LimitError:
    """No standard format can say that it was cut off."""
    return LimitError(
        f"The result has more than {limit:,} rows. Page it with ORDER BY, LIMIT and OFFSET."
    )


def _entries(session: Session, question: Question) -> list[RevisionEntry]:
    require_within_limits(question.query, question.limit, question.timeout)
    if question.thesaurus is None and question.revision is None:
        return [session.entry(name) for name in session.record.thesauri()] or [session.entry()]
    return [session.entry(question.thesaurus, question.revision)]


def _answer(
    session: Session, entries: list[RevisionEntry], question: Question, formats: Any
) -> Message:
    from skoscope.service.queries.sparql_store import ask_store

    graphs = [[*question.default_graphs], [*question.named_graphs]]
    request = {
        "query": question.query,
        "dataset": graphs if any(graphs) else None,
        "formats": formats,
        "limit": question.limit,
    }
    return ask_store(session, entries, request, question.timeout)
