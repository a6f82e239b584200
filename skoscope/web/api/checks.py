"""The quality of a thesaurus."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import pyarrow as pa
from fastapi import Depends, Query, Response
from pydantic import Field

from skoscope.model.checked import Checked
from skoscope.model.checks import FINDING_COLUMNS, CheckFinding, IntendedFinding
from skoscope.model.records import flattened, plain
from skoscope.service.checks.overview import Overview, full_check, overview
from skoscope.service.output_files import write_tables
from skoscope.web.inputs.parameters import Body, Language, Text, Texts
from skoscope.web.inputs.uploads import Uploaded
from skoscope.web.responses.downloads import FILE, download
from skoscope.web.responses.messages import with_worded_warnings
from skoscope.web.responses.router import Page, Paging, Router, Window
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Calling, Editable, Private, Seen

router = Router(tags=["Quality"], dependencies=HEAVY)


async def _checks(
    corpus: Text | None = None, only: Texts = (), skip: Texts = (), language: Language = None
) -> dict[str, Any]:
    return {"corpus": corpus, "only": only, "skip": skip, "language": language}


Checks = Annotated[dict[str, Any], Depends(_checks)]


@dataclass(frozen=True, kw_only=True)
class CheckedPage(Checked):
    """`findings` is one page. The other fields count all."""

    findings: tuple[CheckFinding, ...]  # type: ignore[assignment]
    offset: int
    total: int


def _page(checked: Checked, window: Window, folder: Path) -> CheckedPage:
    page = window.of(checked.findings)
    part = dict(vars(with_worded_warnings(checked, folder)))
    part["findings"] = tuple(page.items)
    return CheckedPage(**part, offset=page.offset, total=len(checked.findings))


@router.get("/thesauri/{thesaurus}/check")
def check(workspace: Seen, thesaurus: str, checks: Checks, window: Paging) -> CheckedPage:
    """A thesaurus's quality findings, the gravest first.

    `corpus` orders them by the documents that they touch. `only` and `skip` take checks' names
    or severities.
    """
    if checks["only"] or checks["skip"]:
        return _page(workspace.check(thesaurus=thesaurus, **checks), window, workspace.path)
    checked = full_check(workspace, thesaurus, checks["corpus"], checks["language"])
    return _page(checked, window, workspace.path)


@router.get("/uploads/{id}/check")
def check_upload(
    workspace: Private, uploads: Uploaded, id: str, checks: Checks, window: Paging
) -> CheckedPage:
    """The quality findings in an uploaded file, which is not loaded."""
    return _page(workspace.check(uploads.path(id), **checks), window, workspace.path)


@router.get("/thesauri/{thesaurus}/check/overview")
def check_overview(
    workspace: Seen,
    thesaurus: str,
    corpus: Text | None = None,
    offset: Annotated[int, Query(ge=0, le=10_000_000)] = 0,
    language: Language = None,
) -> Overview:
    """Each check that finds something: 200 findings from `offset` on, with 10 concepts each."""
    return overview(workspace, thesaurus, corpus, offset, language)


class Marking(Body):
    findings: list[Text] = Field(min_length=1, max_length=10_000)
    """Their ids."""
    reason: Text


@router.post("/thesauri/{thesaurus}/check/intended")
def mark_intended(
    workspace: Editable, caller: Calling, thesaurus: str, body: Marking
) -> Page[IntendedFinding]:
    """Mark findings as intended. They are then listed apart, and are no errors."""
    marked = workspace.mark_intended(
        *body.findings, reason=body.reason, author=caller.name, thesaurus=thesaurus
    )
    return Page(marked, 0, len(marked))


@router.delete("/thesauri/{thesaurus}/check/intended/{finding}", status_code=204)
def unmark_intended(workspace: Editable, thesaurus: str, finding: str) -> None:
    """Take the mark back, so that the finding counts again."""
    workspace.unmark_intended(finding, thesaurus=thesaurus)


@router.get("/thesauri/{thesaurus}/check/export", **FILE)
def export_findings(
    workspace: Seen,
    thesaurus: str,
    corpus: Text | None = None,
    only: Text | None = None,
    language: Language = None,
) -> Response:
    """The findings as CSV: all, or those of one check or severity."""

    def write(file: Path) -> None:
        found = workspace.check(
            thesaurus=thesaurus, corpus=corpus, only=only or (), language=language
        ).findings
        rows = [flattened(plain(finding)) for finding in found]
        columns = {name: [row[name] for row in rows] for name in FINDING_COLUMNS}
        write_tables([pa.table(columns)], file)

    return download(f"{thesaurus} findings", "csv", write)
