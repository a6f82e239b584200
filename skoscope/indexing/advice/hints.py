"""Phrases that mean a concept without being one of its labels.

That a phrase often goes with a subject is not enough: "evidence" does not mean United States.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

import numpy as np

from skoscope.indexing.advice.candidates import Candidate, addition
from skoscope.indexing.advice.matched_corpus import MatchedCorpus
from skoscope.indexing.advice.phrases import is_literal, quoted
from skoscope.indexing.likeness import View
from skoscope.indexing.terminology.kinship import Kinship, akin
from skoscope.indexing.terminology.label_forms import LabelForms
from skoscope.indexing.terminology.label_words import letters_of
from skoscope.indexing.word_frequencies import word_frequencies
from skoscope.measures.agreement import hits
from skoscope.model.advice import Kind
from skoscope.model.arrays import Counts, Flags, Indexes, Rows, Scores, pair_keys
from skoscope.model.wording import counted

_LIFT = 5  # times the concept's share among all documents
_HALF, _MOST, _NEARLY_ALL = 0.5, 0.7, 0.9
_OFTEN = 6  # documents
_EXAMINED = 1_500
_SHARED_BY = 3  # concepts; a word in the labels of more is short for none of them
_SAME_SPELLING, _ENDING = 0.85, 3
_EVERYDAY = 3e-5  # of all words in the language
_UNLIKE, _ALIKE = 0.4, 0.7  # cosines of embeddings


@dataclass(frozen=True)
class Link:
    """A phrase and the concept that it goes with most."""

    phrase: int
    concept: int
    documents: int
    right: int
    """The phrase's documents that have the concept."""
    missed: int
    """Those of them without one of its labels."""
    recall: float
    """`missed`, as a share of all documents that have the concept and none of its labels."""
    mutual: bool
    """Whether no other phrase goes with the concept more."""

    @property
    def precision(self) -> float:
        return self.right / self.documents

    @property
    def stands_in(self) -> bool:
        """An association stands beside the concept's label. Another name stands in its place."""
        instead = self.missed >= _OFTEN and 2 * self.missed > self.right
        return self.mutual and instead and self.precision >= _MOST and self.recall >= 1 / 3


def other_names(
    corpus: MatchedCorpus, subjects: Rows, forms: LabelForms, kinship: Kinship, meaning: View | None
) -> Iterator[Candidate]:
    """Hints, and the synonyms that manual subjects reveal. `meaning` compares by embeddings."""
    links = _links(corpus, subjects)
    wordings = [corpus.phrases.wording(link.phrase) for link in links]
    captions = corpus.thesaurus.captions(corpus.language)
    names = [captions[link.concept].as_py() for link in links]
    catalogued = len(subjects.values) > 0
    telling = corpus.subjects_tell(subjects)
    alike: list[float | None] = [None] * len(links)
    if meaning and links and catalogued:
        vectors, rows = meaning.vectors(wordings + names), np.arange(len(links))
        alike = vectors.paired(rows, vectors, rows + len(links)).tolist()
    for link, wording, name, likeness in zip(links, wordings, names, alike, strict=True):
        labels = [name, *corpus.labels(link.concept)]
        if corpus.phrases.is_incidental(link.phrase):
            continue
        if label := next((each for each in labels if _is_initials(wording, each)), None):
            kind, sureness, reason = (
                Kind.SYNONYM,
                0.9 * link.precision,
                f'It abbreviates "{label}".',
            )
        elif label := next((each for each in labels if _is_respelt(wording, each)), None):
            kind, sureness, reason = Kind.SYNONYM, 0.85, f'It is nearly the same as "{label}".'
        elif label := next((each for each in labels if _is_form(wording, each)), None):
            kind, sureness = Kind.HINT, 0.55 + 0.3 * link.precision
            reason = f'It is another form of "{label}".'
        elif telling and (found := _judged(corpus, forms, kinship, link, wording, name, likeness)):
            kind, sureness, reason = found
        else:
            continue
        among = f"{link.right:,} of the {counted(link.documents, 'document')} with this wording"
        if catalogued:
            reason += f" Your cataloguers gave {name} to {among}."
        else:
            reason += f" The indexer finds {name} in {among}."
        wording = _as_entered(corpus, forms, kind, link.phrase)
        sureness -= 0.4 / link.right
        yield addition(corpus, kind, link.phrase, wording, link.concept, sureness, reason)


def _as_entered(corpus: MatchedCorpus, forms: LabelForms, kind: Kind, phrase: int) -> str:
    """A label in the thesaurus's form. A hint is often an adjective, so it only loses endings."""
    usual = corpus.phrases.wording(phrase)
    if usual.isupper():
        return usual
    if (kind == Kind.SYNONYM or corpus.language != "en") and forms.is_whole(phrase):
        return forms.wording(phrase)
    places = corpus.places_of_phrase(phrase)
    spellings = quoted(corpus.texts, places.documents, places.starts, places.ends)
    return min([usual, *spellings], key=len)


