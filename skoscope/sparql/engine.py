"""What a worker process does with a SPARQL query."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import pyarrow as pa
from pyoxigraph import NamedNode, QueryTriples, Store

from skoscope.sparql.guard import Outcome, evaluated, explained
from skoscope.sparql.results import TooManyRowsError, document, plain_rows
from skoscope.sparql.scanning import dataset_clauses, require_shallow, tokens_of
from skoscope.sparql.store import Graphs

Reply = tuple[dict[str, Any], bytes]


def start(tables: Mapping[str, pa.Table]) -> Callable[[dict[str, Any]], Reply]:
    """`tables` has a `graphs.graph_table` under each graph's IRI."""
    return _Engine(tables).answer


class _Engine:
    def __init__(self, tables: Mapping[str, pa.Table]) -> None:
        self._graphs = Graphs()
        self._revisions: dict[str, int] = {}
        for iri, table in tables.items():
            self._graphs.add(iri, (piece.as_py() for piece in table["ntriples"]))
            self._revisions[iri] = int(table.schema.metadata[b"revision"])
        self._graphs.union(self._graphs.named())

    def answer(self, request: dict[str, Any]) -> Reply:
        """If the store is at other revisions than those asked, it only says which it `holds`."""
        self._follow(request["patches"], request["revisions"])
        if self._revisions != request["revisions"]:
            return {"holds": self._revisions}, b""
        prefixes = _valid(request["prefixes"])
        with explained():
            outcome = self._outcome(request["query"], prefixes, request["dataset"])
            if request["formats"] is None:
                return plain_rows(outcome, request["limit"]), b""
            return _written(outcome, request["formats"], request["limit"])

    def _follow(self, patches: dict[str, Any], wanted: dict[str, int]) -> None:
        for iri, patch in patches.items():
            if (held := self._revisions[iri]) != wanted[iri] and held in range(*patch["range"]):
                self._graphs.replace(iri, patch["subjects"], map(str.encode, patch["ntriples"]))
                self._revisions[iri] = wanted[iri]

    def _outcome(self, query: str, prefixes: dict[str, str], dataset: Any) -> Outcome:
        require_shallow(tokens := tokens_of(query))
        if not dataset and (clauses := dataset_clauses(tokens)):
            evaluated(Store(), query, prefixes)  # so that a mistake is reported at its own place
            names = clauses.default, clauses.named
            dataset = [_iris(clauses.prologue, each, prefixes) for each in names]
        default, named = map(self._graphs.named, dataset or (None, None))
        union = self._graphs.union(default)
        return evaluated(
            self._graphs.store, query, prefixes, default_graph=union, named_graphs=named
        )


def _written(outcome: Outcome, formats: dict[str, str | None], limit: int) -> Reply:
    graph = isinstance(outcome, QueryTriples)
    extension = formats["graph" if graph else "table"]
    try:
        body = document(outcome, extension, limit) if extension else b""
    except TooManyRowsError:
        return {"graph": graph, "truncated": True}, b""
    return {"graph": graph, "truncated": False}, body


def _iris(prologue: str, names: list[str], prefixes: dict[str, str]) -> list[str]:
    """The engine spells the names out."""
    query = f"{prologue} SELECT ?graph {{ VALUES ?graph {{ {' '.join(names)} }} }}"
    return [iri for (iri,) in plain_rows(evaluated(Store(), query, prefixes), len(names))["rows"]]


def _valid(prefixes: dict[str, str]) -> dict[str, str]:
    """One odd namespace would make the engine refuse every query."""
    valid = {}
    for prefix, namespace in prefixes.items():
        with suppress(ValueError):
            valid[prefix] = NamedNode(namespace).value
    return valid
