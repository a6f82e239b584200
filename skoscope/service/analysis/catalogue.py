"""The analyses in words, for those who have to choose one."""

from dataclasses import dataclass

from skoscope.model.concept_map import Scale
from skoscope.service.analysis.kinds import KINDS, Empirical

_WORDS = {
    "overused": ("Overused", "Concepts assigned far more often than expected, such as homonyms."),
    "underused": ("Underused", "Branches that the documents use far less than expected."),
    "surprise": ("Surprise", "How much rarer or more frequent each branch is than expected."),
    "ic-difference": ("IC difference", "Each concept's information content less the expected one."),
    "frequency": ("Frequency", "How many documents have each concept."),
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
        AnalysisKind(name, *_WORDS[name], isinstance(kind, Empirical), kind.options, kind.scale)
        for name, kind in KINDS.items()
    ]
