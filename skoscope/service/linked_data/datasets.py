"""What each thesaurus holds and links to, counted from the statements of its dump."""

from collections import Counter
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.loaders.lookup import Lookup, strings, union
from skoscope.loaders.skos.labels import label_literals
from skoscope.model.thesaurus import MAPPINGS, LabelKind
from skoscope.model.vocabulary import DCT, RDF, SKOS
from skoscope.service.linked_data.resources import resources_of
from skoscope.service.linked_data.uri_owners import loaded
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

_LICENCES = (DCT + "license", "http://creativecommons.org/ns#license")
_SITE = r"^([^:/]+://[^/?#]*/?|[^:]*:[^:]*:|[^:]*:).*"


@dataclass(frozen=True)
class End:
    """Where links start or end: a loaded thesaurus, or else the URIs with a common start."""

    name: str
    loaded: bool


@dataclass(frozen=True)
class Linkset:
    source: End
    relation: str
    target: End
    triples: int


@dataclass(frozen=True)
class Contents:
    titles: list[tuple[str, str]]
    """Text and language."""
    schemes: list[str]
    licences: list[str]
    concepts: int
    example: str
    triples: int
    subjects: int
    properties: int
    classes: dict[str, int]
    mappings: pa.Table


@dataclass(frozen=True)
class Dataset:
    name: str
    revision: int
    contents: Contents
    linksets: list[Linkset]


def datasets(session: Session) -> list[Dataset]:
    revisions = loaded(session)
    return [_dataset(session, revision, revisions) for revision in revisions]


def _dataset(session: Session, revision: Revision, revisions: list[Revision]) -> Dataset:
    contents = _contents(session, revision)
    owners = [revision, *(other for other in revisions if other is not revision)]
    tokens = [owner.entry.token for owner in owners]
    linksets = _linksets(session, revision, owners=owners, version=tokens)
    return Dataset(revision.name, revision.entry.number, contents, linksets)


@derived
def _contents(session: Session, revision: Revision) -> Contents:
    resources = resources_of(session, revision)
    lookup = Lookup(resources.statements)
    schemes = _named(lookup.instances(SKOS + "ConceptScheme")).sort()
    titles = label_literals(Lookup(resources.names(schemes.to_pylist())), LabelKind.PREFERRED)
    licences = lookup.links(*_LICENCES)
    licences = _named(licences["object"].filter(pc.is_in(licences["subject"], schemes)).unique())
    classes = _named(lookup.links(RDF + "type")["object"]).value_counts().to_pylist()
    relations = strings(SKOS + relation for relation in MAPPINGS)
    links = pc.and_(
        pc.is_in(lookup.statements["predicate"], relations),
        pc.equal(lookup.statements["datatype"], ""),
    )
    return Contents(
        sorted({(row["object"], row["language"]) for row in titles.to_pylist()})
        if len(schemes) == 1
        else [],
        schemes.to_pylist(),
        sorted(licences.to_pylist()),
        len(revision.thesaurus),
        revision.thesaurus.uris[-1].as_py(),
        len(lookup.statements),
        len(resources.uris),
        len(lookup.predicates),
        {row["values"]: row["counts"] for row in classes},
        lookup.statements.filter(links),
    )


def _named(resources: pa.Array) -> pa.Array:
    return resources.filter(pc.invert(pc.starts_with(resources, "_:")))


@derived
def _linksets(
    session: Session, revision: Revision, *, owners: list[Revision], version: object
) -> list[Linkset]:
    mappings = _contents(session, revision).mappings
    sources, targets = (_ends(mappings[end], owners) for end in ("subject", "object"))
    counts = Counter(zip(sources, mappings["predicate"].to_pylist(), targets, strict=True))
    found = [
        Linkset(End(*source), relation.removeprefix(SKOS), End(*target), count)
        for (source, relation, target), count in sorted(counts.items())
        if source != target
    ]
    return sorted(found, key=lambda linkset: -linkset.triples)


def _ends(uris: pa.ChunkedArray, owners: list[Revision]) -> list[tuple[str, bool]]:
    """A URI belongs to the first owner that has it as a concept."""
    held = []
    for owner in owners:
        concepts = union(owner.thesaurus.uris, owner.thesaurus.deprecated["uri"])
        held.append(pc.if_else(pc.is_in(uris, concepts), owner.name, None))
    names = pc.coalesce(*held)
    ends = pc.coalesce(names, pc.replace_substring_regex(uris, _SITE, r"\1"))
    return list(zip(ends.to_pylist(), names.is_valid().to_pylist(), strict=True))
