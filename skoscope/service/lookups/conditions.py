"""What else is known of the concept that a text stands for."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from skoscope.errors import InputError
from skoscope.loaders.lookup import strings
from skoscope.model.arrays import Flags, Indexes
from skoscope.model.texts import folded_list
from skoscope.model.thesaurus import MAPPINGS, column
from skoscope.model.wording import listed
from skoscope.service.lookups.name_index import NameIndex, Way
from skoscope.service.revision import Revision

_LABELS = {
    "prefLabel": Way.PREFERRED,
    "altLabel": Way.ALTERNATIVE,
    "hiddenLabel": Way.HIDDEN,
    "notation": Way.NOTATION,
}
_LINKS = ("within", "broader", "narrower", "related")
PROPERTIES = (*_LABELS, *_LINKS, *MAPPINGS)


@dataclass(frozen=True)
class Condition:
    """The concept has one of the values. Concepts are given by URI, notation or label.

    `broader` and `narrower` hold at any distance, and `within` for the named concept too.
    """

    property: str
    values: tuple[str, ...]

    def __post_init__(self) -> None:
        if self.property not in PROPERTIES:
            choices = listed(PROPERTIES, len(PROPERTIES), "or")
            raise InputError(f'"{self.property}" cannot narrow a search. Choose {choices}.')


def meeting(revision: Revision, index: NameIndex, conditions: Sequence[Condition]) -> Flags:
    """For each concept, whether it meets them all."""
    flags = [index.flags(_having(revision, index, condition)) for condition in conditions]
    return np.asarray(np.logical_and.reduce(flags))


def _having(revision: Revision, index: NameIndex, condition: Condition) -> Indexes:
    name, values = condition.property, [value.strip() for value in condition.values]
    thesaurus, hierarchy = revision.thesaurus, revision.hierarchy
    if name in MAPPINGS:
        mappings = thesaurus.mappings
        mappings = mappings.filter(pc.is_in(mappings["uri"], strings(values)))
        return column(mappings.filter(pc.equal(mappings["relation"], name)), "concept")
    rows = np.array([row for key in folded_list(values) for row in index.rows(key)], np.intp)
    if name in _LABELS:
        return np.extract(index.ways[rows] == _LABELS[name], index.owners[rows])
    by_uri = [node for value in values for node in index.identified(revision.names.uri(value))]
    named = np.union1d(index.owners[rows], np.array(by_uri, np.intp))
    if name == "related":
        links = thesaurus.related
        return column(links, "concept")[index.flags(named)[column(links, "target")]]
    reached = (hierarchy.subsumers if name == "narrower" else hierarchy.descendants).take(named)
    return (
        reached.values
        if name == "within"
        else reached.values[reached.values != named[reached.owners]]
    )
