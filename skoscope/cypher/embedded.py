"""The embedded engine: a Ladybug database in memory, filled from the record."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import asdict
from typing import Any

import ladybug
import numpy as np
import pyarrow as pa

from skoscope.cypher.graph import Scope, query_text
from skoscope.cypher.nodes import concept_nodes, link_ends
from skoscope.errors import GraphError
from skoscope.model.thesaurus import Thesaurus

_ADDRESS_SPACE = 1 << 35  # reserved, not used; the default of 8 TB is refused on some machines


class EmbeddedGraph:
    def __init__(self, connection: ladybug.Connection, scope: Scope) -> None:
        self._connection = connection
        self._scope = asdict(scope)

    def push(self, thesaurus: Thesaurus, revision: int) -> None:
        self._execute("schema", {})
        self._execute("numbering", {})
        nodes, numbers = self._scoped(concept_nodes(thesaurus)), np.arange(len(thesaurus))
        self._copy("add_concepts", nodes.append_column("number", [numbers]))
        for query, links in ("add_broader", thesaurus.broader), ("add_related", thesaurus.related):
            self._copy(query, link_ends(thesaurus, links))

    def stage(self, nodes: pa.Table, links: Mapping[str, pa.Table]) -> None:
        self._execute("check/schema", {})
        for name, rows in {"nodes": self._scoped(nodes), **links}.items():
            self._copy(f"check/add_{name}", rows)

    def add_parents(self, parents: pa.Table) -> None:
        """Concepts with their subsumers, for the queries that join leaves to them."""
        self._execute("leaves/schema", {})
        self._copy("leaves/add_parents", parents)

    def run(self, query: str, **parameters: Any) -> pa.Table:
        with self._execute(query, self._scope | parameters) as result:
            return result.get_as_arrow(100_000) if result.get_column_names() else pa.table({})

    def commit(self) -> None:
        """Nothing outlasts the database."""

    def _scoped(self, nodes: pa.Table) -> pa.Table:
        for name, value in self._scope.items():
            nodes = nodes.append_column(name, pa.repeat(value, len(nodes)))
        return nodes

    def _copy(self, query: str, rows: pa.Table) -> None:
        with _explained():
            copy_rows(self._connection, query, rows)

    def _execute(self, query: str, parameters: dict[str, Any]) -> Any:
        with _explained():
            return self._connection.execute(query_text(query, "ladybug"), parameters)


def copy_rows(connection: ladybug.Connection, query: str, rows: pa.Table) -> None:
    """Run a `COPY FROM $rows`. Ladybug stops at the first empty chunk, so it gets none."""
    if batches := [batch for batch in rows.combine_chunks().to_batches() if len(batch)]:
        connection.execute(query_text(query, "ladybug"), {"rows": pa.Table.from_batches(batches)})


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        raise GraphError(f"The embedded graph engine failed: {error}") from error


@contextmanager
def open_embedded(scope: Scope) -> Iterator[EmbeddedGraph]:
    with (
        closing(ladybug.Database(":memory:", max_db_size=_ADDRESS_SPACE)) as database,
        closing(ladybug.Connection(database)) as connection,
    ):
        yield EmbeddedGraph(connection, scope)
