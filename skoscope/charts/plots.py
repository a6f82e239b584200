"""The plots that a notebook shows with a result."""

from skoscope.charts.groups import groups_plot
from skoscope.charts.picture import map_svg
from skoscope.charts.scatter import scatter_plot
from skoscope.charts.sweep import sweep_plot
from skoscope.model.evaluation import Evaluation
from skoscope.model.fit import Fit
from skoscope.model.groups import Grouping
from skoscope.model.sweep import Sweep


def plots_of(result: object) -> dict[str, str]:
    """SVG pictures, by their captions."""
    match result:
        case Fit():
            return _map_of(result) | plots_of(result.evaluation and result.evaluation.exact)
        case Evaluation():
            return {"Precision and recall of each document": scatter_plot(result)}
        case Sweep():
            return {"How the classes change with the threshold": sweep_plot(result)}
        case Grouping() if result.groups:
            return {"Map of the groups": groups_plot(result)}
    draw = getattr(result, "_repr_svg_", None)
    return {"Map of the thesaurus": draw()} if draw else {}


def _map_of(fit: Fit) -> dict[str, str]:
    title = f"The use of {fit.thesaurus} in {fit.corpus}"
    return {title: map_svg(fit.map, title, fit.map.hierarchy.root)} if fit.map else {}
