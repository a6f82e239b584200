"""Proposals for a person to judge, from the concepts' use and the words' contexts."""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from skoscope.indexing.advice.contexts import abbreviations, out_of_context, subtopics, uncovered
from skoscope.indexing.advice.matched_corpus import Places
from skoscope.measures.usage import OVERUSED, UNDERUSED, Usage
from skoscope.model.advice import Kind, Proposal
from skoscope.model.arrays import Indexes
from skoscope.model.edits import Create, Edit, Merge, Split
from skoscope.model.wording import counted, listed
from skoscope.service.advice.proposals import Adviser

_EXAMINED = 100
_TOO_OFTEN = 3  # times as often as an even share
_MERGES_PER_BRANCH = 20


def stray_wordings(adviser: Adviser, usage: Usage) -> Iterator[Proposal]:
    for node in _overused(usage):
        if block := out_of_context(adviser.corpus, node):
            reason = (
                f"{_overuse(usage, node)} These words stand with its neighbouring concepts "
                "little more often than chance would have it."
            )
            yield adviser.about_wording(Kind.BLOCK, node, block.wording, reason, block.places)


def defined_abbreviations(adviser: Adviser, _: Usage) -> Iterator[Proposal]:
    corpus, reason = adviser.corpus, "The documents introduce it in brackets after a label."
    for phrase, node in abbreviations(corpus):
        wording, places = corpus.phrases.wording(phrase), corpus.places_of_phrase(phrase)
        if wording.casefold() not in map(str.casefold, corpus.labels(node)):
            yield adviser.about_wording(Kind.SYNONYM, node, wording, reason, places)


def new_concepts(adviser: Adviser, _: Usage) -> Iterator[Proposal]:
    corpus, reason = adviser.corpus, "It is frequent, keeps to one topic and matches no label."
    for phrase, node in uncovered(corpus):
        wording, parent = corpus.phrases.wording(phrase), adviser.concept(node)
        if adviser.is_new(wording):
            edit = Create(wording, (parent.uri,), corpus.language)
            words, places = (
                f'Create "{wording}" under {parent.label}',
                corpus.places_of_phrase(phrase),
            )
            yield adviser.proposal(Kind.CONCEPT, node, words, reason, places, [edit], wording)


def splits(adviser: Adviser, usage: Usage) -> Iterator[Proposal]:
    corpus = adviser.corpus
    for node in _overused(usage):
        wordings = {phrase: corpus.phrases.wording(phrase) for phrase in subtopics(corpus, node)}
        parts = {phrase: text for phrase, text in wordings.items() if adviser.is_new(text)}
        if len(parts) > 1 and adviser.is_meant(node):
            concept, labels = adviser.concept(node), tuple(parts.values())
            words = f"Split {concept.label} into " + listed([f'"{label}"' for label in labels])
            places = Places.joined([corpus.places_of_phrase(phrase) for phrase in parts])
            edit = Split(concept.uri, labels, corpus.language)
            yield adviser.proposal(Kind.SPLIT, node, words, _overuse(usage, node), places, [edit])


def merges(adviser: Adviser, usage: Usage) -> Iterator[Proposal]:
    """Unused leaves go into a much used parent: the documents do without the distinction."""
    for node in np.argsort(-usage.own, kind="stable")[:_EXAMINED].tolist():
        leaves = _spare(usage, usage.hierarchy.children[node])
        if leaves and usage.own[node] and adviser.is_meant(node):
            names = listed([adviser.concept(leaf).label for leaf in leaves], 3)
            words = f"Merge {names} into {adviser.concept(node).label}"
            reason = (
                f"It is used for {counted(round(usage.own[node]), 'document')}, and "
                f"{len(leaves):,} of its narrower concepts for none."
            )
            places = adviser.corpus.places_of_matches(adviser.corpus.by_concept[node])
            yield adviser.proposal(
                Kind.MERGE, node, words, reason, places, _merged(adviser, leaves)
            )


def branches(adviser: Adviser, usage: Usage) -> Iterator[Proposal]:
    """A branch that is far larger than its use loses unused leaves, the deepest first."""
    hierarchy = usage.hierarchy
    for node in usage.branches(UNDERUSED, _EXAMINED).tolist():
        below = hierarchy.descendants[node]
        leaves = _spare(usage, below[np.argsort(-hierarchy.depth[below], kind="stable")])
        leaves = {leaf: parent for leaf, parent in leaves.items() if not usage.own[parent]}
        if leaves and len(below) > 1 and _TOO_OFTEN * usage.observed[node] <= usage.expected[node]:
            edits = _merged(adviser, dict(islice(leaves.items(), _MERGES_PER_BRANCH)))
            merged = counted(len(edits), "unused concept")
            words = f"Prune {adviser.concept(node).label}: merge {merged} upwards"
            reason = (
                f"Its {len(below):,} concepts have {counted(round(usage.observed[node]), 'use')}, "
                f"where a branch of this size would have {usage.expected[node]:,.0f}."
            )
            corpus = adviser.corpus
            places = corpus.places_of_matches(corpus.by_concept.take(below).values)
            yield adviser.proposal(Kind.BRANCH, node, words, reason, places, edits)


Source = Callable[[Adviser, Usage], Iterator[Proposal]]
FOR_WORDINGS: dict[Kind, Source] = {Kind.BLOCK: stray_wordings, Kind.SYNONYM: defined_abbreviations}
"""They stand in for the measured proposals where there are no manual subjects."""
FOR_STRUCTURE: dict[Kind, Source] = {
    Kind.CONCEPT: new_concepts,
    Kind.SPLIT: splits,
    Kind.MERGE: merges,
    Kind.BRANCH: branches,
}


def _overused(usage: Usage) -> list[int]:
    nodes = usage.concepts(OVERUSED, _EXAMINED)
    return list(nodes[usage.own[nodes] >= _TOO_OFTEN * usage.own_expected[nodes]].tolist())


def _overuse(usage: Usage, node: int) -> str:
    return (
        f"It is used for {counted(round(usage.own[node]), 'document')}, where an even share "
        f"would be {usage.own_expected[node]:,.1f}."
    )


def _spare(usage: Usage, nodes: Indexes) -> dict[int, int]:
    """The unused leaves among them that have just one assignable parent, each with that parent."""
    hierarchy = usage.hierarchy
    unused = usage.assignable[nodes] & (usage.own[nodes] == 0) & (hierarchy.hyponyms[nodes] == 0)
    above = hierarchy.parents.take(nodes[unused])
    assignable = usage.assignable[above.values]
    only = assignable & (np.bincount(above.owners, assignable)[above.owners] == 1)
    return dict(
        zip(nodes[unused][above.owners[only]].tolist(), above.values[only].tolist(), strict=True)
    )


def _merged(adviser: Adviser, parents: dict[int, int]) -> list[Edit]:
    return [Merge(adviser.concept(a).uri, adviser.concept(b).uri) for a, b in parents.items()]
