"""The SPARQL 1.1 Protocol, for queries only."""

from typing import Annotated
from urllib.parse import parse_qs

from fastapi import APIRouter, Depends, HTTPException, Request, Response

from skoscope.errors import InputError, LimitError
from skoscope.model.querying import MAX_SERVED_ROWS, MAX_SERVED_SECONDS, SECONDS
from skoscope.service.queries.sparql import Question, result_document, result_rows, too_many_rows
from skoscope.service.views import Served
from skoscope.sparql.description import service_description
from skoscope.sparql.formats import GRAPHS, TABLES
from skoscope.web.inputs.cancellation import CANCELLABLE
from skoscope.web.protocols.linked_data.pages import root_of
from skoscope.web.responses.content_negotiation import VARY, not_acceptable, preferred
from skoscope.web.responses.router import Tagged
from skoscope.web.security.roles import Seen

router = APIRouter()

_FORM, _QUERY = "application/x-www-form-urlencoded", "application/sparql-query"
_UPDATE = "application/sparql-update"
_MAX_PARAMETERS = 1_000

Parameters = dict[str, list[str]]


async def _parameters(request: Request, _: Seen) -> Parameters:
    """From the address and the body. The caller is admitted before the body is read."""
    kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
    posted = request.method == "POST"
    if posted and kind not in (_FORM, _QUERY, _UPDATE):
        raise HTTPException(415, f"Post the query as {_QUERY}, or in a form as {_FORM}.")
    try:
        body = (await request.body()).decode("utf-8-sig") if posted else ""
        fields = request.scope["query_string"].decode() + ("&" + body if kind == _FORM else "")
        given = parse_qs(fields, errors="strict", max_num_fields=_MAX_PARAMETERS)
    except ValueError:
        raise HTTPException(
            400, f"Send UTF-8 text, in at most {_MAX_PARAMETERS:,} parameters."
        ) from None
    if kind == _UPDATE or "update" in given:
        raise HTTPException(400, "This endpoint only reads. Send a query, or make an edit.")
    if posted and kind == _QUERY:
        given.setdefault("query", []).append(body)
    return given


@router.api_route(
    "/sparql", methods=["GET", "HEAD", "POST"], dependencies=[Depends(_parameters), *CANCELLABLE]
)
def sparql(
    request: Request, view: Seen, given: Annotated[Parameters, Depends(_parameters)]
) -> Response:
    if request.method != "POST" and not request.scope["query_string"]:
        return _description(request, view)
    question = _question(given)
    try:
        if given.get("spreadsheet") == ["true"]:
            return _spreadsheet(view, question)
        return _result(request, view, question)
    except LimitError:
        raise
    except InputError as error:  # the protocol's status for a malformed query
        raise HTTPException(400, str(error)) from None


def _question(given: Parameters) -> Question:
    if len(queries := given.get("query", [])) != 1:
        raise HTTPException(400, "Give exactly one `query`.")
    try:
        timeout = float(given.get("timeout", [SECONDS])[0])
    except ValueError:
        timeout = 0
    if not timeout > 0:
        raise HTTPException(400, "The `timeout` must be a number of seconds above 0.")
    return Question(
        queries[0],
        MAX_SERVED_ROWS,
        min(timeout, MAX_SERVED_SECONDS),  # some clients send milliseconds
        given.get("default-graph-uri", ()),
        given.get("named-graph-uri", ()),
    )


def _result(request: Request, view: Served, question: Question) -> Response:
    table, graph = preferred(request, TABLES), preferred(request, GRAPHS)
    result = result_document(view, question, table and TABLES[table], graph and GRAPHS[graph])
    if not (media_type := graph if result.graph else table):
        raise not_acceptable(GRAPHS if result.graph else TABLES)
    return Tagged(result.body, 200, VARY, media_type)


def _spreadsheet(view: Served, question: Question) -> Response:
    if (result := result_rows(view, question)).truncated:
        raise too_many_rows(question.limit)
    return Tagged(result.csv(), 200, None, "text/csv")


def _description(request: Request, view: Served) -> Response:
    if not (media_type := preferred(request, GRAPHS)):
        raise not_acceptable(GRAPHS)
    endpoint = f"{root_of(request)}/sparql"
    try:
        body = service_description(endpoint, view.record.thesauri(), GRAPHS[media_type])
    except ValueError:
        raise HTTPException(400, "The Host header names no host.") from None
    return Response(body, 200, VARY, media_type)
