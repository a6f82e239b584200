"""From nodes and their values to what users see: list entries and a concept map."""

from collections.abc import Mapping
from dataclasses import replace

from skoscope.measures.usage import Usage, surprise
from skoscope.model.arrays import Indexes, Scores
from skoscope.model.concept_map import ConceptMap, Scale
from skoscope.model.findings import Evidence, Finding, Misleading
from skoscope.service.state.revision import Revision


def concept_findings(
    revision: Revision,
    usage: Usage,
    nodes: Indexes,
    evidence: Mapping[int, Evidence],
    misleading: Mapping[int, Misleading],
    language: str | None,
) -> list[Finding]:
    found = _findings(revision, nodes, usage.own, usage.own_expected, evidence, language)
    pairs = zip(nodes.tolist(), found, strict=True)
    return [replace(finding, misleading=misleading.get(node)) for node, finding in pairs]


def branch_findings(
    revision: Revision, usage: Usage, nodes: Indexes, language: str | None
) -> list[Finding]:
    return _findings(revision, nodes, usage.observed, usage.expected, {}, language)


def figures_of(usage: Usage | None, occurrences: bool) -> dict[str, Scores]:
    """The numbers behind a map's colours, by their captions."""
    if not usage:
        return {}
    own = "Occurrences of this concept" if occurrences else "Documents with this concept"
    branch = f"{'Occurrences' if occurrences else 'Annotations'} in this branch"
    return {
        own: usage.own,
        "Expected for this concept": usage.own_expected,
        branch: usage.observed,
        "Expected in this branch": usage.expected,
    }


def uris_and_labels(revision: Revision, language: str | None) -> tuple[list[str], list[str]]:
    """Of a map's nodes. A virtual root has no URI, and is named after the thesaurus."""
    virtual = len(revision.hierarchy) - revision.hierarchy.concepts
    uris = revision.thesaurus.uris.to_pylist() + [""] * virtual
    return uris, revision.captions(language).to_pylist() + [revision.name] * virtual


def concept_map(
    revision: Revision,
    values: Scores,
    scale: Scale,
    usage: Usage | None,
    evidence: dict[int, Evidence],
    misleading: dict[int, Misleading],
    language: str | None,
    occurrences: bool = False,
) -> ConceptMap:
    hierarchy = revision.hierarchy
    uris, labels = uris_and_labels(revision, language)
    return ConceptMap(
        hierarchy,
        uris=uris,
        labels=labels,
        order=revision.thesaurus.in_order(range(hierarchy.concepts), revision.captions(language)),
        values=values,
        scale=scale,
        figures=figures_of(usage, occurrences),
        evidence=evidence,
        misleading=misleading,
    )


def _findings(
    revision: Revision,
    nodes: Indexes,
    observed: Scores,
    expected: Scores,
    evidence: Mapping[int, Evidence],
    language: str | None,
) -> list[Finding]:
    values = surprise(observed[nodes], expected[nodes])
    return [
        Finding(
            **vars(revision.concept(node, language)),
            value=value,
            observed=round(observed[node]),
            expected=float(expected[node]),
            evidence=evidence.get(node),
        )
        for node, value in zip(nodes.tolist(), values.tolist(), strict=True)
    ]
