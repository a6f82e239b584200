"""Comparing two thesauri or classifications, and two releases of one thesaurus."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import Query, Response
from pydantic import Field

from skoscope.model.comparison import Comparison
from skoscope.model.difference import Difference
from skoscope.service.output_files import write_tables
from skoscope.web.inputs.parameters import Body, Limit, Text
from skoscope.web.inputs.uploads import Uploaded, Uploads
from skoscope.web.responses.downloads import FILE, Format, download, report_or_table
from skoscope.web.responses.messages import with_worded_warnings
from skoscope.web.responses.router import Router
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Seen
from skoscope.web.settings import MAX_PAGE

router = Router(tags=["Comparing"], dependencies=HEAVY)

_UPLOAD = "upload:"

Entries = Annotated[tuple[Text, ...], Field(max_length=MAX_PAGE)]


class Sides(Body):
    first: Text
    """NAME, NAME@REVISION, or upload:ID."""
    second: Text
    mappings: Text | None = None
    """upload:ID, of a file that says which URI is which."""
    language: Text | None = None

    def arguments(self, uploads: Uploads, *but: str) -> dict[str, Any]:
        """With the uploads' files in place of their ids, and without what was left empty."""
        given = {key: value for key, value in self.given(*but).items() if value not in (None, ())}
        for key in given.keys() & {"first", "second", "corpus", "mappings", "translations"}:
            if given[key].startswith(_UPLOAD) or key == "mappings":
                given[key] = uploads.path(given[key].removeprefix(_UPLOAD))
        return given


class Comparing(Sides):
    classes: Text = "siblings"
    align: Literal["uri", "mappings", "label"] | None = None
    translations: Text | None = None
    """A bilingual thesaurus's name, or upload:ID."""
    terms: Entries = ()
    queries: Entries = ()
    limit: Limit = 20
    shared_first: bool = False
    """`terms` then has only those that differ, and first those that are on both sides."""


class ComparingByPage(Comparing):
    offset: int = Field(0, ge=0, le=10_000_000)
    """Where `terms` begins."""


class ComparingToFile(Comparing):
    format: Format = "html"


class Diffing(Sides):
    corpus: Text | None = None
    """CORPUS, CORPUS/SET or upload:ID, whose subjects are of the first release."""
    limit: Limit = 10
    """The number of local deviations."""


class DiffingByPage(Diffing):
    offset: int = Field(0, ge=0, le=10_000_000)
    entries: Limit = MAX_PAGE
    """So many of each list of changes, of `affected` and of `to_review`, from `offset` on.

    The `limit` local deviations begin there too.
    """


class DiffingToFile(Diffing):
    format: Format = "html"
    table: Literal["changes", "reassignments"] = "changes"


@dataclass(frozen=True)
class DifferencePage(Difference):
    totals: dict[str, int]
    """The whole length of each list that comes in pages."""


@router.get("/compare")
def compare(
    workspace: Seen, uploads: Uploaded, asked: Annotated[ComparingByPage, Query()]
) -> Comparison:
    """How alike two thesauri or clusterings are, and where they differ most."""
    end = asked.offset + asked.limit
    arguments = asked.arguments(uploads, "shared_first", "offset", "limit")
    found = workspace.compare(**arguments, limit=end)
    terms = [*found.regrouped, *found.one_sided] if asked.shared_first else found.terms
    found = replace(
        found,
        terms=terms[asked.offset : end],
        regrouped=found.regrouped[asked.offset :],
        one_sided=found.one_sided[asked.offset :],
    )
    return with_worded_warnings(found, workspace.path)


@router.get("/compare/export", **FILE)
def export_comparison(
    workspace: Seen, uploads: Uploaded, asked: Annotated[ComparingToFile, Query()]
) -> Response:
    """A comparison as a report, or as a table of all terms."""
    use_case = partial(workspace.compare, **asked.arguments(uploads, "format", "shared_first"))
    return report_or_table("comparison", asked.format, use_case)


@router.get("/diff")
def diff(
    workspace: Seen, uploads: Uploaded, asked: Annotated[DiffingByPage, Query()]
) -> DifferencePage:
    """What changed between two releases: concepts, labels, notes, links, notations and groups."""
    arguments = asked.arguments(uploads, "offset", "entries", "limit")
    found = workspace.diff(**arguments, limit=asked.offset + asked.limit)
    lists: dict[str, Any] = {
        **found.lists,
        "affected": found.affected,
        "to_review": found.to_review,
    }
    pages = {name: each[asked.offset :][: asked.entries] for name, each in lists.items()}
    totals = {name: len(each) for name, each in lists.items()}
    pages["deviations"], totals["deviations"] = found.deviations[asked.offset :], found.deviating
    page = DifferencePage(**vars(found) | pages, totals=totals)
    return with_worded_warnings(page, workspace.path)


@router.get("/diff/export", **FILE)
def export_difference(
    workspace: Seen, uploads: Uploaded, asked: Annotated[DiffingToFile, Query()]
) -> Response:
    """A difference as a report, or as a table of changes or of reassignments."""
    arguments = asked.arguments(uploads, "format", "table")

    def write(file: Path) -> None:
        if asked.format == "html":
            workspace.diff(**arguments, report=file)
        else:
            found = workspace.diff(**arguments)
            table = found.changes() if asked.table == "changes" else found.reassignments()
            write_tables([table], file)

    return download(asked.table, asked.format, write)
