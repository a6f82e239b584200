"""The kinds of change between two releases, and their effect on documents."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Literal

from skoscope.model.results import Result
from skoscope.model.thesaurus import Concept
from skoscope.model.vocabulary import in_words

Basis = Literal["renamed", "replacement", "label", "ancestor", "none"]
Fate = Literal["removed", "deprecated", "renamed"]
GroupFate = Literal["added", "removed", "changed"]
Doubt = Literal["scope note", "narrower concepts", "entry terms"]

TITLES = {
    "notes": "Notes",
    "related": "Related links",
    "mappings": "Mappings",
    "notations": "Notations",
    "groups": "Groups",
}
"""Of the lists whose entries are `Changed`."""


@dataclass(frozen=True)
class ReleaseSummary:
    name: str
    """The file's name, or `NAME@REVISION`."""
    concepts: int


@dataclass(frozen=True)
class Notated(Concept):
    notations: tuple[str, ...] = field(default=(), kw_only=True)

    @property
    def heading(self) -> str:
        """
        >>> Notated("urn:x", "Algebra", notations=("512",)).heading
        '512 Algebra'
        """
        if len(self.notations) > 1:
            return f"{self.label} ({self.notations[0]} and {len(self.notations) - 1:,} more)"
        return " ".join([*self.notations, self.label])


@dataclass(frozen=True)
class Added(Notated):
    parents: tuple[Concept, ...]


@dataclass(frozen=True)
class Dropped(Notated):
    """A concept that the second release no longer has under this URI."""

    reassign_to: tuple[Concept, ...]
    basis: Basis
    """Why those: they replace it, took over its label, or are its nearest surviving ancestors."""


@dataclass(frozen=True)
class Deprecated(Dropped):
    replacements: tuple[Concept, ...]
    """As the release states them. One may be deprecated itself, or in another thesaurus."""


@dataclass(frozen=True)
class Moved(Notated):
    before: tuple[Concept, ...]
    after: tuple[Concept, ...]
    """All its parents, as is `before`."""


@dataclass(frozen=True)
class Wording:
    text: str
    language: str
    kind: str
    """preferred, alternative or hidden."""

    def __str__(self) -> str:
        marks = ", ".join(filter(None, [self.language, self.kind * (self.kind != "preferred")]))
        return f"{self.text} ({marks})" if marks else self.text


@dataclass(frozen=True)
class Relabelled(Notated):
    before: tuple[Wording, ...]
    """The labels that only the first release gives it."""
    after: tuple[Wording, ...]
    """Those that only the second does."""
    preferred: bool
    """Whether a preferred label is among them."""
    previous_uri: str | None
    """Where the URI changed too."""


@dataclass(frozen=True)
class Detail:
    """A note, a related concept, a mapping, a notation, or a group's member, name or order."""

    text: str
    language: str = ""
    kind: str = ""
    """Such as scopeNote or exactMatch. In a group: name, order, or nothing for a member."""
    uri: str = ""
    """Of what a link leads to."""

    @property
    def marks(self) -> str:
        return ", ".join(filter(None, [in_words(self.kind), self.language]))

    def __str__(self) -> str:
        return f"{self.text} ({self.marks})" if self.marks else self.text


@dataclass(frozen=True)
class Changed(Notated):
    before: tuple[Detail, ...]
    """What only the first release says of it."""
    after: tuple[Detail, ...]
    """What only the second does."""


@dataclass(frozen=True)
class ChangedGroup(Changed):
    change: GroupFate

    @property
    def heading(self) -> str:
        return self.label if self.change == "changed" else f"{self.label} ({self.change})"


@dataclass(frozen=True)
class Changes(Result):
    added: list[Added]
    removed: list[Dropped]
    deprecated: list[Deprecated]
    moved: list[Moved]
    relabelled: list[Relabelled]
    notes: list[Changed]
    related: list[Changed]
    mappings: list[Changed]
    notations: list[Changed]
    groups: list[ChangedGroup]

    @property
    def lists(self) -> dict[str, Sequence[Notated]]:
        return {each.name: getattr(self, each.name) for each in fields(Changes)}

    @property
    def details(self) -> dict[str, Sequence[Changed]]:
        return {name: getattr(self, name) for name in TITLES}


@dataclass(frozen=True)
class Narrowed(Notated):
    """A concept that stays, but may cover less than it did."""

    reasons: tuple[Doubt, ...]
    lost_terms: tuple[Wording, ...]
    consider: tuple[Concept, ...]
    """Its new narrower concepts, and those that have the lost terms."""

    @property
    def why(self) -> str:
        words = {
            "scope note": "its scope note changed",
            "narrower concepts": "it has new narrower concepts",
            "entry terms": "it lost " + ", ".join(f"“{term.text}”" for term in self.lost_terms),
        }
        return "; ".join(words[reason] for reason in self.reasons)


@dataclass(frozen=True)
class ToReview(Narrowed):
    """One subject of one document that is still valid, but may fit it less well."""

    set: str
    document_id: str


@dataclass(frozen=True)
class Affected(Dropped):
    """One subject of one document that has to be reassigned."""

    change: Fate
    set: str
    document_id: str


@dataclass(frozen=True)
class Impact:
    """What the release does to one annotation set."""

    set: str
    documents: int
    affected: int
    """Documents with a subject to reassign."""
    left_without_subject: int
    """Those of them that have no other subject."""
    with_moved_subject: int
    """These need no edit, but a search for a broader concept finds them differently."""
    to_review: int
    """Documents with a subject that was narrowed or lost entry terms."""
