"""Missing terms as new concepts, each under the parent that its documents bear out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from skoscope.indexing.advice.novelty import doubt
from skoscope.indexing.advice.parentage import Parentage
from skoscope.indexing.terminology.kinship import Kin
from skoscope.indexing.terminology.missing import MissingTerm
from skoscope.model.advice import Kind
from skoscope.model.edits import AddLabel, Create, Edit
from skoscope.model.placement import NewConcept, Parent
from skoscope.model.thesaurus import Concept
from skoscope.service.advice.adviser import Adviser, Draft
from skoscope.service.placement.place import placements

_WEIGHED, _SHOWN = 12, 5  # parents
_UNPLACED, _PER_FIT = 0.6, 0.75  # times a term's probability
_BARE_WORD = 0.7  # without a parent, nothing shows that one word is more than a word
_INCIDENTAL = 0.5
_SUREST = 0.9


def new_concepts(adviser: Adviser, terms: Sequence[MissingTerm]) -> Iterator[Draft]:
    placed = placements(
        adviser.session,
        adviser.revision,
        [NewConcept(term.wording) for term in terms],
        language=adviser.sample.language,
        embeddings=adviser.embeddings,
        limit=_WEIGHED,
    )
    parentage = Parentage(adviser.corpus, adviser.sample.subjects)
    for term, placement in zip(terms, placed, strict=True):
        kin, weighed = adviser.kinship.of(term.phrase), []
        for each in placement.parents:
            fit = parentage.fit(term.places, kin, adviser.revision.names.find(each.uri), each.score)
            weighed.append(replace(each, score=round(fit, 4)))
        weighed.sort(key=lambda each: -each.score)
        yield _draft(adviser, term, kin, weighed[:_SHOWN])


def _draft(adviser: Adviser, term: MissingTerm, kin: Kin, parents: list[Parent]) -> Draft:
    corpus, phrases = adviser.corpus, adviser.corpus.phrases
    words, reason, parent = f'Create "{term.wording}"', term.reason, None
    sureness = term.probability * (_INCIDENTAL if phrases.is_incidental(term.phrase) else 1)
    if parents:
        best = parents[0]
        parent = Concept(best.uri, best.label)
        words += f" under {best.label}"
        reason += f" {best.label} is its likeliest parent. {best.reason}"
        sureness *= _UNPLACED + _PER_FIT * best.score
    elif len(adviser.revision.thesaurus.broader):
        sureness *= _UNPLACED
    elif phrases.words[term.phrase] == 1 and not kin.heads:
        sureness *= _BARE_WORD
    documents, is_name = phrases.documents[term.phrase], phrases.is_name(term.phrase)
    if found := doubt(corpus, adviser.sample.subjects, documents, kin, is_name):
        reason += " " + found.sentence.format(adviser.concept(found.concept).label)
        sureness *= found.weight
    language = adviser.sample.language
    edits: list[Edit] = [Create(term.wording, (parent.uri,) if parent else (), language)]
    edits += [AddLabel(term.wording, short, language) for short in term.variants if len(short) > 2]
    proposal = adviser.proposal(
        Kind.CONCEPT, parent, term.wording, words, reason, term.places, edits, parents
    )
    return Draft(proposal, min(sureness, _SUREST), (term.wording, *term.variants))
