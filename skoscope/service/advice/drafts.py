"""Proposals of each kind, in words and as edits."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import islice, takewhile

import numpy as np

from skoscope.indexing.advice.candidates import Candidate, addition
from skoscope.indexing.advice.hints import other_names
from skoscope.indexing.advice.senses import other_senses
from skoscope.indexing.terminology.missing import MissingTerm
from skoscope.model.advice import Kind
from skoscope.model.edits import AddLabel, Block, Hint, Move, RemoveLabel
from skoscope.model.thesaurus import column
from skoscope.model.wording import listed
from skoscope.service.advice.adviser import Adviser, Draft
from skoscope.service.advice.new_concepts import new_concepts
from skoscope.service.placement.misplaced import misplaced

SURE = 0.5
"""The least sureness of a proposal that nobody asked for by its kind."""

_MOVE = 0.7  # the greatest sureness of a move, since an editor chose that parent on purpose
_SPARE, _UNPLACED, _DUPLICATES = 50, 150, 3  # drafts beyond the limit, for those that drop out
_BEFORE_PLACING = 0.75  # of the least sureness, since a good parent adds to it
_EDITS: dict[Kind, tuple[type[AddLabel | RemoveLabel | Block | Hint], str]] = {
    Kind.SYNONYM: (AddLabel, "Add the label {} to {}"),
    Kind.LABEL: (RemoveLabel, "Remove the label {} from {}"),
    Kind.BLOCK: (Block, "Block {} for {}"),
    Kind.HINT: (Hint, "Take {} as a hint for {}"),
}


@dataclass(frozen=True)
class Wanted:
    kinds: Collection[Kind]
    limit: int
    least: float
    """The least sureness of new concepts, synonyms and moves."""


def drafts(adviser: Adviser, wanted: Wanted) -> Iterator[Draft]:
    """Those that no reviewer has rejected."""
    for kinds, source in _SOURCES:
        if any(kind in wanted.kinds for kind in kinds):
            for draft in source(adviser, wanted):
                kept = draft.proposal.kind in wanted.kinds and draft.sureness >= wanted.least
                if kept and not adviser.was_rejected(draft.proposal):
                    yield draft


def _new_concepts(adviser: Adviser, wanted: Wanted) -> Iterator[Draft]:
    fresh = (
        term
        for term in _likely(adviser.terms.concepts(), _BEFORE_PLACING * wanted.least)
        if not adviser.is_label(term.wording) and not adviser.rejected_concept(term.wording)
    )
    terms = list(islice(fresh, wanted.limit + (_UNPLACED if wanted.least else _DUPLICATES)))
    return new_concepts(adviser, terms) if terms else iter(())


def _synonyms(adviser: Adviser, wanted: Wanted) -> Iterator[Draft]:
    found = (
        addition(
            adviser.corpus, Kind.SYNONYM, t.phrase, t.wording, t.concept, t.probability, t.reason
        )
        for t in _likely(adviser.terms.synonyms(), wanted.least)
        if t.concept is not None
    )
    fresh = (d for d in _about_wordings(adviser, found) if not adviser.was_rejected(d.proposal))
    return islice(fresh, wanted.limit + _SPARE)


def _other_names(adviser: Adviser, _: Wanted) -> Iterator[Draft]:
    subjects, forms = adviser.sample.subjects, adviser.forms
    found = other_names(adviser.corpus, subjects, forms, adviser.kinship, adviser.meaning)
    return _about_wordings(adviser, (each for each in found if each.sureness >= SURE))


def _other_senses(adviser: Adviser, wanted: Wanted) -> Iterator[Draft]:
    """Where the thesaurus is to keep its labels, a misleading one is blocked."""
    found = (c for c in other_senses(adviser.corpus, adviser.sample.subjects) if c.sureness >= SURE)
    if Kind.LABEL not in wanted.kinds:
        found = (replace(each, kind=Kind.BLOCK) for each in found)
    return _about_wordings(adviser, found)


def _moves(adviser: Adviser, wanted: Wanted) -> Iterator[Draft]:
    revision, corpus, strict = adviser.revision, adviser.corpus, wanted.least >= SURE
    found = misplaced(
        adviser.session,
        revision,
        language=adviser.sample.language,
        embeddings=adviser.embeddings,
        limit=wanted.limit + _SPARE,
        strict=strict,
    )
    hierarchy, moved, anchors = revision.hierarchy, set[int](), set[int]()
    ends = [column(revision.thesaurus.related, name) for name in ("concept", "target")]
    for each in found:
        node, target = (revision.names.find(one.uri) for one in (each.concept, each.better))
        above, below = hierarchy.subsumers[target], np.append(hierarchy.descendants[node], node)
        # Moves that keep out of each other's way apply together, in any order.
        if node in anchors or moved.intersection([node, *above.tolist()]):
            continue
        if any((np.isin(a, above) & np.isin(b, below)).any() for a, b in (ends, ends[::-1])):
            continue  # SKOS forbids a concept below one that it is related to
        moved.add(node)
        anchors.update(above.tolist())
        move = Move(each.concept.uri, each.better.uri, each.parent.uri)
        proposal = adviser.proposal(
            Kind.MOVE,
            each.concept,
            None,
            f"Move {each.concept.label} from {each.parent.label} to {each.better.label}",
            each.reason,
            corpus.places_of_matches(corpus.by_concept[node]),
            [move],
            [each.better],
        )
        yield Draft(proposal, _MOVE * each.score)


def _likely(terms: Iterator[MissingTerm], least: float) -> Iterator[MissingTerm]:
    return takewhile(lambda term: term.probability >= least, terms)


def _about_wordings(adviser: Adviser, candidates: Iterator[Candidate]) -> Iterator[Draft]:
    for each in candidates:
        wording = each.wordings[0]
        taken = each.kind == Kind.SYNONYM and adviser.is_label(wording)
        if taken or adviser.has_rule(each.concept, wording):
            continue
        (make, words), concept = _EDITS[each.kind], adviser.concept(each.concept)
        edits = [make(concept.uri, text, adviser.sample.language) for text in each.wordings]
        quoted = listed([f'"{text}"' for text in each.wordings], len(edits))
        description = words.format(quoted, concept.label)
        proposal = adviser.proposal(
            each.kind, concept, wording, description, each.reason, each.places, edits
        )
        yield Draft(proposal, each.sureness, each.wordings, each)


_SOURCES = (
    ((Kind.CONCEPT,), _new_concepts),
    ((Kind.SYNONYM,), _synonyms),
    ((Kind.SYNONYM, Kind.HINT), _other_names),
    ((Kind.LABEL, Kind.BLOCK), _other_senses),
    ((Kind.MOVE,), _moves),
)
