"""The SKOS statements that follow from a thesaurus's own properties and from SKOS-XL."""

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.lookup import Lookup, strings
from skoscope.loaders.skos import labels
from skoscope.model.statements import COLUMNS, Statements
from skoscope.model.vocabulary import RDFS, SKOS, SKOSXL

LABELS = tuple(labels.LABELS.values())


def entailed(statements: Statements) -> Lookup:
    lookup = Lookup(statements)
    for rule in _inherited, _plain_labels:
        if more := [part for part in rule(lookup) if len(part)]:
            lookup = Lookup(pa.concat_tables([lookup.statements, *more]))
    return lookup


def _inherited(lookup: Lookup) -> list[Statements]:
    """What is said with a sub-property of a SKOS property, said with that property."""
    declared = lookup.links(RDFS + "subPropertyOf")["object"].to_pylist()
    standard = {iri for iri in declared if iri.startswith((SKOS, SKOSXL))}
    used, parts = set(lookup.predicates), []
    for predicate in sorted(standard | {SKOS + "broader", SKOS + "narrower"}):
        if family := used.intersection(lookup.family(predicate)) - {predicate}:
            uses = pc.is_in(lookup.statements["predicate"], strings(family))
            parts.append(_saying(lookup.statements.filter(uses), predicate))
    return parts


def _plain_labels(lookup: Lookup) -> list[Statements]:
    forms = lookup.literals(SKOSXL + "literalForm").rename_columns({"subject": "label"})
    links = {
        name: lookup.links(SKOSXL + name).rename_columns({"object": "label"}) for name in LABELS
    }
    return [
        _saying(links[name].join(forms, "label", join_type="inner").select(COLUMNS), SKOS + name)
        for name in LABELS
        if len(links[name])
    ]


def _saying(statements: Statements, predicate: str) -> Statements:
    return statements.set_column(1, "predicate", pa.repeat(predicate, len(statements)))
