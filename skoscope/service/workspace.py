"""The public Python API: each use case as a method of the workspace."""

from typing import Any

from skoscope.model.fit import Fit
from skoscope.model.settings import Neo4jSettings
from skoscope.service import backup, fitting, status, tokens
from skoscope.service.advice.api import Advice
from skoscope.service.analysis.api import Analyses
from skoscope.service.checking.api import Checks
from skoscope.service.clustering.api import Clusterings
from skoscope.service.comparison.api import Comparisons
from skoscope.service.corpora.api import Corpora
from skoscope.service.differences.api import Differences
from skoscope.service.editing.api import Editing
from skoscope.service.evaluation.api import Evaluations
from skoscope.service.exporting.api import Exports
from skoscope.service.grouping.api import Groupings
from skoscope.service.history.api import Histories
from skoscope.service.indexing.api import Indexing
from skoscope.service.output import write_tables
from skoscope.service.preview.api import Previews
from skoscope.service.querying.api import Queries
from skoscope.service.relevance.api import Relevance
from skoscope.service.searching.api import Searches
from skoscope.service.session import Location
from skoscope.service.similarity.api import Similarities
from skoscope.service.thesauri.api import Thesauri
from skoscope.service.thesauri.loading import Origin
from skoscope.service.training.api import Training

__all__ = ["Neo4jSettings", "Workspace", "fit", "load", "write_tables"]


class Workspace(
    Thesauri,
    Corpora,
    Indexing,
    Similarities,
    Evaluations,
    Analyses,
    Exports,
    Checks,
    Training,
    Editing,
    Comparisons,
    Clusterings,
    Differences,
    Searches,
    Groupings,
    Relevance,
    Histories,
    Previews,
    Advice,
    Queries,
):
    """A folder of thesauri, corpora and annotation sets."""

    fit = fitting.fit
    demo = fitting.demo
    status = status.status
    backup = backup.backup
    add_token = tokens.add_token
    remove_token = tokens.remove_token
    tokens = tokens.tokens


def load(*files: Origin) -> Workspace:
    """A temporary workspace that holds this thesaurus."""
    workspace = Workspace()
    workspace.load(*files)
    return workspace


def fit(
    thesaurus: Location,
    corpus: Location,
    **options: Any,
) -> Fit:
    """How well the thesaurus in one file fits the documents in another. See `Workspace.fit`."""
    with Workspace() as workspace:
        return workspace.fit(thesaurus, corpus, **options)
