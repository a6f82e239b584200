"""The integrity conditions of SKOS, by their numbers in the SKOS Reference.

`check` applies them to a whole thesaurus, and an edit to the resources that it touches. Each
chooses where to look and what to say; what counts as a fault is decided here. The exception is S27
within a hierarchy, which needs a search for ancestors: `check` asks the graph, an edit its draft.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from typing import NamedTuple

COLLECTION, SCHEME, CONCEPT = "a collection", "a concept scheme", "a concept"

DISJOINT_CLASSES = (COLLECTION, SCHEME), (COLLECTION, CONCEPT), (SCHEME, CONCEPT)
"""S37 and S9: nothing is in both classes of a pair."""

INEXACT_MATCHES = "broadMatch", "relatedMatch"
"""S46: what no exact match can also be. A narrow match is a broad one, read from its other end."""


class PlainLabel(NamedTuple):
    resource: str
    role: str
    """prefLabel, altLabel or hiddenLabel."""
    text: str
    tag: str
    """In lower case."""
    datatype: str = ""


def labels_in_several_roles(labels: Iterable[PlainLabel]) -> Iterator[tuple[PlainLabel, list[str]]]:
    """S13: each label that a resource has in more than one role, with the roles in order."""
    same: defaultdict[PlainLabel, set[str]] = defaultdict(set)
    for label in labels:
        same[label._replace(role="")].add(label.role)
    return ((label, sorted(roles)) for label, roles in same.items() if len(roles) > 1)


def rival_preferred_labels(labels: Iterable[PlainLabel]) -> Iterator[tuple[str, str, list[str]]]:
    """S14: each resource and tag with more than one preferred label, with the texts in order."""
    preferred: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for label in labels:
        if label.role == "prefLabel":
            preferred[label.resource, label.tag].add(label.text)
    return ((*key, sorted(texts)) for key, texts in preferred.items() if len(texts) > 1)


def clashing_classes(classes: Collection[str]) -> list[tuple[str, str]]:
    """S9 and S37: the pairs among one resource's classes that exclude each other."""
    return [(one, other) for one, other in DISJOINT_CLASSES if one in classes and other in classes]


def contradicted_matches(
    inexact: Iterable[tuple[str, str]], chains: Mapping[str, Hashable]
) -> Iterator[tuple[str, str]]:
    """S46: the inexact matches whose ends are exact matches too.

    `exactMatch` is symmetric and transitive, so it holds throughout a chain of them. `chains`
    gives each resource that has an exact match a key for its chain.
    """
    for one, other in inexact:
        if one in chains and other in chains and chains[one] == chains[other]:
            yield one, other
