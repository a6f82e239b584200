"""Exported tables that come back with changes."""

import tempfile
from pathlib import Path
from typing import Annotated

from fastapi import Depends, HTTPException, Query, Request

from skoscope.service.sheets.apply import AppliedSheet
from skoscope.web.inputs.parameters import Number, Text
from skoscope.web.inputs.uploads import FILE_BODY, file_name
from skoscope.web.responses.router import Router
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Calling, Proposing
from skoscope.web.settings import MAX_SHEET

router = Router(tags=["Editing"])


async def _content(_: Proposing, request: Request) -> bytes:
    """The caller's role is checked before anything is read."""
    return await request.body()


@router.post(
    "/thesauri/{thesaurus}/sheets",
    dependencies=[Depends(_content), *HEAVY],
    max_body_size=MAX_SHEET,
    openapi_extra=FILE_BODY,
)
def apply_sheet(
    workspace: Proposing,
    caller: Calling,
    content: Annotated[bytes, Depends(_content)],
    thesaurus: str,
    name: Annotated[str, Query(max_length=1_000, examples=["thesaurus.xlsx"])],
    sheet: Text | None = None,
    dry_run: bool = False,
    propose: bool = False,
    allow_duplicate: bool = False,
    reason: Text = "",
    based_on: Number | None = None,
) -> AppliedSheet:
    """Make the changes in an exported table, as one revision or as proposals.

    The body is the file itself, and the extension of its `name` says which format it has. A
    contributor must `propose`. A refusal has a line for each row that is wrong.
    """
    if caller.role != "editor" and not (propose or dry_run):
        raise HTTPException(403, "This token may only propose changes. Set propose=true.")
    with tempfile.TemporaryDirectory(prefix="skoscope-") as folder:
        path = Path(folder) / file_name(name)
        path.write_bytes(content)
        return workspace.apply_sheet(
            path,
            sheet=sheet,
            dry_run=dry_run,
            propose=propose,
            allow_duplicate=allow_duplicate,
            reason=reason,
            author=caller.name,
            based_on=based_on,
            languages=caller.languages,
            thesaurus=thesaurus,
        )
