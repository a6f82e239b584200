"""What is analysed, and against what: annotation sets, whole or sliced."""

from dataclasses import dataclass
from typing import TypedDict

import numpy as np

from skoscope.measures.information import frequencies
from skoscope.measures.usage import Usage
from skoscope.model.annotations import Annotations
from skoscope.model.arrays import Flags
from skoscope.service.corpora.annotations import AnnotationSet, find_set, read_covered
from skoscope.service.corpora.sets_of_a_thesaurus import only_corpus, require_own
from skoscope.service.corpora.slices import Where, conditions_of, in_slice
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Session

INTRINSIC = "intrinsic"


class Selection(TypedDict, total=False):
    """The keywords that choose the annotations."""

    annotation_set: str | None
    """`CORPUS/SET`. It may be left out where one corpus has annotations."""
    where: Where
    reference: str | None
    """Another set. By default the thesaurus's own structure."""
    reference_where: Where
    """Slices the reference, or the analysed set if no other is named."""


@dataclass(frozen=True, eq=False)
class Sample:
    """The annotations of a set, or of a slice of it."""

    source: AnnotationSet
    conditions: list[str]
    annotations: Annotations

    @property
    def name(self) -> str:
        slice_ = f" ({', '.join(self.conditions)})" if self.conditions else ""
        return self.source.name + slice_


def require_known(selection: Selection) -> None:
    """Python does not check keywords that it gathers, and a misspelt one must not be ignored."""
    if unknown := sorted(selection.keys() - Selection.__optional_keys__):
        raise TypeError(f"unexpected keyword argument '{unknown[0]}'")


def read_sample(session: Session, revision: Revision, name: str | None, where: Where) -> Sample:
    source = find_set(session, name or only_corpus(session, revision), revision.name)
    require_own(session, revision, source)
    conditions = conditions_of(where)
    _, annotations = read_covered(
        session, revision, source, in_slice(session, source.corpus, where)
    )
    return Sample(source, conditions, annotations)


def read_samples(
    session: Session, revision: Revision, selection: Selection
) -> tuple[Sample, Sample | None]:
    """The analysed annotations, and the reference unless that is intrinsic."""
    name, where = selection.get("annotation_set"), selection.get("where", ())
    analysed = read_sample(session, revision, name, where)
    name, where = selection.get("reference"), selection.get("reference_where", ())
    if not where and name in (None, INTRINSIC):
        return analysed, None
    return analysed, read_sample(session, revision, name or analysed.source.name, where)


def usage_of(
    revision: Revision,
    annotations: Annotations,
    reference: Sample | None = None,
    occurrences: bool = False,
) -> Usage:
    nodes = len(revision.hierarchy)
    own = frequencies(annotations, nodes, occurrences)
    other = frequencies(reference.annotations, nodes, occurrences) if reference else None
    return Usage(revision.hierarchy, assignable_nodes(revision), own, other)


def assignable_nodes(revision: Revision) -> Flags:
    assignable = np.zeros(len(revision.hierarchy), bool)
    assignable[: revision.hierarchy.concepts] = revision.thesaurus.assignable
    return assignable
