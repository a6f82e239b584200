"""Edits to a thesaurus, as plain values. A concept is named by URI, CURIE, notation or label.

Without a `language`, a new text is in the thesaurus's main language and a removal looks in all.
The language "" stands for no tag. With `allow_duplicate`, a preferred label may be one that
another concept has, as captions are in a classification.
"""

import re
from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields
from typing import Any, ClassVar, Self

from skoscope.errors import InputError
from skoscope.model.thesaurus import Concept
from skoscope.model.vocabulary import in_words
from skoscope.model.wording import listed


@dataclass(frozen=True)
class Edit:
    """What all edits share: checked fields, a JSON form and a description."""

    words: ClassVar[str]

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if field.type == tuple[str, ...]:
                items = value if isinstance(value, list | tuple) else [value]
                value = tuple(self._text(field.name, item) for item in items)
            elif field.type is bool:
                if not isinstance(value, bool):
                    raise InputError(f'"{field.name}" of {self.verb()} must be true or false.')
            elif value is not None or field.default is not None:
                value = self._text(field.name, value)
            object.__setattr__(self, field.name, value)

    def _text(self, name: str, value: object) -> str:
        if isinstance(value, Concept):
            return value.uri
        if not isinstance(value, str) or re.search("[\ud800-\udfff]", value):
            raise InputError(f'"{name}" of {self.verb()} must be text, not {value!r}.')
        return value

    @classmethod
    def verb(cls) -> str:
        """The edit's name in JSON and on the command line, such as add-label."""
        return re.sub("(?<=.)(?=[A-Z])", "-", cls.__name__).lower()

    @staticmethod
    def kinds() -> dict[str, type["Edit"]]:
        return {kind.verb(): kind for kind in Edit.__subclasses__()}

    def to_json(self) -> dict[str, Any]:
        given = {f.name: v for f in fields(self) if (v := getattr(self, f.name)) != f.default}
        lists = {name: list(value) for name, value in given.items() if isinstance(value, tuple)}
        return {"edit": self.verb()} | given | lists

    @staticmethod
    def from_json(record: object) -> "Edit":
        """
        >>> Edit.from_json({"edit": "add-label", "concept": "Dog", "text": "hound"}).describe()
        'Add the label "hound" to Dog'
        """
        kinds = Edit.kinds()
        if not isinstance(record, dict) or str(record.get("edit")) not in kinds:
            choices = listed(list(kinds), len(kinds), "or")
            raise InputError(f'An edit is an object whose "edit" is {choices}.')
        return kinds[record["edit"]]._of({k: v for k, v in record.items() if k != "edit"})

    @classmethod
    def _of(cls, values: dict[str, Any]) -> Self:
        names = [field.name for field in fields(cls)]
        if unknown := [f'"{name}"' for name in values if name not in names]:
            raise InputError(f"{cls.verb()} has no {listed(unknown)}. It has {listed(names, 9)}.")
        needed = [
            f'"{f.name}"' for f in fields(cls) if f.default is MISSING and f.name not in values
        ]
        if needed:
            raise InputError(f"{cls.verb()} needs {listed(needed)}.")
        return cls(**values)

    def describe(self, called: Callable[[str], str] = str) -> str:
        """`called` gives the words for each name in it.

        >>> AddMapping("Dogs", "Canis", relation="closeMatch").describe()
        'Add the close match Canis to Dogs'
        """
        values = {
            name: listed([*map(called, v if isinstance(v, tuple) else (v,))])
            if isinstance(v, str | tuple)
            else v
            for name, v in vars(self).items()
        }
        for name in values.keys() & {"kind", "relation"}:
            values[name] = in_words(getattr(self, name) or "")
        return ("Lift: " if values.get("lift") else "") + self.words.format(**values)


@dataclass(frozen=True)
class Create(Edit):
    """Create a concept. Its URI follows the thesaurus's pattern, unless one is given."""

    words = 'Create "{label}"'
    label: str
    parents: tuple[str, ...] = ()
    language: str | None = None
    uri: str | None = None
    allow_duplicate: bool = False


@dataclass(frozen=True)
class AddLabel(Edit):
    """Add a label. Its `kind` is preferred, alternative or hidden."""

    words = 'Add the label "{text}" to {concept}'
    concept: str
    text: str
    language: str | None = None
    kind: str = "alternative"
    allow_duplicate: bool = False


