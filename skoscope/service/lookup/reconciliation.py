"""Which concepts some texts stand for, as when a column of keywords is linked to a thesaurus."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
import pyarrow.compute as pc

from skoscope.errors import InputError, LimitError
from skoscope.loaders.lookup import strings
from skoscope.model.arguments import require_at_least
from skoscope.model.arrays import Flags, Indexes
from skoscope.model.limits import MAX_LABEL_LENGTH
from skoscope.model.results import Result
from skoscope.model.texts import folded_list
from skoscope.model.thesaurus import MAPPINGS, Concept, column, language_code
from skoscope.model.wording import listed
from skoscope.service.lookup.name_index import NameIndex, NameKind, name_index, spellings
from skoscope.service.state.concept_names import Name
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

_KINDS = tuple(way.name.lower() for way in NameKind)
_SCORES = (100.0, 99.0, 99.0, 97.0, 100.0, 96.0, 100.0)
"""By `NameKind`."""
_IN_ANOTHER_LANGUAGE = 98.0
_RIVALS = 99.0
"""Concepts that score so much rival each other, even where one scores more."""
_NEAR = 95.0
_GAPS = ("None", "nan", "<NA>")
"""How the empty cells of a data frame print."""
_LABELS = {
    "prefLabel": NameKind.PREFERRED,
    "altLabel": NameKind.ALTERNATIVE,
    "hiddenLabel": NameKind.HIDDEN,
    "notation": NameKind.NOTATION,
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


@dataclass(frozen=True)
class Candidate(Concept):
    score: float
    """Above 95 for a name that is the text, up to 100. Else 95 times the names' likeness."""
    match: bool
    """Whether the text names this concept and no other. Never so for a misspelt text."""
    matched: str
    """The name that led here, as the thesaurus writes it."""
    kind: str
    """Of that name: preferred, alternative, hidden, deprecated, notation, identifier or uri."""


@dataclass(frozen=True)
class Reconciled(Result, table="candidates"):
    text: str
    candidates: tuple[Candidate, ...]
    """The best first."""

    @property
    def match(self) -> Candidate | None:
        return next((candidate for candidate in self.candidates if candidate.match), None)


@dataclass(frozen=True)
class Question:
    text: str
    """If it is empty, the conditions alone decide."""
    limit: int
    conditions: tuple[Condition, ...] = ()

    def __post_init__(self) -> None:
        require_at_least(1, "limit", self.limit)
        if len(self.text) > MAX_LABEL_LENGTH:
            raise LimitError(
                f"A text has more than {MAX_LABEL_LENGTH:,} characters, which no label has. "
                "To find concepts in a document, use suggest."
            )


def reconcile(
    session: Session,
    texts: str | Iterable[str | None],
    *,
    within: Name | None = None,
    language: str | None = None,
    limit: int = 3,
    thesaurus: str | None = None,
) -> list[Reconciled]:
    """For each text, the concepts that it names, or else those with a label spelt much like it.

    Letter case and accents do not count. `within` keeps to one concept's branch. Labels in
    `language` go before others.
    """
    revision = session.revision(thesaurus)
    branch = [] if within is None else [revision.concept(revision.names.find(within)).uri]
    conditions = tuple(Condition("within", (uri,)) for uri in branch)
    cells = [texts] if isinstance(texts, str) else texts
    given = [str(cell) if isinstance(cell, str) or str(cell) not in _GAPS else "" for cell in cells]
    questions = [Question(text, limit, conditions if text.strip() else ()) for text in given]
    return reconcile_each(session, revision, questions, language)


def reconcile_each(
    session: Session, revision: Revision, questions: Sequence[Question], language: str | None
) -> list[Reconciled]:
    finder = _Finder(session, revision, language)
    keyed = dict(zip(questions, folded_list([asked.text for asked in questions]), strict=True))
    found = {asked: finder.candidates(asked, key) for asked, key in keyed.items()}
    return [Reconciled(asked.text, found[asked]) for asked in questions]


_Hit = tuple[float, int, int, int]
"""Score, way, concept, and the name's row or -1."""


class _Finder:
    def __init__(self, session: Session, revision: Revision, language: str | None) -> None:
        self._session = session
        self._revision, self._index = revision, name_index(session, revision)
        self._language = language and language_code(language)
        self._allowed: Callable[[tuple[Condition, ...]], Flags]
        self._allowed = lru_cache(16)(partial(meeting, revision, self._index))

    def candidates(self, question: Question, key: str) -> tuple[Candidate, ...]:
        allowed = self._allowed(question.conditions) if question.conditions else None
        if key:
            hits = self._exact(question.text, key, allowed) or self._near(key, allowed)
        else:
            nodes = (
                [] if allowed is None else np.flatnonzero(allowed)[: question.limit + 1].tolist()
            )
            hits = [(_SCORES[NameKind.URI], NameKind.URI, node, -1) for node in nodes]
        best: dict[int, _Hit] = {}
        for hit in sorted(hits, key=lambda hit: (-hit[0], hit)):
            best.setdefault(hit[2], hit)
        ranked = [*best.values()]
        first, second = [*(hit[0] for hit in ranked[:2]), 0.0, 0.0][:2]
        sure = first > _NEAR and second < min(first, _RIVALS)
        return tuple(
            self._shown(hit, sure and hit is ranked[0]) for hit in ranked[: question.limit]
        )

    def _exact(self, text: str, key: str, allowed: Flags | None) -> list[_Hit]:
        index, uri = self._index, self._revision.names.uri(text)
        way = NameKind.URI if uri in index.nodes else NameKind.DEPRECATED
        hits: list[_Hit] = [(_SCORES[way], way, node, -1) for node in index.identified(uri)]
        hits = hits or [self._hit(row, self._score(row)) for row in index.rows(key)]
        return hits if allowed is None else [hit for hit in hits if allowed[hit[2]]]

    def _score(self, row: int) -> float:
        if self._language and self._index.languages[row].as_py() not in (self._language, ""):
            return _IN_ANOTHER_LANGUAGE
        return _SCORES[self._index.ways[row]]

    def _near(self, key: str, allowed: Flags | None) -> list[_Hit]:
        near = spellings(self._session, self._revision).near(key, allowed)
        return [self._hit(row, round(_NEAR * likeness, 1)) for row, likeness in near]

    def _hit(self, row: int, score: float) -> _Hit:
        return score, self._index.ways.item(row), self._index.owners.item(row), row

    def _shown(self, hit: _Hit, match: bool) -> Candidate:
        score, way, node, row = hit
        concept = self._revision.concept(node, self._language)
        matched = concept.uri if row < 0 else self._index.texts[row].as_py()
        return Candidate(concept.uri, concept.label, score, match, matched, _KINDS[way])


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
