"""A treemap in two parts, so that a browser fetches the structure once and then only recolours."""

from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from skoscope.charts.map_data import layout_data, name_data, value_data
from skoscope.model.hierarchy import Hierarchy
from skoscope.service.fit.analysis_result import Analysis
from skoscope.service.fit.findings import figures_of, uris_and_labels
from skoscope.service.state.revision import Revision

_layouts: WeakKeyDictionary[Hierarchy, dict[str, Any]] = WeakKeyDictionary()
"""An edit that moves nothing keeps the hierarchy, and with it the layout."""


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
    def make() -> MapStructure:
        names = name_data(*uris_and_labels(revision, language), revision.ranks(language))
        if not (layout := _layouts.get(revision.hierarchy)):
            layout = _layouts[revision.hierarchy] = layout_data(revision.hierarchy)
        return MapStructure(revision.entry.number, **names, **layout)

    return revision.derived(("map", revision.language(language)), make)


def map_values(analysis: Analysis) -> MapValues:
    figures = figures_of(analysis.usage, analysis.occurrences)
    data = value_data(analysis.values, analysis.scale, figures)
    number = analysis.revision.entry.number
    return MapValues(number, analysis.title, **data, warnings=analysis.warnings)
