"""The notes of a release."""

from functools import partial
from typing import Literal

from fastapi import Response

from skoscope.model.release_notes import ReleaseNotes
from skoscope.web.inputs.parameters import Text
from skoscope.web.responses.downloads import FILE, download
from skoscope.web.responses.router import Router
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Private

router = Router(tags=["Comparing"], dependencies=HEAVY)


@router.get("/thesauri/{thesaurus}/release-notes")
def release_notes(
    workspace: Private,
    thesaurus: str,
    release: Text | None = None,
    since: Text | None = None,
    language: Text | None = None,
) -> ReleaseNotes:
    """What changed in a release, by default the latest, since the release before."""
    return workspace.release_notes(release, since=since, language=language, thesaurus=thesaurus)


@router.get("/thesauri/{thesaurus}/release-notes/export", **FILE)
def export_release_notes(
    workspace: Private,
    thesaurus: str,
    release: Text | None = None,
    since: Text | None = None,
    language: Text | None = None,
    format: Literal["md", "html"] = "html",
) -> Response:
    """A release's notes as a page or as Markdown, ready to publish."""
    write = partial(
        workspace.release_notes, release, since=since, language=language, thesaurus=thesaurus
    )
    return download(f"{thesaurus}-release-notes", format, lambda file: write(out=file))
