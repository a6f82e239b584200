"""Groups of documents, and their combined fingerprints."""

from functools import partial
from typing import Annotated

from fastapi import Query, Response

from skoscope.service.clusters.document_groups import DocumentGroups
from skoscope.web.inputs.parameters import Body, Conditions, Limit, Seed, SetInPath, Text, Texts
from skoscope.web.responses.downloads import FILE, Format, report_or_table
from skoscope.web.responses.router import Router
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Seen

router = Router(prefix="/corpora/{corpus}/sets/{set}", tags=["Groups"], dependencies=HEAVY)


class Describing(Body):
    where: Conditions = ()
    concepts: Limit = 10
    """So many describe each group."""
    thesaurus: Text | None = None


class Grouping(Describing):
    by: Text | None = None
    """A metadata field, with a group for each of its values."""
    slices: Texts = ()
    """Conditions, with a group for each."""
    limit: Limit = 20


class GroupingToFile(Grouping):
    format: Format = "html"


class ClusteringToFile(Describing):
    clusters: Limit = 20
    seed: Seed = 0
    format: Format = "html"


@router.get("/groups")
def groups(workspace: Seen, name: SetInPath, asked: Annotated[Grouping, Query()]) -> DocumentGroups:
    """What each group of documents is about, and how alike the groups are."""
    return workspace.groups(name, **asked.given())


@router.get("/groups/export", **FILE)
def export_groups(
    workspace: Seen, name: SetInPath, asked: Annotated[GroupingToFile, Query()]
) -> Response:
    """The groups as a report, or their fingerprints as a table."""
    use_case = partial(workspace.groups, name, **asked.given("format"))
    return report_or_table(f"{name} groups", asked.format, use_case)


@router.get("/clusters/export", **FILE)
def export_clusters(
    workspace: Seen, name: SetInPath, asked: Annotated[ClusteringToFile, Query()]
) -> Response:
    """Clusters of documents as a report, or each document's cluster as a table."""
    use_case = partial(workspace.cluster_documents, name, **asked.given("format"))
    return report_or_table(f"{name} clusters", asked.format, use_case)
