"""The concepts and the synonyms that a thesaurus lacks, the likeliest first."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from skoscope.indexing.advice.matched_corpus import MatchedCorpus, Places
from skoscope.indexing.learning.network import chances
from skoscope.indexing.likeness import Vectors
from skoscope.indexing.terminology.abbreviations import Abbreviation, abbreviations, initialisms
from skoscope.indexing.terminology.label_forms import LabelForms
from skoscope.indexing.terminology.label_words import NONE, letters_of
from skoscope.indexing.terminology.logistic import Features
from skoscope.indexing.terminology.pair_features import LabelVectors, Pairing
from skoscope.indexing.terminology.phrase_features import document_topics
from skoscope.indexing.terminology.synonymy import Namesakes, namesakes
from skoscope.indexing.terminology.termhood import features_of, termhood, warrant
from skoscope.model.arrays import Indexes, Rows, Scores
from skoscope.model.wording import counted

_SHORTLIST = 2_000  # phrases that are no labels
_EXAMPLES = 2_000  # phrases that are
_SUREST_CONCEPT, _SUREST_SYNONYM, _SUREST_ABBREVIATION = 0.85, 0.93, 0.95
_TWO_LETTERS = 0.48  # they stand for many things, whatever one corpus means by them
_SOME, _MOST = 0.35, 0.75  # of a synonym's documents have its concept as a subject
_VOUCHED = 0.7
_CATALOGUED = 0.45  # with more overlap than this, an existing subject may do for a term
_SLOPE, _MIDDLE = 0.7, -1.8  # from a phrase's worth to the log odds that an editor takes it
_IS_A_TERM = -3.0  # the termhood at which half the phrases are terms
_UNLIKELY = 0.01
_SYNONYM = 0.4  # a term with this chance of naming a concept is no new one


@dataclass(frozen=True, eq=False)
class MissingTerm:
    wording: str
    """In the thesaurus's form."""
    concept: int | None
    """The one that a synonym names."""
    probability: float
    documents: int
    variants: tuple[str, ...]
    reason: str
    places: Places
    phrase: int


