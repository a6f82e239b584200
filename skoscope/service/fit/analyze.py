"""Listing the analyses, and running one by its name."""

from dataclasses import dataclass, replace
from typing import Any, Unpack

from skoscope.model.arrays import Indexes
from skoscope.model.concept_map import Scale
from skoscope.model.findings import Evidence, Finding
from skoscope.service.corpora.set_origins import stale_warnings
from skoscope.service.corpora.sets_of_a_thesaurus import revision_for
from skoscope.service.corpora.slices import in_slice
from skoscope.service.fit.analysis_kinds import KINDS, Empirical, Form, Structural, find_kind
from skoscope.service.fit.analysis_result import Among, Analysis
from skoscope.service.fit.misleading import misleading_labels
from skoscope.service.fit.samples import Selection, read_samples, require_known, usage_of
from skoscope.service.indexing.evidence import gather_evidence
from skoscope.service.state.session import Session

_TITLES_AND_DESCRIPTIONS = {
    "overused": (
        "Overused",
        "Concepts found far more often than expected, misleading labels first.",
    ),
    "underused": ("Underused", "Branches that the documents use far less than expected."),
    "surprise": ("Surprise", "How much rarer or more frequent each branch is than expected."),
    "ic-difference": ("IC difference", "The information content found, minus that expected."),
    "frequency": ("Frequency", "How often each concept or branch is given to a document."),
    "ic": ("Information content", "How rare each branch is in the documents."),
    "intrinsic-ic": ("Intrinsic IC", "How specific each concept is, by the size of its branch."),
    "depth": ("Depth", "How many levels lie above each concept."),
    "height": ("Height", "How many levels lie below each concept."),
    "hyponyms": ("Branch size", "How many concepts lie below each concept."),
    "ic-variance": ("IC variance", "Where a concept's children differ in how specific they are."),
    "height-variance": ("Height variance", "Where a concept's children differ in their height."),
    "ic-deviation": ("IC deviation", "Concepts more general or more specific than their siblings."),
    "height-deviation": ("Height deviation", "Branches flatter or taller than their siblings."),
}


@dataclass(frozen=True)
class AnalysisKind:
    name: str
    title: str
    description: str
    needs_set: bool
    """False for an analysis of the thesaurus alone."""
    options: tuple[str, ...]
    scale: Scale


def analysis_kinds() -> list[AnalysisKind]:
    return [
        AnalysisKind(
            name,
            *_TITLES_AND_DESCRIPTIONS[name],
            isinstance(kind, Empirical),
            kind.options,
            kind.scale,
        )
        for name, kind in KINDS.items()
    ]


def analysis(
    session: Session,
    name: str,
    *,
    occurrences: bool = False,
    cumulative: bool = False,
    log: bool = False,
    raw: bool = False,
    log_colours: bool | None = None,
    language: str | None = None,
    thesaurus: str | None = None,
    **selection: Unpack[Selection],
) -> Analysis:
    """A value for every concept, to be ranked, tabulated or drawn.

    `annotation_set` and `where` choose the annotations, and `reference` and `reference_where`
    what they are compared with. `language` is that of the labels. `log_colours` spreads a
    map's colours by the values' logarithm, as is the default for counts.
    """
    require_known(selection)
    form = Form(raw, cumulative, log)
    given = {**selection, **vars(form), "occurrences": occurrences, "annotation_set": None}
    kind = find_kind(name, [option for option in given if given[option]])
    variants = ["cumulative"] * cumulative + ["logarithm"] * log + ["raw"] * raw
    caption = kind.scale.name + (f" ({', '.join(variants)})" if variants else "")
    revision = revision_for(session, thesaurus, selection.get("annotation_set"))
    if log_colours is None:
        log_colours = kind.scale.logarithmic and not log
    scale = replace(kind.scale, name=caption, logarithmic=log_colours)
    is_list = isinstance(kind, Empirical) and kind.sign
    title = f"{_TITLES_AND_DESCRIPTIONS[name][0] if is_list else caption} in {revision.name}"
    if isinstance(kind, Structural):
        return Analysis(title, revision, kind.values(revision, form), scale, language)

    analysed, reference = read_samples(session, revision, selection)
    usage = usage_of(revision, analysed.annotations, reference, occurrences)
    result = Analysis(
        f"{title}: {analysed.name}" + (f" against {reference.name}" if reference else ""),
        revision,
        kind.values(usage, form),
        scale,
        language or analysed.source.language,
        usage,
        kind.sign,
        occurrences=occurrences,
        warnings=stale_warnings(session, analysed.source, (reference or analysed).source),
    )
    source, where = analysed.source, analysed.conditions

    def evidence(nodes: Indexes) -> dict[int, Evidence]:
        documents = in_slice(session, source.corpus, where) if where else None
        return gather_evidence(session, revision, source, nodes, documents=documents)

    return replace(
        result, evidence=evidence, misleading=lambda: misleading_labels(session, revision, source)
    )


def analyze(
    session: Session,
    name: str,
    *,
    limit: int = 20,
    among: Among = None,
    lowest: bool = False,
    **options: Any,
) -> list[Finding]:
    """An analysis's ranked list. The other options are those of `analysis`."""
    return analysis(session, name, **options).ranked(limit, among=among, lowest=lowest)
