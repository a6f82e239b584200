"""Which of several thesauri fits a corpus best."""

from pathlib import Path
from typing import Annotated, Any, Literal

import pyarrow as pa
from fastapi import Query, Response
from pydantic import Field

from skoscope.model.thesaurus_ranking import ThesaurusRanking
from skoscope.service.fit.thesaurus_ranking import write_ranking_report
from skoscope.service.output_files import write_tables
from skoscope.service.workspace import Workspace
from skoscope.web.inputs.parameters import Body, Limit, Text
from skoscope.web.inputs.uploads import Uploaded, Uploads
from skoscope.web.responses.downloads import FILE, download
from skoscope.web.responses.messages import with_worded_warnings
from skoscope.web.responses.router import Router
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Seen

router = Router(prefix="/corpora/{corpus}/thesaurus-ranking", tags=["Analyses"], dependencies=HEAVY)

_UPLOAD = "upload:"
_MOST_THESAURI = 20


class Choosing(Body):
    thesauri: Annotated[tuple[Text, ...], Field(max_length=_MOST_THESAURI)] = ()
    """Each is NAME, NAME@REVISION, or upload:ID. By default, all that the workspace has."""
    language: Text | None = None
    """The documents' language, which is detected by default."""
    limit: Limit = 10
    """The number of example terms."""

    def arguments(self, workspace: Workspace, uploads: Uploads) -> dict[str, Any]:
        thesauri = [
            uploads.path(each.removeprefix(_UPLOAD)) if each.startswith(_UPLOAD) else each
            for each in self.thesauri or workspace.record.thesauri()
        ]
        return {"thesauri": thesauri, "language": self.language, "limit": self.limit}


class ChoosingToFile(Choosing):
    format: Literal["html", "csv"] = "html"


@router.get("")
def rank_thesauri(
    workspace: Seen, uploads: Uploaded, corpus: str, asked: Annotated[Choosing, Query()]
) -> ThesaurusRanking:
    """Thesauri by their topic coverage, with what each adds. Nothing is indexed or stored."""
    ranking = workspace.rank_thesauri(corpus=corpus, **asked.arguments(workspace, uploads))
    return with_worded_warnings(ranking, workspace.path)


@router.get("/export", **FILE)
def export_thesaurus_ranking(
    workspace: Seen, uploads: Uploaded, corpus: str, asked: Annotated[ChoosingToFile, Query()]
) -> Response:
    """The ranking as a report, or as a table."""

    def write(file: Path) -> None:
        ranking = rank_thesauri(workspace, uploads, corpus, asked)
        if asked.format == "html":
            write_ranking_report(ranking, file)
        else:
            write_tables([pa.Table.from_pylist(ranking.rows())], file)

    return download(f"thesauri for {corpus}", asked.format, write)
