"""Asking the workers' SPARQL stores, which follow edits by their differences."""

from collections.abc import Mapping
from typing import Any

from skoscope.sandbox.messages import Message
from skoscope.sandbox.pool import Dataset
from skoscope.service.state.session import Session
from skoscope.service.state.successor import FAR_BEHIND
from skoscope.sparql.graphs import graph_iri, graph_table, ntriples, predeclared
from skoscope.storage.history import RevisionEntry

_ENGINE = "skoscope.sparql.engine:start"


def ask_store(
    session: Session, entries: list[RevisionEntry], request: Mapping[str, Any], seconds: float
) -> Message:
    """The answer at exactly these revisions.

    A worker that holds others says so, and is asked again with a patch. Another worker may get
    that, so a patch suits every revision in a range, which widens until it has been enough.
    """
    graphs = {graph_iri(entry.thesaurus): entry for entry in entries}
    dataset = Dataset(
        _ENGINE,
        tuple(graphs),
        tuple(_base(session, entry) for entry in entries),
        lambda: {i: graph_table(e.number, session.record.statements(e)) for i, e in graphs.items()},
    )
    wanted = {iri: entry.number for iri, entry in graphs.items()}
    met = {iri: {number} for iri, number in wanted.items()}
    patches: dict[str, Any] = {}
    prefixes = predeclared(entry.prefixes for entry in entries)
    asked = {**request, "revisions": wanted, "prefixes": prefixes, "patches": patches}
    while True:
        head, body = session.query_workers.ask(dataset, asked, seconds)
        if "holds" not in head:
            return head, body
        for iri, number in head["holds"].items():
            if number not in met[iri]:
                met[iri].add(number)
                patches[iri] = _patch(session, graphs[iri], min(met[iri]), max(met[iri]))


def _base(session: Session, entry: RevisionEntry) -> str:
    """The revision since which there have been only small changes, and not too many."""
    large = [n for n in session.record.mentioning(entry.thesaurus, ()) if n <= entry.number]
    number = max([1, entry.number - entry.number % FAR_BEHIND, *large])
    return (session.record.numbered(entry.thesaurus, number) or entry).token


def _patch(session: Session, entry: RevisionEntry, first: int, last: int) -> dict[str, Any]:
    """What the entry's revision says of each subject that changed between two revisions."""
    subjects: set[str] = set()
    for number in range(first + 1, last + 1):
        change = session.record.change(session.record.numbered(entry.thesaurus, number) or entry)
        subjects.update(change.added["subject"].to_pylist(), change.removed["subject"].to_pylist())
    index = session.revision(entry.thesaurus, entry.number).statement_index
    pieces = [piece.decode() for piece in ntriples(index.having(subjects))]
    return {"range": [first, last + 1], "subjects": [*subjects], "ntriples": pieces}
