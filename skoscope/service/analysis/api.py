"""These use cases as methods of the workspace."""

from skoscope.service.analysis import analysing, fit, statistics
from skoscope.service.session import Session


class Analyses(Session):
    analysis = analysing.analysis
    analyze = analysing.analyze
    fit_of = fit.fit_of
    stats = statistics.stats
    suitability = statistics.suitability