@dataclass(frozen=True)
class RemoveLabel(Edit):
    """Remove a label: of any kind, or only of this `kind`."""

    words = 'Remove the label "{text}" from {concept}'
    concept: str
    text: str
    language: str | None = None
    kind: str | None = None


@dataclass(frozen=True)
class Rename(Edit):
    """Set a language's preferred label. The former one becomes an alternative label."""

    words = 'Rename {concept} to "{text}"'
    concept: str
    text: str
    language: str | None = None
    allow_duplicate: bool = False


@dataclass(frozen=True)
class AddNote(Edit):
    """Add a note beside those that the concept has.

    The kinds are definition, scopeNote, example, note, historyNote, editorialNote and changeNote.
    """

    words = "Add a note ({kind}) to {concept}"
    concept: str
    text: str
    language: str | None = None
    kind: str = "scopeNote"


@dataclass(frozen=True)
class SetNote(Edit):
    """Write the note of a kind and language. Of several, `old_text` names the one to change."""

    words = "Set the {kind} of {concept}"
    concept: str
    text: str
    language: str | None = None
    kind: str = "scopeNote"
    old_text: str | None = None


@dataclass(frozen=True)
class RemoveNote(Edit):
    """Remove the note of a kind. Of several in a language, `text` names the one to remove."""

    words = "Remove the {kind} of {concept}"
    concept: str
    language: str | None = None
    kind: str = "scopeNote"
    text: str | None = None


@dataclass(frozen=True)
class AddNotation(Edit):
    """Add a notation."""

    words = 'Add the notation "{text}" to {concept}'
    concept: str
    text: str


@dataclass(frozen=True)
class RemoveNotation(Edit):
    """Remove a notation."""

    words = 'Remove the notation "{text}" from {concept}'
    concept: str
    text: str


@dataclass(frozen=True)
class AddRelated(Edit):
    """Relate two concepts."""

    words = "Relate {concept} to {other}"
    concept: str
    other: str


@dataclass(frozen=True)
class RemoveRelated(Edit):
    """Remove the related link between two concepts."""

    words = "Remove the related link between {concept} and {other}"
    concept: str
    other: str


@dataclass(frozen=True)
class AddMapping(Edit):
    """Map a concept to one of another vocabulary."""

    words = "Add the {relation} {uri} to {concept}"
    concept: str
    uri: str
    relation: str = "exactMatch"


@dataclass(frozen=True)
class RemoveMapping(Edit):
    """Remove a mapping of any relation."""

    words = "Remove the mapping to {uri} from {concept}"
    concept: str
    uri: str


@dataclass(frozen=True)
class AddParent(Edit):
    """Give a concept one more parent."""

    words = "Add the parent {parent} to {concept}"
    concept: str
    parent: str


@dataclass(frozen=True)
class RemoveParent(Edit):
    """Take one parent from a concept."""

    words = "Remove the parent {parent} from {concept}"
    concept: str
    parent: str


@dataclass(frozen=True)
class Move(Edit):
    """Put a concept under `parent`, in place of `old_parent` or else of all its parents."""

    words = "Move {concept} under {parent}"
    concept: str
    parent: str
    old_parent: str | None = None


@dataclass(frozen=True)
class Deprecate(Edit):
    """Retire a concept. Its children go to its parents."""

    words = "Deprecate {concept}"
    concept: str
    replacement: str | None = None


@dataclass(frozen=True)
class Delete(Edit):
    """Remove a concept that is neither used nor released. Its children go to its parents."""

    words = "Delete {concept}"
    concept: str


@dataclass(frozen=True)
class Merge(Edit):
    """Deprecate a concept in favour of `into`, which takes its texts, links and groups."""

    words = "Merge {concept} into {into}"
    concept: str
    into: str


@dataclass(frozen=True)
class Split(Edit):
    """Give a concept new children, which take those labels from it.

    With `replace` they stand beside it, and it is deprecated in their favour.
    """

    words = "Split {concept} into {labels}"
    concept: str
    labels: tuple[str, ...]
    language: str | None = None
    replace: bool = False
    allow_duplicate: bool = False


@dataclass(frozen=True)
class AddReplacement(Edit):
    """Name one more concept to use instead of a deprecated one."""

    words = "Replace {concept} by {replacement}"
    concept: str
    replacement: str


@dataclass(frozen=True)
class RemoveReplacement(Edit):
    """Take one replacement from a deprecated concept."""

    words = "Remove the replacement {replacement} from {concept}"
    concept: str
    replacement: str


