"""The mappings whose concepts have changed since somebody last looked at them."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from skoscope.model.mappings import Pair
from skoscope.model.results import Result
from skoscope.model.statements import rows_in
from skoscope.model.thesaurus import Concept, rows_of
from skoscope.model.vocabulary import LOCAL
from skoscope.model.wording import counted, listed
from skoscope.service.mappings.files import known_uris
from skoscope.service.mappings.stated import labels_of, neighbours, stated_by
from skoscope.service.mappings.timeline import timeline_of
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.service.translation.text_history import PREFERRED, TextHistory, text_history

CONFIRMED = LOCAL + "mappingConfirmedAtRevision"
"""Its value is a revision's number, a space and the URI that the concept is mapped to."""

_KINDS = ("gone", "replaced", "deprecated", "redefined", "relabelled", "moved")
"""The gravest first."""


@dataclass(frozen=True)
class ConceptChange:
    side: str
    """first or second."""
    kind: str
    """gone, replaced, deprecated, redefined, relabelled or moved."""
    text: str
    replacements: tuple[Concept, ...] = ()


@dataclass(frozen=True)
class ChangedMapping(Result):
    thesaurus: str
    """The one that states it."""
    first: Concept
    relation: str
    second: Concept
    changes: tuple[ConceptChange, ...]


def check_mappings(
    session: Session, *, language: str | None = None, thesaurus: str | None = None
) -> list[ChangedMapping]:
    """The mappings from and to a thesaurus that need another look, the gravest first.

    One of their concepts has changed since the mapping was added, or since it was last kept.
    """
    own = session.revision(thesaurus)
    sides = [
        _Side(session, each, each.language_beside(own, language))
        for each in (own, *neighbours(session, own))
    ]
    places = session.record.places()
    found = [
        each
        for holder in sides
        for each in _changed(holder, sides if holder is sides[0] else sides[:1], places)
    ]
    return sorted(
        found, key=lambda m: (min(_KINDS.index(c.kind) for c in m.changes), m.first.label)
    )


def mapping_warnings(session: Session, thesaurus: str) -> list[str]:
    """For whoever loads a new release."""
    if not (found := check_mappings(session, thesaurus=thesaurus)):
        return []
    counts = Counter(kind for each in found for kind in {c.kind for c in each.changes})
    kinds = listed([f"{kind} ({counts[kind]:,})" for kind in _KINDS if counts[kind]], len(_KINDS))
    return [
        f"Look again at {counted(len(found), 'mapping')}, where a concept is {kinds}. "
        f"List them with: mappings check --thesaurus {thesaurus}"
    ]


def _changed(
    holder: "_Side", targets: list["_Side"], places: dict[str, list[int]]
) -> Iterator[ChangedMapping]:
    """An unloaded vocabulary cannot be watched, so then only the thesaurus's own concept is."""
    name, is_asked = holder.revision.name, holder in targets
    others = [each for each in targets if each is not holder]
    for mapping in stated_by(holder.revision):
        first, relation, second = mapping.triple
        target = next((each for each in others if second in each.uris), None)
        target = target or next((each for each in others if each.has_lost(second)), None)
        if not (is_asked or (target and first not in target.uris)):
            continue
        confirmed = holder.confirmed.get(mapping.pair, 0)
        seen = max(holder.timeline.mapped.get(mapping.pair, 1), confirmed)
        changes = [*holder.changes("first", first, seen, seen)]
        if target:
            then = max(1, bisect(places[target.revision.name], places[name][seen - 1]))
            changes += target.changes("second", second, then, then if confirmed else 0)
        if changes:
            other = target.concept(second) if target else Concept(second, second)
            yield ChangedMapping(name, holder.concept(first), relation, other, tuple(changes))


