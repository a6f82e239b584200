"""Ad hoc queries in Neo4j, and the frequencies that they may ask for."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

import neo4j
import pyarrow as pa
from neo4j import exceptions, graph, spatial, time

from skoscope.cypher.adhoc.guard import GuardedQuery
from skoscope.cypher.adhoc.mistakes import refused
from skoscope.cypher.adhoc.tables import SetNode
from skoscope.cypher.adhoc.values import plain_rows
from skoscope.cypher.graph import Scope, query_text
from skoscope.cypher.retries import retried
from skoscope.cypher.server import connect
from skoscope.cypher.transaction import Transaction, open_transaction
from skoscope.errors import GraphError, InputError
from skoscope.model.querying import QueryResult, out_of_memory, out_of_time
from skoscope.model.settings import Neo4jSettings

_BATCH = 10_000


def answer(
    settings: Neo4jSettings, scope: Scope, reading: GuardedQuery, limit: int, seconds: float
) -> QueryResult:
    """In a transaction that may not write, and that is never committed."""
    return retried(partial(_answer, settings, scope, reading, limit, seconds))


def _answer(
    settings: Neo4jSettings, scope: Scope, reading: GuardedQuery, limit: int, seconds: float
) -> QueryResult:
    with connect(settings, neo4j.READ_ACCESS) as session:
        transaction = session.begin_transaction(timeout=seconds)
        try:
            if not (pushed := list(transaction.run(query_text("pushed", "neo4j"), asdict(scope)))):
                raise GraphError(f'Neo4j has lost "{scope.thesaurus}". Refill it with: sync')
            result = transaction.run(reading.text, reading.parameters)
            columns = list(result.keys())
            rows, truncated = plain_rows(result, limit, _unwrapped)
        except exceptions.BrokenRecordError:
            raise InputError("Python cannot hold one of the values. Return it as text.") from None
        except exceptions.Neo4jError as error:
            code = error.code or ""
            if "TransactionTimedOut" in code:
                raise out_of_time(seconds) from None
            if "Memory" in code:
                raise out_of_memory() from None
            if ".Statement." in code:
                raise refused("Neo4j", reading.written, error.message or "") from None
            raise
    return QueryResult(columns, rows, truncated, {scope.thesaurus: pushed[0]["revision"]})


def put_frequencies(
    settings: Neo4jSettings,
    scope: Scope,
    sets: Sequence[SetNode],
    frequencies: Callable[[SetNode], pa.Table] | None,
) -> None:
    """Remove the outdated annotation sets from Neo4j and, given `frequencies`, add the missing.

    Nothing is written if there are none.
    """
    with open_transaction(settings, scope) as transaction:
        retried(partial(_put_frequencies, transaction, sets, frequencies))


def _put_frequencies(
    transaction: Transaction,
    sets: Sequence[SetNode],
    frequencies: Callable[[SetNode], pa.Table] | None,
) -> None:
    def found() -> set[tuple[Any, ...]]:
        return {tuple(record) for record in transaction.run("adhoc/sets")}

    wanted = {(node.name, node.version, True) for node in sets}
    current = found() == wanted if frequencies else found() <= wanted
    if current or not transaction.run("adhoc/hold"):
        return
    kept = [name for name, _, _ in found() & wanted]
    transaction.run("adhoc/remove_sets", kept=kept)
    for node in sets:
        if frequencies and node.name not in kept:
            (made,) = transaction.run("adhoc/add_set", properties=asdict(node))
            for batch in frequencies(node).drop_columns("set").to_batches(_BATCH):
                transaction.run("adhoc/add_frequencies", id=made["id"], rows=batch.to_pylist())
    transaction.commit()


def _unwrapped(value: Any) -> Any:
    match value:
        case graph.Node():
            return dict(value)
        case graph.Relationship():
            return {"type": value.type, **value}
        case graph.Path():
            return {"nodes": value.nodes, "relationships": value.relationships}
        case time.Duration():
            return value.iso_format()
        case time.Date() | time.Time() | time.DateTime():
            return value.to_native()
        case spatial.Point():
            return {"srid": value.srid, "coordinates": list(value)}
    return value
