"""A treemap in two parts, so that a browser fetches the structure once and then only recolours."""

from dataclasses import dataclass
from typing import Any
from weakref import ref

from skoscope.charts.map_data import layout_data, name_data, value_data
from skoscope.model.hierarchy import Hierarchy
from skoscope.service.fit.analysis_result import Analysis
from skoscope.service.fit.findings import figures_of, uris_and_labels
from skoscope.service.state.cache import derived, inheritable, inherited
from skoscope.service.state.revision import Revision


@dataclass(frozen=True)
class MapStructure:
    """A node is a place in the lists. A virtual root comes last, and has no name and no rank."""

    revision: int
    root: int
    labels: list[str]
    ranks: list[int]
    namespace: str
    names: list[str | None]
    """What follows the namespace in each URI."""
    hyponyms: list[int]
    childCounts: list[int]
    children: list[int]
    shapes: list[float]
    boxes: str


@dataclass(frozen=True)
class MapValues:
    """For the nodes of the structure that has the same revision."""

    revision: int
    title: str
    scale: dict[str, str | bool | float]
    fills: list[str]
    inks: list[str]
    shades: list[int]
    values: list[float]
    figures: list[tuple[str, list[float]]]
    warnings: tuple[str, ...]


def map_structure(revision: Revision, language: str | None) -> MapStructure:
    return _structure(revision, revision.language(language))


@derived
def _structure(revision: Revision, language: str | None) -> MapStructure:
    names = name_data(*uris_and_labels(revision, language), revision.ranks(language))
    return MapStructure(revision.entry.number, **names, **_layout(revision)[1])


@inheritable
def _layout(revision: Revision) -> tuple[ref[Hierarchy], dict[str, Any]]:
    """An edit that moves nothing keeps the hierarchy, and with it the layout."""
    earlier = inherited(_layout, revision)
    if earlier and earlier[0]() is revision.hierarchy:
        return earlier
    return ref(revision.hierarchy), layout_data(revision.hierarchy)


def map_values(analysis: Analysis) -> MapValues:
    figures = figures_of(analysis.usage, analysis.occurrences)
    data = value_data(analysis.values, analysis.scale, figures)
    number = analysis.revision.entry.number
    return MapValues(number, analysis.title, **data, warnings=analysis.warnings)
