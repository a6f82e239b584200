"""A user's own Cypher query."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np
import orjson
import pyarrow as pa

from skoscope.cypher.adhoc.guard import guarded
from skoscope.cypher.adhoc.tables import SetNode, graph_tables
from skoscope.cypher.graph import Scope
from skoscope.errors import InputError
from skoscope.measures.information import cumulated, frequencies
from skoscope.model.querying import ROWS, SECONDS, QueryResult, require_within_limits
from skoscope.sandbox.pool import Dataset
from skoscope.service.corpora.annotations import find_set, read_set
from skoscope.service.corpora.sets_of_a_thesaurus import own_sets
from skoscope.service.state.graph_standing import revision_in_neo4j
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

_ENGINE = "skoscope.cypher.adhoc.embedded:start"


def cypher(
    session: Session,
    query: str,
    parameters: Mapping[str, Any] | None = None,
    *,
    thesaurus: str | None = None,
    revision: int | str | None = None,
    limit: int = ROWS,
    timeout: float = SECONDS,
    embedded: bool = False,
) -> QueryResult:
    """The rows of a query that only reads. It is given `$workspace` and `$thesaurus`.

    For the latest revision Neo4j answers if it is set, unless `embedded` is asked for.
    """
    require_within_limits(query, limit, timeout)
    asked = session.revision(thesaurus, revision)
    scope = Scope(session.database.id, asked.name)
    reading = guarded(query, asdict(scope) | _as_json(parameters or {}))
    latest = revision is None or asked.entry == session.entry(asked.name)
    in_neo4j = session.lasting and latest and not embedded and not session.database.read_only
    if session.neo4j and in_neo4j:
        from skoscope.cypher.adhoc import remote

        asked = revision_in_neo4j(session, asked.name)
        named = reading.names & {"FREQUENCY", "AnnotationSet"}
        count = partial(_frequencies, session, asked) if named else None
        remote.put_frequencies(session.neo4j, scope, _sets(session, asked), count)
        return remote.answer(session.neo4j, scope, reading, limit, timeout)

    sets = _sets(session, asked)

    def tables() -> dict[str, pa.Table]:
        counts = [_frequencies(session, asked, node) for node in sets]
        return graph_tables(scope, asked.thesaurus, asked.hierarchy, sets, counts)

    name = asked.name if latest else asked.entry.token
    dataset = Dataset(_ENGINE, name, (asked.entry.token, *sets), tables)
    request = {"query": reading.text, "parameters": reading.parameters, "limit": limit}
    answer, _ = session.query_workers.ask(dataset, request | {"written": reading.written}, timeout)
    return QueryResult(**answer, revisions={asked.name: asked.entry.number})


def _as_json(parameters: Mapping[str, Any]) -> dict[str, Any]:
    """So that both engines get the same values."""
    options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_STRICT_INTEGER
    try:
        return dict(orjson.loads(orjson.dumps(dict(parameters), option=options)))
    except (TypeError, ValueError) as error:
        raise InputError(f"The parameters must be JSON values by name. {error}.") from None


def _sets(session: Session, revision: Revision) -> list[SetNode]:
    found = [
        each
        for corpus in session.catalogue.corpora().values()
        for each in own_sets(session, revision, corpus)
    ]
    return [
        SetNode(s.name, s.corpus.name, s.documents, f"{revision.entry.token} {s.file[:32]}")
        for s in found
    ]


def _frequencies(session: Session, revision: Revision, node: SetNode) -> pa.Table:
    """A row for each concept that the set uses, or that is above one that it uses."""
    annotations = read_set(session, revision, find_set(session, node.name))
    hierarchy = revision.hierarchy
    documents = frequencies(annotations, len(hierarchy))
    counts = {
        "documents": documents,
        "occurrences": frequencies(annotations, len(hierarchy), occurrences=True),
        "cumulated": cumulated(hierarchy, documents),
    }
    used = np.flatnonzero(counts["cumulated"][: hierarchy.concepts])
    ends = {"uri": revision.thesaurus.uris.take(used), "set": pa.repeat(node.name, len(used))}
    return pa.table(ends | {name: values[used].astype(np.int64) for name, values in counts.items()})
