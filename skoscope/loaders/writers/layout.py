"""The order of statements in a file. It depends on the statements alone, so exports diff well."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.skos.labels import LABELS
from skoscope.model.arrays import Flags
from skoscope.model.statements import COLUMNS, Statements
from skoscope.model.vocabulary import OWL, RDF, RDFS, SKOS, SKOSXL, XSD

_LEADING = (
    RDF + "type",
    *(namespace + name for name in LABELS.values() for namespace in (SKOS, SKOSXL)),
    SKOSXL + "literalForm",
    RDFS + "label",
    *(SKOS + name for name in ("notation", "definition", "scopeNote")),
    *(SKOS + name for name in ("broader", "narrower", "related")),
)
_HEADERS = (OWL + "Ontology", SKOS + "ConceptScheme")


@dataclass(frozen=True, eq=False)
class Layout:
    """The columns of statements. Schemes come first, then the other IRIs, then blank nodes."""

    subject: pa.Array
    predicate: pa.Array
    object: pa.Array
    datatype: pa.Array
    language: pa.Array

    @classmethod
    def of(cls, statements: Statements) -> Self:
        subject, predicate, value, datatype, language = (
            statements[name].combine_chunks() for name in COLUMNS
        )
        typed = pc.equal(predicate, RDF + "type")
        headers = subject.filter(typed).filter(pc.is_in(value.filter(typed), pa.array(_HEADERS)))
        keys = {
            "subject": _ranks(subject, headers.unique().sort()),
            "predicate": _ranks(predicate, pa.array(_LEADING)),
            "literal": pc.not_equal(datatype, ""),
            "language": language,
            "object": value,
            "datatype": datatype,
        }
        order = pc.sort_indices(pa.table(keys), [(key, "ascending") for key in keys])
        return cls(*(c.take(order) for c in (subject, predicate, value, datatype, language)))

    @cached_property
    def is_resource(self) -> pa.Array:
        """Whether the object is an IRI or a blank node."""
        return pc.equal(self.datatype, "")

    @cached_property
    def resource(self) -> pa.Array:
        """The object, or null where it is a literal."""
        return pc.if_else(self.is_resource, self.object, None)

    @cached_property
    def literal(self) -> pa.Array:
        """The object's text, which is empty where it is a resource."""
        return pc.if_else(self.is_resource, "", self.object)

    @cached_property
    def tag(self) -> pa.Array:
        """The language tag, or null."""
        return pc.if_else(pc.equal(self.language, ""), None, self.language)

    @cached_property
    def stated_datatype(self) -> pa.Array:
        """The datatype, or null where it goes without saying."""
        implied = pc.is_in(self.datatype, pa.array(["", XSD + "string"]))
        return pc.if_else(pc.or_(implied, self.tag.is_valid()), None, self.datatype)

    @cached_property
    def resources(self) -> pa.Array:
        """Each IRI and blank node that a file has to name, once."""
        return self._encoded.dictionary

    def named(self, names: pa.Array) -> list[pa.Array]:
        """`subject`, `predicate`, `resource` and `stated_datatype`, given names for `resources`."""
        count = len(self.subject)
        return [names.take(self._encoded.indices.slice(part * count, count)) for part in range(4)]

    @cached_property
    def _encoded(self) -> pa.DictionaryArray:
        columns = [self.subject, self.predicate, self.resource, self.stated_datatype]
        return pa.chunked_array(columns).dictionary_encode().combine_chunks()


def runs(*columns: pa.Array) -> tuple[Flags, Flags]:
    """The first and the last row of each run of rows that are equal in these columns."""
    starts = np.zeros(len(columns[0]), bool)
    starts[:1] = True
    for column in columns:
        starts[1:] |= pc.not_equal(column[1:], column[:-1]).to_numpy(zero_copy_only=False)
    return starts, np.roll(starts, -1)


def _ranks(resources: pa.Array, leading: pa.Array) -> pa.Array:
    encoded = resources.dictionary_encode()
    names = encoded.dictionary
    keys = {
        "leading": pc.index_in(names, leading).fill_null(len(leading)),
        "blank": pc.starts_with(names, "_:"),
        "name": names,
    }
    order = pc.sort_indices(pa.table(keys), [(key, "ascending") for key in keys])
    return pc.sort_indices(order).take(encoded.indices)
