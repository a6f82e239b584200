"""A resource's description, arranged for people to read."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from skoscope.loaders.lookup import Lookup, strings
from skoscope.loaders.skos import labels
from skoscope.model.equivalents import LINKING, standard_term
from skoscope.model.mappings import INVERSE_MAPPINGS
from skoscope.model.statements import Statement, Statements, rows_in
from skoscope.model.thesaurus import MAPPINGS, LabelKind, language_code
from skoscope.model.vocabulary import DCT, ISOTHES, OWL, RDF, SKOS, SKOSXL, in_words
from skoscope.service.linked_data.mappings import counterparts_of
from skoscope.service.linked_data.resources import place_of, resources_of
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

MAX_LISTED = 1_000
"""Values under one heading of a page."""

_ORDERED = "Members in order"
_HEADINGS = {
    DCT + "isReplacedBy": "Replaced by",
    SKOS + "definition": "Definition",
    SKOS + "scopeNote": "Scope note",
    SKOS + "prefLabel": "Preferred labels",
    SKOS + "altLabel": "Other labels",
    SKOS + "notation": "Notation",
    SKOS + "broader": "Broader",
    SKOS + "narrower": "Narrower",
    SKOS + "related": "Related",
    SKOS + "hasTopConcept": "Top concepts",
    SKOS + "member": "Members",
    SKOS + "memberList": _ORDERED,
    **{SKOS + name: f"{name.removesuffix('Match').capitalize()} match" for name in MAPPINGS},
}
"""These come first, in this order. Other properties are headed by their own names."""

_PAIRS = {
    SKOS + "broader": SKOS + "narrower",
    SKOS + "topConceptOf": SKOS + "hasTopConcept",
    SKOS + "member": "memberOf",
    DCT + "replaces": DCT + "isReplacedBy",
    ISOTHES + "subGroup": ISOTHES + "superGroup",
    SKOS + "related": SKOS + "related",
    **{SKOS + name: SKOS + INVERSE_MAPPINGS.get(name, name) for name in MAPPINGS},
}
_INVERSES = _PAIRS | {second: first for first, second in _PAIRS.items()}
_NOT_LISTED = {RDF + "type", OWL + "deprecated", SKOS + "hiddenLabel", *labels.TITLES}
_NOT_LISTED |= {SKOSXL + name for name in labels.LABELS.values()}


@dataclass(frozen=True)
class Value:
    text: str
    language: str = ""
    uri: str | None = None
    thesaurus: str | None = None
    """The one that describes the URI, if any does."""


@dataclass(frozen=True)
class Entry:
    uri: str
    label: str
    thesaurus: str
    revision: int
    kinds: list[str]
    deprecated: bool
    language: str
    languages: tuple[str, ...]
    sections: dict[str, list[Value]]
    has_fragments: bool


def entry_of(session: Session, revision: Revision, uri: str, language: str | None = None) -> Entry:
    languages, resources = revision.thesaurus.languages, resources_of(session, revision)
    language = revision.language(language) or next(iter(languages), "")
    own = resources.find(uri)
    described = resources.description([] if own is None else [own])
    within = resources.within(uri)
    fragments = resources.uris[within.start : within.stop][: MAX_LISTED + 1].to_pylist()
    kinds = [row[2] for row in rows_in(described) if row[:2] == (uri, RDF + "type")]
    tops = _tops(revision, described) if SKOS + "ConceptScheme" in map(standard_term, kinds) else []
    replacements = revision.names.deprecated.get(uri, ("", []))[1]
    parents, children = _neighbours(revision, uri)
    named = resources.names([*fragments, *tops, *replacements, *parents, *children])
    description = _Description(pa.concat_tables([described, named]), revision, language)

    sections = description.sections(uri)
    more = {"Top concepts": tops, "Replaced by": replacements, "In this document": fragments}
    more |= {"Broader": parents, "Narrower": children}
    for heading, uris in more.items():
        sections[heading] += map(description.link, uris)
    for other in counterparts_of(session, revision, uri, language):
        values = sections[_HEADINGS[SKOS + other.relation]]
        values[:] = [value for value in values if value.uri != other.uri]
        values.append(Value(other.label, "", other.uri, other.thesaurus))
    return Entry(
        uri,
        description.link(uri).text,
        revision.name,
        revision.entry.number,
        sorted({in_words(kind).capitalize() for kind in kinds if not kind.startswith("_:")}),
        uri in revision.names.deprecated,
        language,
        languages,
        {
            heading: values if heading == _ORDERED else description.in_order(values)
            for heading, values in sections.items()
            if values
        },
        bool(fragments),
    )


def _neighbours(revision: Revision, uri: str) -> tuple[list[str], list[str]]:
    """Its parents and children, of which some may follow from an array and have no statement."""
    uris, links = revision.thesaurus.uris, revision.thesaurus.broader
    if (node := place_of(uris, uri)) is None:
        return [], []
    below, above = links["concept"].to_numpy(), links["target"].to_numpy()
    stated = revision.thesaurus.assignable[above]  # a group stands above its members by a setting
    parents = above[stated & (below == node)]
    children = below[stated & (above == node)][: MAX_LISTED + 1]
    return uris.take(parents).to_pylist(), uris.take(children).to_pylist()


def _tops(revision: Revision, described: Statements) -> list[str]:
    """The hierarchy's, for a scheme that names none."""
    if len(Lookup(described).relation(SKOS + "hasTopConcept", SKOS + "topConceptOf")):
        return []
    thesaurus = revision.thesaurus
    tops = np.flatnonzero(np.diff(thesaurus.parents.offsets) == 0)
    return list(thesaurus.uris.take(tops[: MAX_LISTED + 1]).to_pylist())


