"""A thesaurus's quality findings by check, and as a file."""

from pathlib import Path

import pyarrow as pa
from fastapi import Response

from skoscope.model.checks import CheckFinding
from skoscope.model.records import flattened, plain
from skoscope.service.checks.overview import Overview, overview
from skoscope.service.output_files import write_tables
from skoscope.web.inputs.parameters import Text
from skoscope.web.responses.downloads import FILE, download
from skoscope.web.responses.router import Router
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Seen

router = Router(prefix="/thesauri/{thesaurus}/check", tags=["Quality"], dependencies=HEAVY)


@router.get("/overview")
def check_overview(workspace: Seen, thesaurus: str, corpus: Text | None = None) -> Overview:
    """Each check that finds something, with its first 200 findings and 10 concepts of each."""
    return overview(workspace, thesaurus, corpus)


@router.get("/export", **FILE)
def export_findings(
    workspace: Seen, thesaurus: str, corpus: Text | None = None, only: Text | None = None
) -> Response:
    """The findings as CSV: all, or those of one check or severity."""

    def write(file: Path) -> None:
        found = workspace.check(thesaurus=thesaurus, corpus=corpus, only=only or ()).findings
        rows = [flattened(plain(finding)) for finding in found]
        columns = {name: [row[name] for row in rows] for name in CheckFinding.__annotations__}
        write_tables([pa.table(columns)], file)

    return download(f"{thesaurus} findings", "csv", write)