class _Side:
    def __init__(self, session: Session, revision: Revision, language: str | None) -> None:
        self.revision, self._session, self._language = revision, session, language
        self.timeline = timeline_of(session, revision)
        self.uris = known_uris(revision)

    @cached_property
    def confirmed(self) -> dict[Pair, int]:
        said = rows_in(self.revision.statement_index.having(predicates=[CONFIRMED]))
        values = ((s[0], *s[2].partition(" ")) for s in said)
        latest = self.revision.entry.number
        return {frozenset((a, b)): min(int(n), latest) for a, n, _, b in values if n.isdecimal()}

    @cached_property
    def _texts(self) -> TextHistory:
        return text_history(self._session, self.revision)[1]

    @cached_property
    def _labels(self) -> dict[str, str]:
        return labels_of(self.revision, self._language)

    def has_lost(self, uri: str) -> bool:
        return uri not in self.uris and any(k == PREFERRED for k, _ in self._texts.get(uri, ()))

    def concept(self, uri: str) -> Concept:
        if uri in self._labels and self._labels[uri] != uri:
            return Concept(uri, self._labels[uri])
        fields = sorted(self._texts.get(uri, {}).items())
        former = (text for (k, _), made in fields if k == PREFERRED for text in made[-1].before)
        return Concept(uri, next(former, uri))

    def changes(self, side: str, uri: str, since: int, known: int) -> Iterator[ConceptChange]:
        """Those after the revision `since`. A deprecation counts unless it is from `known` on."""
        if retired := self.revision.names.deprecated.get(uri):
            if self.timeline.retired.get(uri, 1) > known:
                after = tuple(map(self.concept, retired[1]))
                kind = "replaced" if after else "deprecated"
                by = f" by {_quoted([each.label for each in after])}" if after else ""
                yield ConceptChange(side, kind, f"{self._called(uri)} is {kind}{by}.", after)
        elif self.has_lost(uri):
            if any(made[-1].revision > since for made in self._texts[uri].values()):
                yield ConceptChange(side, "gone", f"{self._called(uri)} is gone.")
        elif uri in self.uris:
            yield from (ConceptChange(side, *each) for each in self._reworded(uri, since))
            yield from (ConceptChange(side, "moved", text) for text in self._moved(uri, since))

    def _reworded(self, uri: str, since: int) -> Iterator[tuple[str, str]]:
        """A text in a further language, and a change of letter case, mean nothing new."""
        for (kind, language), made in sorted(self._texts.get(uri, {}).items()):
            later = [each for each in made if each.revision > since]
            before, after = (later[0].before, later[-1].after) if later else ((), ())
            if {text.casefold() for text in before} == {text.casefold() for text in after}:
                continue
            old, new = _quoted(sorted(before)), _quoted(sorted(after))
            if kind == PREFERRED and before and after:
                yield "relabelled", f"{old} is called {new}."
            elif kind in ("definition", "scopeNote") and (
                before or not self._is_translation(uri, kind, language)
            ):
                what = f"The {'scope note' if kind == 'scopeNote' else kind} of {self._called(uri)}"
                was = f" It was {old}." if before else " It had none."
                yield "redefined", f"{what} is {new or 'gone'}.{was}"

    def _is_translation(self, uri: str, kind: str, language: str) -> bool:
        notes = rows_of(self.revision.thesaurus.notes, self.revision.names.find(uri)).to_pylist()
        languages = {note["language"] for note in notes if note["kind"] == kind} - {language}
        return any((kind, other) not in self._texts[uri] for other in languages)

    def _moved(self, uri: str, since: int) -> Iterator[str]:
        net = Counter[str]()
        for number, parent, sign in self.timeline.moves.get(uri, ()):
            net[parent] += sign * (number > since)
        gained, lost = (_quoted([self.concept(p).label for p in sorted(n)]) for n in (+net, -net))
        if gained and lost:
            yield f"{self._called(uri)} has moved from {lost} to {gained}."
        elif gained or lost:
            how = f"is also below {gained}" if gained else f"has left {lost}"
            yield f"{self._called(uri)} {how}."

    def _called(self, uri: str) -> str:
        return f'"{self.concept(uri).label}"'


def _quoted(texts: list[str]) -> str:
    return listed([f'"{text.removesuffix(".")}"' for text in texts])
