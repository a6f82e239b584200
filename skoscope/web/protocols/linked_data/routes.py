"""Linked data: URIs that resolve, dumps, and their description in VoID."""

from urllib.parse import unquote

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import StreamingResponse
from starlette.concurrency import run_in_threadpool
from starlette.types import Receive, Scope, Send

from skoscope.model.syntaxes import ENDINGS, SYNTAXES, Format
from skoscope.model.wording import listed
from skoscope.service.linked_data import void
from skoscope.service.linked_data.datasets import datasets
from skoscope.service.linked_data.dumps import dump
from skoscope.service.linked_data.page_entries import entry_of
from skoscope.service.linked_data.rdf_documents import document, is_whole_thesaurus, serialized
from skoscope.service.linked_data.uri_owners import has_concept, holder_of
from skoscope.service.state.revision import Revision
from skoscope.service.views import Served
from skoscope.web.inputs.parameters import Text
from skoscope.web.protocols.linked_data.pages import (
    PAGE,
    datasets_page,
    path_to,
    resource_page,
    root_of,
)
from skoscope.web.responses.content_negotiation import VARY, not_acceptable, preferred
from skoscope.web.responses.router import Tagged, already_has
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Seen, view_of

router = APIRouter()

_READING = ["GET", "HEAD"]
_BY_ENDING = {format.ending: format for format in (*SYNTAXES, PAGE)}
_BY_TYPE = {format.media_type: format for format in _BY_ENDING.values()} | {
    media_type: _BY_ENDING[ending] for media_type, ending in ENDINGS.items()
}


@router.api_route("/data", methods=_READING)
def data(request: Request, view: Seen, uri: Text | None = None) -> Response:
    if uri is None:
        return description(request, view)
    uri = uri.strip()
    return _resolved(request, view, [uri, unquote(uri)])


@router.api_route("/.well-known/void", methods=_READING)
def description(request: Request, view: Seen) -> Response:
    format, found = _format(request), datasets(view)
    if format is PAGE:
        body = datasets_page(request, found).encode()
    else:
        body = serialized(void.void(found, root_of(request)), void.PREFIXES, format.ending)
    return _answer(body, format, f"/data?format={format.ending}")


@router.api_route("/data/{file}", methods=_READING, dependencies=HEAVY)
def download(request: Request, view: Seen, file: str, revision: Text | None = None) -> Response:
    thesaurus, _, ending = file.removesuffix(".gz").rpartition(".")
    if not thesaurus or (format := _BY_ENDING.get(ending, PAGE)) is PAGE:
        raise HTTPException(404, "Name a thesaurus and end in .ttl, .jsonld, .rdf or .nt.")
    return _dump(request, view, view.revision(thesaurus, revision), format, file.endswith(".gz"))


async def under_a_base(scope: Scope, receive: Receive, send: Send) -> None:
    """For the paths that no route takes, so that a base never hides one."""
    request = Request(scope)
    if not (sites := request.app.state.settings.bases.sites_at(scope["path"])):
        raise HTTPException(404)
    if request.method not in _READING:
        raise HTTPException(405, headers={"Allow": ", ".join(_READING)})
    paths = scope["raw_path"].decode("latin-1"), scope["path"]
    uris = [site + path for site in sites for path in paths]
    response = await run_in_threadpool(_resolved, request, view_of(request), uris)
    await response(scope, receive, send)


def _resolved(request: Request, view: Served, spellings: list[str]) -> Response:
    thesaurus, language = map(request.query_params.get, ("thesaurus", "language"))
    revision, uri = holder_of(view, spellings, thesaurus)
    if (format := _format(request)) is PAGE:
        entry = entry_of(view, revision, uri, language)
        body = resource_page(request, entry, has_concept(revision, uri)).encode()
    elif is_whole_thesaurus(view, revision, uri):
        return _dump(request, view, revision, format, packed=False)
    else:
        root = root_of(request)
        statements = document(view, revision, uri, lambda other: root + path_to(request, other))
        body = serialized(statements, revision.entry.prefixes, format.ending)
    chosen = {"thesaurus": thesaurus, "language": language, "format": format.ending}
    return _answer(body, format, path_to(request, uri, **chosen))


def _format(request: Request) -> Format:
    if ending := request.query_params.get("format"):
        if ending not in _BY_ENDING:
            raise HTTPException(400, f"The `format` must be {listed([*_BY_ENDING], 5, 'or')}.")
        return _BY_ENDING[ending]
    if not (media_type := preferred(request, _BY_TYPE)):
        raise not_acceptable(_BY_TYPE)
    return _BY_TYPE[media_type]


def _answer(body: bytes, format: Format, location: str) -> Response:
    return Tagged(body, 200, VARY | {"Content-Location": location}, format.media_type)


def _dump(
    request: Request, view: Served, revision: Revision, format: Format, packed: bool
) -> Response:
    found = dump(view, revision, format.ending)
    size = len(found.packed) if packed else found.size
    headers = VARY | {"ETag": f'"{revision.entry.number}-{size:x}-{found.checksum}"'}
    if already_has(request.scope, headers["ETag"].encode()):
        return Response(status_code=304, headers=headers)
    pieces = found.pieces(packed) if request.method == "GET" else ()
    media_type = "application/gzip" if packed else format.media_type
    return StreamingResponse(pieces, 200, headers | {"Content-Length": str(size)}, media_type)
