"""Which resources are the concepts, and which links are their hierarchy."""

from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from skoscope.errors import InputError
from skoscope.loaders.lookup import Lookup, among, apart_from, strings, union
from skoscope.loaders.skos.groups import GROUP_CLASSES, group_links
from skoscope.loaders.skos.schemes import in_any_scheme, outside_scheme
from skoscope.loaders.skos.settings import ALL_SCHEMES, Settings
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


def outline_of(lookup: Lookup, settings: Settings, origin: str) -> Outline:
    retired, broader = retired_in(lookup), lookup.relation(SKOS + "broader", SKOS + "narrower")
    concepts = concepts_in(lookup, broader)
    subclasses = lookup.links(RDFS + "subClassOf")
    if len(concepts):
        subclasses = _between(subclasses, concepts)
    elif not _misspelt(lookup):
        concepts, subclasses = _classes(lookup, subclasses)
    broader = pa.concat_tables([broader, subclasses])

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
    return Outline(union(uris, groups).sort(), groups, retired, broader)


def retired_in(lookup: Lookup) -> pa.Array:
    flags = lookup.literals(OWL + "deprecated")
    true = pc.is_in(pc.utf8_lower(flags["object"]), pa.array(["true", "1"]))
    return flags["subject"].filter(true).unique().sort()


def concepts_in(lookup: Lookup, broader: pa.Table) -> pa.Array:
    """Resources typed as concepts, or used as such and described in the file."""
    related = lookup.links(*lookup.family(SKOS + "related"))
    tops = lookup.relation(SKOS + "topConceptOf", SKOS + "hasTopConcept")["subject"]
    described = among(union(_ends(broader), _ends(related), tops), lookup.subjects)
    others = lookup.instances(SKOS + "ConceptScheme", *GROUP_CLASSES)
    return union(lookup.instances(SKOS + "Concept"), apart_from(described, others))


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
