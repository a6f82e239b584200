"""The evidence for a mapping, in words."""

from collections.abc import Callable, Iterator

from skoscope.indexing.alignment.matcher import Evidence, Judgement
from skoscope.indexing.alignment.relations import Choice
from skoscope.model.arrays import Rows
from skoscope.model.wording import counted, listed

_KINDS = (
    "preferred label",
    "alternative label",
    "hidden label",
    "related synonym",
    "narrower synonym",
    "broader synonym",
)
_ALIKE, _ALIKE_IN_MEANING = 0.5, 0.7


class Explainer:
    """`partners` are the exact matches, from the first thesaurus to the second."""

    def __init__(
        self,
        evidence: Evidence,
        judgement: Judgement,
        partners: dict[int, int],
        caption: Callable[[int], str],
    ) -> None:
        self._evidence, self._features, self._levels = (
            evidence,
            judgement.features,
            judgement.levels,
        )
        self._partners, self._caption = partners, caption
        self._together = evidence.documents.together(evidence.compared.pairs)

    def sentences(self, choice: Choice) -> tuple[str, ...]:
        if choice.reason == "parent":
            parent = self._caption(self._evidence.compared.pairs.first[choice.place].item())
            return (
                f'No concept in B seems to be the same, but the broader concept "{parent}" is the '
                f'same as "{self._caption(choice.second)}".',
            )
        reasons = [*self._names(choice.place), *self._others(choice), *self._neighbours(choice)]
        return (*reasons, *self._reservations(choice))

    def _names(self, at: int) -> Iterator[str]:
        compared = self._evidence.compared
        names, ends = compared.names, (compared.best.first[at], compared.best.second[at])
        if min(ends) < 0:
            return

        def has(feature: str) -> float:
            return float(self._features[feature][at]) if feature in self._features else 0

        languages = (
            f" ({names.codes[names.languages[e]]})" * int(has("other_language")) for e in ends
        )
        own, theirs = (
            f'{_KINDS[names.kinds[end]]} "{names.labels[end]}"{language}'
            for end, language in zip(ends, languages, strict=True)
        )
        both = f"A's {own} and B's {theirs}"
        aside = ", apart from what is in brackets" * any(names.bare[end] for end in ends)
        if has("same_words") and own == theirs:
            yield f"Both have the {own}."
        elif has("same_text"):
            yield f"{both} are the same{aside}."
        elif has("same_words"):
            yield f"{both} have the same words in another form or order{aside}."
        elif has("respelt"):
            yield f"{both} are spelt almost alike{aside}."
        elif max(has("explained_words"), has("letters")) >= _ALIKE:
            yield f"{both} are similar{aside}."
        elif has("best_meaning") < _ALIKE_IN_MEANING:
            yield "Their labels are only slightly alike."
        if has("more_equal_names"):
            yield "They share other labels too."
        if not has("same_words") and has("best_meaning") >= _ALIKE_IN_MEANING:
            yield "The embedding model finds that their labels have a similar meaning."

    def _others(self, choice: Choice) -> Iterator[str]:
        at = choice.place
        if shared := self._evidence.third.shared.get((choice.first, choice.second)):
            yield f"Both are mapped to {shared[1]}."
        if self._levels["documents"][at] > 1:
            counts = self._evidence.documents.counts
            yield (
                f"{counted(int(self._together[at]), 'document')} have both as subjects, of "
                f"{counts[choice.first]:,} with A's concept and {counts[choice.second]:,} with B's."
            )
        if self._levels["definitions"][at] > 1:
            yield "Their definitions are similar."

    def _neighbours(self, choice: Choice) -> Iterator[str]:
        sides = self._evidence.sides
        ways = ("below", sides.above), ("above", sides.below), ("related to", sides.related)
        for way, rows in ways:
            if found := self._matched(rows, choice):
                match = "a concept that matches" if len(found) == 1 else "concepts that match"
                yield f"Both are {way} {match}: {listed(found, most=2)}."

    def _matched(self, rows: Rows, choice: Choice) -> list[str]:
        theirs = set(rows[choice.second].tolist())
        own = rows[choice.first].tolist() if theirs else ()
        return [f'"{self._caption(c)}"' for c in own if self._partners.get(c) in theirs]

    def _reservations(self, choice: Choice) -> Iterator[str]:
        at = choice.place
        if choice.reason == "inconsistent":
            yield "An exact match would contradict the hierarchies or other mappings."
        elif choice.reason == "rivalled":
            yield "It is no exact match, because another concept fits as well or better."
        elif choice.reason == "listed":
            side = "B" if choice.relation == "narrowMatch" else "A"
            yield f"{side}'s concept seems to be the narrower, and the other thesaurus lacks it."
        if choice.reason != "listed" and self._levels["third_vocabulary"][at] == 0:
            yield "But they are mapped to different concepts of a third vocabulary."
        if choice.reason != "listed" and self._levels["ancestors"][at] == 0:
            yield "But the concepts above them do not match."
