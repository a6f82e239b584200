"""A revision's published statements, found by the resource that they are about or lead to."""

from bisect import bisect_left
from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.lookup import Lookup
from skoscope.loaders.skos.labels import LABELS, NOTES, TITLES
from skoscope.model.arrays import Indexes, Rows
from skoscope.model.statements import Statements
from skoscope.model.thesaurus import MAPPINGS
from skoscope.model.vocabulary import DCT, ISOTHES, RDF, SKOS, SKOSXL
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.service.thesauri.export import published

_PARTS = [*(SKOSXL + name for name in LABELS.values()), *(SKOS + name for name in NOTES)]
_NAMING = [SKOS + "prefLabel", SKOSXL + "prefLabel", SKOSXL + "literalForm", *TITLES]
_TWO_WAY = [
    *(SKOS + name for name in ("broader", "narrower", "related", *MAPPINGS)),
    *(SKOS + name for name in ("topConceptOf", "hasTopConcept", "member")),
    *(ISOTHES + name for name in ("superGroup", "subGroup")),
    *(DCT + name for name in ("replaces", "isReplacedBy")),
]
"""Links that files state from either end. `inScheme` is not one: it would bring every concept."""


class Resources:
    """A resource is its place among the sorted subjects, and a statement is its row."""

    def __init__(self, statements: Statements) -> None:
        self.statements = statements = statements.combine_chunks()
        self.uris = statements["subject"].unique().sort()
        lookup, predicates = Lookup(statements), statements["predicate"]

        def among(*properties: str) -> np.ndarray:
            return np.asarray(pc.is_in(predicates, pa.array(lookup.family(*properties))))

        links = pc.if_else(pc.equal(statements["datatype"], ""), statements["object"], None)
        self._subject = pc.index_in(statements["subject"], self.uris).to_numpy()
        self._object = pc.index_in(links, self.uris).fill_null(-1).to_numpy()
        blank = np.asarray(pc.starts_with(links, "_:").fill_null(False))
        self._leads_to_part = (blank | among(*_PARTS)) & (self._object >= 0)
        self._about = self._rows(self._subject, np.ones(len(statements), bool))
        self._naming = self._rows(self._subject, among(RDF + "type", *_NAMING))
        self._towards = self._rows(self._object, among(*_TWO_WAY) & (self._object >= 0))

    def find(self, uri: str) -> int | None:
        return place_of(self.uris, uri)

    def within(self, document: str) -> range:
        """The resources whose URI is the document's with a fragment."""
        return range(_rank(self.uris, document + "#"), _rank(self.uris, document + "$"))

    def in_document(self, uri: str) -> list[int]:
        """The resource itself, and those `within` it."""
        return [*self._found([uri]), *self.within(uri)]

    def extent(self, uri: str) -> int:
        """How much is said in the URI's document: its statements and its fragments."""
        return len(self._about.take(self._found([uri])).values) + len(self.within(uri))

    def description(self, resources: Iterable[int]) -> Statements:
        """Their statements, the links that lead to them, and the names of all that is linked."""
        start = np.fromiter(resources, np.intp)
        own, towards = self._with_parts(self._about, start), self._towards.take(start).values
        linked = np.union1d(self._object[own], self._subject[towards])
        names = self._with_parts(self._naming, linked[linked >= 0])
        return self.statements.take(np.unique(np.concatenate([own, towards, names])))

    def names(self, uris: Iterable[str]) -> Statements:
        """Their types and preferred labels."""
        rows = self._with_parts(self._naming, self._found(uris))
        return self.statements.take(np.unique(rows))

    def _with_parts(self, statements: Rows, resources: Indexes) -> Indexes:
        """Parts are blank nodes, and labels and notes that are resources."""
        found, seen = [statements.take(resources).values], set(resources.tolist())
        while fresh := set(self._object[found[-1][self._leads_to_part[found[-1]]]].tolist()) - seen:
            seen |= fresh
            found.append(statements.take(np.fromiter(fresh, np.intp)).values)
        return np.concatenate(found)

    def _rows(self, owners: Indexes, chosen: np.ndarray) -> Rows:
        return Rows.from_pairs(owners[chosen], np.flatnonzero(chosen), len(self.uris))

    def _found(self, uris: Iterable[str]) -> Indexes:
        return np.array([place for place in map(self.find, uris) if place is not None], np.intp)


def place_of(uris: pa.Array, uri: str) -> int | None:
    """Where a URI is among sorted ones."""
    place = _rank(uris, uri)
    return place if place < len(uris) and uris[place].as_py() == uri else None


def _rank(uris: pa.Array, uri: str) -> int:
    return bisect_left(uris, uri, key=pa.StringScalar.as_py)


@derived
def resources_of(session: Session, revision: Revision) -> Resources:
    return Resources(published(session, revision.entry))
