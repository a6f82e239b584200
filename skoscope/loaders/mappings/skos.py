"""Mappings as statements of SKOS."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from skoscope.loaders.lookup import Lookup
from skoscope.loaders.mappings.relations import OWL_EQUIVALENCES, Collector
from skoscope.loaders.sources import read_source
from skoscope.model.mappings import ConceptMapping
from skoscope.model.statements import Statements, distinct, statements_of
from skoscope.model.thesaurus import MAPPINGS
from skoscope.model.vocabulary import SKOS


def read_skos(path: Path, found: Collector) -> None:
    for each in stated_mappings(Lookup(read_source(path).statements), OWL_EQUIVALENCES):
        found.add(each.first, each.relation, each.second)


def stated_mappings(lookup: Lookup, also_exact: Sequence[str] = ()) -> Iterator[ConceptMapping]:
    """Those of blank nodes have no identifier, and are left out."""
    for relation in MAPPINGS:
        more = also_exact if relation == "exactMatch" else ()
        links = lookup.links(*lookup.family(SKOS + relation), *more).to_pydict()
        for first, second in sorted(set(zip(links["subject"], links["object"], strict=True))):
            if not first.startswith("_:") and not second.startswith("_:"):
                yield ConceptMapping.between(first, relation, second)


def mapping_statements(mappings: Sequence[ConceptMapping]) -> Statements:
    triples = (each.triple for each in mappings)
    return distinct(statements_of([(a, SKOS + relation, b, "", "") for a, relation, b in triples]))
