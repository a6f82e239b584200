"""Statements with what SKOS entails from them: the view that every check takes."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.lookup import among, apart_from, is_in, strings, union
from skoscope.loaders.skos.mapping_targets import foreign_concepts, namespaces
from skoscope.loaders.skos.outline import labelled_in_scheme, retired_in, typed_concepts
from skoscope.model.checked import FLAW_SCHEMA
from skoscope.model.equivalents import GUIDE_CLASSES
from skoscope.model.language_tags import by_closeness, language_code
from skoscope.model.statements import Statements
from skoscope.model.thesaurus import MAPPINGS
from skoscope.model.vocabulary import DCT, RDFS, SKOS
from skoscope.model.wording import listed
from skoscope.service.checks.entailment import LABELS, entailed
from skoscope.service.checks.fixes import Fix

RELATIONS = ("broader", "narrower", "related", "broaderTransitive", "narrowerTransitive")
TITLES = (
    SKOS + "prefLabel",
    RDFS + "label",
    DCT + "title",
    "http://purl.org/dc/elements/1.1/title",
)
INVERSES = {
    "broader": "narrower",
    "broaderTransitive": "narrowerTransitive",
    "topConceptOf": "hasTopConcept",
    "broadMatch": "narrowMatch",
    **{name: name for name in ("related", "relatedMatch", "exactMatch", "closeMatch")},
}


class Flaw(NamedTuple):
    """One thing that a check found."""

    resources: Sequence[str]
    message: str
    minor: bool = False
    """It is a kind that is often intended, whatever the check's severity."""
    detail: str = ""
    """What tells it from the check's other flaws in the same resources. It names no resource."""
    fix: Fix | None = None


Flaws = Iterator[Flaw | pa.Table]
"""A check that may find fault with every concept gives its flaws as one table."""


def flaw_table(
    resources: Sequence[pa.Array], *message: str | pa.Array, detail: str = ""
) -> pa.Table:
    """A flaw for each row of these columns of URIs. The parts of the message are joined."""
    count, width = len(resources[0]), len(resources)
    order = np.arange(count * width).reshape(width, count).T.ravel()
    offsets = np.arange(count + 1, dtype=np.int32) * width
    columns = [
        pa.ListArray.from_arrays(offsets, pa.concat_arrays(resources).take(order)),
        pc.binary_join_element_wise(*message, ""),
        pa.repeat(False, count),
        pa.repeat(detail, count),
        pa.nulls(count, pa.int32()),
    ]
    return pa.Table.from_arrays(columns, schema=FLAW_SCHEMA)