class _Description:
    def __init__(self, statements: Statements, revision: Revision, language: str) -> None:
        self._lookup, self._language, self._thesaurus = Lookup(statements), language, revision.name
        self._about: defaultdict[str, list[Statement]] = defaultdict(list)
        for row in dict.fromkeys(rows_in(statements)):
            self._about[row[0]].append(row)
        names = rows_in(labels.label_literals(self._lookup, LabelKind.PREFERRED))
        names.sort(key=lambda row: (self._distance(row[4]), row[4], row[2]), reverse=True)
        self._names = {row[0]: row[2] for row in names}

    def sections(self, uri: str) -> defaultdict[str, list[Value]]:
        found = defaultdict(list, {heading: list[Value]() for heading in _HEADINGS.values()})
        for kind in LabelKind.PREFERRED, LabelKind.ALTERNATIVE:
            literals = labels.texts(labels.label_literals(self._lookup, kind), strings([uri]))
            values = (Value(row["text"], row["tag"]) for row in literals.to_pylist())
            found[_HEADINGS[SKOS + labels.LABELS[kind]]] += values
        for row in sorted(self._about.get(uri, ())):
            if standard_term(row[1]) not in _NOT_LISTED:
                found[_heading(row[1])] += self._values(row)
        for rows in self._about.values():
            for subject, predicate, target, datatype, _ in rows:
                if target == uri and not datatype and standard_term(predicate) in _INVERSES:
                    found[_heading(_INVERSES[standard_term(predicate)])].append(self.link(subject))
        return found

    def link(self, uri: str) -> Value:
        holder = self._thesaurus if uri in self._about else None
        return Value(self._names.get(uri, uri), "", uri, holder)

    def in_order(self, values: list[Value]) -> list[Value]:
        return sorted(
            dict.fromkeys(values),
            key=lambda v: (self._distance(v.language), v.language, v.text == v.uri, v.text.lower()),
        )

    def _distance(self, tag: str) -> int:
        if tag == self._language:
            return 0
        return 1 if language_code(tag) == language_code(self._language) else 3 if tag else 2

    def _values(self, statement: Statement) -> Iterator[Value]:
        """A blank node, a list or a note that is a resource stands for what is said of it."""
        waiting, seen = [statement], set()
        while waiting:
            _, predicate, value, datatype, language = waiting.pop()
            inside = self._about.get(value, [])
            if datatype and predicate in LINKING and value.startswith("http"):
                yield self.link(value)
            elif datatype:
                yield Value(value, language)
            elif predicate == RDF + "type" or value == RDF + "nil" or value in seen:
                continue
            elif texts := [row for row in inside if row[1] == RDF + "value"]:
                waiting += texts
            elif value.startswith("_:"):
                waiting += sorted(inside, reverse=True)  # a list's first before its rest
            else:
                yield self.link(value)
            seen.add(value)


def _heading(predicate: str) -> str:
    return _HEADINGS.get(standard_term(predicate)) or in_words(predicate).capitalize()
