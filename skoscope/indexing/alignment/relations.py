"""From the chances of being the same to mappings, each with its relation."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from skoscope.indexing.alignment.consistency import Network
from skoscope.indexing.alignment.matcher import Evidence, Judgement
from skoscope.indexing.alignment.standing import Standing
from skoscope.indexing.learning.network import chances
from skoscope.model.alignment import Relation
from skoscope.model.arrays import Flags, Indexes, Scores
from skoscope.model.ontology import NameKind

Reason = Literal["same", "inconsistent", "rivalled", "listed", "parent"]

_NEGLIGIBLE = 0.02
_CLOSE = 0.65  # of the chance that a pair would have without its rivals
_SETTING_APART = "one_qualifier", "two_qualifiers", "other_language", "one_is_a_category"
_LISTED, _LISTED_AND_WITHIN, _SCOPED = 0.35, 0.7, 0.9
_INHERITED = 0.8  # of the chance of the parent's match


@dataclass(frozen=True)
class Choice:
    first: int
    second: int
    relation: Relation
    score: float
    reason: Reason
    place: int
    """Among the candidates: the pair's own, or that of the parent's match."""


class Chooser:
    """The `known` candidates are exact matches already."""

    def __init__(
        self, evidence: Evidence, judgement: Judgement, known: Flags, standing: Standing
    ) -> None:
        self._evidence, self._judgement, self._pairs = evidence, judgement, evidence.compared.pairs
        self._network, self._closed = Network(evidence.sides), standing.closed
        self._exact: list[int] = np.flatnonzero(known).tolist()
        self._matched = {*self._pairs.first[known].tolist(), *self._pairs.second[known].tolist()}
        self._mapped = {one for one, _ in standing.mapped} | set(self._matched)
        self._chosen: list[Choice] = []

    def choose(self, least: float) -> list[Choice]:
        """Those with at least this score. Exact matches go first, and then the likelier."""
        least = max(least, _NEGLIGIBLE)
        self._consider(self._choices("exactMatch", self._judgement.chances, "same", least))
        self._consider([*self._rivalled(least), *self._listed(least)])
        self._consider(choice for choice in self._inherited() if choice.score >= least)
        return self._chosen

    def _consider(self, choices: Iterable[Choice]) -> None:
        uris = self._evidence.sides.uris
        for choice in sorted(choices, key=lambda each: -round(each.score, 6)):
            one, other = choice.first, choice.second
            if (one, other) in self._closed or not self._needed(choice):
                continue
            if not self._network.admit(uris[one], choice.relation, uris[other]):
                if choice.relation != "exactMatch":
                    continue
                choice = replace(choice, relation="closeMatch", reason="inconsistent")
            self._closed.add((one, other))
            self._chosen.append(choice)
            if choice.relation != "narrowMatch":
                self._mapped.add(one)
            if choice.relation == "exactMatch":
                self._matched |= {one, other}
                self._exact.append(choice.place)

    def _needed(self, choice: Choice) -> bool:
        """A concept that has an exact match needs no broader one."""
        own, theirs = choice.first in self._matched, choice.second in self._matched
        return {
            "exactMatch": not (own or theirs),
            "closeMatch": not (own and theirs),
            "broadMatch": not own,
            "narrowMatch": not theirs,
        }[choice.relation]

    def _choices(
        self, relation: Relation, scores: Scores, reason: Reason, least: float
    ) -> Iterator[Choice]:
        for at in np.flatnonzero(scores >= least).tolist():
            one, other = self._pairs.first[at].item(), self._pairs.second[at].item()
            yield Choice(one, other, relation, scores[at].item(), reason, at)

    def _rivalled(self, least: float) -> Iterator[Choice]:
        """Pairs that would be the same, but for a rival: so one side has two concepts for one."""
        features = self._judgement.features
        apart = sum(features[name] for name in _SETTING_APART)
        alike = (features["same_text"] > 0) & (apart == 0)
        alike &= (features["same_preferred"] > 0) | (features["more_equal_names"] > 0)
        scores = _CLOSE * chances(self._judgement.logits) * alike
        return self._choices("closeMatch", scores, "rivalled", least)

    def _listed(self, least: float) -> Iterator[Choice]:
        """A thesaurus lists a term that is too special for it under the next broader concept."""
        names, best = self._evidence.compared.names, self._evidence.compared.best
        features = self._judgement.features
        equal = (
            features["same_text"] * (1 - features["other_language"]) * (1 - features["short_name"])
        )
        ways: tuple[tuple[Relation, Relation, Indexes, Indexes], ...] = (
            ("narrowMatch", "broadMatch", best.first, best.second),
            ("broadMatch", "narrowMatch", best.second, best.first),
        )
        for relation, inverse, listing, named in ways:
            places = np.flatnonzero(equal)
            listing, named = listing[places], named[places]
            wanted = ~names.preferred[listing] & names.preferred[named] & ~names.bare[named]
            places, listing = places[wanted], listing[wanted]
            kinds = names.kinds[listing]
            scores, turned = np.zeros((2, len(equal)))
            within = [self._ends_with_its_label(name) for name in listing.tolist()]
            scores[places] = np.where(within, _LISTED_AND_WITHIN, _LISTED)
            scores[places[kinds == NameKind.NARROWER]] = _SCOPED
            scores[places[kinds == NameKind.BROADER]] = 0
            turned[places[kinds == NameKind.BROADER]] = _SCOPED
            yield from self._choices(relation, scores, "listed", least)
            yield from self._choices(inverse, turned, "listed", least)

    def _ends_with_its_label(self, name: int) -> bool:
        """As "sweet cherry" does for "cherry"."""
        names = self._evidence.compared.names
        own = (at for at in names.groups[names.concepts[name]].tolist() if names.preferred[at])
        return names.texts[name].lower().endswith(tuple(names.texts[at].lower() for at in own))

    def _inherited(self) -> Iterator[Choice]:
        """A concept that has no match falls under that of its parent."""
        sides, chance = self._evidence.sides, self._judgement.chances
        children = sides.parents.transposed(len(sides))
        own = np.bincount(self._pairs.first, chance, len(sides))
        for at in self._exact:
            other = self._pairs.second[at].item()
            for child in children[self._pairs.first[at]].tolist():
                if child not in self._mapped and sides.assignable[child]:
                    score = _INHERITED * chance[at] * (1 - own[child])
                    yield Choice(child, other, "broadMatch", score.item(), "parent", at)
