"""Which resources are the concepts, and which links are their hierarchy."""

from dataclasses import dataclass, field

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError
from skoscope.loaders.lookup import Lookup, among, apart_from, strings, union
from skoscope.loaders.skos.groups import GROUP_CLASSES, array_links, group_links
from skoscope.loaders.skos.labels import LITERAL_FORM, TITLES
from skoscope.loaders.skos.mapping_targets import foreign_concepts
from skoscope.loaders.skos.schemes import in_any_scheme, outside_scheme
from skoscope.loaders.skos.settings import ALL_SCHEMES, Settings
from skoscope.model.equivalents import (
    DEPRECATED,
    PART_CLASSES,
    RETIRED_CLASS,
    STATUS,
    retires,
    with_equivalents,
)
from skoscope.model.thesaurus import MAPPINGS
from skoscope.model.vocabulary import OWL, RDF, RDFS, SKOS, SKOSXL
from skoscope.model.wording import counted

_ABOVE_ALL = (OWL + "Thing", RDFS + "Resource")


@dataclass(frozen=True)
class Outline:
    uris: pa.Array
    """The current concepts, sorted. `groups` are among them."""
    groups: pa.Array
    retired: pa.Array
    broader: pa.Table
    """`subject` and `object`. Some may be deprecated or not described."""
    foreign: pa.Array = field(default_factory=lambda: strings([]))
    """Mapping targets that the file describes, and that are other publishers' concepts."""


def outline_of(lookup: Lookup, settings: Settings, origin: str) -> Outline:
    retired, broader = retired_in(lookup), broader_links(lookup)
    concepts = concepts_in(lookup, broader)
    subclasses = lookup.links(RDFS + "subClassOf")
    if len(concepts):
        subclasses = _between(subclasses, concepts)
    elif not _misspelt(lookup):
        concepts, subclasses = _classes(lookup, subclasses)
    broader = pa.concat_tables([broader, subclasses])
    if len(foreign := foreign_concepts(lookup, concepts, broader)):
        concepts = apart_from(concepts, foreign)

    outside = strings([])
    if settings.scheme and settings.scheme != ALL_SCHEMES:
        placed = union(concepts, in_any_scheme(lookup))
        outside = outside_scheme(lookup, settings.scheme, placed, broader, origin)
        concepts, retired = apart_from(concepts, outside), apart_from(retired, outside)
        broader = _between(broader, apart_from(_ends(broader), outside))
    uris = apart_from(concepts, retired)
    if not len(uris):
        raise InputError(f"{origin} has no concept. {_why_no_concept(lookup, len(retired))}")

    groups = strings([])
    if settings.groups is not False:
        placed = _between(broader, uris)["subject"].unique()
        if settings.groups or not len(placed):
            links = group_links(lookup, apart_from(uris, placed), union(retired, outside))
            groups, broader = links["object"].unique(), pa.concat_tables([broader, links])
    return Outline(union(uris, groups).sort(), groups, retired, broader, foreign)


def broader_links(lookup: Lookup) -> pa.Table:
    stated = lookup.relation(SKOS + "broader", SKOS + "narrower")
    return pa.concat_tables([stated, array_links(lookup)])


def retired_in(lookup: Lookup) -> pa.Array:
    """By a flag, a status or a class. The status of a label or a code retires no concept."""

    def marked(marks: pa.Table, predicate: str) -> pa.ChunkedArray:
        values = [v for v in marks["object"].unique().to_pylist() if retires(predicate, v)]
        return marks["subject"].filter(pc.is_in(marks["object"], strings(values)))

    statuses = with_equivalents(STATUS)
    retired = union(
        marked(lookup.literals(*with_equivalents(DEPRECATED)), DEPRECATED),
        marked(lookup.literals(*statuses), STATUS),
        marked(lookup.links(*statuses), STATUS),
        lookup.instances(RETIRED_CLASS),
    )
    return apart_from(retired, _parts(lookup)).sort() if len(retired) else retired


