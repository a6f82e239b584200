"""The figures, lists and sentences that say how well a thesaurus fits an indexed corpus."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from skoscope.errors import InputError
from skoscope.measures.agreement import hits
from skoscope.measures.usage import NOTABLE, UNDERUSED, signed_deviance, surprise
from skoscope.model.arrays import Rows
from skoscope.model.evaluation import Evaluation
from skoscope.model.findings import Disagreement
from skoscope.model.fit import Agreement, Coverage, Fit
from skoscope.model.wording import counted
from skoscope.service.corpora.annotations import (
    MANUAL,
    AnnotationSet,
    find_set,
    read_covered,
    read_set,
)
from skoscope.service.corpora.corpora import set_names
from skoscope.service.corpora.set_origins import stale_warnings
from skoscope.service.corpora.sets_of_a_thesaurus import revision_for
from skoscope.service.corpora.slices import Where, conditions_of, in_slice
from skoscope.service.evaluation.evaluate import evaluate
from skoscope.service.evaluation.training_documents import (
    NoUnseenDocumentsError,
    left_out_note,
    training_documents,
)
from skoscope.service.fit.analysis_kinds import SURPRISE
from skoscope.service.fit.findings import branch_findings, concept_findings, concept_map
from skoscope.service.fit.gaps import gaps_of
from skoscope.service.fit.key_findings import key_findings
from skoscope.service.fit.misleading import misleading_labels, overused_concepts
from skoscope.service.fit.samples import usage_of
from skoscope.service.fit.statistics import coverage_of
from skoscope.service.fit.topic_coverage import (
    caveats,
    coverage_share,
    in_words,
    reading_of,
    terms_in,
)
from skoscope.service.indexing.evidence import gather_evidence
from skoscope.service.output_files import require_writable, writing
from skoscope.service.state.cache import derived
from skoscope.service.state.revision import Revision
from skoscope.service.state.session import Location, Session


def fit_of(
    session: Session,
    annotation_set: str,
    *,
    limit: int = 10,
    report: Location | None = None,
    where: Where = (),
    labels: str | None = None,
    thesaurus: str | None = None,
) -> Fit:
    """The fit that an indexer's set `CORPUS/SET` shows as it stands. Nothing is indexed.

    `where` keeps to a slice. `labels` is the language of the labels, by default the documents'.
    """
    if report is not None:
        require_writable(report, ".html", ".htm")
    source = find_set(session, annotation_set, thesaurus)
    revision = revision_for(session, thesaurus, annotation_set)
    if source.stored is None:
        raise InputError(f"{source.name} is the manual set. Index the corpus, and name that set.")
    conditions = tuple(conditions_of(where))
    _, found = read_covered(session, revision, source, in_slice(session, source.corpus, where))
    if usage_of(revision, found).total <= 1:
        raise InputError(
            f'{source.name} has too few concepts of "{revision.name}" to measure a fit. '
            + ("Choose more documents." if conditions else "Name another set.")
        )
    warnings = stale_warnings(session, source)
    return measure_fit(session, revision, source.name, limit, warnings, report, conditions, labels)


def measure_fit(
    session: Session,
    revision: Revision,
    set_name: str,
    limit: int,
    warnings: tuple[str, ...],
    report: Location | None,
    where: tuple[str, ...] = (),
    labels: str | None = None,
) -> Fit:
    """Without a report, it is kept with the revision."""
    automatic = find_set(session, set_name)
    if report is None:
        return _without_map(session, revision, automatic, limit, warnings, where, labels)
    from skoscope.charts.report import fit_report

    result = _measured(session, revision, automatic, limit, warnings, where, labels, with_map=True)
    session.progress("Writing the report", 0, None)
    with writing(report) as path:
        path.write_text(fit_report(result), encoding="utf-8")
    return result


@derived
def _without_map(
    session: Session,
    revision: Revision,
    automatic: AnnotationSet,
    limit: int,
    warnings: tuple[str, ...],
    where: tuple[str, ...],
    labels: str | None,
) -> Fit:
    return _measured(session, revision, automatic, limit, warnings, where, labels, with_map=False)


def _measured(
    session: Session,
    revision: Revision,
    automatic: AnnotationSet,
    limit: int,
    warnings: tuple[str, ...],
    where: tuple[str, ...],
    labels: str | None,
    with_map: bool,
) -> Fit:
    corpus, language = (
        automatic.corpus,
        automatic.language or next(iter(revision.thesaurus.languages), ""),
    )
    labels, chosen = labels or language, in_slice(session, corpus, where)
    indexed, found = read_covered(session, revision, automatic, chosen)
    usage = usage_of(revision, found)
    coverage = coverage_of(usage.assignable, found)
    reading = reading_of(session, revision, automatic)
    terms, flags = terms_in(session, revision, corpus, reading, where)
    share = coverage_share(terms, flags)

    agreement, adds, misses = None, dict[int, Disagreement](), dict[int, Disagreement]()
    unmeasured = None
    if MANUAL in set_names(session, corpus):
        manual = read_set(session, revision, AnnotationSet(corpus, None)).concepts.take(indexed)
        try:
            if len(manual.values):
                stale = stale_warnings(session, automatic)
                agreement = _agreement(session, revision, automatic, where, version=stale)
        except NoUnseenDocumentsError as error:
            unmeasured = str(error)
        if agreement:
            unseen = ~training_documents(session, revision, automatic)[indexed]
            rows = np.flatnonzero(unseen & (manual.lengths > 0))
            sides = found.concepts.take(rows), manual.take(rows)
            adds, misses = _disagreements(revision, *sides, labels, limit)

    suitability, by_chance = usage.suitability(), usage.suitability_by_chance()
    misleading = misleading_labels(session, revision, automatic)
    overused = overused_concepts(usage, misleading, limit)
    underused = branch_findings(revision, usage, usage.branches(UNDERUSED, limit), labels)
    gaps = gaps_of(session, revision, corpus, reading, limit, where)
    values = surprise(usage.observed, usage.expected)
    shown = np.array([*overused, *adds, *misses], int)
    shown = np.flatnonzero(usage.own) if with_map else shown[usage.own[shown] > 0]
    evidence = gather_evidence(session, revision, automatic, shown, 2, chosen if where else None)
    frequent = concept_findings(revision, usage, overused, evidence, misleading, labels)
    return Fit(
        thesaurus=revision.name,
        corpus=corpus.name,
        language=language,
        concepts=len(revision.thesaurus),
        documents=len(found),
        annotations=len(found.scores),
        topic_coverage=share.value,
        topic_coverage_interval=(share.low, share.high),
        suitability=suitability,
        suitability_by_chance=by_chance,
        coverage=coverage,
        evaluation=agreement,
        overused=tuple(frequent),
        underused=tuple(underused),
        indexer_adds=tuple(replace(adds[node], evidence=evidence.get(node)) for node in adds),
        indexer_misses=tuple(replace(misses[node], evidence=evidence.get(node)) for node in misses),
        summary=(
            *in_words(share),
            *caveats(revision, terms, int(chosen.sum())),
            *_summary(automatic, usage.total / len(found), coverage, suitability, by_chance),
            *([unmeasured] if unmeasured else _agreement_in_words(agreement)),
        ),
        warnings=warnings,
        map=concept_map(revision, values, SURPRISE, usage, evidence, misleading, labels)
        if with_map
        else None,
        annotation_set=automatic.name,
        origin=str(automatic.origin),
        unmeasured=unmeasured,
        gaps=gaps,
        where=where,
        key_findings=key_findings(
            frequent, underused, [*misses.values()], gaps, coverage, share.value
        ),
    )


@derived
def _agreement(
    session: Session,
    revision: Revision,
    automatic: AnnotationSet,
    where: tuple[str, ...],
    *,
    version: object,
) -> Agreement:
    """It has figures for each document, so fits with lists of different lengths share one."""

    def evaluated(measure: str) -> Evaluation:
        return evaluate(
            session, automatic.name, measure=measure, where=where, thesaurus=revision.name
        )

    return Agreement(evaluated("exact"), evaluated("lin"))


def _disagreements(
    revision: Revision,
    found: Rows,
    manual: Rows,
    language: str,
    limit: int,
) -> tuple[dict[int, Disagreement], dict[int, Disagreement]]:
    """The concepts whose two counts are furthest from an even split, on either side."""
    automatic, wanted, both = (
        np.bincount(concepts, minlength=len(revision.thesaurus))
        for concepts in (found.values, manual.values, found.values[hits(found, manual)])
    )
    even = (automatic + wanted) / 2
    departure = signed_deviance(automatic * 1.0, even) - signed_deviance(wanted * 1.0, even)

    def side(sign: int) -> dict[int, Disagreement]:
        return {
            node: Disagreement(
                **vars(revision.concept(node, language)),
                automatic=int(automatic[node]),
                manual=int(wanted[node]),
                both=int(both[node]),
                evidence=None,
            )
            for node in np.argsort(-sign * departure, kind="stable")[:limit].tolist()
            if sign * departure[node] >= NOTABLE
        }

    return side(1), side(-1)


def _summary(
    source: AnnotationSet,
    per_document: float,
    coverage: Coverage,
    suitability: float,
    by_chance: float,
) -> Iterator[str]:
    givers = (
        "The thesaurus's labels" if source.origin.by_labels else f"The results in {source.name}"
    )
    bare = coverage.documents_without_concept
    rest = f"They give none to {counted(bare, 'document')} ({coverage.share_without_concept:.1%})."
    yield (
        f"{givers} give a document {per_document:.1f} concepts on "
        f"average. {rest if bare else 'Every document gets at least one.'}"
    )
    yield (
        f"The documents use {coverage.used:,} of the {counted(coverage.assignable, 'concept')} "
        f"that can be assigned ({coverage.share_used:.0%})."
    )
    yield (
        f"Suitability is {suitability:.2f} bits. It says only how unevenly the concepts are used: "
        f"even use would give {by_chance:.2f} on a corpus of this size."
    )


def _agreement_in_words(agreement: Agreement | None) -> Iterator[str]:
    if agreement is None:
        yield "The documents have no manual subjects, so precision and recall cannot be measured."
        return
    exact, lin = agreement.exact, agreement.lin
    yield (
        f"The indexer finds {exact.recall:.0%} of the manual subjects (recall), and "
        f"{exact.precision:.0%} of what it finds is a manual subject (precision). With "
        f"partial credit for closely related concepts (Lin), recall is {lin.recall:.0%} and "
        f"precision {lin.precision:.0%}."
    )
    if exact.training_documents:
        yield left_out_note(exact.training_documents)
