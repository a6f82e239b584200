"""What an OWL or OBO file says of its concepts beyond SKOS. It is evidence for mappings only."""

from dataclasses import dataclass, field
from enum import IntEnum

from skoscope.model.thesaurus import LabelKind


class NameKind(IntEnum):
    """The kinds of label, and then the scopes of OBO's synonyms that are not exact."""

    PREFERRED = LabelKind.PREFERRED
    ALTERNATIVE = LabelKind.ALTERNATIVE
    HIDDEN = LabelKind.HIDDEN
    RELATED = 3
    NARROWER = 4
    BROADER = 5


@dataclass(frozen=True, eq=False)
class OntologyFacts:
    synonyms: list[tuple[int, NameKind, str, str]] = field(default_factory=list)
    """The concept, the kind, the text and the language."""
    definitions: list[tuple[int, str]] = field(default_factory=list)
    wholes: list[tuple[int, int]] = field(default_factory=list)
    """A concept, and one that it is part of."""
