"""Every word of some texts, with what stands around it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from skoscope.indexing.lexicon import LabelLexicon
from skoscope.indexing.matching import Columns
from skoscope.indexing.pieces import batches
from skoscope.indexing.tokens import FORM_ENCODING, Gap
from skoscope.model.arrays import Flags, Indexes, offsets_of, owners

_HYPHENS = [ord(hyphen) for hyphen in "-‐‑–"]
_IN_A_HEADING = 0.75  # of its content words have capitals


@dataclass(frozen=True, eq=False)
class CorpusWords(Columns):
    """In the order of the texts. Lemmas, stems and spellings are numbers in one vocabulary."""

    documents: Indexes
    starts: Indexes
    ends: Indexes
    positions: Indexes
    lemmas: Indexes
    stems: Indexes
    spellings: Indexes
    gaps: Indexes
    """The `Gap` before each."""
    hyphenated: Flags
    """A hyphen stands directly before it."""
    stop: Flags
    content: Flags
    """It may begin or end a phrase."""
    capitalised: Flags
    capitals: Flags

    @cached_property
    def _firsts(self) -> Indexes:
        return offsets_of(np.bincount(self.documents))

    def rows(self, documents: Indexes, positions: Indexes) -> Indexes:
        return np.asarray(self._firsts[documents] + positions)

    @cached_property
    def shows_case(self) -> Flags:
        """Its capitals are its own: it begins no sentence, and is in no heading with capitals."""
        opens = self.gaps >= Gap.SENTENCE
        sentences, inner = np.cumsum(opens), self.content & ~opens
        words, large = (np.bincount(sentences, f) for f in (inner, inner & self.capitalised))
        return np.asarray(~opens & (large < _IN_A_HEADING * words)[sentences])


def read_words(texts: Sequence[str], lexicon: LabelLexicon) -> CorpusWords:
    parts, before = [], 0
    for batch in batches(texts):
        words = lexicon.read(batch.texts)
        tokens, before = words.tokens, before if batch.start else 0
        text = owners(tokens.offsets)
        joined = " ".join(["", *batch.texts]).encode(FORM_ENCODING, "surrogatepass")
        firsts = offsets_of(np.array([len(each) + 1 for each in batch.texts]))
        previous = np.frombuffer(joined, np.uint32)[firsts[text] + tokens.starts]
        cased = words.lower_case | words.capitals
        parts.append(
            CorpusWords(
                text + batch.first_document,
                (tokens.starts + batch.start).astype(np.int32),
                (tokens.ends + batch.start).astype(np.int32),
                (np.arange(len(text)) - tokens.offsets[text] + before).astype(np.int32),
                words.lemmas,
                words.stems,
                words.spellings,
                tokens.gaps,
                np.isin(previous, _HYPHENS),
                words.stop,
                ~words.stop & (cased | (tokens.ends - tokens.starts == 1)),
                words.capitalised,
                words.capitals,
            )
        )
        before += len(text)
    return CorpusWords.joined(parts)
