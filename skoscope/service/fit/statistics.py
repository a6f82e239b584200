"""Figures for a whole annotation set: its size, its coverage and the thesaurus's suitability."""

from typing import Unpack

import numpy as np

from skoscope.errors import InputError
from skoscope.measures.information import frequencies
from skoscope.model.annotations import Annotations
from skoscope.model.arrays import Flags
from skoscope.model.fit import Coverage
from skoscope.model.statistics import Statistics, Suitability
from skoscope.service.corpora.set_origins import stale_warnings
from skoscope.service.corpora.sets_of_a_thesaurus import revision_for
from skoscope.service.corpora.slices import Where
from skoscope.service.fit.samples import (
    INTRINSIC,
    Selection,
    assignable_nodes,
    read_sample,
    read_samples,
    require_known,
    usage_of,
)
from skoscope.service.state.session import Session


def stats(
    session: Session,
    annotation_set: str | None = None,
    *,
    where: Where = (),
    thesaurus: str | None = None,
) -> Statistics:
    """Count the documents, annotations and distinct concepts of a set, or of a slice of it."""
    revision = revision_for(session, thesaurus, annotation_set)
    sample = read_sample(session, revision, annotation_set, where)
    lengths = sample.annotations.concepts.lengths
    own = frequencies(sample.annotations, len(revision.hierarchy))
    return Statistics(
        annotation_set=sample.name,
        documents=len(lengths),
        annotations=int(lengths.sum()),
        annotations_per_document=float(lengths.mean()),
        fewest=int(lengths.min()),
        median=float(np.median(lengths)),
        most=int(lengths.max()),
        distinct_concepts=int((own > 0).sum()),
        concepts_used_once=int((own == 1).sum()),
        coverage=coverage_of(assignable_nodes(revision), sample.annotations),
        warnings=stale_warnings(session, sample.source),
    )


def suitability(
    session: Session, *, thesaurus: str | None = None, **selection: Unpack[Selection]
) -> Suitability:
    """How far the use of the concepts is from an even one, or from their use in another set."""
    require_known(selection)
    revision = revision_for(session, thesaurus, selection.get("annotation_set"))
    analysed, reference = read_samples(session, revision, selection)
    usage = usage_of(revision, analysed.annotations, reference)
    coverage = coverage_of(usage.assignable, analysed.annotations)
    if not coverage.used:
        raise InputError(f"{analysed.name} has no concept that can be assigned. Name another set.")
    return Suitability(
        annotation_set=analysed.name,
        reference=reference.name if reference else INTRINSIC,
        documents=len(analysed.annotations),
        annotations=round(usage.total),
        suitability=usage.suitability(),
        suitability_by_chance=usage.suitability_by_chance(),
        coverage=coverage,
        warnings=stale_warnings(session, analysed.source, (reference or analysed).source),
    )


def coverage_of(assignable: Flags, annotations: Annotations) -> Coverage:
    concepts = int(assignable.sum())
    used = int((frequencies(annotations, len(assignable))[assignable] > 0).sum())
    bare = int((annotations.concepts.lengths == 0).sum())
    return Coverage(concepts, used, used / max(concepts, 1), bare, bare / len(annotations))