def concepts_in(lookup: Lookup, broader: pa.Table) -> pa.Array:
    """Resources typed as concepts, used as such and described, or labelled and in a scheme."""
    typed = typed_concepts(lookup)
    properties = lookup.family(SKOS + "related")
    related = union(_ends(lookup.links(*properties)), _ends(lookup.written_links(*properties)))
    tops = lookup.relation(SKOS + "topConceptOf", SKOS + "hasTopConcept")["subject"]
    used = apart_from(union(_ends(broader), related, tops), typed)
    described = among(used, lookup.subjects) if len(used) else used
    untyped = union(described, labelled_in_scheme(lookup, typed))
    return union(
        typed, apart_from(untyped, lookup.instances(SKOS + "ConceptScheme", *GROUP_CLASSES))
    )


def typed_concepts(lookup: Lookup) -> pa.Array:
    """MADS types the nameless parts of a compound heading too. They are no concepts."""
    typed = lookup.instances(SKOS + "Concept")
    if not len(blank := typed.filter(pc.starts_with(typed, "_:"))):
        return typed
    types = lookup.links(RDF + "type")
    borrowed = strings(with_equivalents(SKOS + "Concept")[1:])
    parts = types["subject"].filter(pc.is_in(types["object"], borrowed)).unique()
    return apart_from(typed, among(blank, parts))


def labelled_in_scheme(lookup: Lookup, known: pa.Array) -> pa.Array:
    """Those that are not among the known ones. A title names only a resource that has no type."""
    members = lookup.links(*lookup.family(SKOS + "inScheme"))
    if not len(found := apart_from(members["subject"].unique(), known)):
        return found
    titled = lookup.literals(*TITLES)["subject"].unique()
    labelled = union(
        lookup.literals(*lookup.family(SKOS + "prefLabel"))["subject"],
        lookup.links(*lookup.family(SKOSXL + "prefLabel"))["subject"],
        apart_from(titled, lookup.links(RDF + "type")["subject"].unique()),
    )
    others = union(
        lookup.links(*lookup.family(SKOS + "member", SKOS + "memberList"))["subject"],
        lookup.instances(SKOS + "ConceptScheme", *GROUP_CLASSES),
        _parts(lookup),
    )
    return apart_from(among(found, labelled), others)


def _parts(lookup: Lookup) -> pa.Array:
    return union(lookup.instances(*PART_CLASSES), lookup.literals(LITERAL_FORM)["subject"])


def _classes(lookup: Lookup, subclasses: pa.Table) -> tuple[pa.Array, pa.Table]:
    """An ontology's named classes and their links, if it has a hierarchy."""
    classes = union(_ends(subclasses), lookup.instances(OWL + "Class", RDFS + "Class"))
    named = classes.filter(pc.invert(pc.starts_with(classes, "_:")))
    named = apart_from(named, strings([*_ABOVE_ALL, SKOS + "Concept"]))
    concepts = among(named, lookup.subjects) if len(subclasses) else strings([])
    return concepts, _between(subclasses, named)


def _ends(links: pa.Table) -> pa.Array:
    return union(links["subject"], links["object"])


def _between(links: pa.Table, uris: pa.Array) -> pa.Table:
    if not len(links):
        return links
    return links.filter(pc.and_(pc.is_in(links["subject"], uris), pc.is_in(links["object"], uris)))


def _misspelt(lookup: Lookup) -> list[str]:
    used = [*lookup.predicates, *lookup.links(RDF + "type")["object"].unique().to_pylist()]
    return [iri for iri in used if "w3.org/" in iri and "/skos" in iri and not _is_skos(iri)]


def _is_skos(iri: str) -> bool:
    return iri.startswith((SKOS, SKOSXL))


def _why_no_concept(lookup: Lookup, deprecated: int) -> str:
    if misspelt := _misspelt(lookup):
        return f"It uses {min(misspelt)}, but the SKOS namespace is {SKOS}. Correct the prefix."
    if deprecated:
        return f"It describes {counted(deprecated, 'deprecated resource')} and no current one."
    if mappings := len(lookup.links(*(SKOS + relation for relation in MAPPINGS))):
        return f"It has {counted(mappings, 'mapping')}. Load it together with their thesaurus."
    found = counted(len(lookup.statements), "statement")
    return f"Nothing in its {found} is a skos:Concept. Check that it is the thesaurus itself."