def _judged(
    corpus: MatchedCorpus,
    forms: LabelForms,
    kinship: Kinship,
    link: Link,
    wording: str,
    name: str,
    likeness: float | None,
) -> tuple[Kind, float, str] | None:
    if likeness is not None and likeness < _UNLIKE and link.precision < 1:
        return None
    words, own = _words(wording), _words(name)
    shortened = len(own) <= 2 * len(words) and all(any(akin(a, b) for b in own) for a in words)
    if shortened:
        everyday = word_frequencies([wording], corpus.language)[0] >= _EVERYDAY
        if everyday or link.precision < _MOST or link.right < _OFTEN:
            return None
        if len(kinship.of(link.phrase).longer) > _SHARED_BY and link.precision < _NEARLY_ALL:
            return None
        if len(words) > 1 and not forms.is_whole(link.phrase):
            return None
        return Kind.HINT, 0.7, f'It is short for "{name}".'
    if link.stands_in and (len(words) == 1 or (wording.islower() and forms.is_whole(link.phrase))):
        reason = f"The documents say this in place of {name}."
        equal = link.precision >= _NEARLY_ALL and link.recall >= _MOST
        if equal and not wording.istitle() and forms.is_whole(link.phrase):
            return Kind.SYNONYM, 0.7, reason
        return Kind.HINT, 0.62 if likeness is None or likeness < _ALIKE else 0.8, reason
    if (
        likeness is not None
        and likeness >= _ALIKE
        and link.precision >= 0.6
        and link.right >= _OFTEN
    ):
        return Kind.HINT, 0.72, f"It means much the same as {name}."
    return None


def _links(corpus: MatchedCorpus, subjects: Rows) -> list[Link]:
    """Without manual subjects, the concepts that the indexer finds take their place."""
    phrases = corpus.phrases
    found = corpus.concepts_of(corpus.matches.take(is_literal(corpus.matches)))
    if len(subjects.values):
        missed, labelled = subjects.where(~hits(subjects, found)), phrases.literal
    else:
        subjects, missed, labelled = found, found, phrases.labelled
    missed = missed.where(_open(corpus)[missed.values])
    pairs, every = corpus.pairs(missed), corpus.pairs(subjects)
    keys = pair_keys(every.phrases, every.concepts)
    order = np.argsort(keys)
    at = np.searchsorted(keys, pair_keys(pairs.phrases, pairs.concepts), sorter=order)
    right, spread = every.shared[order[at]], phrases.documents.lengths[pairs.phrases]
    precision = right / spread
    lift = precision * len(subjects) / _counts(corpus, subjects)[pairs.concepts]
    recall = pairs.shared / _counts(corpus, missed)[pairs.concepts]
    closest, mutual = (_best(side, precision * recall) for side in (pairs.phrases, pairs.concepts))
    likely = closest & (lift >= _LIFT) & (precision >= _HALF)
    likely &= (phrases.is_whole & ~phrases.mostly(labelled))[pairs.phrases]
    rows = np.flatnonzero(likely)
    rows = rows[np.argsort(-(right * precision)[rows], kind="stable")][:_EXAMINED]
    columns = pairs.phrases, pairs.concepts, spread, right, pairs.shared, recall, mutual
    return [Link(*row) for row in zip(*(each[rows].tolist() for each in columns), strict=True)]


def _is_initials(wording: str, label: str) -> bool:
    initials = "".join(word[0] for word in _words(label))
    return wording.isupper() and len(wording) > 2 and wording.lower() == initials


def _is_respelt(wording: str, label: str) -> bool:
    """Nearly the same letters. Another ending would make another word.

    >>> [_is_respelt(w, "Fotovoltaik") for w in ("Photovoltaik", "Fotovoltaiker")]
    [True, False]
    """
    ours, theirs = letters_of(wording), letters_of(label)
    if ours[-_ENDING:] != theirs[-_ENDING:] or ours in theirs or theirs in ours:
        return False
    return SequenceMatcher(None, ours, theirs).ratio() >= _SAME_SPELLING


def _is_form(wording: str, label: str) -> bool:
    """Whether it has a form of each of the label's words, and no more.

    >>> [_is_form(w, "Monetary policy") for w in ("monetarist policy", "policy")]
    [True, False]
    """
    words, own = _words(wording), _words(label)
    return len(words) == len(own) and all(any(akin(a, b) for a in words) for b in own)


def _words(text: str) -> list[str]:
    return text.lower().replace("-", " ").replace(",", " ").split()


def _best(groups: Indexes, strength: Scores) -> Flags:
    """The strongest of each group."""
    greatest = np.zeros(groups.max(initial=0) + 1)
    np.maximum.at(greatest, groups, strength)
    return np.asarray(strength == greatest[groups])


def _open(corpus: MatchedCorpus) -> Flags:
    """The concepts that the indexer may assign."""
    allowed = corpus.thesaurus.assignable.copy()
    rules = corpus.thesaurus.rules.to_pylist()
    allowed[[rule["concept"] for rule in rules if rule["kind"] == "exclude"]] = False
    return allowed


def _counts(corpus: MatchedCorpus, rows: Rows) -> Counts:
    return np.bincount(rows.values, minlength=len(corpus.hierarchy))