class Survey:
    def __init__(self, statements: Statements, language: str | None = None) -> None:
        """Messages name the resources in `language`, where they have a label in it."""
        self.lookup = entailed(statements)
        self._language = language
        self._links = cache(self.lookup.links)
        self._pairs = cache(lambda name: set(rows(self.stated(name))))

    def stated(self, *names: str) -> pa.Table:
        """The links of these SKOS properties, as they are written."""
        return self._links(*skos(*names))

    def links(self, *names: str) -> pa.Table:
        """The distinct links of these SKOS properties, whichever way round they are written."""
        turned = self.turned(*(INVERSES[name] for name in names))
        return unique(pa.concat_tables([self.stated(*names), turned]))

    def turned(self, *names: str) -> pa.Table:
        return (
            self.stated(*names).select(["object", "subject"]).rename_columns(["subject", "object"])
        )

    @cached_property
    def tops(self) -> pa.Table:
        return self.links("topConceptOf")

    @cached_property
    def memberships(self) -> pa.Table:
        """Resources and their schemes."""
        return unique(pa.concat_tables([self.stated("inScheme"), self.tops]))

    @cached_property
    def schemes(self) -> pa.Array:
        return union(self.lookup.instances(SKOS + "ConceptScheme"), self.memberships["object"])

    @cached_property
    def collections(self) -> pa.Array:
        typed = self.lookup.instances(*skos("Collection", "OrderedCollection"))
        found = union(typed, self.stated("member", "memberList")["subject"])
        return apart_from(found, self.lookup.instances(*GUIDE_CLASSES))

    @cached_property
    def involved(self) -> pa.Array:
        """Everything that is a concept by type or by use, in this thesaurus or another."""
        return union(self._unmapped, *self.stated(*MAPPINGS).columns)

    @cached_property
    def concepts(self) -> pa.Array:
        """The thesaurus's own concepts that are in use: those whose quality matters."""
        return apart_from(self._unmapped, union(self.deprecated, self.schemes, self.collections))

    @cached_property
    def local(self) -> pa.Array:
        """The concepts, and the ends of mappings that share a namespace with one."""
        mapped = apart_from(union(*self.stated(*MAPPINGS).columns), self._unmapped)
        if not len(mapped):
            return self.concepts
        alike = pc.is_in(namespaces(mapped), namespaces(self.concepts).unique())
        return union(self.concepts, mapped.filter(alike))

    @cached_property
    def deprecated(self) -> pa.Array:
        return retired_in(self.lookup)

    @cached_property
    def labels(self) -> Statements:
        """The labels of all resources, with tags in lower case. SKOS-XL may repeat a plain one."""
        labels = self.lookup.literals(*skos(*LABELS))
        return labels.set_column(4, "language", pc.utf8_lower(labels["language"]))

    @cached_property
    def concept_labels(self) -> Statements:
        return having(self.labels, "subject", self.concepts)

    @cached_property
    def editable(self) -> set[str]:
        """The concepts that an edit can name."""
        return set(among(self.concepts, self.lookup.subjects).to_pylist())

    def has_link(self, subject: str, name: str, target: str) -> bool:
        """Whether the link is written, in this direction."""
        return (subject, target) in self._pairs(name)

    def name(self, uri: str) -> str:
        """A resource as messages call it."""
        caption = self._captions.get(uri)
        return f'"{caption}"' if caption else f"<{uri}>"

    def named(self, uris: pa.Array) -> pa.Array:
        """The same for a column."""
        titles = self._titles
        captions = titles["object"].take(pc.index_in(uris, titles["subject"])).combine_chunks()
        return pc.if_else(
            pc.not_equal(captions.fill_null(""), ""),
            pc.binary_join_element_wise('"', captions, '"', ""),
            pc.binary_join_element_wise("<", uris, ">", ""),
        )

    def names(self, uris: Sequence[str]) -> str:
        """Several resources, with their URIs where their labels do not tell them apart."""
        names = [self.name(uri) for uri in uris]
        if len(set(names)) < len(names):
            names = [f"{name} <{uri}>" for name, uri in zip(names, uris, strict=True)]
        return listed(names)

    def each(self, uris: pa.Array, complaint: str) -> Flaws:
        if len(uris):
            yield flaw_table([uris], self.named(uris), f" {complaint}.")

    def concepts_without(self, uris: pa.Array | pa.ChunkedArray) -> pa.Array:
        return apart_from(self.concepts, uris.unique())

    @cached_property
    def _unmapped(self) -> pa.Array:
        typed = typed_concepts(self.lookup)
        used = self.tops["subject"], *self.stated(*RELATIONS).columns
        found = union(typed, labelled_in_scheme(self.lookup, typed), *used)
        broader = self.stated("broader", "narrower")
        return apart_from(found, foreign_concepts(self.lookup, found, broader))

    @cached_property
    def _captions(self) -> dict[str, str]:
        return dict(rows(self._titles[::-1]))

    @cached_property
    def _titles(self) -> pa.Table:
        """Preferred labels before titles; the chosen language, English, then the commonest."""
        titles = self.lookup.literals(*TITLES)
        counts = titles["language"].value_counts().to_pylist()
        counts.sort(key=lambda row: (row["values"][:2] != "en", -row["counts"], row["values"]))
        tags = [row["values"] for row in counts]
        if self._language:
            code = language_code(self._language)
            tags = (
                by_closeness(self._language, [t for t in tags if language_code(t) == code]) + tags
            )
        ranks = {
            "kind": pc.index_in(titles["predicate"], strings(TITLES)),
            "tag": pc.index_in(titles["language"], strings(tags)),
            "text": titles["object"],
        }
        order = pc.sort_indices(pa.table(ranks), [(name, "ascending") for name in ranks])
        return titles.select(["subject", "object"]).take(order)


def skos(*names: str) -> list[str]:
    return [SKOS + name for name in names]


def term(iri: str) -> str:
    return iri.replace(SKOS, "skos:")


def literal(text: str, tag: str) -> str:
    return f'"{text}"@{tag}' if tag else f'"{text}"'


def unique(table: pa.Table) -> pa.Table:
    return table.group_by(table.column_names, use_threads=False).aggregate([])


def having(table: pa.Table, name: str, values: pa.Array) -> pa.Table:
    wanted = is_in(table[name], values)
    return table if pc.all(wanted).as_py() else table.filter(wanted)


def rows(table: pa.Table, *names: str) -> Iterator[Any]:
    return zip(*(table[name].to_pylist() for name in names or table.column_names), strict=True)


def grouped(table: pa.Table, keys: Sequence[str], name: str, least: int = 1) -> Iterator[Any]:
    """The keys and the sorted values of each group that has at least so many distinct ones."""
    if least > 1:
        codes = table[keys[0]].dictionary_encode().combine_chunks().indices.to_numpy()
        table = table.filter(np.bincount(codes)[codes] >= least)
    groups = table.group_by(keys, use_threads=False).aggregate([(name, "list")])
    groups = groups.filter(pc.greater_equal(pc.list_value_length(groups[f"{name}_list"]), least))
    for *key, values in rows(groups, *keys, f"{name}_list"):
        if len(distinct := sorted(set(values))) >= least:
            yield *key, distinct
