"""The report on what changed between two releases."""

from skoscope.charts.comparison import SHEETS
from skoscope.charts.map_data import map_data
from skoscope.charts.page import render_page
from skoscope.model.concept_map import ConceptMap
from skoscope.model.difference import Difference
from skoscope.model.release_changes import TITLES

_ROWS = 1_000


def difference_report(difference: Difference, drawn: ConceptMap, nodes: dict[str, int]) -> str:
    """One HTML page that loads nothing. `nodes` has each concept's place by its earlier URI."""
    return render_page(
        "difference.html",
        module="report.js",
        sheets=[*SHEETS, "difference.css"],
        difference=difference,
        map_data=map_data(drawn),
        earlier_nodes=nodes,
        nodes={uri: node for node, uri in enumerate(drawn.uris)},
        titles=TITLES,
        most=_ROWS,
    )
