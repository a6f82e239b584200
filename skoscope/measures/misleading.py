"""Whether a word that matches a concept means it, judged by how the word behaves in a corpus."""

from dataclasses import dataclass
from enum import Enum, auto
from math import log2

FEWEST_DOCUMENTS = 3
_CONFIRMED = 0.2  # of the documents; with so many agreeing subjects the word is right
_ENOUGH_EXPECTED = 3  # agreeing documents; below it, their absence says nothing
_IN_CONTEXT = 2  # times as many close concepts as by chance
_COMMON, _VERY_COMMON = 1e-4, 3e-4  # of all words in the language
_EVERYDAY, _GENERAL, _TECHNICAL = 1.5, 2.5, 5  # keyness, in bits
_ORDINARY = 2  # the same
_IN_PASSING, _DWELT_ON = 1.5, 2  # burstiness
_ALONE, _QUITE_ALONE = 2, 10  # isolation
_SHUNNED = 1  # times as many close concepts as by chance
_MANY_DOCUMENTS = 10


class Sign(Enum):
    STRAY = auto()
    """The concept is frequent, and its part of the thesaurus is not."""
    EVERYDAY = auto()
    """The word is about as common here as anywhere."""
    UNASSIGNED = auto()
    """Only the manual subjects speak against it."""


@dataclass(frozen=True)
class WordUse:
    """One word that matches one concept. *Close* concepts are its neighbours in the thesaurus."""

    documents: int
    share: float
    """Of all words in the corpus."""
    general_share: float
    """Of all words in the language; 0 where that is not known."""
    burstiness: float
    """How often a document repeats it, as a multiple of what an even spread would give."""
    context: float | None
    """Close concepts in its documents, as a multiple of chance. None if the concept has none."""
    isolation: float
    """The concept's matches, over those of all close concepts. 0 for a top concept."""
    catalogued: int
    """Its documents that have manual subjects."""
    confirmed: int
    """Those with the concept as a subject, or a broader, narrower or related one."""
    expected: float
    """How many would have the concept itself, at the indexer's usual precision."""

    @property
    def keyness(self) -> float:
        """Bits by which it is more frequent here than in the language."""
        return log2(self.share / self.general_share) if self.general_share else _TECHNICAL

    @property
    def refuted(self) -> bool:
        return self.expected >= _ENOUGH_EXPECTED and 4 * self.confirmed <= self.expected


def sign_against(use: WordUse) -> Sign | None:
    """Why the word misleads. None for a popular concept, and where the signs are too weak."""
    if use.documents < FEWEST_DOCUMENTS or use.confirmed > _CONFIRMED * use.catalogued:
        return None
    in_context = use.context is not None and use.context >= _IN_CONTEXT
    out_of_context = use.context is not None and not in_context
    passing, technical = use.burstiness < _IN_PASSING, use.keyness >= _TECHNICAL
    alone = use.isolation >= (_QUITE_ALONE if technical else _ALONE)
    if out_of_context and alone and (passing or use.keyness < _ORDINARY):
        return Sign.STRAY
    # The field's own words draw their neighbours in, unless the field gives them another meaning.
    shunned = use.context is not None and use.context < _SHUNNED
    suspect = passing and use.isolation >= _ALONE and use.documents >= _MANY_DOCUMENTS
    if shunned and technical and (use.refuted or suspect):
        return Sign.STRAY
    common = use.general_share >= (_COMMON if out_of_context or use.refuted else _VERY_COMMON)
    if common and use.refuted and use.keyness < _GENERAL:
        return Sign.EVERYDAY
    if common and use.burstiness < _DWELT_ON and not in_context and use.keyness < _EVERYDAY:
        return Sign.EVERYDAY
    if use.refuted and not (use.confirmed or in_context or technical):
        return Sign.UNASSIGNED
    return None
