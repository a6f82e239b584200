"""The words of a thesaurus's labels and of a corpus's phrases, in one vocabulary."""

import re
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from skoscope.indexing.advice.corpus_words import CorpusWords, read_words
from skoscope.indexing.advice.matched_corpus import MatchedCorpus
from skoscope.indexing.lexicon import LabelLexicon
from skoscope.indexing.tokens import Gap
from skoscope.model.arrays import Flags, Indexes, Rows, offsets_of, owners, pair_keys, run_starts
from skoscope.model.texts import folded
from skoscope.model.thesaurus import LabelKind, column

NONE = -1

_HEAD_FIRST = frozenset({"ar", "ca", "es", "fa", "fr", "gl", "he", "id", "it", "pt", "ro", "vi"})
_QUALIFIER = r"\s(?:\([^()]*\)|<[^<>]*>)\s*$"
_NOT_A_LETTER = re.compile(r"[\W_]+")


class LabelWords:
    """The labels in the corpus's language, without qualifiers, in the order of `concept_texts`."""

    def __init__(self, corpus: MatchedCorpus) -> None:
        self.corpus = corpus
        self.head_first = corpus.language in _HEAD_FIRST
        labels = corpus.thesaurus.labels
        labels = labels.filter(pc.is_in(labels["language"], pa.array([corpus.language, ""])))
        labels = labels.sort_by([("concept", "ascending"), ("kind", "ascending")])
        self.texts: list[str] = pc.replace_substring_regex(
            labels["text"], _QUALIFIER, ""
        ).to_pylist()
        self.concepts = column(labels, "concept")
        self.preferred = column(labels, "kind") == LabelKind.PREFERRED
        lexicon = LabelLexicon(corpus.language, corpus.phrases.vocabulary)
        self.tokens = read_words(self.texts, lexicon)
        self.vocabulary = list(lexicon.numbers)
        self.word_codes = np.random.default_rng(0).integers(1 << 60, size=len(self.vocabulary))

    @cached_property
    def of_concepts(self) -> Rows:
        """Each concept's labels."""
        return Rows.from_pairs(
            self.concepts, np.arange(len(self.texts)), len(self.corpus.thesaurus)
        )

    @cached_property
    def heads(self) -> Indexes:
        """The row among the tokens of each label's main word: "Anemia" in "Anemia, Aplastic"."""
        tokens = self.tokens
        opens = tokens.positions == 0
        breaks = np.cumsum(((tokens.gaps > Gap.SPACE) | tokens.stop) & ~opens)
        leading = opens if self.head_first else breaks == breaks[opens][np.cumsum(opens) - 1]
        heads = np.full(len(self.texts), NONE)
        np.maximum.at(heads, tokens.documents[leading], np.flatnonzero(leading))
        return heads

    @cached_property
    def keys(self) -> Indexes:
        """Labels with the same content words, in any order and inflection, have the same key."""
        tokens, keys = self.tokens, np.zeros(len(self.texts), np.int64)
        np.add.at(keys, tokens.documents, self.word_codes[tokens.lemmas] * significant(tokens))
        return keys

    @cached_property
    def phrase_tokens(self) -> Rows:
        """The rows among the corpus's tokens of each phrase's first occurrence."""
        phrases = self.corpus.phrases
        offsets = offsets_of(phrases.words)
        shift = phrases.first_tokens[phrases.offsets[:-1]] - offsets[:-1]
        return Rows(offsets, np.arange(offsets[-1]) + shift[owners(offsets)])

    def codes(self, rows: Indexes) -> Indexes:
        """What each of the corpus's tokens adds to a key."""
        tokens = self.corpus.phrases.tokens.take(rows)
        return np.asarray(self.word_codes[tokens.lemmas] * significant(tokens))

    @cached_property
    def phrase_keys(self) -> Indexes:
        rows = self.phrase_tokens
        return np.add.reduceat(self.codes(rows.values), rows.offsets[:-1])

    @cached_property
    def _by_key(self) -> Indexes:
        return np.lexsort((~self.preferred, self.keys))

    def label_with(self, keys: Indexes) -> Indexes:
        """A label for each key, a preferred one if possible, or NONE."""
        order = self._by_key
        found = order[np.searchsorted(self.keys[order], keys).clip(max=len(order) - 1)]
        return np.where(self.keys[found] == keys, found, NONE)

    @cached_property
    def phrase_labels(self) -> Indexes:
        """The label that each phrase is, or NONE."""
        return self.label_with(self.phrase_keys)

    @cached_property
    def phrase_concepts(self) -> Indexes:
        return np.append(self.concepts, NONE)[self.phrase_labels]

    @cached_property
    def unlabelled(self) -> Flags:
        """The phrases that are no label, and that the indexer does not take for one."""
        phrases = self.corpus.phrases
        matched = phrases.mostly(phrases.labelled) | self.inflected
        return np.asarray((self.phrase_labels == NONE) & ~matched)

    @cached_property
    def examples(self) -> Flags:
        """For each concept whose labels the corpus has word for word, the commonest of them."""
        phrases, concepts = self.corpus.phrases, self.phrase_concepts
        rows = np.flatnonzero((concepts != NONE) & phrases.mostly(phrases.literal))
        rows = rows[np.lexsort((-phrases.documents.lengths[rows], concepts[rows]))]
        return np.bincount(rows[run_starts(concepts[rows])], minlength=len(phrases)) > 0

    def others_with(self, rows: Indexes, words: Indexes, concepts: Indexes) -> Indexes:
        """For each word, how many concepts but the given one have it among these label tokens."""
        tokens = self.tokens
        having = self.concepts[tokens.documents[rows]]
        pairs = Rows.from_keys(pair_keys(tokens.lemmas[rows], having), len(self.vocabulary))
        return np.asarray(pairs.lengths[words] - np.isin(pair_keys(words, concepts), pairs.keys))

    @cached_property
    def _spelt(self) -> frozenset[str]:
        texts = self.corpus.thesaurus.labels["text"]
        bare = pc.replace_substring_regex(texts, _QUALIFIER, "")
        return frozenset(_loosely(list({*texts.to_pylist(), *bare.to_pylist()})))

    def has(self, wording: str) -> bool:
        """Whether a label in any language differs only in case, accents, spaces or a plural s."""
        return _loosely([wording])[0] in self._spelt

    @cached_property
    def inflected(self) -> Flags:
        """The phrases of several words that have the stems of a label."""

        def stem_keys(tokens: CorpusWords, groups: Indexes) -> Indexes:
            keys = np.zeros(groups.max(initial=0) + 1, np.int64)
            np.add.at(keys, groups, self.word_codes[tokens.stems] * significant(tokens))
            return keys

        phrases, rows = self.corpus.phrases, self.phrase_tokens
        ours = stem_keys(phrases.tokens.take(rows.values), rows.owners)
        return np.isin(ours, stem_keys(self.tokens, self.tokens.documents)) & (phrases.words > 1)


def significant(tokens: CorpusWords) -> Flags:
    """All but stop words, which the A of "Vitamin A" is not."""
    letter = tokens.capitalised & (tokens.ends - tokens.starts == 1) & (tokens.positions > 0)
    return np.asarray(~tokens.stop | letter)


def _loosely(texts: list[str]) -> list[str]:
    plain = folded(pa.array(texts, pa.string()))
    return list(pc.replace_substring_regex(plain, r"[^\pL\pN\pM]+|\band\b|\Bs$", "").to_pylist())


def letters_of(text: str) -> str:
    return _NOT_A_LETTER.sub("", text).casefold()
