"""Nodes that are too many for one transaction of Neo4j.

They are written beforehand, or deleted afterwards, in small transactions while they lack the label
`Concept`. The one transaction that readers notice has only to give or take that label.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import neo4j

from skoscope.cypher.graph import Scope
from skoscope.cypher.transaction import open_transaction
from skoscope.model.settings import Neo4jSettings

BATCH = 10_000


def are_many(rows: Sequence[Any]) -> bool:
    return len(rows) > BATCH


def batches(rows: Sequence[Any]) -> Iterator[Sequence[Any]]:
    return (rows[start : start + BATCH] for start in range(0, len(rows), BATCH))


@dataclass(frozen=True)
class Staging:
    settings: Neo4jSettings
    scope: Scope

    def write(self, query: str, rows: Sequence[Any]) -> list[neo4j.Record]:
        """Each batch is committed by itself."""
        return [record for batch in batches(rows) for record in self._run(query, rows=batch)]

    def sweep(self) -> None:
        """Clear away what this workspace has staged. This thesaurus must have no other writer."""
        for (name,) in self._run("staging/thesauri"):
            staging = replace(self, scope=replace(self.scope, thesaurus=name))
            nodes = staging._run("staging/nodes")
            if staging == self or not staging._run("staging/writers"):
                hidden = [id for id, shown in nodes if not shown]
                staging.write("staging/unlink", hidden)
                staging.write("staging/delete", hidden)
                staging.write("staging/untag", [id for id, shown in nodes if shown])

    def _run(self, query: str, **parameters: Any) -> list[neo4j.Record]:
        with open_transaction(self.settings, self.scope) as transaction:
            records = transaction.run(query, **parameters)
            transaction.commit()
        return records
