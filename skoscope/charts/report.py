"""The report on a fit, and the page for one analysis."""

from skoscope.charts.map_data import map_data
from skoscope.charts.page import render_page
from skoscope.charts.scatter import STEPS, dots
from skoscope.model.concept_map import ConceptMap
from skoscope.model.fit import WELL_MATCHED, Fit

_SHEETS = ["page.css", "explorer.css", "report.css"]


def fit_report(fit: Fit) -> str:
    """One HTML page, to be saved as UTF-8, that opens offline and loads nothing."""
    assert fit.map
    return render_page(
        "fit.html",
        module="report.js",
        sheets=_SHEETS,
        fit=fit,
        well_matched=WELL_MATCHED,
        map_data=map_data(fit.map),
        nodes={uri: node for node, uri in enumerate(fit.map.uris)},
        dots=dots,
        steps=STEPS,
    )


def map_page(concept_map: ConceptMap, title: str) -> str:
    """A page of the same kind that holds one treemap alone."""
    return render_page(
        "map.html", module="report.js", sheets=_SHEETS, title=title, map_data=map_data(concept_map)
    )
