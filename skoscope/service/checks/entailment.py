"""The SKOS statements that follow from a thesaurus's own properties and from SKOS-XL."""

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.lookup import Lookup, strings
from skoscope.loaders.skos import labels
from skoscope.loaders.skos.groups import array_links
from skoscope.model.equivalents import EQUIVALENTS
from skoscope.model.statements import COLUMNS, Statements, statements_of
from skoscope.model.vocabulary import RDFS, SKOS, SKOSXL

LABELS = tuple(labels.LABELS.values())


def entailed(statements: Statements) -> Lookup:
    lookup = Lookup(statements)
    for rule in _inherited, _plain_labels, _parents_by_array:
        if more := [part for part in rule(lookup) if len(part)]:
            lookup = Lookup(pa.concat_tables([lookup.statements, *more]))
    return lookup


def _inherited(lookup: Lookup) -> list[Statements]:
    """What is said with equivalents and sub-properties, said with the SKOS property."""
    declared = lookup.links(RDFS + "subPropertyOf")["object"].to_pylist()
    standard = {iri for iri in [*declared, *EQUIVALENTS] if iri.startswith((SKOS, SKOSXL))}
    used, parts = set(lookup.predicates), []
    for predicate in sorted(standard):
        if family := used.intersection(lookup.family(predicate)) - {predicate}:
            uses = pc.is_in(lookup.statements["predicate"], strings(family))
            parts.append(_saying(lookup.statements.filter(uses), predicate))
        parts.append(_linking(lookup.written_links(*lookup.family(predicate)), predicate))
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


def _parents_by_array(lookup: Lookup) -> list[Statements]:
    if not len(implied := array_links(lookup)):
        return []
    stated = lookup.relation(SKOS + "broader", SKOS + "narrower")
    new = implied.join(stated, ["subject", "object"], join_type="left anti")
    return [_linking(new, SKOS + "broader")]


def _linking(links: pa.Table, predicate: str) -> Statements:
    rows = links.select(["subject", "object"]).to_pylist()
    return statements_of([(row["subject"], predicate, row["object"], "", "") for row in rows])


def _saying(statements: Statements, predicate: str) -> Statements:
    return statements.set_column(1, "predicate", pa.repeat(predicate, len(statements)))
