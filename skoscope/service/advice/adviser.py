"""A revision and a matched sample, from which all kinds of advice are drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from skoscope.indexing.advice.candidates import Candidate
from skoscope.indexing.advice.matched_corpus import MatchedCorpus, Places
from skoscope.indexing.likeness import View
from skoscope.indexing.terminology.kinship import Kinship
from skoscope.indexing.terminology.label_forms import LabelForms
from skoscope.indexing.terminology.missing import MissingTerms
from skoscope.model.advice import Kind, Proposal
from skoscope.model.edits import Edit
from skoscope.model.findings import Passage
from skoscope.model.placement import Parent
from skoscope.model.thesaurus import Concept
from skoscope.service.advice.sample import Sample
from skoscope.service.advice.suggestions import advice_key
from skoscope.service.indexing.evidence import passage
from skoscope.service.indexing.label_indexers import label_indexer
from skoscope.service.likeness import Embeddings, concept_vectors, concept_views, encoder_for
from skoscope.service.proposals.trial import key_of
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session
from skoscope.storage.proposals import Proposals

_PASSAGES = 3


@dataclass(frozen=True, eq=False)
class Draft:
    """A proposal that may or may not make the list."""

    proposal: Proposal
    sureness: float
    """From 0 to 1: how likely an editor is to agree."""
    wordings: tuple[str, ...] = ()
    """All that it is about."""
    candidate: Candidate | None = None
    """What it does to the matches, where that can be simulated."""


class Adviser:
    def __init__(
        self, session: Session, revision: Revision, sample: Sample, embeddings: Embeddings = False
    ) -> None:
        self.session, self.revision, self.sample = session, revision, sample
        self.embeddings, self._encoder = embeddings, encoder_for(session, embeddings)
        self._rejected = Proposals(session.database).rejected_keys(revision.name)
        indexer = label_indexer(session, revision, sample.language)
        self.corpus = MatchedCorpus.of(revision.thesaurus, indexer, sample.texts)

    @cached_property
    def terms(self) -> MissingTerms:
        sample, progress = self.sample, self.session.progress
        labels = concept_vectors(self.revision, sample.language, self._encoder, progress=progress)
        return MissingTerms(self.corpus, labels, sample.subjects if sample.has_subjects else None)

    @cached_property
    def forms(self) -> LabelForms:
        return LabelForms(self.corpus)

    @cached_property
    def kinship(self) -> Kinship:
        return Kinship(self.forms.words)

    @property
    def meaning(self) -> View | None:
        """The likeness of texts by their embeddings, if those were asked for."""
        if self._encoder is None:
            return None
        return concept_views(self.revision, self.sample.language, self._encoder)[-1]

    def concept(self, node: int) -> Concept:
        return self.revision.concept(node, self.sample.language)

    def was_rejected(self, proposal: Proposal) -> bool:
        """Whether a reviewer has turned it down, as advice or as somebody's edits."""
        edits = key_of([edit.to_json() for edit in proposal.edits])
        uri = proposal.concept.uri if proposal.concept else ""
        key = advice_key(proposal.kind, uri, proposal.wording)
        return not self._rejected.isdisjoint((key, edits))

    def rejected_concept(self, wording: str) -> bool:
        return advice_key(Kind.CONCEPT, "", wording) in self._rejected

    def is_label(self, wording: str) -> bool:
        """Of any concept, even a blocked label or that of a category."""
        return wording.casefold() in self._labels

    def has_rule(self, node: int, wording: str) -> bool:
        return (node, wording.casefold()) in self._rules

    @cached_property
    def _labels(self) -> set[str]:
        return set(map(str.casefold, self.revision.thesaurus.labels["text"].to_pylist()))

    @cached_property
    def _rules(self) -> set[tuple[int, str]]:
        rules = self.revision.thesaurus.rules.to_pylist()
        return {(rule["concept"], (rule["text"] or "").casefold()) for rule in rules}

    def proposal(
        self,
        kind: Kind,
        concept: Concept | None,
        wording: str | None,
        description: str,
        reason: str,
        places: Places,
        edits: Sequence[Edit],
        parents: Sequence[Parent] = (),
    ) -> Proposal:
        return Proposal(
            kind=kind,
            concept=concept,
            wording=wording,
            description=description,
            reason=reason,
            documents=len(np.unique(places.documents)),
            effect=None,
            passages=self._passages(places),
            edits=tuple(edits),
            section=kind.section,
            parents=tuple(parents),
        )

    def _passages(self, places: Places) -> tuple[Passage, ...]:
        """From documents spread over all that have one, so that they are not picked to please."""
        first = np.unique(places.documents, return_index=True)[1]
        shown = places.take(first[:: max(1, len(first) // _PASSAGES)][:_PASSAGES])
        columns = (each.tolist() for each in (shown.documents, shown.starts, shown.ends))
        ids, texts = self.sample.ids, self.sample.texts
        return tuple(passage(ids[d], texts[d], s, e) for d, s, e in zip(*columns, strict=True))
