"""Words that match a concept's label, but have another sense in the documents.

That a word is common, or seldom a subject, is no such sign: "trade" does mean Trade.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from skoscope.indexing.advice.candidates import Candidate, removal
from skoscope.indexing.advice.company import Company
from skoscope.indexing.advice.matched_corpus import MatchedCorpus
from skoscope.indexing.advice.phrases import FEWEST_DOCUMENTS, quoted
from skoscope.indexing.matching import Fidelity
from skoscope.indexing.morphology import Morphology
from skoscope.indexing.noun_table import CAPITALISED_NOUNS
from skoscope.indexing.stop_lists import listed_words
from skoscope.indexing.word_frequencies import word_frequencies
from skoscope.indexing.wordings import RuleKind
from skoscope.model.advice import Kind
from skoscope.model.arrays import Indexes, Rows
from skoscope.model.thesaurus import LabelKind
from skoscope.model.wording import counted

_EXAMINED = 1_500  # the words in most documents
_MOST_SPELLINGS = 6
_CONFIRMED = 0.1  # with the subject in a greater share of its documents, a word is right
_IN_COMPANY = 1.5  # times as often as by chance
_HARDLY_ANY, _FEW, _NEARLY_ALL = 0.05, 0.15, 0.9  # of a word's uses
_SOME, _OFTEN = 6, 8  # documents
_EVERYDAY = 1e-5  # of all words in the language
_SHORT = 7  # letters; longer words seldom have senses that lie far apart
_UNCATALOGUED = 0.15  # what a sign from the documents' topics loses without manual subjects
_OWN_NAME = 0.3  # what a block loses if it leaves the concept without its own name
_FAR_COMMONER = 20  # times
_AUXILIARIES = {"en": {"being", "can", "may", "might", "must", "still", "well", "will"}}
_VERB_ENDINGS = {"en": ("ed", "ing")}
_QUALIFIED = re.compile(r"(.+?)\s[(<].+[)>]")
_REWORDED = Fidelity.REWORDED, Fidelity.SCATTERED, Fidelity.DERIVED


@dataclass(frozen=True)
class Sign:
    sureness: float
    reason: str
    kind: Kind = Kind.BLOCK


@dataclass(frozen=True, eq=False)
class Use:
    """How the documents use one or more spellings that match one concept."""

    concept: int
    name: str
    spelling: str
    """The usual one, in small letters."""
    rows: Indexes
    """Among the matches."""
    label: str
    documents: int
    confirmed: int
    """Its documents with the concept as a subject, or a broader, narrower or related one."""
    company: float
    in_field: float | None
    beside_field: float | None

    @property
    def bare_label(self) -> str:
        return _QUALIFIED.sub(r"\1", self.label).lower()

    @property
    def is_unconfirmed(self) -> bool:
        return self.confirmed <= _CONFIRMED * self.documents

    @property
    def is_stray(self) -> bool:
        return self.is_unconfirmed and self.company < _IN_COMPANY

    @property
    def is_unlike_name(self) -> bool:
        return self.spelling[:4] not in self.name.lower()

    @property
    def is_own_name(self) -> bool:
        return self.spelling == self.name.lower()

    def is_outside_field(self, most: float) -> bool:
        return self.is_stray and self.in_field is not None and self.in_field < most


def other_senses(corpus: MatchedCorpus, subjects: Rows) -> Iterator[Candidate]:
    """One candidate for a word with its inflections, the word in most documents first."""
    senses = _Senses(corpus, subjects)
    for concept, spellings in senses.words():
        if candidate := senses.candidate(concept, spellings):
            yield candidate


class _Senses:
    def __init__(self, corpus: MatchedCorpus, subjects: Rows) -> None:
        self._corpus, self._catalogued = corpus, len(subjects.values) > 0
        matches, language = corpus.matches, corpus.language
        self._spelt = quoted(corpus.texts, matches.documents, matches.starts, matches.ends)
        self._doubt = 0 if self._catalogued else _UNCATALOGUED
        self._homonyms = matches.homonyms
        self._names = corpus.thesaurus.captions(language)
        self._by_subject = subjects.transposed(len(corpus.hierarchy))
        self._firsts = np.searchsorted(matches.documents, np.arange(len(corpus.texts) + 1))
        self._function_words = {*listed_words(language), *_AUXILIARIES.get(language, ())}
        self._subjects_tell = corpus.subjects_tell(subjects)
        # They do not in German, nor in titles that give each word a capital.
        self._capitals_mark_names = 2 * sum(map(str.islower, self._spelt)) > len(self._spelt)

    def words(self) -> list[tuple[int, dict[str, list[int]]]]:
        """The rows of each concept's matches, by word and then by spelling."""
        matches, rows = self._corpus.matches, defaultdict[tuple[int, str], list[int]](list)
        concepts, documents = matches.concepts.tolist(), matches.documents.tolist()
        for row in np.flatnonzero(matches.kinds != RuleKind.HINT).tolist():
            rows[concepts[row], self._spelt[row].lower()].append(row)
        morphology = Morphology(self._corpus.language)
        stems = morphology.stems(morphology.lemmas([text for _, text in rows]))
        words = defaultdict[tuple[int, str], dict[str, list[int]]](dict)
        spread = Counter[tuple[int, str]]()
        for ((concept, text), own), stem in zip(rows.items(), stems, strict=True):
            words[concept, stem][text] = own
            spread[concept, stem] += len({documents[row] for row in own})
        often = [word for word, n in spread.most_common(_EXAMINED) if n >= FEWEST_DOCUMENTS]
        return [(word[0], words[word]) for word in often]

    def candidate(self, concept: int, spellings: dict[str, list[int]]) -> Candidate | None:
        texts = sorted(spellings, key=lambda text: -len(spellings[text]))[:_MOST_SPELLINGS]
        company = Company(self._corpus, concept, self._by_subject, self._firsts)
        uses = [self._use(company, text, spellings[text]) for text in texts]
        whole = self._use(company, texts[0], [row for text in texts for row in spellings[text]])
        # A block of a label covers all its forms, so then they must all be astray.
        labels = () if whole.is_stray else set(map(str.lower, self._corpus.labels(concept)))
        signs = {
            use: sign
            for use in uses
            if use.documents >= FEWEST_DOCUMENTS and use.spelling not in labels
            if (sign := self._against_spelling(use, whole))
        }
        against_all = self._against_word(whole)
        if against_all and uses[0] not in signs:
            alike = (use for use in uses[1:] if use.documents >= FEWEST_DOCUMENTS)
            alike = (use for use in alike if use.is_stray and (use.in_field or 0) < _FEW)
            signs = dict.fromkeys([uses[0], *alike], against_all)
        signs = {use: sign for use, sign in signs.items() if use is uses[0] or not use.is_own_name}
        if not signs:
            return None
        usual, sign = next(iter(signs.items()))
        rows = np.sort(np.concatenate([use.rows for use in signs]))
        documents, reason = self._documents(rows), sign.reason
        if self._catalogued:
            right = company.with_subject(np.array([concept]))[documents].sum()
            reason += (
                f" Your cataloguers gave {whole.name} to {right or 'none'} of these "
                f"{counted(len(documents), 'document')}."
            )
        wordings = tuple(map(self._as_written, signs))
        if sign.kind == Kind.LABEL:
            wordings = (usual.label,)
        sureness = sign.sureness - 0.5 / len(documents) - _OWN_NAME * usual.is_own_name
        return removal(self._corpus, sign.kind, wordings, rows, sureness, reason)

    def _use(self, company: Company, spelling: str, found: list[int]) -> Use:
        rows = np.array(found)
        documents = self._documents(rows)
        label = int(self._corpus.matches.labels[rows[0]])
        return Use(
            company.concept,
            self._names[company.concept].as_py(),
            spelling,
            rows,
            self._corpus.thesaurus.labels["text"][label].as_py(),
            len(documents),
            int(company.confirming[documents].sum()),
            company.around(rows),
            company.in_field(rows, documents),
            company.beside_field(rows),
        )

    def _against_word(self, use: Use) -> Sign | None:
        """Signs against all forms of the word."""
        text = use.spelling
        if use.documents < FEWEST_DOCUMENTS or not use.is_stray:
            return None
        if self._belies_qualifier(use):
            return Sign(
                (0.78 if use.in_field is None else 0.85) - self._doubt,
                f'The label "{use.label}" is for one sense of "{text}". The documents with this '
                "word are about other things.",
            )
        if use.documents < _OFTEN:
            return None
        ambiguous = self._frequency(text) >= _EVERYDAY and len(text) <= _SHORT
        if ambiguous and use.is_outside_field(_HARDLY_ANY) and (use.beside_field or 0) < _FEW:
            # A word that is also a verb has more senses. One of the concept's name is least sure.
            is_verb = any(self._is_verb(self._spelt[row].lower(), use) for row in use.rows)
            own = any(
                word.removesuffix("s") == text for word in re.findall(r"\w+", use.name.lower())
            )
            parent = self._names[int(self._corpus.hierarchy.parents[use.concept][0])].as_py()
            if text in parent.lower().split():  # the field itself is named by the word
                return None
            return Sign(
                (0.8 if not own else 0.72 if is_verb else 0.55) - self._doubt,
                f"In the thesaurus {use.name} stands under {parent}. Hardly any document with "
                f'"{text}" is about that field, so the word has another sense here.',
            )
        refuted = self._subjects_tell and use.confirmed <= _HARDLY_ANY * use.documents
        if refuted and self._is_lone(use):
            return Sign(
                0.62,
                f'The label "{use.label}" is unlike all other labels of {use.name}, and the '
                "documents with it are not about the concepts around it.",
                Kind.LABEL if use.label.lower() == text and not ambiguous else Kind.BLOCK,
            )
        return None

    def _belies_qualifier(self, use: Use) -> bool:
        """Without a hierarchy only the subjects can tell, and only if no homonym shares them."""
        matches = self._corpus.matches
        if not _QUALIFIED.fullmatch(use.label) or matches.qualified[use.rows].mean() >= _HARDLY_ANY:
            return False
        if use.in_field is not None:
            return use.in_field < _FEW
        refuted = self._subjects_tell and not use.confirmed and use.documents >= 2 * _OFTEN
        return refuted and bool((self._homonyms[use.rows] == 1).all())

    def _is_lone(self, use: Use) -> bool:
        """An alternative or hidden label, and no abbreviation, that is unlike all the others."""
        if self._corpus.matches.kinds[use.rows[0]] == LabelKind.PREFERRED or use.label.isupper():
            return False
        others = " ".join(text for text in self._corpus.labels(use.concept) if text != use.label)
        return not any(word[:4] in others.lower() for word in use.label.lower().split())

    def _against_spelling(self, use: Use, whole: Use) -> Sign | None:
        text = use.spelling
        if not use.is_unconfirmed:
            return None
        if text in self._function_words and self._is_no_noun(use, whole):
            return Sign(0.95, f'"{text}" is a stop word here, and does not name {use.name}.')
        if self._corpus.language in CAPITALISED_NOUNS and self._is_small(use):
            return Sign(
                0.85 if use.is_unlike_name else 0.65,
                f'The documents write "{text}" with a small letter, so it is not the noun '
                f'"{use.label}".',
            )
        if use.is_stray and use.label.islower() and self._is_name(use):
            return Sign(
                0.8,
                f'The documents write "{self._as_written(use)}" as a name, whereas the concept '
                f'"{use.name}" is an ordinary noun.',
            )
        astray = use.is_outside_field(_HARDLY_ANY) and not use.confirmed
        if astray and (use.is_unlike_name or use.documents >= _SOME) and self._is_other_word(use):
            reworded = self._corpus.matches.fidelity[use.rows[0]] in _REWORDED
            return Sign(
                (0.8 if use.is_unlike_name else 0.58 if reworded else 0.68) - self._doubt,
                f'"{text}" only looks like the label "{use.label}". Where it stands, the '
                f"documents are not about {use.name} or the concepts around it.",
            )
        return None

    def _is_no_noun(self, use: Use, whole: Use) -> bool:
        """Lists of stop words also hold common nouns, which show by their many other forms."""
        listed = np.mean([self._spelt[row].lower() in self._function_words for row in whole.rows])
        return bool(listed >= _NEARLY_ALL) or self._is_far_commoner(use)

    def _is_other_word(self, use: Use) -> bool:
        """A verb or an adjective that was taken for a noun, or a label's words rearranged."""
        fidelity = self._corpus.matches.fidelity[use.rows[0]]
        if fidelity != Fidelity.LEMMA or self._corpus.language not in _VERB_ENDINGS:
            return fidelity in _REWORDED
        return self._is_verb(use.spelling, use) or self._is_far_commoner(use)

    def _is_verb(self, spelling: str, use: Use) -> bool:
        endings = _VERB_ENDINGS.get(self._corpus.language, ())
        return any(spelling.endswith(end) != use.bare_label.endswith(end) for end in endings)

    def _is_far_commoner(self, use: Use) -> bool:
        """As "good" is than "goods": a mere inflection would not be."""
        frequency = self._frequency(use.spelling)
        return frequency > _FAR_COMMONER * max(self._frequency(use.bare_label), _EVERYDAY / 10)

    def _is_small(self, use: Use) -> bool:
        small = np.mean([self._spelt[row].islower() for row in use.rows.tolist()])
        nouns_show = not self._capitals_mark_names and use.label.istitle()
        return nouns_show and not use.confirmed and bool(small >= _NEARLY_ALL)

    def _is_name(self, use: Use) -> bool:
        """Whether it has a capital within sentences. A long word all in capitals is a heading."""
        places = self._corpus.places_of_matches(use.rows)
        starts = np.maximum(places.starts - 3, 0)
        before = quoted(self._corpus.texts, places.documents, starts, places.starts)
        spelt = [
            self._spelt[row]
            for row, text in zip(use.rows.tolist(), before, strict=True)
            if text[-1:] not in ".!?"
        ]
        capitals = sum(not (t.islower() or (t.isupper() and len(t) > 5)) for t in spelt)
        return self._capitals_mark_names and capitals >= max(_SOME, _NEARLY_ALL * len(spelt))

    def _as_written(self, use: Use) -> str:
        usual = Counter(self._spelt[row] for row in use.rows.tolist()).most_common(1)[0][0]
        keeps = (
            not usual.istitle() or self._is_name(use) or self._corpus.language in CAPITALISED_NOUNS
        )
        return usual if keeps else use.spelling

    def _frequency(self, word: str) -> float:
        return float(word_frequencies([word], self._corpus.language)[0])

    def _documents(self, rows: Indexes) -> Indexes:
        return np.unique(self._corpus.matches.documents[rows])
