"""Listing and exporting the mappings that a thesaurus has."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from skoscope.errors import InputError
from skoscope.loaders.lookup import Lookup
from skoscope.loaders.mappings.skos import stated_mappings
from skoscope.model.mappings import ConceptMapping
from skoscope.model.results import Result
from skoscope.model.thesaurus import Concept
from skoscope.service.mappings.files import known_uris, mapping_format, write_mappings
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Location, Session


@dataclass(frozen=True)
class MappedVocabulary(Result):
    name: str
    """That of a thesaurus in the workspace, or else the host of the URIs."""
    loaded: bool
    counts: dict[str, int]
    """By relation."""


@dataclass(frozen=True)
class MappingsExported(Result):
    file: str
    format: str
    mappings: int


def mappings(
    session: Session,
    *,
    to: str | None = None,
    language: str | None = None,
    thesaurus: str | None = None,
) -> list[ConceptMapping]:
    """The mappings of a thesaurus. With `to`, those to that thesaurus, whichever states them."""
    own = session.revision(thesaurus)
    others = neighbours(session, own) if to is None else [session.revision(to)]
    found = stated_by(own) if to is None else mappings_between(own, others[0])
    labels = labels_beside(own, others, language)

    def named(concept: Concept) -> Concept:
        return Concept(concept.uri, labels.get(concept.uri, ""))

    ordered = sorted(found, key=lambda each: each.triple)
    return [replace(each, first=named(each.first), second=named(each.second)) for each in ordered]


def mapped_vocabularies(
    session: Session, *, thesaurus: str | None = None
) -> list[MappedVocabulary]:
    """How many mappings the thesaurus has to each vocabulary, the loaded ones first."""
    own, found, known = session.revision(thesaurus), [], set[str]()
    for other in neighbours(session, own):
        known |= known_uris(other)
        if counts := Counter(each.relation for each in mappings_between(own, other)):
            found.append(MappedVocabulary(other.name, True, dict(counts)))
    hosts = defaultdict[str, Counter[str]](Counter)
    for _, relation, uri in (each.triple for each in stated_by(own)):
        if uri not in known:
            hosts[re.split("[/:#]", uri.partition("://")[2] or uri)[0]][relation] += 1
    by_size = sorted(hosts.items(), key=lambda item: (-item[1].total(), item[0]))
    return found + [MappedVocabulary(host, False, dict(counts)) for host, counts in by_size]


def export_mappings(
    session: Session,
    out: Location,
    *,
    to: str | None = None,
    language: str | None = None,
    thesaurus: str | None = None,
) -> MappingsExported:
    """Write what `mappings` lists.

    `.sssom.tsv` is SSSOM, `.ttl`, `.nt` and `.jsonld` are SKOS, and `.rdf` the Alignment format.
    """
    format, own = mapping_format(out), session.revision(thesaurus)
    if not (found := mappings(session, to=to, language=language, thesaurus=own.name)):
        towards = f' to "{to}"' if to else ""
        raise InputError(f'"{own.name}" has no mapping{towards}. Accept or import some first.')
    write_mappings(out, found, own, *neighbours(session, own))
    return MappingsExported(str(out), format, len(found))


@derived
def stated_by(revision: Revision) -> list[ConceptMapping]:
    """From its own side. Those of its deprecated concepts are among them."""
    own = known_uris(revision)
    inward = (
        each.turned() if each.second.uri in own and each.first.uri not in own else each
        for each in stated_mappings(Lookup(revision.statements))
    )
    return list(dict.fromkeys(inward))


def mappings_between(first: Revision, second: Revision) -> list[ConceptMapping]:
    """From the first to the second, whichever of the two states them."""
    own, theirs = known_uris(first), known_uris(second)
    both = dict.fromkeys([*stated_by(first), *(each.turned() for each in stated_by(second))])
    return [each for each in both if each.first.uri in own and each.second.uri in theirs]


def neighbours(session: Session, revision: Revision) -> list[Revision]:
    """The other thesauri of the workspace."""
    return [session.revision(name) for name in session.record.thesauri() if name != revision.name]


def labels_beside(
    own: Revision, others: Iterable[Revision], language: str | None = None
) -> dict[str, str]:
    """The labels of all these thesauri by URI, for those who work on `own`."""
    tables = (labels_of(each, each.language_beside(own, language)) for each in (*others, own))
    return {uri: label for table in tables for uri, label in table.items()}


def labels_of(revision: Revision, language: str | None) -> dict[str, str]:
    """By URI, for deprecated concepts too."""
    current = revision.thesaurus.uris.to_pylist(), revision.captions(language).to_pylist()
    former = {uri: label for uri, (label, _) in revision.names.deprecated.items()}
    return former | dict(zip(*current, strict=True))