class MissingTerms:
    def __init__(
        self, corpus: MatchedCorpus, likeness: LabelVectors, subjects: Rows | None = None
    ) -> None:
        self._corpus, self._likeness = corpus, likeness
        self._subjects = subjects if subjects is not None and len(subjects.values) else None
        self._spread = corpus.phrases.documents.lengths
        self.forms = LabelForms(corpus)
        self._words = self.forms.words

    def concepts(self) -> Iterator[MissingTerm]:
        """Each has the abbreviations that the texts introduce for it as its variants."""
        variants = defaultdict[int, list[str]](list)
        for each in self._abbreviations.values():
            variants[each.phrase].append(each.text)
        for phrase, probability in self._worded(self._ranked[0]):
            times = counted(self._spread[phrase], "document")
            reason = f"The term stands in {times}, and no concept has it as a label."
            short = tuple(text for text in variants[phrase] if not self._words.has(text))
            if short:
                reason += f' The documents abbreviate it as "{short[0]}".'
            yield self._term(phrase, None, probability, reason, short)

    def synonyms(self) -> Iterator[MissingTerm]:
        for phrase, probability in self._worded(self._ranked[1]):
            if short := self._abbreviations.get(phrase):
                times = counted(short.introductions, "document")
                reason = f'It is introduced as the abbreviation of "{short.long}" in {times}.'
                yield self._term(phrase, short.concept, probability, reason)
            else:
                row = int(np.searchsorted(self._namesakes.phrases, phrase))
                concept = int(self._namesakes.concepts[row])
                yield self._term(phrase, concept, probability, self._why_a_synonym(row))

    def _why_a_synonym(self, row: int) -> str:
        found = self._namesakes
        label, spread = self._words.texts[found.labels[row]], self._spread[found.phrases[row]]
        if found.initials[row]:
            reason = "Its letters are the initials of one of this concept's labels."
        elif found.exchanged[row]:
            reason = (
                f'It is the label "{label}" with one word changed, and your thesaurus treats '
                "those two words as synonyms in other labels."
            )
        else:
            reason = f'It is close to the label "{label}".'
        reason += f" It stands in {counted(spread, 'document')}"
        if assigned := round(found.assigned[row]):
            reason += f", and your cataloguers gave this concept to {assigned:,} of them"
        return f"{reason}."

    def _term(
        self,
        phrase: int,
        concept: int | None,
        probability: float,
        reason: str,
        variants: tuple[str, ...] = (),
    ) -> MissingTerm:
        places, spread = self._corpus.places_of_phrase(phrase), int(self._spread[phrase])
        wording = self._wording(phrase)
        return MissingTerm(wording, concept, probability, spread, variants, reason, places, phrase)

    def _wording(self, phrase: int) -> str:
        short = self._abbreviations.get(phrase)
        return short.text if short else self.forms.wording(phrase)

    def _worded(self, ranked: dict[int, float]) -> Iterator[tuple[int, float]]:
        """Those that are whole terms, and are not spelt like a label."""
        for phrase, probability in ranked.items():
            is_whole = phrase in self._abbreviations or self.forms.is_whole(phrase)
            if is_whole and not self._words.has(self._wording(phrase)):
                yield phrase, probability

    @cached_property
    def _ranked(self) -> tuple[dict[int, float], dict[int, float]]:
        """The probability of each phrase that is a new concept, and of each that is a synonym."""
        if not self._words.unlabelled.any():
            return {}, {}
        found, phrases = self._namesakes, self._shortlist
        names = np.zeros(len(self._spread))
        names[found.phrases] = found.chances
        as_concept = _SUREST_CONCEPT * chances(_SLOPE * (self._worth - _MIDDLE)) * (1 - names)
        as_concept[found.phrases] *= 1 - np.maximum(found.overlap - _CATALOGUED, 0)
        is_term = chances(self._termhood - _IS_A_TERM)
        is_term[found.phrases[found.initials]] = 1
        as_synonym = _SUREST_SYNONYM * names * is_term
        as_synonym[found.phrases[found.derived]] /= 2
        is_synonym = (names >= _SYNONYM) | (as_synonym > as_concept)
        as_synonym[found.phrases] = self._borne_out(as_synonym[found.phrases])
        probability = np.where(is_synonym, as_synonym, as_concept)
        for phrase, short in self._abbreviations.items():
            is_synonym[phrase], probability[phrase] = True, self._trust(phrase, short)
        phrases = np.union1d(phrases, np.fromiter(self._abbreviations, np.int64))
        phrases = phrases[(probability[phrases] > _UNLIKELY) & self._words.unlabelled[phrases]]
        lists, seen = (dict[int, float](), dict[int, float]()), set[str]()
        for phrase in phrases[np.argsort(-probability[phrases], kind="stable")].tolist():
            if seen.isdisjoint(keys := self._variant_keys(phrase)):
                lists[int(is_synonym[phrase])][phrase] = float(probability[phrase])
            seen.update(keys)
        return lists

    def _variant_keys(self, phrase: int) -> list[str]:
        """Variants share one: they differ in spaces and hyphens, or in their words' order."""
        tokens = self._corpus.phrases.tokens
        lemmas = tokens.lemmas[self._words.phrase_tokens[phrase]].tolist()
        closed = letters_of("".join(self._words.vocabulary[lemma] for lemma in lemmas))
        return [closed, f" {self._words.phrase_keys[phrase]}"]

    def _borne_out(self, chance: Scores) -> Scores:
        """Words may resemble a label by accident, so the documents must agree."""
        found = self._namesakes
        if self._subjects is not None:
            share = found.assigned / self._spread[found.phrases]
            needed = np.where(found.derived | found.akin, _MOST, _SOME)
            vouched = found.exchanged & (share >= _MOST)
            judged = np.where(vouched, chance**_VOUCHED, chance * np.where(share < needed, 0.5, 1))
            chance = np.where(found.initials, chance, judged)
        for row in np.flatnonzero(found.initials).tolist():
            chance[row] *= self._agreement(found.phrases[row], found.concepts[row])
        return chance

    def _trust(self, phrase: int, short: Abbreviation) -> float:
        """It grows with the introductions, and falls if other documents may mean something else."""
        if short.concept == NONE:
            return 0
        surest = _TWO_LETTERS if len(letters_of(short.text)) <= 2 else _SUREST_ABBREVIATION
        return surest * (1 - 0.4**short.introductions) * self._agreement(phrase, short.concept)

    def _agreement(self, phrase: int, concept: int) -> float:
        """The share of the phrase's documents that name the concept, or have it as a subject."""
        corpus, documents = self._corpus, self._corpus.phrases.documents[phrase]
        agreeing = np.isin(documents, corpus.matches.documents[corpus.by_concept[concept]])
        if self._subjects is not None:
            assigned = self._subjects.take(documents)
            agreeing[assigned.owners[assigned.values == concept]] = True
        return float(agreeing.mean())

    @cached_property
    def _abbreviations(self) -> dict[int, Abbreviation]:
        return abbreviations(self._corpus)

    @cached_property
    def _topics(self) -> Scores:
        return document_topics(self._corpus.phrases)

    @cached_property
    def _features(self) -> Features:
        return features_of(self._words, self._topics)

    @cached_property
    def _termhood(self) -> Scores:
        return termhood(self._words, self._features)

    @cached_property
    def _worth(self) -> Scores:
        return np.asarray(self._termhood + warrant(self._words, self._features))

    @cached_property
    def _shortlist(self) -> Indexes:
        phrases = np.flatnonzero(self._words.unlabelled)
        promise = np.maximum(self._worth, self._termhood - 1)[phrases]
        best = phrases[np.argsort(-promise, kind="stable")[:_SHORTLIST]]
        return np.union1d(best, phrases[initialisms(self._words, phrases)[0]])

    @cached_property
    def _compared(self) -> Indexes:
        """The shortlist, then a sample of the phrases that are labels."""
        phrases = self._corpus.phrases
        labelled = np.flatnonzero(
            (self._words.phrase_labels != NONE) & phrases.mostly(phrases.literal)
        )
        return np.append(
            self._shortlist, np.random.default_rng(0).permutation(labelled)[:_EXAMPLES]
        )

    @cached_property
    def _vectors(self) -> list[Vectors]:
        wordings = list(map(self.forms.wording, self._compared.tolist()))
        return [view.vectors(wordings) for view in self._likeness.views]

    @cached_property
    def _namesakes(self) -> Namesakes:
        pairing = Pairing(
            self._words, self._likeness, self._compared, self._vectors, self._subjects
        )
        return namesakes(self._words, pairing, self._topics)
