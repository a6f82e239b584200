"""The engine's store, in memory: a graph for each thesaurus, and unions of them."""

from collections.abc import Iterable
from typing import Any

from pyoxigraph import BlankNode, NamedNode, Quad, RdfFormat, Store, parse

from skoscope.model.vocabulary import LOCAL


class Graphs:
    def __init__(self) -> None:
        self.store = Store()
        self._named: dict[str, NamedNode] = {}
        self._unions: dict[frozenset[NamedNode], NamedNode] = {}

    def add(self, iri: str, pieces: Iterable[bytes]) -> None:
        """Statements as N-Triples. IRIs are taken as they were recorded, however odd."""
        graph = self._named.setdefault(iri, NamedNode(iri))
        self.store.add_graph(graph)
        for piece in pieces:
            if b"_:" in piece:  # loading would give blank nodes new names, which no edit knows
                self.store.extend(
                    Quad(self._own(iri, q.subject), q.predicate, self._own(iri, q.object), graph)
                    for q in parse(piece, RdfFormat.N_TRIPLES, lenient=True)
                )
            else:
                self.store.load(piece, RdfFormat.N_TRIPLES, to_graph=graph, lenient=True)

    def replace(self, iri: str, subjects: list[str], pieces: Iterable[bytes]) -> None:
        """Say anew all that a graph says of some subjects.

        Statements are not removed one by one, since the store takes 007 and 7 for one number.
        """
        graph, nodes = self._named[iri], [self._own(iri, node) for node in _nodes(subjects)]
        self._forget(nodes, graph)
        self.add(iri, pieces)
        for members, union in self._unions.items():
            if graph in members:
                self._forget(nodes, union)
                quads = [quad for member in members for quad in self._about(nodes, member)]
                self.store.extend(Quad(q.subject, q.predicate, q.object, union) for q in quads)

    def named(self, iris: Iterable[str] | None = None) -> list[NamedNode]:
        """By default all. Any other IRI names an empty graph."""
        wanted = self._named.keys() if iris is None else {*iris}
        return [graph for iri, graph in self._named.items() if iri in wanted]

    def union(self, graphs: list[NamedNode]) -> list[NamedNode]:
        """As one graph at most, because the engine would count a statement once for each."""
        if len(graphs) < 2:
            return graphs
        if (members := frozenset(graphs)) not in self._unions:
            union = NamedNode(f"{LOCAL}union:{len(self._unions)}")
            self.store.update(";".join(f"ADD {graph} TO {union}" for graph in graphs))
            self._unions[members] = union
        return [self._unions[members]]

    def _own(self, iri: str, term: Any) -> Any:
        """Thesauri share no blank node, even where they have one name for theirs."""
        if type(term) is not BlankNode:
            return term
        return BlankNode(f"g{[*self._named].index(iri)}{term.value}")

    def _about(self, nodes: list[Any], graph: NamedNode) -> list[Quad]:
        return [q for node in nodes for q in self.store.quads_for_pattern(node, None, None, graph)]

    def _forget(self, nodes: list[Any], graph: NamedNode) -> None:
        for quad in self._about(nodes, graph):
            self.store.remove(quad)


def _nodes(names: list[str]) -> list[Any]:
    """By way of the parser, which alone lets an odd IRI pass."""
    terms = (name if name.startswith("_:") else f"<{name}>" for name in names)
    text = "".join(f"{term} <{LOCAL}> <{LOCAL}> .\n" for term in terms)
    return [quad.subject for quad in parse(text, RdfFormat.N_TRIPLES, lenient=True)]
