"""The addresses of linked data, and its pages for people."""

import re
from typing import Any
from urllib.parse import quote, urlencode

from fastapi import HTTPException, Request

from skoscope.charts.page import render
from skoscope.model.syntaxes import SYNTAXES, Format
from skoscope.service.linked_data.datasets import Dataset
from skoscope.service.linked_data.page_entries import MAX_LISTED, Entry, Value
from skoscope.service.linked_data.void import dump_path
from skoscope.web.protocols.linked_data.namespaces import Bases

_ROOT = re.compile(r"https?://([\w.-]+|\[[0-9A-Fa-f:.]+\])(:\d+)?")
_WEB = re.compile("https?://", re.IGNORECASE)


PAGE = Format("html", "HTML", "text/html")


def root_of(request: Request) -> str:
    """The service's address, with no slash at its end."""
    root: str = (request.app.state.settings.url or str(request.base_url)).rstrip("/")
    if not _ROOT.fullmatch(root):
        raise HTTPException(400, "The Host header names no host.")
    return root


def path_to(request: Request, uri: str, **choices: str | None) -> str:
    """Where a URI is answered: at its own path if that is under a base."""
    bases: Bases = request.app.state.settings.bases
    path = bases.path_of(uri)
    query = ({} if path else {"uri": uri}) | {key: value for key, value in choices.items() if value}
    return quote(path or "/data", "/%:@!$&'()*+,;=") + (f"?{urlencode(query)}" if query else "")


def resource_page(request: Request, entry: Entry, is_concept: bool) -> str:
    chosen = {key: request.query_params.get(key) for key in ("thesaurus", "language")}

    def link(value: Value) -> str | None:
        if value.uri and value.thesaurus:
            other = {"thesaurus": chosen["thesaurus"] and value.thesaurus}
            return path_to(request, value.uri, **chosen | other)
        return value.uri if value.uri and _WEB.match(value.uri) else None

    concept = urlencode({"thesaurus": entry.thesaurus, "uri": entry.uri})
    return _page(
        "resource.html",
        entry=entry,
        link=link,
        most=MAX_LISTED,
        here=lambda **changed: path_to(request, entry.uri, **chosen | changed),
        workbench=is_concept and f"/#/concept?{concept}",
    )


def datasets_page(request: Request, datasets: list[Dataset]) -> str:
    several = len(datasets) > 1
    return _page(
        "datasets.html",
        datasets=datasets,
        dump_path=dump_path,
        path_to=lambda uri, name: path_to(request, uri, thesaurus=name if several else None),
        here=lambda format: f"/data?format={format}",
    )


def _page(template: str, **context: Any) -> str:
    return render(template, formats=SYNTAXES, **context)
