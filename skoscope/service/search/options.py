"""How a search matches, expands and filters."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from skoscope.errors import InputError
from skoscope.measures.fingerprints import TERM_FREQUENCIES
from skoscope.model.measure_options import DEFAULTS
from skoscope.model.messages import with_options
from skoscope.model.wording import listed
from skoscope.retrieval.matching import MATCHINGS
from skoscope.retrieval.postings import SCORE
from skoscope.service.state.concept_names import Name

if TYPE_CHECKING:
    from skoscope.model.measure_options import IcSource
    from skoscope.service.compare.classifications.sides import Source
    from skoscope.service.corpora.slices import Where

WORDS = "words"
"""In place of a matching function: BM25 on the words alone."""

_CLASSMATES = 0.5


@dataclass(frozen=True)
class SearchOptions:
    corpora: str | Sequence[str] | None = None
    """Each is `CORPUS` or `CORPUS/SET`. By default, every corpus that the thesaurus annotates."""
    concepts: Name | Sequence[Name] = ()
    """Concepts to look for, beside those in the query's text."""
    like: str | None = None
    """The id of a document whose concepts to look for, or `CORPUS/ID`."""
    match: str = "cosine"
    tf: str = SCORE
    idf: str = "plain"
    narrower: float = 0.2
    """The weight of a query concept's children. It is applied again for each further level."""
    related: float = 0.1
    similar: float = 0.0
    """Times the similarity, the weight of the `neighbours` most similar concepts."""
    neighbours: int = 10
    measure: str = DEFAULTS["measure"]
    ic: "IcSource" = DEFAULTS["ic"]
    classification: "Source | None" = None
    """A file, clustering or thesaurus, as `compare` takes them."""
    classes: str = "siblings"
    classmates: float = _CLASSMATES
    """The weight of the terms that share a class of `classification` with one of the query's."""
    words: float = 1.0
    """The weight of the query's words that match no concept."""
    label_words: float = 0.3
    """The weight of the words in the preferred labels of the query's rare concepts."""
    where: "Where" = ()
    branch: Name | None = None
    """Only documents with this concept or one below it."""
    language: str | None = None
    """The query's."""
    thesaurus: str | None = None

    def __post_init__(self) -> None:
        for what, given, known in (
            ("way to match", self.match, [*MATCHINGS, WORDS]),
            ("kind of term frequency", self.tf, [*TERM_FREQUENCIES, SCORE]),
        ):
            if given not in known:
                raise InputError(f'"{given}" is no {what}. Choose {listed(known, 9, "or")}.')
        for name in ("narrower", "related", "similar", "classmates", "words", "label_words"):
            if not 0 <= (weight := getattr(self, name)) <= 1:
                raise InputError(f"The weight of {name} is {weight}. Choose one from 0 to 1.")
        if self.neighbours < 1:
            raise InputError(f"There are to be {self.neighbours} neighbours. Choose at least 1.")
        if self.classification is None and self.classmates not in (0, _CLASSMATES):
            raise InputError(
                "Classmates need a classification. "
                + with_options("Name one with {classification}.")
            )
        if self.match == WORDS and (self.concepts or self.like is not None):
            raise InputError(
                "Matching by words needs a text. "
                + with_options("Give one, or choose another {match}.")
            )

    @property
    def weighting(self) -> tuple[str, str]:
        """The kinds of term frequency and of inverse document frequency."""
        return ("bm25", "bm25") if self.match in ("bm25", WORDS) else (self.tf, self.idf)
