"""The synonyms, definitions and part-of links of OWL and OBO ontologies."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.lookup import Lookup
from skoscope.loaders.skos.labels import said_through, sorted_rows, texts
from skoscope.model.ontology import NameKind, OntologyFacts
from skoscope.model.statements import Statements
from skoscope.model.vocabulary import OBO, OBO_IN_OWL, OWL, RDF, RDFS

_NCIT = "http://ncicb.nci.nih.gov/xml/owl/EVS/Thesaurus.owl#"
_SYNONYMS = {
    NameKind.ALTERNATIVE: (
        OBO_IN_OWL + "hasExactSynonym",
        OBO + "IAO_0000118",
        _NCIT + "P90",
        "http://www.ebi.ac.uk/efo/alternative_term",
    ),
    NameKind.RELATED: (OBO_IN_OWL + "hasRelatedSynonym", OBO_IN_OWL + "hasSynonym"),
    NameKind.NARROWER: (OBO_IN_OWL + "hasNarrowSynonym",),
    NameKind.BROADER: (OBO_IN_OWL + "hasBroadSynonym",),
}
_DEFINITIONS = OBO_IN_OWL + "hasDefinition", _NCIT + "P97", RDFS + "comment"
_PART_OF = re.compile(r"(?i)(part_?of|BFO_0000050)$")
_HAS_PART = re.compile(r"(?i)(has_?part|BFO_0000051)$")


def ontology_facts(statements: Statements, uris: pa.Array) -> OntologyFacts:
    """Of the concepts with these URIs, which are numbered in their order."""
    lookup = Lookup(statements)
    synonyms = [
        (row["concept"], kind, row["text"], row["language"])
        for kind, predicates in _SYNONYMS.items()
        for row in _texts(lookup, predicates, uris).to_pylist()
    ]
    defined = _texts(lookup, _DEFINITIONS, uris).to_pylist()
    upward, downward = (_links(lookup, pattern) for pattern in (_PART_OF, _HAS_PART))
    links = pa.concat_tables([upward, downward.select([1, 0]).rename_columns(upward.column_names)])
    ends = sorted_rows(pa.table({end: pc.index_in(links[end], uris) for end in links.column_names}))
    wholes = [(row["subject"], row["object"]) for row in ends.to_pylist()]
    return OntologyFacts(synonyms, [(row["concept"], row["text"]) for row in defined], wholes)


def _texts(lookup: Lookup, predicates: tuple[str, ...], uris: pa.Array) -> pa.Table:
    """A text is a literal or, in older files, the label of a node."""
    family = lookup.family(*predicates)
    nodes = said_through(lookup.links(*family), lookup.literals(RDFS + "label", RDF + "value"))
    return sorted_rows(texts(pa.concat_tables([lookup.literals(*family), nodes]), uris))


def _links(lookup: Lookup, pattern: re.Pattern[str]) -> pa.Table:
    """Stated directly, as OBO does, or as a restriction to some values, as OWL does."""
    links = lookup.links(*filter(pattern.search, lookup.predicates))
    restricted = lookup.links(OWL + "onProperty")
    wanted = [uri for uri in restricted["object"].unique().to_pylist() if pattern.search(uri)]
    if not wanted:
        return links
    restrictions = restricted["subject"].filter(pc.is_in(restricted["object"], pa.array(wanted)))
    values = lookup.links(OWL + "someValuesFrom")
    values = values.filter(pc.is_in(values["subject"], restrictions.unique()))
    return pa.concat_tables([links, said_through(lookup.links(RDFS + "subClassOf"), values)])
