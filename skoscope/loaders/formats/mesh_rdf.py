"""SKOS statements derived from MeSH's RDF, which has a vocabulary of its own."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.formats.builder import (
    ALTERNATIVE,
    BROADER,
    CONCEPT,
    PREFERRED,
    RELATED,
    SCOPE_NOTE,
    Builder,
)
from skoscope.loaders.formats.mesh_trees import MESHV, add_descriptor, add_trees
from skoscope.loaders.lookup import Lookup, among, apart_from
from skoscope.model.progress import Progress
from skoscope.model.source import Source
from skoscope.model.statements import distinct
from skoscope.model.vocabulary import RDFS, SKOS

_CLASSES = ("TopicalDescriptor", "GeographicalDescriptor", "PublicationType", "CheckTag")
_NOTES = {"historyNote": SKOS + "historyNote", "annotation": SKOS + "editorialNote"}


def with_mesh_as_skos(source: Source, progress: Progress) -> Source:
    """The source as it is, unless it has descriptors that are not yet SKOS concepts."""
    if not pc.any(pc.starts_with(source.statements["predicate"], MESHV)).as_py():
        return source
    lookup = Lookup(source.statements)
    descriptors = lookup.instances(*_meshv("Descriptor", *_CLASSES))
    if not len(descriptors) or len(among(descriptors, lookup.instances(CONCEPT))):
        return source
    skos = Builder(progress)
    _add_texts(skos, lookup, descriptors)
    _add_structure(skos, lookup, descriptors)
    derived = skos.source({})
    return replace(
        source,
        statements=distinct(pa.concat_tables([source.statements, derived.statements])),
        prefixes=derived.prefixes | source.prefixes,
        readings=tuple(replace(r, format=f"{r.format} with MeSH RDF") for r in source.readings),
        warnings=(*source.warnings, *derived.warnings),
    )


def _add_texts(skos: Builder, lookup: Lookup, descriptors: pa.Array) -> None:
    def texts(paths: pa.Table, *predicates: str) -> Iterator[tuple[str, str, str]]:
        return _rows(_onward(paths, lookup.literals(*predicates)), "subject", "object", "language")

    for uri in descriptors.to_pylist():
        add_descriptor(skos, uri, "")
    start = pa.table({"subject": descriptors, "object": descriptors})
    names = set(texts(start, RDFS + "label"))
    for uri, name, language in names:
        skos.text(uri, PREFERRED, name, language)
    concepts = _onward(start, lookup.links(*_meshv("concept", "preferredConcept")))
    terms = _onward(concepts, lookup.links(*_meshv("term", "preferredTerm")))
    for term in texts(terms, *_meshv("prefLabel", "altLabel")):
        if term not in names:
            skos.text(term[0], ALTERNATIVE, *term[1:])
    preferred = _onward(start, lookup.links(MESHV + "preferredConcept"))
    for uri, note, language in texts(preferred, MESHV + "scopeNote"):
        skos.text(uri, SCOPE_NOTE, note, language)
    for name, predicate in _NOTES.items():
        for uri, note, language in texts(start, MESHV + name):
            skos.text(uri, predicate, note, language)


def _add_structure(skos: Builder, lookup: Lookup, descriptors: pa.Array) -> None:
    flags = lookup.literals(MESHV + "active")
    inactive = flags["subject"].filter(pc.is_in(flags["object"], pa.array(["false", "0"]))).unique()
    for uri in among(descriptors, inactive).to_pylist():
        skos.deprecate(uri)
    current = apart_from(descriptors, inactive)

    def links(name: str) -> Iterator[tuple[str, str]]:
        found = lookup.links(MESHV + name)
        live = pc.and_not(pc.is_in(found["subject"], current), pc.is_in(found["object"], inactive))
        return _rows(found.filter(live), "subject", "object")

    for name, predicate in ("broaderDescriptor", BROADER), ("seeAlso", RELATED):
        for uri, target in links(name):
            skos.link(uri, predicate, target)
    add_trees(skos, sorted((number.rpartition("/")[2], uri) for uri, number in links("treeNumber")))


def _meshv(*names: str) -> list[str]:
    return [MESHV + name for name in names]


def _onward(paths: pa.Table, steps: pa.Table) -> pa.Table:
    """Each path's subject, with what the steps say of its object."""
    ends = paths.select(["subject", "object"]).rename_columns(["subject", "via"])
    steps = steps.rename_columns({"subject": "via"})
    return ends.join(steps, "via", join_type="inner").drop_columns("via")


def _rows(table: pa.Table, *names: str) -> Iterator[Any]:
    return zip(*(table[name].to_pylist() for name in names), strict=True)
