"""One thesaurus's endpoint: its manifest, and the services that this names."""

import re
from importlib.metadata import version
from typing import Annotated
from urllib.parse import quote, unquote, urlencode

from fastapi import Query, Request, Response
from fastapi.responses import RedirectResponse

from skoscope.errors import InputError, NotFoundError
from skoscope.service.lookup import reconciliation
from skoscope.service.lookup.concept_details import ConceptDetails
from skoscope.service.lookup.schemes_and_groups import CONCEPT, arrangement
from skoscope.web.inputs.parameters import Limit, Text
from skoscope.web.protocols.adapter import AdaptedRoute, Fields
from skoscope.web.protocols.linked_data.pages import root_of
from skoscope.web.protocols.reconciliation import extension, preview, queries
from skoscope.web.protocols.reconciliation.entities import ANY_CONCEPT, Endpoint, Json
from skoscope.web.responses.router import Router, answer
from skoscope.web.security.request_limits import HEAVY
from skoscope.web.security.roles import Seen
from skoscope.web.settings import MAX_PAGE

routes = Router(route_class=AdaptedRoute)

_PAGE = 10
_TO_ESCAPE = re.compile(r"[^\w.~-]")
Cursor = Annotated[int, Query(ge=0, le=MAX_PAGE)]


@routes.api_route("", methods=["GET", "POST"], dependencies=HEAVY)
@routes.api_route("/", methods=["GET", "POST"], dependencies=HEAVY)
def service(_: Seen, request: Request, fields: Fields) -> Response:
    endpoint = Endpoint(request)
    if "queries" in fields:
        return answer(queries.results(endpoint, fields["queries"]))
    if "extend" in fields:
        return answer(extension.extended(endpoint, fields["extend"]))
    if request.method == "POST":
        raise InputError("The form has neither `queries` nor `extend`. Give one of them.")
    return answer(_manifest(endpoint, root_of(request)))


def _manifest(endpoint: Endpoint, root: str) -> Json:
    revision, language = endpoint.revision, endpoint.language
    names = [revision.name, language] if language else [revision.name]
    own = "/".join([root, "reconcile", *(quote(name, safe="") for name in names)])
    # OpenRefine escapes a template after filling it in, so letters such as ö are left to it.
    lightly = (_TO_ESCAPE.sub(lambda mark: quote(mark[0], safe=""), name) for name in names)
    template = "/".join([root, "reconcile", *lightly])
    title = arrangement(endpoint.workspace, revision).name(language)
    return {
        "versions": ["0.2"],
        "name": f"{title} ({language})" if language else title,
        "identifierSpace": endpoint.namespace or own,
        "schemaSpace": CONCEPT,
        "serviceVersion": version("skoscope"),
        "defaultTypes": [ANY_CONCEPT],
        "batchSize": queries.MAX_QUERIES,
        "view": {"url": template + "/view?id={{id}}"},
        "preview": {
            "url": template + "/preview?id={{id}}",
            "width": preview.WIDTH,
            "height": preview.HEIGHT,
        },
        "suggest": {
            kind: {"service_url": own, "service_path": f"/suggest/{kind}"}
            for kind in ("entity", "type", "property")
        },
        "extend": {
            "propose_properties": {"service_url": own, "service_path": "/properties"},
            "property_settings": extension.SETTINGS,
        },
    }


@routes.get("/preview")
def preview_of(_: Seen, request: Request, id: Text) -> Response:
    endpoint = Endpoint(request)
    return preview.preview_page(_concept(endpoint, request, id), endpoint.shown_language)


@routes.get("/view")
def view(_: Seen, request: Request, id: Text) -> Response:
    endpoint = Endpoint(request)
    query = {"thesaurus": endpoint.revision.name, "uri": _concept(endpoint, request, id).uri}
    query |= {"language": endpoint.language} if endpoint.language else {}
    return RedirectResponse(f"/data?{urlencode(query)}", 303)


def _concept(endpoint: Endpoint, request: Request, id: str) -> ConceptDetails:
    """OpenRefine leaves `&` and `+` in an id as they are, so the whole query is tried first."""
    whole = request.scope["query_string"].decode("latin-1").removeprefix("id=")
    if not (concept := endpoint.details(unquote(whole)) or endpoint.details(id)):
        raise NotFoundError(f'No concept has the id "{id}". Reconcile the cell again.')
    return concept


@routes.get("/suggest/entity")
def suggest_entity(_: Seen, request: Request, prefix: Text = "", cursor: Cursor = 0) -> Response:
    endpoint = Endpoint(request)
    found = [endpoint.entity(uri) for uri in _completed(endpoint, prefix, cursor + _PAGE)]
    return _page([{**_named(entity), "notable": entity["type"]} for entity in found], cursor)


@routes.get("/suggest/type")
def suggest_type(_: Seen, request: Request, prefix: Text = "", cursor: Cursor = 0) -> Response:
    endpoint = Endpoint(request)
    hyponyms, nodes = endpoint.revision.hierarchy.hyponyms, endpoint.index.nodes
    uris = [uri for uri in _completed(endpoint, prefix, MAX_PAGE) if hyponyms[nodes[uri]]]
    branches = [_named(endpoint.entity(uri)) for uri in uris[: cursor + _PAGE]]
    return _page([*_beginning([ANY_CONCEPT], prefix), *branches], cursor)


@routes.get("/suggest/property")
def suggest_property(_: Seen, request: Request, prefix: Text = "", cursor: Cursor = 0) -> Response:
    Endpoint(request)
    usable = [
        each
        if each["id"] in reconciliation.PROPERTIES
        else {**each, "description": "Only for new columns"}
        for each in _properties()
    ]
    return _page(_beginning(usable, prefix), cursor)


@routes.get("/properties")
def propose_properties(
    _: Seen, request: Request, type: Text = CONCEPT, limit: Limit | None = None
) -> Response:
    Endpoint(request)
    proposal = {"type": type, "properties": _properties()[:limit]}
    return answer({**proposal, "limit": limit} if limit else proposal)


def _completed(endpoint: Endpoint, prefix: str, limit: int) -> list[str]:
    index, revision = endpoint.index, endpoint.revision
    identified = [index.uris[node] for node in index.identified(revision.names.uri(prefix))]
    completed = endpoint.workspace.complete(
        prefix, language=endpoint.language, limit=limit, deprecated=False, thesaurus=revision.name
    )
    return identified or [completion.uri for completion in completed]


def _named(entity: Json) -> Json:
    return {key: entity[key] for key in ("id", "name", "description")}


def _properties() -> list[Json]:
    return [{"id": key, "name": name} for key, name in extension.PROPERTIES.items()]


def _beginning(items: list[Json], prefix: str) -> list[Json]:
    start = f" {prefix.strip().lower()}"
    return [item for item in items if start in f" {item['id']} {item['name']}".lower()]


def _page(items: list[Json], cursor: int) -> Response:
    return answer({"result": items[cursor : cursor + _PAGE]})
