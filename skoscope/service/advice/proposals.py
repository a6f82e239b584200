"""A revision and a matched sample, and the proposals that are worded from them."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from skoscope.indexing.advice.matched_corpus import MatchedCorpus, Places
from skoscope.measures.usage import Usage
from skoscope.model.advice import Gain, Kind, Proposal
from skoscope.model.edits import AddLabel, Block, Edit, Hint
from skoscope.model.findings import Passage
from skoscope.model.thesaurus import Concept
from skoscope.service.advice.sample import Sample
from skoscope.service.advice.suggestions import advice_key
from skoscope.service.fit.samples import assignable_nodes
from skoscope.service.indexing.evidence import passage
from skoscope.service.indexing.label_indexers import label_indexer
from skoscope.service.proposals.trial import key_of
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.proposals import Proposals

_PASSAGES = 3
_WORDINGS: dict[Kind, tuple[type[Block | AddLabel | Hint], str]] = {
    Kind.BLOCK: (Block, 'Block "{}" for {}'),
    Kind.SYNONYM: (AddLabel, 'Add the label "{}" to {}'),
    Kind.HINT: (Hint, 'Take "{}" as a hint for {}'),
}


class Adviser:
    def __init__(self, session: Session, revision: Revision, sample: Sample) -> None:
        self.revision = revision
        self.sample = sample
        self._rejected = Proposals(session.database).rejected_keys(revision.name)
        indexer = label_indexer(session, revision, sample.language)
        self.corpus = MatchedCorpus.of(revision.thesaurus, indexer, sample.texts)

    @cached_property
    def usage(self) -> Usage | None:
        """By the manual subjects or the indexer, whichever uses a concept more."""
        hierarchy = self.revision.hierarchy
        automatic, manual = (
            np.bincount(rows.values, minlength=len(hierarchy))
            for rows in (self.corpus.found, self.sample.subjects)
        )
        own = np.maximum(automatic, manual).astype(np.float64)
        return Usage(hierarchy, assignable_nodes(self.revision), own) if own.sum() > 1 else None

    def concept(self, node: int) -> Concept:
        return self.revision.concept(node, self.sample.language)

    def was_rejected(
        self, kind: Kind, concept: str, wording: str | None, edits: Sequence[Edit]
    ) -> bool:
        """Whether a reviewer has turned it down, as advice or as somebody's edits."""
        keys = advice_key(kind, concept, wording), key_of([edit.to_json() for edit in edits])
        return not self._rejected.isdisjoint(keys)

    def wording_was_rejected(self, kind: Kind, node: int, wording: str) -> bool:
        if not self._rejected:
            return False
        uri = self.concept(node).uri
        edit = _WORDINGS[kind][0](uri, wording, self.sample.language)
        return self.was_rejected(kind, uri, wording, [edit])

    def is_new(self, wording: str) -> bool:
        """Whether no concept has this label, not even a blocked one or a category."""
        return wording.lower() not in self._labels

    def is_meant(self, node: int) -> bool:
        """False where manual subjects show that a concept's matches are mostly mistakes."""
        automatic, manual = (
            np.count_nonzero(rows.values == node)
            for rows in (self.corpus.found, self.sample.subjects)
        )
        return bool(2 * manual >= automatic or not self.sample.has_subjects)

    @cached_property
    def _labels(self) -> set[str]:
        return set(map(str.lower, self.revision.thesaurus.labels["text"].to_pylist()))

    def about_wording(
        self,
        kind: Kind,
        node: int,
        wording: str,
        reason: str,
        places: Places,
        effect: Gain | None = None,
    ) -> Proposal:
        (make, words), concept = _WORDINGS[kind], self.concept(node)
        edit = make(concept.uri, wording, self.sample.language)
        description = words.format(wording, concept.label)
        return self.proposal(kind, node, description, reason, places, [edit], wording, effect)

    def proposal(
        self,
        kind: Kind,
        node: int,
        description: str,
        reason: str,
        places: Places,
        edits: list[Edit],
        wording: str | None = None,
        effect: Gain | None = None,
    ) -> Proposal:
        return Proposal(
            kind,
            self.concept(node),
            wording,
            description,
            reason,
            len(np.unique(places.documents)),
            effect,
            self._passages(places),
            tuple(edits),
        )

    def _passages(self, places: Places) -> tuple[Passage, ...]:
        """From documents spread over all that have one, so that they are not picked to please."""
        first = np.unique(places.documents, return_index=True)[1]
        shown = places.take(first[:: max(1, len(first) // _PASSAGES)][:_PASSAGES])
        columns = (each.tolist() for each in (shown.documents, shown.starts, shown.ends))
        ids, texts = self.sample.ids, self.sample.texts
        return tuple(passage(ids[d], texts[d], s, e) for d, s, e in zip(*columns, strict=True))
