"""The report that ranks several thesauri for one corpus."""

from skoscope.charts.page import render_page
from skoscope.model.thesaurus_ranking import ThesaurusRanking


def ranking_report(ranking: ThesaurusRanking) -> str:
    """One HTML page, to be saved as UTF-8, that opens offline and loads nothing."""
    sheets = ["page.css", "report.css", "thesaurus-ranking.css"]
    return render_page("thesaurus_ranking.html", module="still.js", sheets=sheets, ranking=ranking)
