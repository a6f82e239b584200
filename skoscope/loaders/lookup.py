"""Statements looked up by their predicate."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.model.equivalents import LINKING, with_equivalents
from skoscope.model.statements import Statements
from skoscope.model.vocabulary import RDF, RDFS, SKOS

Column: TypeAlias = pa.Array | pa.ChunkedArray

_URI = r"^(https?://|urn:|info:)\S+$"


def strings(values: Iterable[str]) -> pa.Array:
    return pa.array(values, pa.string())


def union(*columns: pa.Array | pa.ChunkedArray) -> pa.Array:
    return pa.chunked_array([column.unique() for column in columns], pa.string()).unique()


def is_in(values: Column, others: Column) -> Column:
    """Arrow makes a table of the others, which is slow. So many are first narrowed down."""
    if len(others) > 1000 + 4 * len(values):
        others = others.filter(pc.is_in(others, values.unique())) if len(values) else others[:0]
    return pc.is_in(values, others)


def among(values: pa.Array, others: pa.Array) -> pa.Array:
    return values.filter(is_in(values, others))


def apart_from(values: pa.Array, others: pa.Array) -> pa.Array:
    return values.filter(pc.invert(is_in(values, others)))


def reached(start: pa.Array, links: pa.Table) -> pa.Array:
    """These resources, and every subject from which links lead to one of them."""
    subjects = defaultdict(list)
    for subject, target in zip(
        *(links[end].to_pylist() for end in ("subject", "object")), strict=True
    ):
        subjects[target].append(subject)
    found = start.to_pylist()
    for resource in found:
        found.extend(subjects.pop(resource, ()))
    return strings(found).unique()


class Lookup:
    def __init__(self, statements: Statements) -> None:
        self.statements = statements
        coded = statements["predicate"].combine_chunks().dictionary_encode()
        self._codes = {name: code for code, name in enumerate(coded.dictionary.to_pylist())}
        self._predicates = coded.indices.to_numpy()
        self._literal = pc.not_equal(statements["datatype"], "").to_numpy()
        self._kinds = np.zeros((2, len(self._codes)), bool)
        """Whether each predicate is used with resources, and with literals."""
        self._kinds[self._literal.astype(np.int8), self._predicates] = True

    @property
    def predicates(self) -> list[str]:
        return list(self._codes)

    def literals(self, *predicates: str) -> Statements:
        return self._having(self.statements, predicates, literal=True)

    def links(self, *predicates: str, inverse: Iterable[str] = ()) -> pa.Table:
        """`subject` and `object` of the links, with the inverse predicates' turned round."""
        ends = self.statements.select(["subject", "object"])
        forward = self._having(ends, predicates, literal=False)
        backward = self._having(ends, inverse, literal=False).select(["object", "subject"])
        return pa.concat_tables([forward, backward.rename_columns(["subject", "object"])])

    def instances(self, *classes: str) -> pa.Array:
        """The resources of these classes, of their equivalents or of any class below them."""
        family, subclasses = strings(with_equivalents(*classes)), self.links(RDFS + "subClassOf")
        if pc.any(pc.is_in(subclasses["object"], family)).as_py():
            family = reached(family, subclasses)
        return self._types["subject"].filter(pc.is_in(self._types["object"], family)).unique()

    def family(self, *predicates: str) -> list[str]:
        """These properties, their equivalents, and the sub-properties that the file declares.

        SKOS's own properties stand for themselves: a `broadMatch` is not taken for a `broader`.
        """
        known = with_equivalents(*predicates)
        if not len(self._declared):
            return known
        return list(reached(strings(known), self._declared).to_pylist())

    def relation(self, predicate: str, inverse: str) -> pa.Table:
        """The links of a property, however they are stated: by a sub-property, in reverse, or
        with the URI written as text."""
        forward, backward = self.family(predicate), self.family(inverse)
        turned = self.written_links(*backward).select(["object", "subject"])
        return pa.concat_tables(
            [
                self.links(*forward, inverse=backward),
                self.written_links(*forward).select(["subject", "object"]),
                turned.rename_columns(["subject", "object"]),
            ]
        )

    def written_links(self, *predicates: str) -> Statements:
        """The literals that stand where a concept should, and whose text is a URI."""
        texts = self.literals(*(predicate for predicate in predicates if predicate in LINKING))
        return (
            texts.filter(pc.match_substring_regex(texts["object"], _URI)) if len(texts) else texts
        )

    @cached_property
    def subjects(self) -> pa.Array:
        """The resources of which anything is said."""
        return self.statements["subject"].unique()

    @cached_property
    def _types(self) -> pa.Table:
        return self.links(RDF + "type")

    @cached_property
    def _declared(self) -> pa.Table:
        declared = self.links(RDFS + "subPropertyOf")
        return declared.filter(pc.invert(pc.starts_with(declared["subject"], SKOS)))

    def _having(self, columns: pa.Table, predicates: Iterable[str], literal: bool) -> pa.Table:
        if not (codes := [self._codes[name] for name in predicates if name in self._codes]):
            return columns[:0]
        wanted = np.zeros(len(self._codes), bool)
        wanted[codes] = True
        if not (wanted & self._kinds[int(literal)]).any():
            return columns[:0]
        return columns.filter(wanted[self._predicates] & (self._literal == literal))