@dataclass(frozen=True)
class CreateCollection(Edit):
    """Create a collection or concept group, of the same types as the others."""

    words = 'Create the collection "{label}"'
    label: str
    members: tuple[str, ...] = ()
    ordered: bool = False
    language: str | None = None
    uri: str | None = None


@dataclass(frozen=True)
class RenameCollection(Edit):
    """Set a collection's label in a language."""

    words = 'Rename the collection {collection} to "{text}"'
    collection: str
    text: str
    language: str | None = None


@dataclass(frozen=True)
class DeleteCollection(Edit):
    """Remove a collection. Its members stay in the thesaurus."""

    words = "Delete the collection {collection}"
    collection: str


@dataclass(frozen=True)
class AddMember(Edit):
    """Put a concept or a collection into a collection.

    In an ordered one it goes to the end, or is put or moved `before` another member.
    """

    words = "Put {member} into {collection}"
    collection: str
    member: str
    before: str | None = None


@dataclass(frozen=True)
class RemoveMember(Edit):
    """Take a concept or a collection out of a collection."""

    words = "Take {member} out of {collection}"
    collection: str
    member: str


@dataclass(frozen=True)
class OrderMembers(Edit):
    """Put these members first, in this order. A collection without an order gets one."""

    words = "Order the members of {collection}"
    collection: str
    members: tuple[str, ...] = ()


@dataclass(frozen=True)
class CreateScheme(Edit):
    """Create a concept scheme."""

    words = 'Create the scheme "{label}"'
    label: str
    language: str | None = None
    uri: str | None = None


@dataclass(frozen=True)
class RenameScheme(Edit):
    """Set a concept scheme's label in a language."""

    words = 'Rename the scheme {scheme} to "{text}"'
    scheme: str
    text: str
    language: str | None = None


@dataclass(frozen=True)
class DeleteScheme(Edit):
    """Remove a concept scheme that has no concepts."""

    words = "Delete the scheme {scheme}"
    scheme: str


@dataclass(frozen=True)
class AddToScheme(Edit):
    """Put a concept into a concept scheme."""

    words = "Put {concept} into the scheme {scheme}"
    concept: str
    scheme: str


@dataclass(frozen=True)
class RemoveFromScheme(Edit):
    """Take a concept out of a concept scheme."""

    words = "Take {concept} out of the scheme {scheme}"
    concept: str
    scheme: str


@dataclass(frozen=True)
class MarkTop(Edit):
    """Name a concept as a top concept: of one scheme, or else of all that it is in."""

    words = "Make {concept} a top concept"
    concept: str
    scheme: str | None = None
    lift: bool = False


@dataclass(frozen=True)
class SetMetadata(Edit):
    """Write a field of a scheme or a collection. Of several values, `old_text` names one.

    The fields are label, title, description, note, notation, licence, rights, publisher, creator,
    contributor, subject, source, language, homepage, version, created, issued and modified.
    """

    words = "Set the {field} of {resource}"
    resource: str
    field: str
    text: str
    language: str | None = None
    old_text: str | None = None


@dataclass(frozen=True)
class AddMetadata(Edit):
    """Give a field of a scheme or a collection one more value, such as a second creator."""

    words = 'Add the {field} "{text}" to {resource}'
    resource: str
    field: str
    text: str
    language: str | None = None


@dataclass(frozen=True)
class RemoveMetadata(Edit):
    """Remove a field of a scheme or a collection: all its values, or the one with this `text`."""

    words = "Remove the {field} of {resource}"
    resource: str
    field: str
    language: str | None = None
    text: str | None = None


@dataclass(frozen=True)
class Block(Edit):
    """Stop the indexer from assigning a concept for a wording; by default in any language."""

    words = 'Block "{text}" for {concept}'
    concept: str
    text: str
    language: str | None = None
    lift: bool = False


@dataclass(frozen=True)
class Hint(Edit):
    """Let the indexer assign a concept for a wording that is no label of it."""

    words = 'Take "{text}" as a hint for {concept}'
    concept: str
    text: str
    language: str | None = None
    lift: bool = False


@dataclass(frozen=True)
class Exclude(Edit):
    """Stop the indexer from assigning a concept at all."""

    words = "Exclude {concept} from indexing"
    concept: str
    lift: bool = False


@dataclass(frozen=True)
class ConfirmTranslation(Edit):
    """Say that a concept's texts in a language are still right, though their source has changed."""

    words = "Confirm the translation ({language}) of {concept}"
    concept: str
    language: str
